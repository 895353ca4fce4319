/* The text of an office document's XML, read by a table of what its elements mean. */

#pragma once

#include "readers/documents/esp-draft.h"
#include "readers/documents/esp-xml.h"

typedef enum
{
  ESP_MARKUP_TEXT = 1 << 0, /* Characters count only inside such an element. */
  ESP_MARKUP_SKIP = 1 << 1,
  ESP_MARKUP_CELL = 1 << 2,    /* Its paragraphs share a line. */
  ESP_MARKUP_NOTE = 1 << 3,    /* It goes to the end of the document. */
  ESP_MARKUP_HYPHEN = 1 << 4,  /* It stands for one. */
  ESP_MARKUP_JOIN = 1 << 5,    /* With a dropCap attribute, it joins its paragraph to the next. */
  ESP_MARKUP_FRAME = 1 << 6,   /* Like a note, it is no part of the paragraph or cell around it. */
  ESP_MARKUP_PICTURE = 1 << 7, /* Its descr attribute is its text. */
} EspMarkupFlags;

typedef struct
{
  const char *name; /* NULL ends the table. */
  EspGap gap;       /* Before and after the element. */
  EspMarkupFlags flags;
} EspMarkupRule;

/* The text of each of @members, which are names, in turn. */
gboolean esp_markup_read_text (EspZip *zip, const GPtrArray *members, const EspMarkupRule *rules,
                               EspDraft *draft, GError **error);

/* Title, author and date from the Dublin Core of Office, OpenDocument, EPUB or XMP. What is missing
 * or broken gives none. */
void esp_markup_parse_properties (GBytes *bytes, EspDraft *draft);
void esp_markup_read_properties (EspZip *zip, const char *member, EspDraft *draft);
