#include "config.h"

#include "readers/esp-disk-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "base/esp-error.h"

static gboolean
fail (GError **error, const char *cause)
{
  g_set_error_literal (error, ESP_ERROR, ESP_ERROR_FAILED, cause);

  return FALSE;
}

gboolean
esp_disk_file_open (EspDiskFile *self, const char *path, GError **error)
{
  self->descriptor = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (self->descriptor < 0 || fstat (self->descriptor, &self->status) != 0)
    return fail (error, g_strerror (errno));

  return S_ISREG (self->status.st_mode) || fail (error, _ ("Not a regular file"));
}

void
esp_disk_file_close (EspDiskFile *self)
{
  if (self->descriptor >= 0)
    close (self->descriptor);
  self->descriptor = -1;
}

gssize
esp_disk_file_read (gpointer self, char *buffer, gsize size, GError **error)
{
  gsize length = 0;

  while (length < size)
    {
      gssize count = read (((EspDiskFile *) self)->descriptor, buffer + length, size - length);

      if (count == 0)
        break;
      if (count < 0 && errno != EINTR)
        {
          fail (error, g_strerror (errno));
          return -1;
        }
      length += MAX (count, 0);
    }

  return (gssize) length;
}

char *
esp_disk_file_read_all (EspDiskFile *self, gsize most, gsize *length, GError **error)
{
  g_autofree char *bytes = NULL;
  gssize count;

  if ((guint64) self->status.st_size > most)
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("The file is larger than %u MB"),
                   (guint) (most >> 20));
      return NULL;
    }

  bytes = g_malloc (self->status.st_size + 1);
  if ((count = esp_disk_file_read (self, bytes, self->status.st_size, error)) < 0)
    return NULL;

  bytes[count] = '\0';
  *length = count;

  return g_steal_pointer (&bytes);
}

char *
esp_file_name_to_utf8 (const char *name)
{
  if (g_utf8_validate (name, -1, NULL))
    return g_utf8_normalize (name, -1, G_NORMALIZE_NFC);

  return g_convert (name, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}
