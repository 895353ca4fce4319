/* The ids that the list shows, and which of them are selected. It costs four bytes an item: objects
 * are made only for the rows that GTK asks for. */

#pragma once

#include "store/esp-id-set.h"

#include <gtk/gtk.h>

/* It is a GtkSelectionModel, and a GListModel of blank GObjects. A row stands for the id at its
 * position, which may be another after the signal "moved". */
#define ESP_TYPE_ITEM_MODEL (esp_item_model_get_type ())
G_DECLARE_FINAL_TYPE (EspItemModel, esp_item_model, ESP, ITEM_MODEL, GObject)

/* Takes over @ids, an array of guint32; @listed is the same as a set. An item that alone is
 * selected keeps its row, and with it the focus. So does the sighted one, so that the view does not
 * jump. */
void esp_item_model_take_ids (EspItemModel *self, GArray *ids, const EspIdSet *listed);
void esp_item_model_set_sighted (EspItemModel *self, guint32 id);
void esp_item_model_remove (EspItemModel *self, guint position);

/* 0 past the end. */
guint32 esp_item_model_get_id (EspItemModel *self, guint position);

/* GTK_INVALID_LIST_POSITION if it is not listed. */
guint esp_item_model_find (EspItemModel *self, guint32 id);

/* The selection is by id, so it lasts when rows move. The signal "picked" tells of a change made
 * through GtkSelectionModel, which is the owner's; this setter does not emit it. */
const EspIdSet *esp_item_model_get_selected (EspItemModel *self);
void esp_item_model_set_selected (EspItemModel *self, const EspIdSet *selected);
