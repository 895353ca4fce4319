#include "archive/esp-runs.h"

#include <string.h>

#include "text/esp-passages.h"

/* A quotation with more lines or bytes than this is folded. A shorter one that is answered below
 * stays, since the answer makes no sense without it. */
#define SHORT_QUOTE_LINES 3
#define SHORT_QUOTE_BYTES 300

/* Bytes of a run, and of a line before it is broken: Pango's time grows faster than a line does. */
#define RUN_MAX 4096
#define LINE_MAX_BYTES 8192

/* Spaces in a row that are shown: enough for columns, too few to wrap into empty lines. */
#define SPACES_MAX 40

#define N_STYLE_TYPES (ESP_STYLE_TABLE + 1)

typedef struct
{
  gsize place;
  gboolean opens;
  const EspStyle *style;
} Event;

typedef struct
{
  const char *text;
  const GArray *folds;
  GArray *events, *runs;
  guint next_event, next_fold;
  guint n_open[N_STYLE_TYPES];
  EspRun look; /* Of the next run. */
} Cutter;

/* Where a web address ends: before the punctuation of the sentence around it. */
static const char *
find_address_end (const char *start, const char *limit)
{
  const char *end = start;
  int brackets = 0;

  for (; end < limit && (signed char) *end > ' ' && strchr ("<>\"", *end) == NULL; end++)
    if ((brackets += (*end == '(') - (*end == ')')) < 0)
      break;
  while (end > start && strchr (".,;:!?']", end[-1]) != NULL)
    end--;

  return end;
}

void
esp_runs_find_links (const char *text, gsize length, GArray *styles)
{
  const char *limit = text + length;
  guint n_given = styles->len, next = 0;
  gsize linked = 0; /* Up to here, by the given styles that start before the address. */

  for (const char *at = text; (at = memmem (at, limit - at, "http", 4)) != NULL;)
    {
      EspStyle link = { ESP_STYLE_LINK, .start = at - text };

      if (!g_str_has_prefix (at, "http://") && !g_str_has_prefix (at, "https://"))
        {
          at++;
          continue;
        }

      link.end = find_address_end (at, limit) - text;
      for (; next < n_given && g_array_index (styles, EspStyle, next).start < link.end; next++)
        if (g_array_index (styles, EspStyle, next).type == ESP_STYLE_LINK)
          linked = MAX (linked, g_array_index (styles, EspStyle, next).end);
      if (linked <= link.start)
        {
          link.target = g_strndup (at, link.end - link.start);
          g_array_append_val (styles, link);
        }
      at = text + link.end;
    }
}

static gboolean
is_short (const char *text, EspFold fold)
{
  guint n_lines = 1;

  if (fold.end - fold.start > SHORT_QUOTE_BYTES)
    return FALSE;
  for (gsize i = fold.start; i < fold.end; i++)
    n_lines += text[i] == '\n';

  return n_lines <= SHORT_QUOTE_LINES;
}

static gboolean
has_words (const char *text, gsize start, gsize end)
{
  return start + strspn (text + start, " \t\n") < end;
}

/* Without the empty lines around it, which go on parting it from its neighbours. */
static EspFold
trim_fold (const char *text, EspFold fold)
{
  while (fold.start < fold.end && text[fold.start] == '\n')
    fold.start++;
  while (fold.end > fold.start && g_ascii_isspace (text[fold.end - 1]))
    fold.end--;

  return fold;
}

static void
add_quotations (GArray *folds, const char *text, gsize own, gboolean in_thread)
{
  g_autoptr (GArray) passages = esp_passages_find (text, (gssize) own);
  const EspPassage *all = (const EspPassage *) passages->data;
  gsize own_end = 0; /* Of the last words that the sender wrote. */

  for (guint i = 0; i < passages->len; i++)
    if (all[i].kind == ESP_PASSAGE_OWN && has_words (text, all[i].start, all[i].end))
      own_end = all[i].end;

  /* A message that is all quotation would show nothing. */
  for (guint i = 0; own_end > 0 && i < passages->len; i++)
    {
      gboolean is_tail = in_thread && all[i].start >= own_end && all[i].kind == ESP_PASSAGE_HEADERS;
      EspFold fold = trim_fold (text, (EspFold){ all[i].start, is_tail ? own : all[i].end });

      if (fold.start < fold.end
          && (is_tail
              || (all[i].kind == ESP_PASSAGE_QUOTED
                  && (fold.start >= own_end || !is_short (text, fold)))))
        g_array_append_val (folds, fold);
      if (is_tail)
        break;
    }
}

GArray *
esp_runs_find_folds (const char *text, gsize own, gboolean in_thread)
{
  GArray *folds = g_array_new (FALSE, FALSE, sizeof (EspFold));
  EspFold attached = trim_fold (text, (EspFold){ own, strlen (text), TRUE });

  add_quotations (folds, text, own, in_thread);
  if (attached.start < attached.end)
    g_array_append_val (folds, attached);

  return folds;
}

static int
compare_events (gconstpointer one_data, gconstpointer other_data)
{
  const Event *one = one_data, *other = other_data;

  if (one->place != other->place)
    return one->place < other->place ? -1 : 1;

  return one->opens - other->opens;
}

static GArray *
list_events (const GArray *styles)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (Event));

  for (guint i = 0; i < styles->len; i++)
    {
      const EspStyle *style = &g_array_index (styles, EspStyle, i);
      const Event ends[] = { { style->start, TRUE, style }, { style->end, FALSE, style } };

      if (style->type == ESP_STYLE_IMAGE)
        g_array_append_vals (events, ends, 1);
      else if (style->start < style->end)
        g_array_append_vals (events, ends, 2);
    }
  g_array_sort (events, compare_events);

  return events;
}

static void
apply_event (Cutter *self, const Event *event, gsize place)
{
  const EspStyle *style = event->style;
  EspRun *look = &self->look;

  if (style->type == ESP_STYLE_IMAGE)
    {
      EspRun run = *look;

      run.start = run.end = place;
      run.picture = style;
      g_array_append_val (self->runs, run);
      return;
    }

  self->n_open[style->type] += event->opens ? 1 : -1;
  look->styles &= ~(1U << style->type);
  look->styles |= (guint) (self->n_open[style->type] > 0) << style->type;
  if (style->type == ESP_STYLE_HEADING)
    look->heading = event->opens ? style->level : 0;
  else if (style->type == ESP_STYLE_LINK)
    look->link = event->opens ? style : NULL;
  else if (style->type == ESP_STYLE_TABLE)
    look->table = event->opens ? style : NULL;
}

/* Brings the look up to @place, and returns where it next changes. */
static gsize
advance (Cutter *self, gsize place)
{
  const EspFold *folds = (const EspFold *) self->folds->data;
  const Event *events = (const Event *) self->events->data;
  gsize change = G_MAXSIZE;

  while (self->next_fold < self->folds->len && folds[self->next_fold].end <= place)
    self->next_fold++;
  self->look.fold = 0;
  if (self->next_fold < self->folds->len)
    {
      const EspFold *fold = &folds[self->next_fold];

      self->look.fold = fold->start <= place ? self->next_fold + 1 : 0;
      change = fold->start <= place ? fold->end : fold->start;
    }

  for (; self->next_event < self->events->len; self->next_event++)
    {
      if (events[self->next_event].place > place)
        return MIN (change, events[self->next_event].place);
      apply_event (self, &events[self->next_event], place);
    }

  return change;
}

static gboolean
can_extend (const EspRun *run, const EspRun *next)
{
  return run->end == next->start && next->end - run->start <= RUN_MAX && run->picture == NULL
         && !run->breaks_line && run->styles == next->styles && run->heading == next->heading
         && run->quote_depth == next->quote_depth && run->fold == next->fold
         && run->link == next->link && run->table == next->table;
}

/* Where to end a run that is too long: after a space if there is one near. */
static gsize
find_cut (const char *text, gsize start)
{
  const char *space = memrchr (text + start + RUN_MAX / 2, ' ', RUN_MAX / 2);

  return (space != NULL ? space + 1 : g_utf8_find_prev_char (text, text + start + RUN_MAX)) - text;
}

static void
cut_line (Cutter *self, gsize start, gsize end)
{
  for (gsize line_start = start; start < end;)
    {
      gsize change = advance (self, start);
      EspRun *last =
          self->runs->len > 0 ? &g_array_index (self->runs, EspRun, self->runs->len - 1) : NULL;
      EspRun run = self->look;

      run.start = start;
      run.end = MIN (change, end);
      if (run.end - start > RUN_MAX)
        run.end = find_cut (self->text, start);
      if ((run.breaks_line = run.end < end && run.end - line_start > LINE_MAX_BYTES))
        line_start = run.end;

      if (last != NULL && !run.breaks_line && can_extend (last, &run))
        last->end = run.end;
      else
        g_array_append_val (self->runs, run);
      start = run.end;
    }
}

/* Takes ">", ">>" or "> >" and one space off the line at @start. ">From" is no quotation. */
static guint
skip_quote_marks (const char *text, gsize *start)
{
  guint depth = 0;

  if (g_str_has_prefix (text + *start, ">From "))
    return 0;

  for (; text[*start] == '>'; depth++)
    *start += text[*start + 1] == ' ' ? 2 : 1;

  return depth;
}

static void
cut_around_spaces (Cutter *self, gsize start, gsize end)
{
  for (gsize i = start, n_spaces = 0; i < end; i++)
    if ((n_spaces = self->text[i] == ' ' ? n_spaces + 1 : 0) > SPACES_MAX)
      {
        cut_line (self, start, i);
        start = i + 1;
      }
  cut_line (self, start, end);
}

static gboolean
is_blank (const char *start, const char *end)
{
  while (start < end && g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);

  return start >= end;
}

GArray *
esp_runs_cut (const char *text, const GArray *styles, const GArray *folds, gboolean is_mail)
{
  g_autoptr (GArray) events = list_events (styles);
  Cutter self = { text, folds, events, g_array_new (FALSE, FALSE, sizeof (EspRun)) };
  gboolean after_blank = TRUE;
  gsize start = 0;

  while (text[start] != '\0')
    {
      const char *end = strchrnul (text + start, '\n');
      gboolean blank;

      self.look.quote_depth = is_mail ? skip_quote_marks (text, &start) : 0;
      blank = is_blank (text + start, end);
      if (!blank || !after_blank)
        cut_around_spaces (&self, start, end - text + (*end != '\0'));
      after_blank = blank;
      start = end - text + (*end != '\0');
    }
  advance (&self, start);

  return self.runs;
}
