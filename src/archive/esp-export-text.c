#include "archive/esp-export-text.h"

#include <time.h>

#include "readers/esp-headers.h"
#include "readers/esp-labels.h"

/* Bytes of a header's line before it is folded, and of the text in one encoded word. */
#define FOLD_AT 76
#define ENCODED_LENGTH 39

/* In quotes if it holds a comma or a quote, or would be read back as a state such as "Inbox". */
static char *
quote_keyword (const char *keyword)
{
  g_autoptr (GPtrArray) read = g_ptr_array_new_with_free_func (g_free);
  GString *text = g_string_new (keyword);

  esp_labels_add_flag (read, keyword);
  if (read->len == 0 || !g_str_equal (read->pdata[0], keyword) || strpbrk (keyword, ",\"") != NULL)
    {
      g_string_replace (text, "\\", "\\\\", 0);
      g_string_replace (text, "\"", "\\\"", 0);
      g_string_append_c (g_string_prepend_c (text, '"'), '"');
    }

  return g_string_free (text, FALSE);
}

static GStrv
quote_keywords (const GPtrArray *marks)
{
  GStrv quoted = g_new0 (char *, marks->len + 1);

  for (guint i = 0; i < marks->len; i++)
    quoted[i] = quote_keyword (((EspMark *) marks->pdata[i])->keyword);

  return quoted;
}

/* RFC 2047: words of whole characters, which a reader joins again. GMime loses text after base64
 * padding when it joins them, so they are in the other encoding. */
static void
append_encoded (GString *text, const char *value, const char *line_end)
{
  gsize start = g_string_append (text, " =?UTF-8?Q?")->len;

  for (const guchar *at = (const guchar *) value; *at != '\0'; at++)
    {
      if (text->len - start > ENCODED_LENGTH && (*at & 0xC0) != 0x80)
        {
          g_string_append_printf (text, "?=%s =?UTF-8?Q?", line_end);
          start = text->len;
        }
      g_string_append_printf (text, g_ascii_isalnum (*at) ? "%c" : "=%02X", *at);
    }
  g_string_append (text, "?=");
}

/* The last comma keeps a reader from splitting a lone keyword at its spaces. */
static void
append_keywords_header (GString *text, const GPtrArray *marks, const char *line_end)
{
  g_auto (GStrv) names = quote_keywords (marks);
  g_autofree char *joined = g_strjoinv (", ", names);
  g_autofree char *list = g_strconcat (joined, ",", NULL);
  gsize line_start = text->len;

  g_string_append (text, "X-Keywords:");
  if (!g_str_is_ascii (list) || strstr (list, "=?") != NULL || strstr (list, "  ") != NULL)
    append_encoded (text, list, line_end);
  else
    for (char **name = names; *name != NULL; name++)
      {
        if (name > names && text->len - line_start + strlen (*name) > FOLD_AT)
          line_start = g_string_append (text, line_end)->len;
        g_string_append_printf (text, " %s,", *name);
      }
  g_string_append (text, line_end);
}

/* Whether the line begins a header that would bring other labels back, or a length that escaping
 * makes wrong. */
static gboolean
is_dropped (EspSlice line)
{
  static const char *const names[] = { "X-Keywords", "X-Label", "X-Gmail-Labels", "X-Mozilla-Keys",
                                       "Content-Length" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      gsize length = strlen (names[i]);

      if (esp_slice_length (line) > length && strchr (": \t", line.start[length]) != NULL
          && g_ascii_strncasecmp (line.start, names[i], length) == 0)
        return TRUE;
    }

  return FALSE;
}

static gboolean
needs_escape (EspSlice line)
{
  while (line.start < line.end && *line.start == '>')
    line.start++;

  return esp_slice_has_prefix (line, "From ");
}

static void
append_separator (GString *text, gint64 date)
{
  time_t seconds = date != ESP_NO_DATE ? date : 0;
  char formatted[32];
  struct tm parts;

  /* Unlike strftime(), this keeps to English in any locale. */
  if (gmtime_r (&seconds, &parts) == NULL || asctime_r (&parts, formatted) == NULL)
    g_strlcpy (formatted, "Thu Jan  1 00:00:00 1970\n", sizeof formatted);
  g_string_append_printf (text, "From MAILER-DAEMON %s", formatted);
}

void
esp_export_append_message (GString *text, const EspItem *item, GBytes *original)
{
  const char *bytes = g_bytes_get_data (original, NULL);
  EspSlice rest = esp_lines_skip_empty ((EspSlice){ bytes, bytes + g_bytes_get_size (original) });
  const char *first_end = memchr (rest.start, '\n', esp_slice_length (rest));
  const char *line_end = first_end != NULL && first_end[-1] == '\r' ? "\r\n" : "\n";
  gboolean dropping = FALSE;
  EspHeaders headers;

  esp_headers_scan (&headers, rest);
  append_separator (text, item->record->date);
  if (item->keywords->len > 0)
    append_keywords_header (text, item->keywords, line_end);

  while (rest.start < rest.end)
    {
      EspSlice line = esp_lines_take (&rest);

      if (line.start >= headers.body.start || (*line.start != ' ' && *line.start != '\t'))
        dropping = line.start < headers.body.start && is_dropped (line);
      if (dropping)
        continue;
      if (needs_escape (line))
        g_string_append_c (text, '>');
      g_string_append_len (text, line.start, rest.start - line.start);
    }

  g_string_append (text, text->str[text->len - 1] == '\n' ? "\n" : "\n\n");
}

/* A spreadsheet takes a cell for a formula by its first character, even in quotes, so such a cell
 * gets the apostrophe that marks text. Control characters would drive a terminal. */
static void
append_cell (GString *text, const char *value)
{
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (value != NULL ? value : "", -1));
  g_autoptr (GString) cell = g_string_new (NULL);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '"')
        g_string_append_c (cell, '"');
      g_string_append_unichar (cell, g_unichar_iscntrl (character) ? ' ' : character);
    }

  g_strchug (cell->str);
  g_string_append_printf (text, ",\"%s%s\"",
                          *cell->str != '\0' && strchr ("=+-@", *cell->str) != NULL ? "'" : "",
                          cell->str);
}

static void
append_keywords_cell (GString *text, const GPtrArray *marks)
{
  g_auto (GStrv) names = quote_keywords (marks);
  g_autofree char *list = g_strjoinv (", ", names);

  append_cell (text, list);
}

void
esp_export_append_csv_header (GString *text)
{
  g_string_append (text, "id,kind,date,from,title,keywords,rejected,message_id,location\r\n");
}

void
esp_export_append_csv_row (GString *text, const EspItem *item, const char *url)
{
  const EspRecord *record = item->record;
  const EspLocation *location = item->locations->len > 0 ? item->locations->pdata[0] : NULL;
  g_autoptr (GDateTime) time =
      record->date != ESP_NO_DATE ? g_date_time_new_from_unix_utc (record->date) : NULL;
  g_autofree char *date = time != NULL ? g_date_time_format_iso8601 (time) : NULL;
  g_autofree char *from =
      record->from->len > 0 ? esp_person_to_string (record->from->pdata[0]) : NULL;

  g_string_append_printf (text, "%u", item->id);
  append_cell (text, record->kind);
  append_cell (text, date);
  append_cell (text, from);
  append_cell (text, record->title);
  append_keywords_cell (text, item->keywords);
  append_keywords_cell (text, item->rejected);
  append_cell (text, record->message_id);
  append_cell (text, url != NULL || location == NULL ? url : location->path);
  g_string_append (text, "\r\n");
}
