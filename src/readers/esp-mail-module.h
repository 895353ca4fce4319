/* What the modules for mail offer. Any number of threads may call their functions at once. No error
 * names the file: the caller adds that. */

#pragma once

#include "base/esp-module.h"
#include "readers/esp-lines.h"
#include "readers/esp-record.h"
#include "readers/esp-rich-text.h"
#include "readers/esp-side-labels.h"
#include "readers/esp-stream.h"

typedef struct
{
  /* Fills in labels only with @side, which names Thunderbird's keys. */
  EspRecord *(*read) (EspSlice message, EspSideLabels *side, GError **error);

  EspRichText *(*show) (EspSlice message, GError **error);

  /* A header's value as UTF-8 on one line, or NULL if it is empty. Free the result. */
  char *(*decode_header) (EspSlice value);

  /* A date as mail writes it, in seconds since 1970; or ESP_NO_DATE. */
  gint64 (*parse_date) (EspSlice value);
} EspMailModule;

typedef struct _EspUnpacker EspUnpacker;

/* Compressed files, tar and zip. An unpacker belongs to one thread at a time. */
typedef struct
{
  /* Reads @descriptor from its start, and leaves it open. */
  EspUnpacker *(*open) (int descriptor, GError **error);
  void (*free) (EspUnpacker *self);

  /* Goes to the next file inside, and returns its path, valid until the next call; NULL at the end,
   * with @error set if the rest cannot be read. A file that is only compressed holds one. */
  const char *(*next) (EspUnpacker *self, GError **error);

  EspReadFunc read; /* Of that file. */
} EspUnpackModule;

typedef struct
{
  /* The titles of the tags in a TagSpaces side file; NULL if it is none. Free the result. */
  GStrv (*read) (const char *json, gsize length);
} EspTagSpacesModule;

static inline const EspMailModule *
esp_mail_module_get (GError **error)
{
  static gpointer cache;

  return esp_module_load ("mail", &cache, error);
}
