/* The sentences of an item that hold a word of its outline, with the word marked.
 *
 *   chosen (const EspSpan *sentence)
 */

#pragma once

#include "archive/esp-archive-words.h"

#include <adwaita.h>

#define ESP_TYPE_SENTENCE_LIST (esp_sentence_list_get_type ())
G_DECLARE_FINAL_TYPE (EspSentenceList, esp_sentence_list, ESP, SENTENCE_LIST, AdwBin)

/* The list takes a reference to the item's @text, and does not keep @node. */
void esp_sentence_list_show (EspSentenceList *self, GRefString *text, const EspWordNode *node);
