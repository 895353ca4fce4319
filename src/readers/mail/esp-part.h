/* A message as a tree of MIME parts that point into its bytes.
 *
 * GMime reads the parameters and the transfer encodings. The tree is cut here, because GMime's
 * parser makes an object of every header and has no limit on how many parts it makes. */

#pragma once

#include "readers/esp-headers.h"

/* Parts inside one another, and parts in all. A long chain of forwards has tens, a digest
 * hundreds. */
#define ESP_PART_DEPTH_MAX 100
#define ESP_PARTS_MAX 10000

typedef struct
{
  EspHeaders headers;
  char *type;               /* In lower case: "text/plain". */
  char *charset, *filename; /* Either may be NULL. */
  gboolean is_attachment;   /* By its disposition. */
  gboolean flowed, delete_space;

  EspSlice content;    /* Transfer-decoded. */
  gboolean is_binary;  /* No mail program can have touched its line ends. */
  GPtrArray *children; /* Of a multipart; or the one message or signed part inside; else NULL. */

  /*< private >*/
  char *boundary, *decoded, *unwrapped;
} EspPart;

/* @message outlives the result. Fails with ESP_ERROR_LIMIT. */
EspPart *esp_part_parse (EspSlice message, GError **error);
void esp_part_free (EspPart *self);

/* Whether the type begins with @prefix. */
gboolean esp_part_is (const EspPart *self, const char *prefix);

/* Whether it holds a forwarded message. */
gboolean esp_part_is_message (const EspPart *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPart, esp_part_free)
