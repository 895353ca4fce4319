/* The module that unpacks gzip, bzip2, xz, zstd, tar and zip, as a stream and through libarchive.
 * Nothing is written to disk. */

#include "config.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "base/esp-error.h"
#include "readers/esp-mail-module.h"

#define BLOCK_SIZE ((gsize) 64 << 10)

/* A file may unpack to this many bytes, and beyond that to so many times what has been read of it.
 * Mail shrinks to about a fifth. */
#define UNPACKED_FREELY ((gint64) 256 << 20)
#define UNPACKED_RATIO_MAX 500

struct _EspUnpacker
{
  struct archive *archive;
  gint64 unpacked;
};

static void
unpacker_free (EspUnpacker *self)
{
  archive_read_free (self->archive);
  g_free (self);
}

static void
fail (EspUnpacker *self, GError **error)
{
  const char *cause = archive_error_string (self->archive);
  g_autofree char *valid = g_utf8_make_valid (cause != NULL ? cause : "?", -1);

  g_set_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
               _ ("The file is damaged or incomplete, and cannot be unpacked (%s)"), valid);
}

static EspUnpacker *
unpacker_open (int descriptor, GError **error)
{
  EspUnpacker *self = g_new0 (EspUnpacker, 1);

  self->archive = archive_read_new ();
  archive_read_support_filter_gzip (self->archive);
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_format_tar (self->archive);
  archive_read_support_format_zip (self->archive);
  archive_read_support_format_raw (self->archive);
  archive_read_support_format_empty (self->archive);

  lseek (descriptor, 0, SEEK_SET);
  if (archive_read_open_fd (self->archive, descriptor, BLOCK_SIZE) < ARCHIVE_WARN)
    {
      fail (self, error);
      g_clear_pointer (&self, unpacker_free);
    }

  return self;
}

static const char *
unpacker_next (EspUnpacker *self, GError **error)
{
  struct archive_entry *entry;
  int status;

  while ((status = archive_read_next_header (self->archive, &entry)) != ARCHIVE_EOF)
    {
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        {
          fail (self, error);
          break;
        }

      /* A name that the locale cannot spell comes as NULL. */
      if (archive_entry_filetype (entry) == AE_IFREG && !archive_entry_is_encrypted (entry))
        return archive_entry_pathname (entry) != NULL ? archive_entry_pathname (entry) : "";
    }

  return NULL;
}

static gssize
unpacker_read (gpointer source, char *buffer, gsize size, GError **error)
{
  EspUnpacker *self = source;
  gssize count = archive_read_data (self->archive, buffer, size);

  if (count < 0)
    {
      fail (self, error);
      return -1;
    }

  self->unpacked += count;
  if (self->unpacked > UNPACKED_FREELY
      && self->unpacked / UNPACKED_RATIO_MAX > archive_filter_bytes (self->archive, -1))
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT,
                   _ ("The file unpacks to more than %d times its size"), UNPACKED_RATIO_MAX);
      return -1;
    }

  return count;
}

ESP_MODULE_EXPORT const EspUnpackModule esp_unpack_module = { unpacker_open, unpacker_free,
                                                              unpacker_next, unpacker_read };
