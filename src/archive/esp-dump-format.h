/* The text of a dump, apart from any archive: writing its fields, and reading a whole one.
 * docs/moving.md describes it. */

#pragma once

#include "store/esp-marks.h"
#include "store/esp-notes.h"

#include <stdio.h>

/* The first and the last line. Both keep their places when a dump is sorted. */
#define ESP_DUMP_HEADER "#espalier-dump "
#define ESP_DUMP_VERSION 1
#define ESP_DUMP_END "the end"

/* Bytes: room for the most keywords that one message can bring, all of the longest kind. */
#define ESP_DUMP_LINE_MAX (8 << 20)

/* How esp_edit_await() names objects. */
#define ESP_DUMP_BY_IDENTITY "identity:"
#define ESP_DUMP_BY_MESSAGE "mid:"

/* Each appends a tab and one field. @text may be any bytes. */
void esp_dump_append_text (GString *line, const char *text);
void esp_dump_append_mark (GString *line, const EspMark *mark);

typedef struct
{
  const char *name; /* As for esp_edit_await(). The same pointer for the marks of one line. */
  guint mark;       /* Among the dump's marks. */
} EspDumpEntry;

typedef struct
{
  gint64 number; /* In the archive that was dumped. */
  const char *path;
  gboolean labels; /* Its first reading, with labels, was not over. */
} EspDumpSource;

/* All its strings belong to it, and all but paths are UTF-8. */
typedef struct
{
  GArray *marks;   /* Of EspMark, each once, with clean keywords. */
  GArray *entries; /* Of EspDumpEntry. */
  GArray *notes;   /* Of EspNote. */
  GArray *sources; /* Of EspDumpSource. */
  GStringChunk *strings;
} EspDump;

/* Reads Espalier's dump or notmuch's. An error names the line, but not the file. */
EspDump *esp_dump_read (FILE *stream, GCancellable *cancellable, GError **error);
void esp_dump_free (EspDump *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDump, esp_dump_free)
