/* A row of an EspWordTree. Its buttons activate the actions that the tree names. */

#pragma once

#include "archive/esp-archive-words.h"

#include <gtk/gtk.h>

typedef enum
{
  ESP_BRANCH_NONE,
  ESP_BRANCH_CLOSED,
  ESP_BRANCH_OPEN,
} EspBranchState;

#define ESP_TYPE_WORD_ROW (esp_word_row_get_type ())
G_DECLARE_FINAL_TYPE (EspWordRow, esp_word_row, ESP, WORD_ROW, GtkListBoxRow)

/* Shows another node, in the place of the last. It keeps neither argument. */
void esp_word_row_show (EspWordRow *self, const char *path, const EspWordNode *node, guint depth,
                        EspBranchState state);

/* The path belongs to the row. */
const char *esp_word_row_get_path (EspWordRow *self);
EspBranchState esp_word_row_get_state (EspWordRow *self);
