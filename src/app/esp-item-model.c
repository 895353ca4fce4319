/* An array of ids as a list model, with a set of ids as its selection.
 *
 * GTK is told only where rows come and go, never that one is replaced. It would destroy the widget
 * of each replaced row, and ask for every new item in turn to see where the old ones went. */

#include "app/esp-item-model.h"

struct _EspItemModel
{
  GObject parent_instance;

  GArray *ids;
  guint n_rows; /* What GTK has been told: the number of ids, except while they change. */
  EspIdSet *listed, *selected;
  guint32 sighted;
};

/* The place of one item among the old ids and among the new. */
typedef struct
{
  guint before, after;
} Move;

static guint picked_signal, moved_signal;

static void implement_list (GListModelInterface *interface);
static void implement_selection (GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (EspItemModel, esp_item_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, implement_list)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          implement_selection))

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return ESP_ITEM_MODEL (model)->n_rows;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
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
announce_whole_selection (EspItemModel *self)
{
  if (self->ids->len > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, self->ids->len);
}

/* GTK 4.8 binds anew each row that it is told of, so a step to the next names only its two. */
static void
announce_selection (EspItemModel *self, const EspIdSet *before)
{
  g_autoptr (EspIdSet) changed = roaring_bitmap_xor (before, self->selected);
  g_autoptr (GArray) ids = esp_id_set_count (changed) <= 2 ? esp_id_set_to_array (changed) : NULL;

  if (ids == NULL)
    announce_whole_selection (self);
  for (guint i = 0; ids != NULL && i < ids->len; i++)
    {
      guint position = esp_item_model_find (self, g_array_index (ids, guint32, i));

      if (position != GTK_INVALID_LIST_POSITION)
        gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), position, 1);
    }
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
  g_autoptr (EspIdSet) before = roaring_bitmap_copy (self->selected);

  if (gtk_bitset_get_size (mask) >= self->ids->len)
    roaring_bitmap_clear (self->selected);
  else
    mark_positions (self, mask, FALSE);
  gtk_bitset_intersect (added, mask);
  if (gtk_bitset_get_size (added) < self->ids->len)
    mark_positions (self, added, TRUE);
  else
    roaring_bitmap_overwrite (self->selected, self->listed);

  announce_selection (self, before);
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
  esp_id_set_free (self->listed);
  esp_id_set_free (self->selected);

  G_OBJECT_CLASS (esp_item_model_parent_class)->finalize (object);
}

static void
esp_item_model_class_init (EspItemModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_item_model_finalize;
  picked_signal = g_signal_new ("picked", ESP_TYPE_ITEM_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  moved_signal = g_signal_new ("moved", ESP_TYPE_ITEM_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
esp_item_model_init (EspItemModel *self)
{
  self->ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->listed = esp_id_set_new ();
  self->selected = esp_id_set_new ();
}

static guint
find_in (const GArray *ids, guint32 id)
{
  for (guint i = 0; id != 0 && i < ids->len; i++)
    if (g_array_index (ids, guint32, i) == id)
      return i;

  return GTK_INVALID_LIST_POSITION;
}

static void
announce_rows (EspItemModel *self, guint position, guint removed, guint added)
{
  self->n_rows += added - removed;
  if (added + removed > 0)
    g_list_model_items_changed (G_LIST_MODEL (self), position, removed, added);
}

/* Gives the stretch from @start up to @end its new length. Rows come or go in the middle of what
 * differs, as far as can be from the rows that are to stay. */
static void
resize_stretch (EspItemModel *self, const GArray *old, Move start, Move end)
{
  const guint32 *before = (const guint32 *) old->data, *after = (const guint32 *) self->ids->data;
  guint shared = MIN (end.before - start.before, end.after - start.after), head = 0, tail = 0;

  while (head < shared && before[start.before + head] == after[start.after + head])
    head++;
  while (head + tail < shared && before[end.before - 1 - tail] == after[end.after - 1 - tail])
    tail++;

  announce_rows (self, start.after + head + (shared - head - tail) / 2,
                 end.before - start.before - shared, end.after - start.after - shared);
}

static Move
trace (EspItemModel *self, const GArray *old, guint32 id)
{
  if (!roaring_bitmap_contains (self->listed, id))
    return (Move){ GTK_INVALID_LIST_POSITION, GTK_INVALID_LIST_POSITION };

  return (Move){ find_in (old, id), find_in (self->ids, id) };
}

void
esp_item_model_take_ids (EspItemModel *self, GArray *ids, const EspIdSet *listed)
{
  g_autoptr (GArray) old = self->ids;
  guint32 chosen =
      esp_id_set_count (self->selected) == 1 ? roaring_bitmap_minimum (self->selected) : 0;
  Move start = { 0, 0 }, staying[2];

  self->ids = ids;
  roaring_bitmap_overwrite (self->listed, listed);
  staying[0] = trace (self, old, chosen);
  staying[1] = trace (self, old, self->sighted);
  for (guint i = 0; i < G_N_ELEMENTS (staying); i++)
    {
      Move next = staying[staying[1].before < staying[0].before ? 1 - i : i];

      if (next.before < old->len && next.after < ids->len && next.before >= start.before
          && next.after >= start.after)
        {
          resize_stretch (self, old, start, next);
          start = (Move){ next.before + 1, next.after + 1 };
        }
    }
  resize_stretch (self, old, start, (Move){ old->len, ids->len });

  g_signal_emit (self, moved_signal, 0);
  announce_whole_selection (self);
}

void
esp_item_model_set_sighted (EspItemModel *self, guint32 id)
{
  self->sighted = id;
}

void
esp_item_model_remove (EspItemModel *self, guint position)
{
  g_return_if_fail (position < self->ids->len);

  roaring_bitmap_remove (self->listed, esp_item_model_get_id (self, position));
  g_array_remove_index (self->ids, position);
  announce_rows (self, position, 1, 0);
}

guint32
esp_item_model_get_id (EspItemModel *self, guint position)
{
  return position < self->ids->len ? g_array_index (self->ids, guint32, position) : 0;
}

guint
esp_item_model_find (EspItemModel *self, guint32 id)
{
  return find_in (self->ids, id);
}

const EspIdSet *
esp_item_model_get_selected (EspItemModel *self)
{
  return self->selected;
}

void
esp_item_model_set_selected (EspItemModel *self, const EspIdSet *selected)
{
  g_autoptr (EspIdSet) before = self->selected;

  self->selected = roaring_bitmap_copy (selected);
  announce_selection (self, before);
}
