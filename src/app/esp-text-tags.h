/* How each strip of a script looks in a text view. */

#pragma once

#include "app/esp-script.h"

/* Tags that the view lays over the others. */
#define ESP_TAG_MARKED "marked"
#define ESP_TAG_FOUND "found"

/* Pixels beside the text. */
#define ESP_TEXT_MARGIN 12

/* A buffer with all the tags. Unref it. */
GtkTextBuffer *esp_text_tags_new_buffer (void);

/* Takes the colours of the view's tags from the theme as it is now. */
void esp_text_tags_paint (GtkTextView *view);

/* Tags the text of @strip, which lies from @start to @end. */
void esp_text_tags_apply (GtkTextView *view, const EspScript *script, const EspStrip *strip,
                          const GtkTextIter *start, const GtkTextIter *end);

/* How much larger than the text a heading of this level is. */
double esp_heading_get_scale (guint level);

/* The stops that line up a table's columns in the font of @layout, whose text this changes. */
PangoTabArray *esp_table_measure (const char *text, const EspStyle *table, PangoLayout *layout);
