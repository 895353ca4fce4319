/* Notes: precious text by kind and name, for all that the owner keeps besides marks. esp-edit.h
 * changes them, so they are undone, dumped and restored without knowing what they mean. */

#pragma once

#include "store/esp-store.h"

#define ESP_NOTE_RULE "rule"     /* Named by number; see suggest/esp-rule.h. */
#define ESP_NOTE_SEARCH "search" /* A saved search: its name, and the query. */
#define ESP_NOTE_PINNED "pinned" /* A query pinned as a feature: the query, and "". */
#define ESP_NOTE_HIDDEN "hidden" /* A word hidden from word trees: the folded word, and "". */
#define ESP_NOTE_COLOUR "colour" /* Named by folded keyword, and renamed with it. */
#define ESP_NOTE_SILENT "silent" /* Likewise: this keyword is never suggested. The value is "". */

typedef struct
{
  char *kind, *name, *value;
} EspNote;

/* The value, or NULL. Free it. */
char *esp_notes_get (EspStore *store, const char *kind, const char *name);

/* The EspNote of one kind, or of all if @kind is NULL, sorted by name. Unref the result. */
GPtrArray *esp_notes_list (EspStore *store, const char *kind);
