/* The wording of values, in the owner's locale. */

#include "config.h"

#include "app/esp-format.h"

#include <glib/gi18n.h>
#include <math.h>

/* A translucent yellow, which leaves text readable on light and dark alike. */
#define MARK_COLOUR 0xF6F6, 0xD3D3, 0x2D2D
#define MARK_ALPHA 0x6000

char *
esp_format_date_short (gint64 date)
{
  g_autoptr (GDateTime) then = date != ESP_NO_DATE ? g_date_time_new_from_unix_local (date) : NULL;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  if (then == NULL)
    return g_strdup ("");

  if (g_date_time_get_year (then) != g_date_time_get_year (now))
    /* Translators: a date in a list, for g_date_time_format(): "3 May 2024". */
    return g_date_time_format (then, _ ("%-d %b %Y"));
  if (g_date_time_get_day_of_year (then) != g_date_time_get_day_of_year (now))
    /* Translators: a date of this year, for g_date_time_format(): "3 May". */
    return g_date_time_format (then, _ ("%-d %b"));

  /* Translators: a time of today, for g_date_time_format(). */
  return g_date_time_format (then, _ ("%H:%M"));
}

char *
esp_format_date_long (gint64 date)
{
  g_autoptr (GDateTime) then = date != ESP_NO_DATE ? g_date_time_new_from_unix_local (date) : NULL;

  /* Translators: for g_date_time_format(): "3 May 2024, 14:05". */
  return then != NULL ? g_date_time_format (then, _ ("%-d %B %Y, %H:%M"))
                      : g_strdup (_ ("No date"));
}

char *
esp_format_count (guint count)
{
  return g_strdup_printf ("%'u", count);
}

char *
esp_format_items (guint count)
{
  return g_strdup_printf (ngettext ("%'u item", "%'u items", count), count);
}

char *
esp_format_confidence (double confidence)
{
  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%d%%"), (int) MIN (lround (confidence * 100), 99));
}

static char *
on_one_line (const char *text)
{
  return g_strdelimit (g_strdup (text), "\n\r\t", ' ');
}

char *
esp_format_title (const EspRecord *record)
{
  if (record->title != NULL && *record->title != '\0')
    return on_one_line (record->title);

  return g_strdup (g_strcmp0 (record->kind, "mail") == 0 ? _ ("No subject") : _ ("Untitled"));
}

char *
esp_format_sender (const EspRecord *record)
{
  const EspPerson *person = record->from->len > 0 ? record->from->pdata[0] : NULL;

  if (person != NULL)
    return on_one_line (person->name != NULL ? person->name : person->address);
  if (g_strcmp0 (record->kind, "mail") == 0)
    return g_strdup (_ ("Unknown sender"));

  return record->filenames->len > 0 && g_strcmp0 (record->filenames->pdata[0], record->title) != 0
             ? on_one_line (record->filenames->pdata[0])
             : g_strdup (_ ("Document"));
}

char *
esp_format_path (const char *path)
{
  g_autofree char *home = g_strconcat (g_get_home_dir (), "/", NULL);
  g_autofree char *brief = g_str_has_prefix (path, home)
                               ? g_strconcat ("~/", path + strlen (home), NULL)
                               : g_strdup (path);

  return g_filename_display_name (brief);
}

PangoAttrList *
esp_format_spans (const GArray *spans)
{
  PangoAttrList *marks = pango_attr_list_new ();

  for (guint i = 0; i < spans->len; i++)
    {
      PangoAttribute *attributes[] = { pango_attr_background_new (MARK_COLOUR),
                                       pango_attr_background_alpha_new (MARK_ALPHA) };

      for (guint j = 0; j < G_N_ELEMENTS (attributes); j++)
        {
          attributes[j]->start_index = g_array_index (spans, EspSpan, i).start;
          attributes[j]->end_index = g_array_index (spans, EspSpan, i).end;
          pango_attr_list_insert (marks, attributes[j]);
        }
    }

  return marks;
}

PangoAttrList *
esp_format_marks (const EspFormula *formula, EspField field, const char *text)
{
  g_autoptr (GArray) spans = esp_formula_find_spans (formula, field, text);

  return esp_format_spans (spans);
}
