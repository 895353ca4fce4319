/* Reading the owner's files. No error names the file: the caller adds that. */

#pragma once

#include <glib.h>
#include <sys/stat.h>

typedef struct
{
  int descriptor; /* -1 once closed. */
  struct stat status;
} EspFile;

#define ESP_FILE_INIT \
  {                   \
    .descriptor = -1  \
  }

/* Read-only. Refuses what is not a regular file, without waiting on a pipe. */
gboolean esp_file_open (EspFile *self, const char *path, GError **error);
void esp_file_close (EspFile *self);

/* An EspReadFunc over an EspFile. It gives less than @size only at the file's end. */
gssize esp_file_read (gpointer self, char *buffer, gsize size, GError **error);

/* The rest of the file, as long as it was when opened, with a NUL after it. Fails with
 * ESP_ERROR_LIMIT if that is more than @most bytes. Free the result. */
char *esp_file_read_all (EspFile *self, gsize most, gsize *length, GError **error);

/* A path or a part of one as composed UTF-8; what is not UTF-8 is taken for Latin-1. Free it. */
char *esp_file_name_to_utf8 (const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspFile, esp_file_close)
