/* An array of ids as a list model, with a set of ids as its selection. */

#include "app/esp-item-model.h"

struct _EspItemModel
{
  GObject parent_instance;

  GArray *ids;
  EspIdSet *selected;

  /* From an id to its object, for as long as GTK holds that: GTK knows rows by their objects. */
  GHashTable *alive;
};

static guint picked_signal;

static void implement_list (GListModelInterface *interface);
static void implement_selection (GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (EspItemModel, esp_item_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, implement_list)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          implement_selection))

guint32
esp_item_model_identify (gpointer item)
{
  return GPOINTER_TO_UINT (g_object_get_data (item, "esp-id"));
}

static void
forget_item (gpointer alive, GObject *item)
{
  g_hash_table_remove (alive, GUINT_TO_POINTER (esp_item_model_identify (item)));
  g_hash_table_unref (alive);
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return ESP_ITEM_MODEL (model)->ids->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  EspItemModel *self = ESP_ITEM_MODEL (model);
  gpointer id = GUINT_TO_POINTER (esp_item_model_get_id (self, position));
  GObject *item = g_hash_table_lookup (self->alive, id);

  if (id == NULL)
    return NULL;
  if (item != NULL)
    return g_object_ref (item);

  item = g_object_new (G_TYPE_OBJECT, NULL);
  g_object_set_data (item, "esp-id", id);
  g_object_weak_ref (item, forget_item, g_hash_table_ref (self->alive));
  g_hash_table_insert (self->alive, id, item);

  return item;
}

static void
implement_list (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  EspItemModel *self = ESP_ITEM_MODEL (model);

  return roaring_bitmap_contains (self->selected, esp_item_model_get_id (self, position));
}

static void
announce_selection (EspItemModel *self)
{
  if (self->ids->len > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, self->ids->len);
}

static void
mark_positions (EspItemModel *self, GtkBitset *positions, gboolean selected)
{
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, positions, &position);
       more && position < self->ids->len; more = gtk_bitset_iter_next (&iter, &position))
    if (selected)
      roaring_bitmap_add (self->selected, g_array_index (self->ids, guint32, position));
    else
      roaring_bitmap_remove (self->selected, g_array_index (self->ids, guint32, position));
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  EspItemModel *self = ESP_ITEM_MODEL (model);
  g_autoptr (GtkBitset) added = gtk_bitset_copy (selected);

  if (gtk_bitset_get_size (mask) >= self->ids->len)
    roaring_bitmap_clear (self->selected);
  else
    mark_positions (self, mask, FALSE);
  gtk_bitset_intersect (added, mask);
  mark_positions (self, added, TRUE);

  announce_selection (self);
  g_signal_emit (self, picked_signal, 0);

  return TRUE;
}

static void
implement_selection (GtkSelectionModelInterface *interface)
{
  interface->is_selected = is_selected;
  interface->set_selection = set_selection;
}

static void
esp_item_model_finalize (GObject *object)
{
  EspItemModel *self = ESP_ITEM_MODEL (object);

  g_array_unref (self->ids);
  esp_id_set_free (self->selected);
  g_hash_table_unref (self->alive);

  G_OBJECT_CLASS (esp_item_model_parent_class)->finalize (object);
}

static void
esp_item_model_class_init (EspItemModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_item_model_finalize;
  picked_signal = g_signal_new ("picked", ESP_TYPE_ITEM_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
esp_item_model_init (EspItemModel *self)
{
  self->ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->selected = esp_id_set_new ();
  self->alive = g_hash_table_new (NULL, NULL);
}

void
esp_item_model_take_ids (EspItemModel *self, GArray *ids)
{
  g_autoptr (GArray) old = self->ids;
  const guint32 *before = (const guint32 *) old->data, *after = (const guint32 *) ids->data;
  guint shorter = MIN (old->len, ids->len), head = 0, tail = 0;

  while (head < shorter && before[head] == after[head])
    head++;
  while (head + tail < shorter && before[old->len - 1 - tail] == after[ids->len - 1 - tail])
    tail++;

  self->ids = ids;
  if (head + tail < MAX (old->len, ids->len))
    g_list_model_items_changed (G_LIST_MODEL (self), head, old->len - head - tail,
                                ids->len - head - tail);
}

void
esp_item_model_remove (EspItemModel *self, guint position)
{
  g_return_if_fail (position < self->ids->len);

  g_array_remove_index (self->ids, position);
  g_list_model_items_changed (G_LIST_MODEL (self), position, 1, 0);
}

guint32
esp_item_model_get_id (EspItemModel *self, guint position)
{
  return position < self->ids->len ? g_array_index (self->ids, guint32, position) : 0;
}

guint
esp_item_model_find (EspItemModel *self, guint32 id)
{
  for (guint i = 0; id != 0 && i < self->ids->len; i++)
    if (g_array_index (self->ids, guint32, i) == id)
      return i;

  return GTK_INVALID_LIST_POSITION;
}

const EspIdSet *
esp_item_model_get_selected (EspItemModel *self)
{
  return self->selected;
}

void
esp_item_model_set_selected (EspItemModel *self, const EspIdSet *selected)
{
  if (roaring_bitmap_equals (selected, self->selected))
    return;

  roaring_bitmap_overwrite (self->selected, selected);
  announce_selection (self);
}
