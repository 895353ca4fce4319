/* Reading and writing Burmeister's format: "B", a title, the two sizes, an empty line, the names of
 * objects and attributes, then a row of crosses and dots for each object. Tools differ on whether
 * the title and the empty line are there, and some let a name be empty. */

#include "concepts/esp-burmeister.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "base/esp-error.h"

typedef struct
{
  const char *text; /* Without white space at either end. */
  guint length, number;
} Line;

typedef struct
{
  const char *next, *end;
  guint number;
} Cursor;

static gboolean
next_line (Cursor *self, Line *line)
{
  const char *start = self->next, *stop = start;

  if (start >= self->end)
    return FALSE;

  while (stop < self->end && *stop != '\n' && *stop != '\r')
    stop++;
  self->next = stop + (stop < self->end);
  if (self->next < self->end && *stop == '\r' && *self->next == '\n')
    self->next++;

  while (start < stop && g_ascii_isspace (*start))
    start++;
  /* DOS editors end a file with Ctrl-Z. */
  while (start < stop && (g_ascii_isspace (stop[-1]) || stop[-1] == '\x1A'))
    stop--;
  *line = (Line){ start, stop - start, ++self->number };

  return TRUE;
}

static gboolean
next_full_line (Cursor *self, Line *line)
{
  while (next_line (self, line))
    if (line->length > 0)
      return TRUE;

  return FALSE;
}

static gboolean
next_size (Cursor *self, guint *size)
{
  Line line;

  if (!next_full_line (self, &line) || line.length > strlen ("999999999"))
    return FALSE;

  *size = 0;
  for (guint i = 0; i < line.length; i++)
    {
      if (!g_ascii_isdigit (line.text[i]))
        return FALSE;
      *size = *size * 10 + g_ascii_digit_value (line.text[i]);
    }

  return TRUE;
}

static gboolean refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

static gboolean
refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (ESP_ERROR, ESP_ERROR_UNREADABLE, format, arguments));
  va_end (arguments);

  return FALSE;
}

static GStrv
read_names (Cursor *cursor, guint n_names, gboolean may_be_empty)
{
  GStrv names = g_new0 (char *, n_names + 1);
  Line line;

  for (guint i = 0; i < n_names; i++)
    names[i] = (may_be_empty ? next_line : next_full_line) (cursor, &line)
                   ? g_utf8_make_valid (line.text, line.length)
                   : g_strdup ("");

  return names;
}

static gboolean
read_row (EspContext *context, guint object, const Line *line, GError **error)
{
  guint n_cells = 0;

  for (guint i = 0; i < line->length; i++)
    {
      char cell = line->text[i];
      gboolean crossed = cell == 'X' || cell == 'x' || cell == '1';

      if (cell == ' ' || cell == '\t')
        continue;
      if (!crossed && cell != '.' && cell != '0')
        return refuse (error,
                       _ ("Line %u should be a row of “X” and “.”; are the two sizes right?"),
                       line->number);
      if (crossed && n_cells < context->n_attributes)
        esp_bits_add (esp_context_column (context, n_cells), object);
      n_cells++;
    }

  return n_cells == context->n_attributes
         || refuse (error, _ ("Line %u has %u cells, but there are %u attributes"), line->number,
                    n_cells, context->n_attributes);
}

/* Whether what follows the sizes can hold that much. Sets @has_empty_names if it can only when
 * empty lines count, and then passes the one that comes before the names. */
static gboolean
has_room (Cursor *cursor, guint64 n_objects, guint64 n_attributes, gboolean *has_empty_names)
{
  guint64 wanted = n_objects + n_attributes + (n_attributes > 0 ? n_objects : 0);
  guint64 n_full = 0, n_lines = 0;
  Cursor ahead = *cursor;
  Line line;

  while (next_full_line (&ahead, &line))
    {
      n_full++;
      n_lines = line.number - cursor->number;
    }

  *has_empty_names = n_full < wanted;
  if (*has_empty_names && n_lines > wanted)
    next_line (cursor, &line);

  return n_lines >= wanted && n_objects * n_attributes <= (guint64) (cursor->end - cursor->next);
}

/* From the sizes on. */
static EspContext *
read_table (Cursor cursor, GError **error)
{
  g_autoptr (EspContext) context = NULL;
  guint n_objects, n_attributes;
  gboolean has_empty_names;
  Line line;

  if (!next_size (&cursor, &n_objects) || !next_size (&cursor, &n_attributes))
    {
      refuse (error, _ ("Line %u should give the number of objects or of attributes"),
              cursor.number);
      return NULL;
    }
  if (!has_room (&cursor, n_objects, n_attributes, &has_empty_names))
    {
      refuse (error, _ ("It is too short for %u objects and %u attributes"), n_objects,
              n_attributes);
      return NULL;
    }

  context = esp_context_new (n_objects, n_attributes);
  context->object_names = read_names (&cursor, n_objects, has_empty_names);
  context->attribute_names = read_names (&cursor, n_attributes, has_empty_names);
  for (guint object = 0; n_attributes > 0 && object < n_objects; object++)
    if (!(next_full_line (&cursor, &line) || refuse (error, _ ("Its last rows are missing")))
        || !read_row (context, object, &line, error))
      return NULL;

  if (!next_full_line (&cursor, &line))
    return g_steal_pointer (&context);

  refuse (error, _ ("Line %u comes after the last row; are the two sizes right?"), line.number);

  return NULL;
}

static EspContext *
read_text (const char *text, gsize length, GError **error)
{
  Cursor cursor = { text, text + length }, titled, probe;
  g_autoptr (GError) untitled_error = NULL;
  EspContext *context;
  guint size;
  Line line;

  if (length >= 3 && memcmp (text, "\xEF\xBB\xBF", 3) == 0)
    cursor.next += 3;
  if (!next_full_line (&cursor, &line) || line.length != 1 || g_ascii_toupper (*line.text) != 'B')
    {
      refuse (error, _ ("It is not a Burmeister context: its first line should be “B”"));
      return NULL;
    }

  titled = probe = cursor;
  next_full_line (&titled, &line);
  if (!next_size (&probe, &size))
    return read_table (titled, error);

  /* The title may itself be a number. */
  context = read_table (cursor, &untitled_error);
  if (context == NULL)
    context = read_table (titled, NULL);
  if (context == NULL)
    g_propagate_error (error, g_steal_pointer (&untitled_error));

  return context;
}

EspContext *
esp_burmeister_parse (const char *bytes, gsize length, GError **error)
{
  g_autofree char *converted = NULL;

  if (length > ESP_BURMEISTER_MAX)
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("It is larger than %d MiB"),
                   ESP_BURMEISTER_MAX >> 20);
      return NULL;
    }
  if (length < 2 || (memcmp (bytes, "\xFF\xFE", 2) != 0 && memcmp (bytes, "\xFE\xFF", 2) != 0))
    return read_text (bytes, length, error);

  converted = g_convert (bytes, (gssize) length, "UTF-8", "UTF-16", NULL, &length, error);

  return converted != NULL ? read_text (converted, length, error) : NULL;
}

/* Stops just past the limit, so that neither a huge file nor an endless pipe is read whole. */
static GString *
read_bounded (const char *path, GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  gssize n_read = descriptor < 0 ? -1 : 1;
  char buffer[1 << 16];

  while (n_read > 0 && bytes->len <= ESP_BURMEISTER_MAX)
    if ((n_read = read (descriptor, buffer, sizeof buffer)) > 0)
      g_string_append_len (bytes, buffer, n_read);

  if (n_read < 0)
    esp_error_from_errno (error, path);
  if (descriptor >= 0)
    close (descriptor);

  return n_read < 0 ? NULL : g_steal_pointer (&bytes);
}

EspContext *
esp_burmeister_read (const char *path, GError **error)
{
  g_autoptr (GString) bytes = read_bounded (path, error);
  g_autofree char *name = g_filename_display_name (path);
  EspContext *context;

  if (bytes == NULL)
    return NULL;

  context = esp_burmeister_parse (bytes->str, bytes->len, error);
  if (context == NULL)
    g_prefix_error (error, "%s: ", name);

  return context;
}

static void
write_names (const GStrv names, GString *out)
{
  for (guint i = 0; names[i] != NULL; i++)
    {
      for (const char *next = names[i]; *next != '\0'; next++)
        g_string_append_c (out, g_ascii_iscntrl (*next) ? ' ' : *next);
      g_string_append_c (out, '\n');
    }
}

void
esp_burmeister_write (const EspContext *context, GString *out)
{
  g_string_append_printf (out, "B\n\n%u\n%u\n\n", context->n_objects, context->n_attributes);
  write_names (context->object_names, out);
  write_names (context->attribute_names, out);
  for (guint object = 0; object < context->n_objects; object++)
    {
      for (guint i = 0; i < context->n_attributes; i++)
        g_string_append_c (out, esp_bits_has (esp_context_column (context, i), object) ? 'X' : '.');
      g_string_append_c (out, '\n');
    }
}
