#include "config.h"

#include "app/esp-print.h"

#include <glib/gi18n.h>

#include "app/esp-format.h"
#include "app/esp-script.h"
#include "app/esp-text-tags.h"

#define FONT "Sans 10"

/* Points between the paper's printable edge and the text. */
#define MARGIN 36

/* Bytes laid out between two turns of the main loop. */
#define BLOCK_SIZE 8192

/* Text that is laid out at once: runs from this one, up to a line's end. */
typedef struct
{
  guint run; /* G_MAXUINT for the heading. */
  int line;
} Place;

typedef struct
{
  EspSession *session;
  EspConversation *conversation;
  GArray *pages; /* The Place where each begins. */
  Place next;    /* While paginating: what comes next, and how much of the last page is used. */
  double used;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->session);
  esp_conversation_unref (job->conversation);
  g_array_unref (job->pages);
  g_free (job);
}

static void
cover (PangoAttrList *attributes, PangoAttribute *attribute, gsize start, gsize end)
{
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert (attributes, attribute);
}

static void
write_heading (const EspRecord *record, GString *text, PangoAttrList *attributes)
{
  g_autofree char *title = esp_format_title (record);
  g_autofree char *date = esp_format_date_long (record->date);
  g_autofree char *recipients = esp_script_list_recipients (record);
  g_autofree char *sender = record->from->len > 0 ? esp_person_to_string (record->from->pdata[0])
                                                  : esp_format_sender (record);

  g_string_printf (text, "%s\n%s\n%s\n%s", title, sender, date, recipients);
  cover (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD), 0, strlen (title));
  cover (attributes, pango_attr_scale_new (esp_heading_get_scale (1)), 0, strlen (title));
}

static void
write_run (const EspPost *post, const EspRun *run, GString *text, PangoAttrList *attributes)
{
  gsize start = text->len;
  guint styles = run->styles;

  if (run->quote_depth > 0 && (start == 0 || text->str[start - 1] == '\n'))
    g_string_append_printf (text, "%.*s ", (int) run->quote_depth, ">>>>>>>>");
  g_string_append_len (text, post->text + run->start, (gssize) (run->end - run->start));

  if (styles & (1U << ESP_STYLE_STRONG | 1U << ESP_STYLE_HEADING))
    cover (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD), start, text->len);
  if (styles & 1U << ESP_STYLE_HEADING)
    cover (attributes, pango_attr_scale_new (esp_heading_get_scale (run->heading)), start,
           text->len);
  if (styles & 1U << ESP_STYLE_EMPHASIS)
    cover (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC), start, text->len);
  if (styles & (1U << ESP_STYLE_UNDERLINE | 1U << ESP_STYLE_LINK))
    cover (attributes, pango_attr_underline_new (PANGO_UNDERLINE_SINGLE), start, text->len);
  if (styles & 1U << ESP_STYLE_STRIKE)
    cover (attributes, pango_attr_strikethrough_new (TRUE), start, text->len);
  if (styles & 1U << ESP_STYLE_CODE)
    cover (attributes, pango_attr_family_new ("monospace"), start, text->len);
}

/* Those of the item's own text: its attachments are not printed. */
static guint
count_runs (const EspPost *post)
{
  gsize own = strlen (post->text) - post->item->record->attached;
  guint count = post->runs->len;

  while (count > 0 && g_array_index (post->runs, EspRun, count - 1).start >= own)
    count--;

  return count;
}

/* Returns the run that begins the next block. A table is a block of its own, for its tab stops. */
static guint
write_block (const EspPost *post, guint first, GString *text, PangoAttrList *attributes)
{
  const EspRun *runs = (const EspRun *) post->runs->data;
  guint count = count_runs (post), next = first;

  while (next < count)
    {
      const EspRun *run = &runs[next++];

      write_run (post, run, text, attributes);
      if (run->breaks_line)
        break;
      if (next < count && g_str_has_suffix (text->str, "\n")
          && (text->len > BLOCK_SIZE || runs[next].table != runs[first].table))
        {
          g_string_truncate (text, text->len - 1);
          break;
        }
    }

  return next;
}

/* Lays out the block at @run, and moves @run on to the next. */
static PangoLayout *
lay_out (const EspPost *post, GtkPrintContext *context, guint *run)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (FONT);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  PangoLayout *layout = gtk_print_context_create_pango_layout (context);
  const EspStyle *table = *run != G_MAXUINT ? g_array_index (post->runs, EspRun, *run).table : NULL;

  pango_layout_set_font_description (layout, font);
  if (table != NULL)
    {
      PangoTabArray *stops = esp_table_measure (post->text, table, layout);

      pango_layout_set_tabs (layout, stops);
      pango_tab_array_free (stops);
    }

  if (*run == G_MAXUINT)
    write_heading (post->item->record, text, attributes);
  *run = *run == G_MAXUINT ? 0 : write_block (post, *run, text, attributes);
  pango_layout_set_width (
      layout, pango_units_from_double (gtk_print_context_get_width (context) - 2 * MARGIN));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, text->str, (int) text->len);

  return layout;
}

/* Goes through the lines of the block at @place while they fit the page, drawing them if there is a
 * @canvas. Returns FALSE when one does not, with @place at that line. */
static gboolean
fill (const EspPost *post, GtkPrintContext *context, Place *place, double *used, cairo_t *canvas)
{
  guint next_run = place->run;
  g_autoptr (PangoLayout) layout = lay_out (post, context, &next_run);
  g_autoptr (PangoLayoutIter) lines = pango_layout_get_iter (layout);
  double room = gtk_print_context_get_height (context) - 2 * MARGIN;
  int line = 0;

  do
    {
      PangoRectangle box;

      if (line++ < place->line)
        continue;

      pango_layout_iter_get_line_extents (lines, NULL, &box);
      if (*used > 0 && *used + pango_units_to_double (box.height) > room)
        return FALSE;
      if (canvas != NULL)
        {
          cairo_move_to (
              canvas, MARGIN + pango_units_to_double (box.x),
              MARGIN + *used
                  + pango_units_to_double (pango_layout_iter_get_baseline (lines) - box.y));
          pango_cairo_show_layout_line (canvas, pango_layout_iter_get_line_readonly (lines));
        }
      *used += pango_units_to_double (box.height);
      place->line++;
    }
  while (pango_layout_iter_next_line (lines));

  *place = (Place){ next_run, 0 };

  return TRUE;
}

static void
begin (GtkPrintOperation *operation, GtkPrintContext *context, Job *job)
{
  job->next = (Place){ G_MAXUINT, 0 };
  job->used = 0;
  g_array_append_val (g_array_set_size (job->pages, 0), job->next);
}

static gboolean
paginate (GtkPrintOperation *operation, GtkPrintContext *context, Job *job)
{
  const EspPost *post = job->conversation->current;

  /* A preview asks again after the end. */
  if (job->next.run != count_runs (post) && !fill (post, context, &job->next, &job->used, NULL))
    {
      g_array_append_val (job->pages, job->next);
      job->used = 0;
    }
  gtk_print_operation_set_n_pages (operation, (int) job->pages->len);

  return job->next.run == count_runs (post);
}

static void
draw_page (GtkPrintOperation *operation, GtkPrintContext *context, int page, Job *job)
{
  const EspPost *post = job->conversation->current;
  Place place = g_array_index (job->pages, Place, page);
  double used = 0;

  while (place.run != count_runs (post)
         && fill (post, context, &place, &used, gtk_print_context_get_cairo_context (context)))
    continue;
}

static void
report (GtkPrintOperation *operation, GtkPrintOperationResult result, Job *job)
{
  g_autoptr (GError) error = NULL;

  if (result == GTK_PRINT_OPERATION_RESULT_ERROR)
    gtk_print_operation_get_error (operation, &error);
  esp_session_report (job->session, error);
}

void
esp_print (EspSession *session, GtkWindow *parent, EspConversation *conversation)
{
  g_autoptr (GtkPrintOperation) operation = gtk_print_operation_new ();
  g_autofree char *title = esp_format_title (conversation->current->item->record);
  Job *job = g_new0 (Job, 1);

  job->session = g_object_ref (session);
  job->conversation = esp_conversation_ref (conversation);
  job->pages = g_array_new (FALSE, FALSE, sizeof (Place));
  g_object_set_data_full (G_OBJECT (operation), "job", job, job_free);
  g_object_set (operation, "job-name", title, "unit", GTK_UNIT_POINTS, "allow-async", TRUE,
                "embed-page-setup", TRUE, NULL);
  g_signal_connect (operation, "begin-print", G_CALLBACK (begin), job);
  g_signal_connect (operation, "paginate", G_CALLBACK (paginate), job);
  g_signal_connect (operation, "draw-page", G_CALLBACK (draw_page), job);
  g_signal_connect (operation, "done", G_CALLBACK (report), job);
  gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, parent, NULL);
}
