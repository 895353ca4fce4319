/* Reading the owner's files. No error names the file: the caller adds that. */

#pragma once

#include <glib.h>
#include <sys/stat.h>

typedef struct
{
  int descriptor; /* -1 once closed. */
  struct stat status;
} EspDiskFile;

#define ESP_DISK_FILE_INIT \
  {                        \
    .descriptor = -1       \
  }

/* Read-only. Refuses what is not a regular file, without waiting on a pipe. */
gboolean esp_disk_file_open (EspDiskFile *self, const char *path, GError **error);
void esp_disk_file_close (EspDiskFile *self);

/* An EspReadFunc over an EspDiskFile. It gives less than @size only at the file's end. */
gssize esp_disk_file_read (gpointer self, char *buffer, gsize size, GError **error);

/* The rest of the file, as long as it was when opened, with a NUL after it. Fails with
 * ESP_ERROR_LIMIT if that is more than @most bytes. Free the result. */
char *esp_disk_file_read_all (EspDiskFile *self, gsize most, gsize *length, GError **error);

/* A path or a part of one as composed UTF-8; what is not UTF-8 is taken for Latin-1. Free it. */
char *esp_file_name_to_utf8 (const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspDiskFile, esp_disk_file_close)
