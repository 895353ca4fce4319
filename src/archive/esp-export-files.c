#include "config.h"

#include "archive/esp-export-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "readers/esp-mail-module.h"

#define XDG_TAGS "user.xdg.tags"

/* Bytes of a name's two parts. With a number they stay below every file system's limit. */
#define STEM_MAX 120
#define EXTENSION_MAX 12

struct _EspExportFolder
{
  const EspExport *export;
  GHashTable *copies; /* From a name to the last number that it was given. */
};

EspExportFolder *
esp_export_folder_new (const EspExport *export, GError **error)
{
  EspExportFolder self = { export };

  if (g_mkdir_with_parents (export->path, 0700) != 0)
    {
      esp_error_from_errno (error, export->path);
      return NULL;
    }

  self.copies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  return g_memdup2 (&self, sizeof self);
}

void
esp_export_folder_free (EspExportFolder *self)
{
  g_hash_table_unref (self->copies);
  g_free (self);
}

gboolean
esp_export_add_xdg_tags (const char *path, const EspItem *item, GError **error)
{
  g_autofree char *before = g_malloc0 (XATTR_SIZE_MAX + 1);
  gssize length = getxattr (path, XDG_TAGS, before, XATTR_SIZE_MAX);
  g_auto (GStrv) known = g_strsplit (before, ",", -1);
  g_autoptr (GString) tags = g_string_new (before);

  if (length < 0 && errno != ENODATA)
    return esp_error_from_errno (error, path);

  for (guint i = 0; i < item->keywords->len; i++)
    {
      /* The attribute has no way to quote a comma. */
      g_autofree char *tag =
          g_strdelimit (g_strdup (((EspMark *) item->keywords->pdata[i])->keyword), ",", ';');

      if (!g_strv_contains ((const char *const *) known, tag))
        g_string_append_printf (tags, "%s%s", tags->len > 0 ? "," : "", tag);
    }

  return g_str_equal (tags->str, before) || setxattr (path, XDG_TAGS, tags->str, tags->len, 0) == 0
         || esp_error_from_errno (error, path);
}

/* Senders choose titles and names. What is left can be no path, hidden file or option, and suits a
 * USB stick too. */
static char *
make_safe (const char *text, gsize length, gsize most)
{
  GString *safe = g_string_new (NULL);

  for (const char *at = text; at < text + length && safe->len < most; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      gboolean blank = g_unichar_isspace (character) || !g_unichar_isprint (character)
                       || strchr ("/\\:*?\"<>|", *at) != NULL;

      if (safe->len == 0 ? !blank && strchr (".-", *at) == NULL
                         : !blank || safe->str[safe->len - 1] != ' ')
        g_string_append_unichar (safe, blank ? ' ' : character);
    }

  return g_strchomp (g_string_free (safe, FALSE));
}

/* Tries "name.pdf", "name (2).pdf" and so on. Sets @path, which the caller frees. */
static int
create_file (EspExportFolder *self, const char *name, char **path)
{
  const char *dot = strrchr (name, '.');
  const char *end =
      dot != NULL && dot > name && strlen (dot) <= EXTENSION_MAX ? dot : strchr (name, '\0');
  g_autofree char *stem = make_safe (name, end - name, STEM_MAX);
  g_autofree char *extension = make_safe (end, strlen (end), EXTENSION_MAX);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->copies, name));
  int file;

  do
    {
      g_autofree char *suffix = ++number > 1 ? g_strdup_printf (" (%u)", number) : g_strdup ("");
      g_autofree char *whole = g_strconcat (*stem != '\0' ? stem : _ ("Untitled"), suffix,
                                            *extension != '\0' ? "." : "", extension, NULL);

      g_free (*path);
      *path = g_build_filename (self->export->path, whole, NULL);
      g_hash_table_insert (self->copies, g_strdup (name), GUINT_TO_POINTER (number));
      file = open (*path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    }
  while (file < 0 && errno == EEXIST);

  return file;
}

static gboolean
write_file (EspExportFolder *self, const char *name, const EspItem *item, GBytes *content,
            GError **error)
{
  g_autofree char *path = NULL;
  int file = create_file (self, name, &path);
  FILE *stream = file >= 0 ? fdopen (file, "w") : NULL;
  struct timespec times[] = { { .tv_nsec = UTIME_OMIT }, { .tv_sec = item->record->date } };
  gsize size = g_bytes_get_size (content);
  gboolean written;

  if (stream == NULL)
    return esp_error_from_errno (error, path);

  written = size == 0 || fwrite (g_bytes_get_data (content, NULL), size, 1, stream) == 1;
  if (fclose (stream) != 0 || !written)
    {
      esp_error_from_errno (error, path);
      unlink (path);
      return FALSE;
    }

  if (item->record->date != ESP_NO_DATE)
    utimensat (AT_FDCWD, path, times, 0);

  return !self->export->xdg_tags || esp_export_add_xdg_tags (path, item, error);
}

/* A message's files begin with its date, so that they sort by it and lie together. */
static char *
make_dated_name (const EspRecord *record, const char *name, const char *extension)
{
  g_autoptr (GDateTime) time =
      record->date != ESP_NO_DATE ? g_date_time_new_from_unix_local (record->date) : NULL;
  g_autofree char *day = time != NULL ? g_date_time_format (time, "%F ") : g_strdup ("");

  return g_strconcat (day, name != NULL ? name : _ ("Untitled"), extension, NULL);
}

static gboolean
write_attachments (EspExportFolder *self, const EspItem *item, GBytes *original, GError **error)
{
  const EspMailModule *mail = esp_mail_module_get (error);
  const char *bytes = g_bytes_get_data (original, NULL);
  g_autoptr (EspRichText) message =
      mail != NULL ? mail->show ((EspSlice){ bytes, bytes + g_bytes_get_size (original) }, error)
                   : NULL;

  for (guint i = 0; message != NULL && i < message->attachments->len; i++)
    {
      const EspAttachment *attachment = message->attachments->pdata[i];
      g_autofree char *name = make_dated_name (item->record, attachment->name, "");
      gboolean is_logo =
          attachment->content_id != NULL && g_str_has_prefix (attachment->type, "image/");

      if (!is_logo && !write_file (self, name, item, attachment->bytes, error))
        return FALSE;
    }

  return message != NULL;
}

gboolean
esp_export_folder_add (EspExportFolder *self, const EspItem *item, GBytes *original, GError **error)
{
  const EspRecord *record = item->record;
  gboolean is_mail = g_strcmp0 (record->kind, "mail") == 0;
  g_autofree char *name = is_mail || record->filenames->len == 0
                              ? make_dated_name (record, record->title, is_mail ? ".eml" : ".url")
                              : g_strdup (record->filenames->pdata[0]);

  return write_file (self, name, item, original, error)
         && (!is_mail || !self->export->attachments || record->filenames->len == 0
             || write_attachments (self, item, original, error));
}
