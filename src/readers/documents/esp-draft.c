#include "readers/documents/esp-draft.h"

#include <string.h>

/* Characters of a title or a name; more is an abstract put in the wrong field. */
#define FIELD_MAX 500
#define AUTHORS_MAX 100

/* Clocks that were never set, and templates, give dates at or before the start of 1970. */
#define EARLIEST_DATE (24 * 3600)
#define LATEST_DATE G_GINT64_CONSTANT (4102444800) /* 2100 */

typedef struct
{
  GString *text;
  EspGap gap; /* Owed before the next text. */
} Flow;

struct _EspDraft
{
  EspRecord *record;
  Flow body, notes;
  Flow *current;
  gboolean full;
};

EspDraft *
esp_draft_new (EspRecord *record)
{
  EspDraft *self = g_new0 (EspDraft, 1);

  self->record = record;
  self->body.text = g_string_new (NULL);
  self->notes.text = g_string_new (NULL);
  self->current = &self->body;

  return self;
}

void
esp_draft_free (EspDraft *self)
{
  g_string_free (self->body.text, TRUE);
  g_string_free (self->notes.text, TRUE);
  g_free (self);
}

void
esp_draft_finish (EspDraft *self)
{
  GString *text = self->body.text;

  if (self->notes.text->len > 0)
    {
      g_string_append (text, "\n\n");
      g_string_append_len (text, self->notes.text->str, self->notes.text->len);
    }

  self->record->text = g_strstrip (g_utf8_make_valid (text->str, text->len));
  if (*self->record->text == '\0')
    g_clear_pointer (&self->record->text, g_free);
}

static void
pay_gap (Flow *flow)
{
  static const char *const gaps[] = { "", " ", "\t", "\n", "\n\n" };
  GString *text = flow->text;

  if (flow->gap == ESP_GAP_NONE)
    return;

  while (text->len > 0 && text->str[text->len - 1] == ' ')
    g_string_truncate (text, text->len - 1);
  if (text->len > 0)
    g_string_append (text, gaps[flow->gap]);
  flow->gap = ESP_GAP_NONE;
}

void
esp_draft_append (EspDraft *self, const char *text, gssize length)
{
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  gsize used = self->body.text->len + self->notes.text->len;
  gsize room = ESP_DRAFT_TEXT_MAX - MIN (used, ESP_DRAFT_TEXT_MAX);

  for (; self->current->gap != ESP_GAP_NONE && size > 0 && *text == ' '; size--)
    text++;
  if (size == 0 || self->full)
    return;

  if (size > room)
    {
      for (size = room; size > 0 && (text[size] & 0xC0) == 0x80;)
        size--;
      self->full = TRUE;
    }

  pay_gap (self->current);
  g_string_append_len (self->current->text, text, size);
}

void
esp_draft_add_gap (EspDraft *self, EspGap gap)
{
  self->current->gap = MAX (self->current->gap, gap);
}

gboolean
esp_draft_is_full (const EspDraft *self)
{
  return self->full;
}

void
esp_draft_set_aside (EspDraft *self, gboolean aside)
{
  Flow *flow = aside ? &self->notes : &self->body;

  if (flow != self->current)
    self->notes.gap = ESP_GAP_PARAGRAPH;
  self->current = flow;
}

/* One line, or NULL for nothing and for what programs write when the author wrote nothing. */
static char *
tidy_field (const char *field)
{
  static const char *const placeholders[] = {
    "",          "untitled",    "untitled document",       "unknown",
    "anonymous", "(anonymous)", "powerpoint presentation", "word document"
  };
  g_autofree char *valid = g_utf8_make_valid (field != NULL ? field : "", -1);
  g_autoptr (GString) line = g_string_new (NULL);
  const char *at = valid;

  for (guint i = 0; *at != '\0' && i < FIELD_MAX; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      gboolean blank = g_unichar_isspace (character) || g_unichar_iscntrl (character);

      if (blank && (line->len == 0 || line->str[line->len - 1] == ' '))
        continue;
      g_string_append_unichar (line, blank ? ' ' : character);
      i++;
    }

  g_strchomp (line->str);
  for (guint i = 0; i < G_N_ELEMENTS (placeholders); i++)
    if (g_ascii_strcasecmp (line->str, placeholders[i]) == 0)
      return NULL;

  return g_strdup (line->str);
}

void
esp_draft_offer_title (EspDraft *self, const char *title)
{
  if (self->record->title == NULL)
    self->record->title = tidy_field (title);
}

void
esp_draft_add_author (EspDraft *self, const char *name)
{
  g_autofree char *tidy = tidy_field (name);

  if (self->record->from->len < AUTHORS_MAX)
    esp_record_add_person (self->record->from, tidy, NULL);
}

void
esp_draft_offer_date (EspDraft *self, gint64 date)
{
  if (self->record->date == ESP_NO_DATE && date >= EARLIEST_DATE && date < LATEST_DATE)
    self->record->date = date;
}

void
esp_draft_offer_iso_date (EspDraft *self, const char *date)
{
  /* What completes a year, a month or a day. Noon keeps the day wherever the owner travels. */
  static const char model[] = "0000-01-01T12:00:00";
  g_autofree char *given = g_strstrip (g_strdup (date != NULL ? date : ""));
  gsize length = strlen (given);
  gboolean partial = length == 4 || length == 7 || length == 10 || length == 16;
  g_autofree char *whole = g_strconcat (given, partial ? model + length : "", NULL);
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (whole, zone);

  if (time != NULL)
    esp_draft_offer_date (self, g_date_time_to_unix (time));
}

void
esp_draft_set_lack (EspDraft *self, const char *lack)
{
  g_free (self->record->lack);
  self->record->lack = g_strdup (lack);
}
