#include "archive/esp-arrivals.h"

#include "readers/esp-accounts.h"
#include "readers/esp-folder.h"
#include "store/esp-objects.h"
#include "suggest/esp-rule.h"
#include "text/esp-keyword.h"

#include <string.h>

struct _EspArrivals
{
  EspStore *store;
  EspIntake *intake;
  EspTally *tally;
  const EspObserver *observer;
  EspAccounts *accounts;

  /* The file at hand, or none. */
  const EspTask *task;
  EspFile file;
  gboolean is_known; /* It has been read before, so objects may have lain in it. */
  gint64 grown_from; /* Where its last message began, if it has only grown since; else -1. */

  /* The folder at hand, which serves one message of a Maildir after another. */
  const EspPlace *folder_place;
  gint64 folder;
  char *folder_label;

  /* Since the last flush. */
  gboolean begun, any_forgotten, any_awaited, any_spared;
  gint64 labels_source;
  GHashTable *labels; /* From keyword to objects. */
  GPtrArray *label_order;
  EspIdSet *new, *unreviewed;
};

EspArrivals *
esp_arrivals_new (EspStore *store, EspTally *tally, const EspObserver *observer)
{
  EspArrivals *self = g_new0 (EspArrivals, 1);

  self->store = store;
  self->intake = esp_intake_new (store);
  self->tally = tally;
  self->observer = observer;
  self->accounts = esp_accounts_new ();
  self->labels = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, esp_id_set_free);
  self->label_order = g_ptr_array_new_with_free_func (g_free);
  self->new = esp_id_set_new ();
  self->unreviewed = esp_id_set_new ();

  return self;
}

void
esp_arrivals_free (EspArrivals *self)
{
  esp_intake_free (self->intake);
  esp_accounts_free (self->accounts);
  g_hash_table_unref (self->labels);
  g_ptr_array_unref (self->label_order);
  esp_id_set_free (self->new);
  esp_id_set_free (self->unreviewed);
  g_free (self->file.failure);
  g_free (self->folder_label);
  g_free (self);
}

/* In order of arrival, so that the first spelling of a keyword is the one that stays. */
static void
flush_labels (EspArrivals *self, EspEdit *edit)
{
  for (guint i = 0; i < self->label_order->len; i++)
    esp_edit_decide (edit, g_hash_table_lookup (self->labels, self->label_order->pdata[i]),
                     ESP_MARK_GIVEN, self->label_order->pdata[i],
                     ESP_ORIGIN_IMPORT (self->labels_source));
  g_hash_table_remove_all (self->labels);
  g_ptr_array_set_size (self->label_order, 0);
}

static void
add_label (EspArrivals *self, const char *keyword, guint32 id)
{
  EspIdSet *objects = g_hash_table_lookup (self->labels, keyword);

  if (objects == NULL)
    {
      char *key = g_strdup (keyword);

      objects = esp_id_set_new ();
      g_hash_table_insert (self->labels, key, objects);
      g_ptr_array_add (self->label_order, key);
    }
  roaring_bitmap_add (objects, id);
}

static void
take_labels (EspArrivals *self, EspEdit *edit, const EspCrop *crop, guint32 id)
{
  if (self->labels_source != crop->task->place->source->id)
    flush_labels (self, edit);
  self->labels_source = crop->task->place->source->id;

  for (guint i = 0; crop->labels != NULL && i < crop->labels->len; i++)
    add_label (self, crop->labels->pdata[i], id);
  if (self->folder_label != NULL)
    add_label (self, self->folder_label, id);
}

/* The source's own name is no label, but folder: finds it. */
static void
enter_folder (EspArrivals *self, const EspCrop *crop)
{
  const EspSourceRow *source = crop->task->place->source;
  gboolean is_mbox = crop->format == ESP_FORMAT_MBOX;
  g_autofree char *name = NULL;
  g_autofree char *label = NULL;

  if (self->folder_place == crop->task->place && !is_mbox)
    return;

  name = esp_task_get_folder (crop->task, is_mbox);
  if (source->labels)
    label = esp_folder_get_label (
        esp_accounts_skip (self->accounts, source->path, crop->task->place->row->path, name));
  if (*name == '\0')
    {
      g_autofree char *own = g_path_get_basename (source->path);

      g_free (name);
      name = esp_folder_get_name (own, is_mbox);
    }

  self->folder_place = is_mbox ? NULL : crop->task->place;
  self->folder = esp_folders_obtain (self->store, name);
  g_free (self->folder_label);
  self->folder_label = label != NULL ? esp_keyword_clean (label, NULL) : NULL;
}

static void
enter_file (EspArrivals *self, const EspCrop *crop)
{
  const EspTask *task = crop->task;

  enter_folder (self, crop);
  g_free (self->file.failure);
  self->task = task;
  self->file = task->file != NULL
                   ? *task->file
                   : (EspFile){ .directory = task->place->row->id, .name = task->name };
  self->is_known = self->file.folder != 0;
  self->grown_from = self->file.tail != 0 ? self->file.resume : -1;
  self->file.folder = self->folder;
  self->file.format = crop->format;
  self->file.size = crop->size;
  self->file.failure = NULL;
}

/* A file is saved with its time only when all of it is in. */
static void
save_file (EspArrivals *self, const EspCrop *last)
{
  EspFile *file = &self->file;

  if (file->format == ESP_FORMAT_MBOX)
    file->tail = esp_task_get_tail (self->task, file->resume);
  if (last != NULL && !last->gone)
    {
      file->mtime = file->failure != NULL ? last->ctime : last->mtime;
      file->mtime += file->mtime == 0;
      file->first_size = last->error != NULL ? MAX (file->first_size, last->first_reading) : 0;
    }
  esp_file_save (self->store, file);
}

static void
note_failure (EspArrivals *self, const EspCrop *crop)
{
  self->tally->failed++;
  crop->task->place->mtime = 0;
  if (self->file.failure == NULL)
    self->file.failure = g_strdup (crop->error->message);
  if (self->observer != NULL && self->observer->failure != NULL)
    self->observer->failure (crop->error, self->observer->data);
}

static gboolean
is_forgotten (const EspArrivals *self, const EspPrepared *prepared)
{
  g_autofree char *name = self->any_forgotten ? esp_identity_to_string (prepared->identity) : NULL;
  g_autofree char *note =
      name != NULL ? esp_notes_get (self->store, ESP_NOTE_FORGOTTEN, name) : NULL;

  return note != NULL;
}

/* The object of which this is a later state: a message that was half written when last read, or a
 * document saved over itself. */
static guint32
find_earlier_state (const EspArrivals *self, const EspCrop *crop)
{
  gboolean alone = crop->format == ESP_FORMAT_DOCUMENT || crop->format == ESP_FORMAT_MESSAGE;
  guint32 id = self->is_known && (alone || crop->offset == self->grown_from)
                   ? esp_file_get_sole_occupant (self->store, self->file.id, crop->offset)
                   : 0;
  g_autoptr (EspRecord) old = id != 0 ? esp_objects_load_head (self->store, id) : NULL;

  if (old == NULL)
    return 0;
  if (crop->format == ESP_FORMAT_DOCUMENT)
    return esp_prepared_resembles (crop->prepared, self->store, id) ? id : 0;

  /* Even the headers may have been cut short. */
  return (gint64) old->size < crop->prepared->size
                 && (old->message_id == NULL
                         ? !alone || esp_prepared_resembles (crop->prepared, self->store, id)
                         : crop->prepared->message_id != NULL
                               && g_str_has_prefix (crop->prepared->message_id, old->message_id))
             ? id
             : 0;
}

static void
receive_awaited (EspEdit *edit, const EspPrepared *prepared, guint32 id)
{
  g_autofree char *digits = esp_identity_to_string (prepared->identity);
  g_autofree char *by_identity = g_strconcat ("identity:", digits, NULL);
  g_autofree char *by_message = g_strconcat ("mid:", prepared->message_id, NULL);

  esp_edit_receive (edit, by_identity, id);
  if (prepared->message_id != NULL)
    esp_edit_receive (edit, by_message, id);
}

/* Whether a restored dump says that the object is older than the rules. */
static gboolean
take_spared (EspEdit *edit, const EspPrepared *prepared)
{
  g_autofree char *name = esp_identity_to_string (prepared->identity);
  g_autofree char *note = esp_notes_get (esp_edit_get_store (edit), ESP_NOTE_SPARED, name);

  esp_edit_set_note (edit, ESP_NOTE_SPARED, name, NULL);

  return note != NULL;
}

static guint32
take_new (EspArrivals *self, EspEdit *edit, const EspCrop *crop)
{
  guint32 id = find_earlier_state (self, crop);

  if (id != 0)
    esp_intake_replace (self->intake, id, crop->prepared);
  else
    {
      id = esp_intake_add (self->intake, crop->prepared);
      self->tally->added++;
      if (!self->any_spared || !take_spared (edit, crop->prepared))
        roaring_bitmap_add (self->new, id);
      if (!crop->first_reading)
        roaring_bitmap_add (self->unreviewed, id);
    }

  esp_file_place (self->store, &self->file, crop->offset, id);
  if (self->any_awaited)
    receive_awaited (edit, crop->prepared, id);

  return id;
}

/* A document takes its name, and may take its title, from the file that it now lies in. */
static void
take_known (EspArrivals *self, const EspCrop *crop, guint32 id)
{
  EspPlaced placed = esp_file_place (self->store, &self->file, crop->offset, id);

  self->tally->moved += placed == ESP_PLACED_MOVED;
  self->tally->duplicates += placed == ESP_PLACED_ALSO;

  if (placed != ESP_PLACED_ALSO && crop->format == ESP_FORMAT_DOCUMENT
      && !esp_prepared_has_head_of (crop->prepared, self->store, id))
    esp_intake_replace (self->intake, id, crop->prepared);
}

static void
take_object (EspArrivals *self, EspEdit *edit, const EspCrop *crop)
{
  guint32 id = esp_objects_find (self->store, crop->prepared->identity);

  if (id != 0)
    take_known (self, crop, id);
  else
    id = take_new (self, edit, crop);

  if (crop->first_reading && crop->task->place->source->labels)
    take_labels (self, edit, crop, id);
}

void
esp_arrivals_take (EspArrivals *self, EspEdit *edit, const EspCrop *crop)
{
  g_autofree char *hidden_name = NULL;
  gboolean forgotten;

  if (!self->begun)
    {
      self->any_forgotten = esp_notes_exist (self->store, ESP_NOTE_FORGOTTEN);
      self->any_awaited = esp_notes_exist (self->store, ESP_NOTE_AWAITED);
      self->any_spared = esp_notes_exist (self->store, ESP_NOTE_SPARED);
      self->begun = TRUE;
    }
  if (self->task != crop->task)
    enter_file (self, crop);
  if (crop->is_piece)
    self->file.resume = crop->offset;
  if (crop->error != NULL)
    note_failure (self, crop);

  forgotten = crop->prepared != NULL && is_forgotten (self, crop->prepared);
  if (forgotten && crop->last && !self->is_known)
    self->file.name = hidden_name = esp_file_hide_name (self->file.name);
  if (crop->last && (self->file.id != 0 || !crop->gone))
    save_file (self, crop);

  if (crop->prepared != NULL && !forgotten)
    take_object (self, edit, crop);
  else if (crop->error == NULL && !crop->gone
           && (crop->is_piece || crop->format == ESP_FORMAT_IGNORED))
    self->tally->skipped++;

  if (crop->last)
    self->task = NULL;
}

gboolean
esp_arrivals_are_full (const EspArrivals *self)
{
  return esp_intake_is_full (self->intake);
}

void
esp_arrivals_flush (EspArrivals *self, EspEdit *edit, gboolean more_to_come)
{
  if (self->task != NULL)
    save_file (self, NULL);
  esp_intake_flush (self->intake, more_to_come);
  flush_labels (self, edit);

  /* Held decisions may have described some already. */
  if (self->any_awaited)
    roaring_bitmap_andnot_inplace (self->unreviewed, esp_marks_get_described (self->store));
  esp_edit_mark (edit, &(EspMark){ ESP_MARK_REVIEW, "" }, self->unreviewed, TRUE);
  esp_rules_apply (edit, self->new);

  roaring_bitmap_clear (self->new);
  roaring_bitmap_clear (self->unreviewed);
  self->begun = FALSE;
}
