#include "config.h"

#include "archive/esp-dump-format.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "archive/esp-notmuch.h"
#include "readers/esp-lines.h"
#include "readers/esp-record.h"
#include "text/esp-keyword.h"

#define IMPORT "import:"
#define RULE "rule:"

/* What stands before the keyword, by EspMarkKind. */
static const char *const signs[] = { "+", "-", "~", "done", "review" };

void
esp_dump_append_text (GString *line, const char *text)
{
  gboolean valid = g_utf8_validate (text, -1, NULL);

  g_string_append_c (line, '\t');
  for (const guchar *at = (const guchar *) text; *at != '\0'; at++)
    {
      gboolean control = g_ascii_iscntrl (*at) || (*at == 0xC2 && at[1] < 0xA0)
                         || (at > (const guchar *) text && at[-1] == 0xC2 && *at < 0xA0);

      /* Editors take away a space at a line's end. */
      if (control || *at == '%' || (*at >= 0x80 && !valid) || (*at == ' ' && at[1] == '\0'))
        g_string_append_printf (line, "%%%02X", *at);
      else
        g_string_append_c (line, (char) *at);
    }
}

void
esp_dump_append_mark (GString *line, const EspMark *mark)
{
  g_autofree char *signed_keyword = g_strconcat (signs[mark->kind], mark->keyword, NULL);
  g_autoptr (GString) field = g_string_new (NULL);

  esp_dump_append_text (field, signed_keyword);
  g_string_replace (field, "@", "%40", 0);
  g_string_append (line, field->str);
  if (mark->origin != ESP_ORIGIN_OWNER)
    g_string_append_printf (line, "@%s%" G_GINT64_FORMAT,
                            ESP_ORIGIN_IS_RULE (mark->origin) ? RULE : IMPORT, ABS (mark->origin));
}

typedef struct
{
  EspDump *dump;
  GHashTable *known; /* A mark's field to its place among the marks. */
  gboolean ours, begun, ended;
} Reader;

/* NULL unless it is escaped properly and, if it must be, is UTF-8. */
static char *
keep_text (Reader *self, const char *field, gboolean is_path)
{
  g_autofree char *text = field != NULL ? g_uri_unescape_string (field, NULL) : NULL;

  return text != NULL && (is_path || g_utf8_validate (text, -1, NULL))
             ? g_string_chunk_insert (self->dump->strings, text)
             : NULL;
}

static gint64
parse_number (const char *text)
{
  gint64 number = 0;

  return text != NULL && g_ascii_string_to_signed (text, 10, 1, G_MAXINT32, &number, NULL) ? number
                                                                                           : 0;
}

static gboolean
parse_mark (Reader *self, const char *field, EspMark *mark)
{
  const char *origin = strchrnul (field, '@');
  g_autofree char *head = g_strndup (field, origin - field);
  const char *text = keep_text (self, head, FALSE);
  g_autofree char *keyword = NULL;

  if (g_str_has_prefix (origin, "@" IMPORT))
    mark->origin = ESP_ORIGIN_IMPORT (parse_number (strchr (origin, ':') + 1));
  else if (g_str_has_prefix (origin, "@" RULE))
    mark->origin = ESP_ORIGIN_RULE (parse_number (strchr (origin, ':') + 1));
  if (text == NULL || (*origin != '\0' && mark->origin == ESP_ORIGIN_OWNER))
    return FALSE;

  for (mark->kind = 0; mark->kind < G_N_ELEMENTS (signs) && keyword == NULL; mark->kind++)
    if (mark->kind < ESP_MARK_DONE && *text == *signs[mark->kind])
      keyword = esp_keyword_clean (text + 1, NULL);
    else if (g_str_equal (text, signs[mark->kind]))
      keyword = g_strdup ("");
  mark->kind--;
  mark->keyword = keyword != NULL ? g_string_chunk_insert (self->dump->strings, keyword) : NULL;

  return keyword != NULL;
}

static gboolean
add_entry (Reader *self, const char *name, const char *field)
{
  EspDumpEntry entry = { name, self->dump->marks->len };
  EspMark mark = { 0 };
  gpointer place;

  if (g_hash_table_lookup_extended (self->known, field, NULL, &place))
    entry.mark = GPOINTER_TO_UINT (place);
  else if (parse_mark (self, field, &mark))
    {
      g_array_append_val (self->dump->marks, mark);
      g_hash_table_insert (self->known, g_strdup (field), GUINT_TO_POINTER (entry.mark));
    }
  else
    return FALSE;

  g_array_append_val (self->dump->entries, entry);

  return TRUE;
}

/* @id is not escaped. The store parts a name from what follows it with a tab. */
static const char *
keep_name (Reader *self, const char *prefix, const char *id)
{
  g_autofree char *name = id != NULL ? g_strconcat (prefix, id, NULL) : NULL;

  return id != NULL && *id != '\0' && strchr (id, '\t') == NULL && g_utf8_validate (id, -1, NULL)
             ? g_string_chunk_insert (self->dump->strings, name)
             : NULL;
}

static gboolean
is_identity (const char *text)
{
  return text != NULL && strspn (text, "0123456789abcdef") == (gsize) 2 * ESP_IDENTITY_SIZE
         && text[2 * ESP_IDENTITY_SIZE] == '\0';
}

static gboolean
read_marks (Reader *self, const char *name, char *rest)
{
  while (name != NULL && rest != NULL)
    if (!add_entry (self, name, strsep (&rest, "\t")))
      return FALSE;

  return name != NULL;
}

static gboolean
read_note (Reader *self, char *rest)
{
  EspNote note;

  note.kind = keep_text (self, strsep (&rest, "\t"), FALSE);
  note.name = keep_text (self, strsep (&rest, "\t"), FALSE);
  note.value = keep_text (self, rest != NULL ? rest : "", FALSE);
  g_array_append_val (self->dump->notes, note);

  return note.kind != NULL && note.name != NULL && *note.name != '\0' && note.value != NULL
         && !g_str_equal (note.kind, ESP_NOTE_AWAITED)
         && (!g_str_equal (note.kind, ESP_NOTE_RULE) || parse_number (note.name) != 0)
         && (!g_str_equal (note.kind, ESP_NOTE_FORGOTTEN) || is_identity (note.name));
}

static gboolean
read_source (Reader *self, char *rest)
{
  EspDumpSource source;

  source.number = parse_number (strsep (&rest, "\t"));
  source.path = keep_text (self, strsep (&rest, "\t"), TRUE);
  source.labels = rest != NULL;
  g_array_append_val (self->dump->sources, source);

  return source.number != 0 && source.path != NULL && g_path_is_absolute (source.path)
         && (rest == NULL || g_str_equal (rest, "labels"));
}

static gboolean
read_own_line (Reader *self, char *line)
{
  const char *type = strsep (&line, "\t");
  g_autofree char *message_id = NULL;
  const char *id;

  self->ended = g_str_equal (type, ESP_DUMP_END);
  if (g_str_equal (type, "note"))
    return read_note (self, line);
  if (g_str_equal (type, "source"))
    return read_source (self, line);

  id = strsep (&line, "\t");
  if (g_str_equal (type, "object") && is_identity (id))
    return read_marks (self, keep_name (self, ESP_DUMP_BY_IDENTITY, id), line);
  if (g_str_equal (type, "message") && (message_id = g_uri_unescape_string (id, NULL)) != NULL)
    return read_marks (self, keep_name (self, ESP_DUMP_BY_MESSAGE, message_id), line);

  return self->ended;
}

static gboolean
read_notmuch_line (Reader *self, const char *line)
{
  g_autoptr (GPtrArray) keywords = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *id = esp_notmuch_parse_line (line, keywords);
  const char *name = keep_name (self, ESP_DUMP_BY_MESSAGE, id);

  for (guint i = 0; name != NULL && i < keywords->len; i++)
    {
      g_autoptr (GString) field = g_string_new (NULL);

      esp_dump_append_mark (field,
                            &(EspMark){ ESP_MARK_GIVEN, keywords->pdata[i], ESP_ORIGIN_OWNER });
      add_entry (self, name, field->str + 1);
    }

  return id != NULL;
}

static gboolean
read_line (Reader *self, char *line, guint number, GError **error)
{
  line += g_str_has_prefix (line, ESP_BYTE_ORDER_MARK) ? strlen (ESP_BYTE_ORDER_MARK) : 0;
  g_strstrip (line);

  if (g_str_has_prefix (line, ESP_DUMP_HEADER))
    {
      self->ours = self->begun = TRUE;
      if (parse_number (line + strlen (ESP_DUMP_HEADER)) == ESP_DUMP_VERSION)
        return TRUE;
      g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
                           _ ("was written by a newer Espalier"));
      return FALSE;
    }

  self->begun |= g_str_has_prefix (line, "#notmuch-dump");
  if (*line == '\0' || *line == '#')
    return TRUE;

  if (self->ours ? read_own_line (self, line) : read_notmuch_line (self, line))
    return self->begun = TRUE;

  if (self->begun)
    g_set_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE, _ ("line %u makes no sense in a dump"),
                 number);
  else if (*line == '{')
    g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
                         _ ("is JSON; only a dump made without --json can be restored"));
  else
    g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
                         _ ("is not a dump of Espalier or of notmuch, as uncompressed UTF-8 text"));

  return FALSE;
}

/* Up to LF, CRLF or CR. Returns FALSE at the end of the stream. A NUL becomes a byte that no line
 * may hold, rather than hide the rest. */
static gboolean
take_line (FILE *stream, GString *line)
{
  int byte;

  g_string_truncate (line, 0);
  while ((byte = getc_unlocked (stream)) != EOF && !esp_is_line_end ((char) byte)
         && line->len <= ESP_DUMP_LINE_MAX)
    g_string_append_c (line, byte != '\0' ? (char) byte : '\xFF');

  if (byte == '\r' && (byte = getc_unlocked (stream)) != '\n')
    ungetc (byte, stream);

  return byte != EOF || line->len > 0;
}

static gboolean
read_lines (Reader *self, FILE *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) line = g_string_new (NULL);
  guint number = 1;

  for (; take_line (stream, line) && line->len <= ESP_DUMP_LINE_MAX; number++)
    if (esp_cancelled (cancellable, error) || !read_line (self, line->str, number, error))
      return FALSE;

  if (ferror (stream))
    g_set_error_literal (error, ESP_ERROR, ESP_ERROR_FAILED, g_strerror (errno));
  else if (line->len > ESP_DUMP_LINE_MAX)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("line %u is longer than the limit of %d MB"),
                 number, ESP_DUMP_LINE_MAX >> 20);
  else if (!self->begun)
    g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE, _ ("is empty"));
  else if (self->ours && !self->ended)
    g_set_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
                 _ ("is cut short: its last line should be “%s”"), ESP_DUMP_END);
  else
    return TRUE;

  return FALSE;
}

EspDump *
esp_dump_read (FILE *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspDump) dump = g_new0 (EspDump, 1);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  dump->marks = g_array_new (FALSE, FALSE, sizeof (EspMark));
  dump->entries = g_array_new (FALSE, FALSE, sizeof (EspDumpEntry));
  dump->notes = g_array_new (FALSE, FALSE, sizeof (EspNote));
  dump->sources = g_array_new (FALSE, FALSE, sizeof (EspDumpSource));
  dump->strings = g_string_chunk_new (1 << 16);

  return read_lines (&(Reader){ dump, known }, stream, cancellable, error) ? g_steal_pointer (&dump)
                                                                           : NULL;
}

void
esp_dump_free (EspDump *self)
{
  g_array_unref (self->marks);
  g_array_unref (self->entries);
  g_array_unref (self->notes);
  g_array_unref (self->sources);
  g_string_chunk_free (self->strings);
  g_free (self);
}
