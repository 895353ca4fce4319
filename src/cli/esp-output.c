#include "config.h"

#include "cli/esp-output.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Columns for the sender in a line for people. */
#define SENDER_WIDTH 22

static guint json_depth;
static gboolean json_follows; /* A value has come before in the open array or object. */

/* Controls, and the marks that reorder the text around them. */
static gboolean
steers_terminal (gunichar character)
{
  return (character < ' ' && character != '\n' && character != '\t')
         || (character >= 0x7F && character < 0xA0) || (character >= 0x202A && character <= 0x202E)
         || (character >= 0x2066 && character <= 0x2069);
}

/* Writes the runs of characters that need no care, and calls @escape for the others. */
static void
write_text (FILE *stream, const char *text, const char *special, void (*escape) (FILE *, gunichar))
{
  const char *run = text;

  while (*text != '\0')
    {
      gunichar character =
          (guchar) *text < 0x80 ? (guchar) *text : g_utf8_get_char_validated (text, -1);
      gboolean valid = character < (gunichar) -2;
      const char *next = valid ? g_utf8_next_char (text) : text + 1;

      if (!valid || steers_terminal (character)
          || (character <= '\\' && strchr (special, *text) != NULL))
        {
          fwrite (run, 1, text - run, stream);
          escape (stream, valid ? character : 0xFFFD);
          run = next;
        }
      text = next;
    }
  fputs (run, stream);
}

static void
replace (FILE *stream, gunichar character)
{
  if (character != '\r')
    fputs ("\uFFFD", stream);
}

G_GNUC_PRINTF (2, 0)
static void
print_to (FILE *stream, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);

  write_text (stream, text, "", replace);
}

void
esp_print (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_to (stdout, format, arguments);
  va_end (arguments);
}

void
esp_print_error (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_to (stderr, format, arguments);
  va_end (arguments);
}

void
esp_clear_progress (void)
{
  if (isatty (STDERR_FILENO))
    fputs ("\r\033[K", stderr);
}

void
esp_print_failure (const GError *error, gpointer data)
{
  esp_clear_progress ();
  esp_print_error ("espalier-cli: %s\n", error->message);
}

static void
escape_json (FILE *stream, gunichar character)
{
  if (character == '"' || character == '\\' || character == '\n')
    fprintf (stream, "\\%c", character == '\n' ? 'n' : (char) character);
  else
    fprintf (stream, "\\u%04x", character);
}

static void
begin_value (const char *name)
{
  if (json_follows)
    putchar (',');
  if (name != NULL)
    printf ("\"%s\":", name);
}

static void
end_value (void)
{
  json_follows = json_depth > 0;
  if (json_depth == 0)
    putchar ('\n');
}

static void
write_value (const char *name, const char *literal)
{
  begin_value (name);
  fputs (literal, stdout);
  end_value ();
}

static void
open_bracket (const char *name, char bracket)
{
  begin_value (name);
  putchar (bracket);
  json_depth++;
  json_follows = FALSE;
}

static void
close_bracket (char bracket)
{
  putchar (bracket);
  json_depth--;
  end_value ();
}

void
esp_json_begin_object (const char *name)
{
  open_bracket (name, '{');
}

void
esp_json_end_object (void)
{
  close_bracket ('}');
}

void
esp_json_begin_array (const char *name)
{
  open_bracket (name, '[');
}

void
esp_json_end_array (void)
{
  close_bracket (']');
}

void
esp_json_string (const char *name, const char *value)
{
  if (value == NULL)
    {
      write_value (name, "null");
      return;
    }

  begin_value (name);
  putchar ('"');
  write_text (stdout, value, "\"\\\n\t", escape_json);
  putchar ('"');
  end_value ();
}

void
esp_json_strings (const char *name, const char *const *values, guint n_values)
{
  esp_json_begin_array (name);
  for (guint i = 0; i < n_values; i++)
    esp_json_string (NULL, values[i]);
  esp_json_end_array ();
}

void
esp_json_int (const char *name, gint64 value)
{
  begin_value (name);
  printf ("%" G_GINT64_FORMAT, value);
  end_value ();
}

void
esp_json_double (const char *name, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  write_value (name,
               isfinite (value) ? g_ascii_formatd (digits, sizeof digits, "%.9g", value) : "null");
}

void
esp_json_boolean (const char *name, gboolean value)
{
  write_value (name, value ? "true" : "false");
}

void
esp_json_query (const char *name, const EspFormula *query)
{
  g_autofree char *text = esp_formula_to_string (query);

  esp_json_string (name, text);
}

void
esp_json_origin (EspOrigin origin)
{
  if (origin != ESP_ORIGIN_OWNER)
    esp_json_int (ESP_ORIGIN_IS_RULE (origin) ? "rule" : "import", ABS (origin));
}

void
esp_json_queries (const char *name, const GPtrArray *queries)
{
  esp_json_begin_array (name);
  for (guint i = 0; i < queries->len; i++)
    esp_json_query (NULL, queries->pdata[i]);
  esp_json_end_array ();
}

static void
json_marks (const char *name, const GPtrArray *marks)
{
  esp_json_begin_array (name);
  for (guint i = 0; i < marks->len; i++)
    esp_json_string (NULL, ((EspMark *) marks->pdata[i])->keyword);
  esp_json_end_array ();
}

void
esp_json_item_members (const EspItem *item)
{
  const EspRecord *record = item->record;
  g_autofree char *from =
      record->from->len > 0 ? esp_person_to_string (record->from->pdata[0]) : NULL;
  time_t seconds = record->date;
  struct tm utc;
  char date[40];
  gboolean dated = record->date != ESP_NO_DATE && gmtime_r (&seconds, &utc) != NULL
                   && strftime (date, sizeof date, "%FT%TZ", &utc) > 0;

  esp_json_int ("id", item->id);
  esp_json_string ("kind", record->kind);
  esp_json_string ("title", record->title);
  esp_json_string ("from", from);
  esp_json_string ("date", dated ? date : NULL);
  esp_json_string ("message_id", record->message_id);
  json_marks ("keywords", item->keywords);
  json_marks ("rejected", item->rejected);
}

void
esp_print_item (const EspItem *item)
{
  const EspRecord *record = item->record;
  const EspPerson *from = record->from->len > 0 ? record->from->pdata[0] : NULL;
  const char *sender = from == NULL ? "" : from->name != NULL ? from->name : from->address;
  glong width = MIN (g_utf8_strlen (sender, -1), SENDER_WIDTH);
  g_autofree char *shown = g_utf8_substring (sender, 0, width);
  g_autofree char *title = g_strdup (record->title != NULL ? record->title : _ ("(no subject)"));
  time_t seconds = record->date;
  struct tm local;
  char date[40] = "";

  if (record->date != ESP_NO_DATE && localtime_r (&seconds, &local) != NULL)
    strftime (date, sizeof date, "%F", &local);

  esp_print ("%7u  %-10s  %s%*s  %s", item->id, date, g_strdelimit (shown, "\n\t", ' '),
             (int) (SENDER_WIDTH - width), "", g_strdelimit (title, "\n\t", ' '));
  for (guint i = 0; i < item->keywords->len; i++)
    esp_print ("%s[%s]", i == 0 ? "  " : " ", ((EspMark *) item->keywords->pdata[i])->keyword);
  esp_print ("\n");
}

void
esp_print_count (gboolean json, const char *name, guint count, const char *words)
{
  if (!json)
    {
      esp_print ("%u %s\n", count, words);
      return;
    }

  esp_json_begin_object (NULL);
  esp_json_int (name, count);
  esp_json_end_object ();
}

void
esp_print_changed (gboolean json, guint count)
{
  esp_print_count (json, "changed", count, ngettext ("item changed", "items changed", count));
}
