#include "store/esp-keys.h"

#include "store/esp-column-private.h"
#include "store/esp-sql.h"

/* The pages lie among the columns' chunks, under a name that no column has, after a row that says
 * how many bits an id has, how many slots are taken, and which object was entered last. */
#define HEAD_ID ESP_CELL_ID (255, 0)
#define PAGE_ID(index) (HEAD_ID + 1 + (index))

/* As many as fit a page of the file. */
#define PAGE_SLOTS 2000
#define PAGE_BYTES (PAGE_SLOTS * sizeof (guint32))

/* A long add changes every page between one commit and the next, so it saves them only when the
 * objects have grown by one part in this many. More writes more, and leaves readers less to enter.
 */
#define UNSAVED_PARTS 4

/* While many objects are entered, the columns are let go after every so many. */
#define RELEASE_EVERY 65536

/* An object's own two keys, and those of its root and its parent. */
#define KEYS_AN_OBJECT 4

typedef struct
{
  guint32 *slots; /* Little-endian; NULL until read. */
  gboolean dirty;
} Page;

/* A key's low bits say where to start looking. A slot has an id in as many bits, and above them
 * some more of the key; or it is 0. */
typedef struct
{
  EspStore *store;
  EspColumn *columns[ESP_N_COLUMNS];
  guint32 mask, n_entries;
  guint32 last, last_saved; /* The objects up to these are entered. */
  gboolean spoilt;          /* An object that stood for others with its key has lost that key. */
  Page *pages;
  guint n_pages;
} Keys;

static const char keys_key;

static void
resize (Keys *self, guint32 mask)
{
  for (guint i = 0; i < self->n_pages; i++)
    g_free (self->pages[i].slots);
  g_free (self->pages);

  self->mask = mask;
  self->n_pages = mask != 0 ? mask / PAGE_SLOTS + 1 : 0;
  self->pages = g_new0 (Page, self->n_pages);
}

static void
keys_free (gpointer self)
{
  resize (self, 0);
  g_free (self);
}

/* With room for two keys an object, and more than @n_slots. */
static void
start_afresh (Keys *self, guint32 n_slots)
{
  guint32 n_ids = esp_column_get_length (self->columns[ESP_COLUMN_IDENTITY]);

  resize (self, (1U << g_bit_storage (MAX (MAX (2 * n_ids, n_slots), PAGE_SLOTS / 2))) - 1);
  for (guint i = 0; i < self->n_pages; i++)
    self->pages[i] = (Page){ g_malloc0 (PAGE_BYTES), TRUE };
  self->n_entries = self->last = 0;
  self->spoilt = FALSE;
}

static void
load_page (Keys *self, guint index)
{
  sqlite3_stmt *row =
      esp_sql_query (self->store, "SELECT bytes FROM cell WHERE id = ?", "i", PAGE_ID (index));
  guint32 *slots = self->pages[index].slots = g_malloc0 (PAGE_BYTES);

  if (esp_sql_step (self->store, row) && sqlite3_column_bytes (row, 0) == PAGE_BYTES)
    memcpy (slots, sqlite3_column_blob (row, 0), PAGE_BYTES);
  else
    esp_store_fail_damaged (self->store, "keys");
}

static inline guint32 *
slot_at (Keys *self, guint32 at)
{
  if (G_UNLIKELY (self->pages[at / PAGE_SLOTS].slots == NULL))
    load_page (self, at / PAGE_SLOTS);

  return &self->pages[at / PAGE_SLOTS].slots[at % PAGE_SLOTS];
}

static guint32
get_hint (const Keys *self, gint64 key)
{
  return (guint32) ((guint64) key >> 31) & ~self->mask;
}

/* One walk along the slots of a key. */
typedef struct
{
  guint32 ids[ESP_KEYS_ALIKE_MAX];
  guint n_ids;
  guint32 end; /* The free slot that it ended at, unless it found all that was wanted. */
} Probe;

/* Looks for @wanted objects that have @key in one of the columns from @first to @last. */
static void
probe (Keys *self, gint64 key, EspColumnName first, EspColumnName last, guint wanted, Probe *found)
{
  guint32 left = self->mask;
  guint32 slot;

  found->n_ids = 0;
  found->end = key & self->mask;
  while (key != 0 && found->n_ids < wanted && (slot = *slot_at (self, found->end)) != 0)
    {
      guint32 id = GUINT32_FROM_LE (slot) & self->mask;
      gboolean hinted = (GUINT32_FROM_LE (slot) & ~self->mask) == get_hint (self, key);

      for (guint i = 0; hinted && i < found->n_ids; i++)
        hinted = found->ids[i] != id;
      for (guint name = first; hinted && name <= last; name++)
        if (esp_column_get (self->columns[name], id) == key)
          {
            found->ids[found->n_ids++] = id;
            break;
          }

      found->end = (found->end + 1) & self->mask;
      if (left-- == 0)
        {
          esp_store_fail_damaged (self->store, "keys");
          break;
        }
    }
}

/* Whether the object's key in this column needs no slot, or no other. A root's or a parent's needs
 * none if it leads into the thread already. */
static gboolean
is_entered (Keys *self, guint32 id, EspColumnName name, Probe *found)
{
  gint64 key = esp_column_get (self->columns[name], id);
  gboolean own = name < ESP_COLUMN_ROOT;
  guint wanted = own ? ESP_KEYS_ALIKE_MAX : 1;

  probe (self, key, own ? name : ESP_COLUMN_MESSAGE, own ? name : ESP_COLUMN_PARENT, wanted, found);
  for (guint i = 0; i < found->n_ids; i++)
    if (found->ids[i] == id)
      return TRUE;

  return key == 0 || found->n_ids == wanted;
}

static void
enter (Keys *self, guint32 id)
{
  Probe found;

  for (guint name = ESP_COLUMN_IDENTITY; name <= ESP_COLUMN_PARENT; name++)
    if (!is_entered (self, id, name, &found))
      {
        *slot_at (self, found.end) =
            GUINT32_TO_LE (get_hint (self, esp_column_get (self->columns[name], id)) | id);
        self->pages[found.end / PAGE_SLOTS].dirty = TRUE;
        self->n_entries++;
      }

  self->last = MAX (self->last, id);
}

static gboolean
has_room (const Keys *self, guint32 id)
{
  return id <= self->mask && self->n_entries + KEYS_AN_OBJECT <= self->mask / 4 * 3;
}

static void
catch_up (Keys *self)
{
  EspColumn *identities = self->columns[ESP_COLUMN_IDENTITY];

  for (guint32 id = self->last + 1;
       id < esp_column_get_length (identities) && !esp_store_has_failed (self->store); id++)
    {
      if (!has_room (self, id))
        {
          start_afresh (self, self->mask + 1);
          id = 0;
        }
      else if (esp_column_get (identities, id) != 0)
        enter (self, id);

      for (guint name = ESP_COLUMN_IDENTITY; id % RELEASE_EVERY == 0 && name <= ESP_COLUMN_PARENT;
           name++)
        esp_column_release (self->columns[name]);
    }
}

static gboolean
load_head (Keys *self)
{
  sqlite3_stmt *row =
      esp_sql_query (self->store, "SELECT low, high, bytes FROM cell WHERE id = ?", "i", HEAD_ID);
  guint bits;

  if (!esp_sql_step (self->store, row) || (bits = sqlite3_column_int (row, 0)) == 0 || bits > 31)
    return FALSE;

  resize (self, (1U << bits) - 1);
  self->n_entries = sqlite3_column_int64 (row, 1);
  self->last = self->last_saved = sqlite3_column_int64 (row, 2);

  return TRUE;
}

static Keys *
get_keys (EspStore *store)
{
  Keys *self = esp_store_recall (store, &keys_key);

  if (self != NULL)
    return self;

  self = g_new0 (Keys, 1);
  self->store = store;
  for (guint name = ESP_COLUMN_IDENTITY; name <= ESP_COLUMN_PARENT; name++)
    self->columns[name] = esp_store_get_column (store, name);
  if (!load_head (self))
    start_afresh (self, 0);
  catch_up (self);
  /* Just as the columns are, so that it never outlasts them. */
  esp_store_keep (store, &keys_key, ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_MAINTAINED, self,
                  keys_free);

  return self;
}

guint
esp_keys_find (EspStore *store, EspColumnName name, gint64 key, guint32 ids[ESP_KEYS_ALIKE_MAX])
{
  Probe found;

  probe (get_keys (store), key, name, name, ESP_KEYS_ALIKE_MAX, &found);
  memcpy (ids, found.ids, found.n_ids * sizeof *ids);

  return found.n_ids;
}

guint32
esp_keys_find_relative (EspStore *store, gint64 key)
{
  Probe found;

  probe (get_keys (store), key, ESP_COLUMN_MESSAGE, ESP_COLUMN_PARENT, 1, &found);

  return found.n_ids > 0 ? found.ids[0] : 0;
}

gboolean
esp_keys_hold (EspStore *store, guint32 id)
{
  Probe found;

  for (guint name = ESP_COLUMN_IDENTITY; name <= ESP_COLUMN_PARENT; name++)
    if (!is_entered (get_keys (store), id, name, &found))
      return FALSE;

  return TRUE;
}

void
esp_keys_withdraw (EspStore *store, guint32 id)
{
  Keys *self = get_keys (store);

  for (guint name = ESP_COLUMN_MESSAGE; name <= ESP_COLUMN_PARENT; name++)
    self->spoilt |= esp_column_get (self->columns[name], id) != 0;
}

void
esp_keys_enter (EspStore *store, guint32 id)
{
  Keys *self = get_keys (store);

  if (has_room (self, id))
    enter (self, id);
  else
    {
      start_afresh (self, self->mask + 1);
      catch_up (self);
    }
}

static void
save (Keys *self)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < self->n_pages; i++)
    if (self->pages[i].dirty)
      {
        esp_sql_run (self->store, "REPLACE INTO cell VALUES (?, 0, 0, ?)", "ib", PAGE_ID (i),
                     self->pages[i].slots, PAGE_BYTES);
        self->pages[i].dirty = FALSE;
        changed = TRUE;
      }
  if (!changed)
    return;

  esp_sql_run (self->store, "REPLACE INTO cell VALUES (?, ?, ?, ?)", "iuuu", HEAD_ID,
               g_bit_storage (self->mask), self->n_entries, self->last);
  esp_sql_run (self->store, "DELETE FROM cell WHERE id >= ?", "i", PAGE_ID (self->n_pages));
  self->last_saved = self->last;
  esp_store_touch (self->store, ESP_DEPENDS_ON_OBJECTS);
}

void
esp_keys_renew (EspStore *store)
{
  Keys *self = get_keys (store);

  start_afresh (self, 0);
  catch_up (self);
  save (self);
}

void
esp_keys_save (EspStore *store, gboolean more_to_come)
{
  Keys *self = esp_store_recall (store, &keys_key);

  if (self != NULL && self->spoilt)
    esp_keys_renew (store);
  else if (self != NULL
           && (!more_to_come || self->last > self->last_saved + self->last_saved / UNSAVED_PARTS))
    save (self);
}
