#include "archive/esp-harvest.h"

#include "base/esp-heap.h"
#include "readers/esp-folder.h"
#include "text/esp-keyword.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* The one thread that writes cannot keep up with more. */
#define WORKERS_MAX 6

/* Pieces travel in parcels of about this many bytes, so that threads seldom meet at a lock. */
#define PARCEL_SIZE (128 << 10)

/* What a piece weighs beyond its bytes. */
#define PIECE_OVERHEAD 2048

/* Bytes read ahead of the writer: enough to keep the workers busy while it commits. */
#define AHEAD_MAX (12 << 20)

/* Bytes. The terms of a table of numbers take fifteen times the room of its text, so longer texts
 * are made ready one at a time, each when the writer has done with all before it. */
#define LONG_TEXT (2 << 20)

/* When files come from the disk and not from its cache, this many are asked for ahead, and this
 * much of each, so that the disk works on many at once. */
#define FILES_AHEAD 256
#define BYTES_OF_EACH (256 << 10)

typedef struct
{
  GArray *crops;
  gsize weight;
  gboolean parsed;
} Parcel;

struct _EspHarvest
{
  GPtrArray *workers;
  GArray *none;
  Parcel *lent;

  GMutex cutting; /* Guards this group, and is taken before the other. */
  EspTasks *tasks;
  GQueue asked; /* The tasks that come before those, and whose files the disk was asked for. */
  gboolean from_disk;
  EspInput *input;
  EspCrop file; /* What all crops of the open file share; its offset is that file's first_size. */

  GMutex mutex;
  GCond changed;
  GQueue parcels;
  gsize ahead;
  gboolean ended, abandoned;
  gboolean lending; /* The writer is at work on a parcel. */
};

static void
crop_clear (gpointer data)
{
  EspCrop *crop = data;

  g_clear_pointer (&crop->piece, esp_piece_free);
  g_clear_pointer (&crop->prepared, esp_prepared_free);
  g_clear_pointer (&crop->labels, g_ptr_array_unref);
  g_clear_error (&crop->error);
  if (crop->last)
    esp_task_free (crop->task);
}

static void
parcel_free (gpointer parcel)
{
  g_array_unref (((Parcel *) parcel)->crops);
  g_free (parcel);
}

static gboolean
look_at_file (EspCrop *crop, const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0)
    {
      crop->gone = errno == ENOENT;
      return !crop->gone && esp_error_from_errno (&crop->error, path);
    }

  crop->size = status.st_size;
  crop->mtime = status.st_mtim.tv_sec * ESP_NANOSECONDS + status.st_mtim.tv_nsec;
  crop->ctime = status.st_ctim.tv_sec * ESP_NANOSECONDS + status.st_ctim.tv_nsec;
  errno = EACCES;

  /* A directory is a task only when it could not be listed. */
  return !S_ISDIR (status.st_mode) || esp_error_from_errno (&crop->error, path);
}

static gboolean
is_trash (const EspTask *task, EspFormat format)
{
  g_autofree char *folder = format == ESP_FORMAT_MBOX ? esp_task_get_folder (task, TRUE) : NULL;

  return folder != NULL && esp_folder_is_trash (folder);
}

static void
open_file (EspHarvest *self, EspTask *task)
{
  g_autofree char *path = esp_task_get_path (task);
  gint64 first_size = task->file != NULL ? task->file->first_size : esp_task_was_there (task);
  EspInputFlags flags = (first_size > 0 && task->place->source->labels ? ESP_INPUT_LABELS : 0)
                        | (task->place->is_maildir ? ESP_INPUT_IN_MAILDIR : 0);
  EspCrop *file = &self->file;

  *file = (EspCrop){ .task = task, .offset = first_size, .mtime = 1 };
  if (task->file != NULL && !look_at_file (file, path))
    return;

  self->input =
      esp_input_open (path, task->file != NULL ? task->file->resume : 0, flags, &file->error);
  if (self->input == NULL)
    {
      GError *cause = g_steal_pointer (&file->error);

      look_at_file (file, path);
      g_clear_error (&file->error);
      g_propagate_error (file->gone ? NULL : &file->error, cause);
      return;
    }

  file->format = esp_input_get_format (self->input);
  if (is_trash (task, file->format))
    {
      file->format = ESP_FORMAT_IGNORED;
      g_clear_pointer (&self->input, esp_input_free);
    }
}

static gboolean
cut_crop (EspHarvest *self, EspCrop *crop)
{
  if (self->input == NULL && self->asked.length + self->tasks->length == 0)
    return FALSE;
  if (self->input == NULL)
    open_file (self, self->asked.length > 0 ? g_queue_pop_head (&self->asked)
                                            : esp_tasks_pop (self->tasks));

  *crop = self->file;
  if (self->input != NULL)
    crop->piece = esp_input_next (self->input, &crop->error);

  crop->is_piece = crop->piece != NULL;
  crop->offset = crop->is_piece ? (gint64) crop->piece->offset : 0;
  crop->first_reading = self->file.offset > (crop->format == ESP_FORMAT_MBOX ? crop->offset : 0);
  crop->last =
      !crop->is_piece || crop->format == ESP_FORMAT_MESSAGE || crop->format == ESP_FORMAT_DOCUMENT;
  if (crop->last)
    g_clear_pointer (&self->input, esp_input_free);

  return TRUE;
}

static long
count_disk_reads (void)
{
  struct rusage usage = { 0 };

  getrusage (RUSAGE_THREAD, &usage);

  return usage.ru_inblock;
}

/* Asking twice for a file that is in the cache would only cost time, so this goes on just as long
 * as it finds the disk at work. */
static void
ask_ahead (EspHarvest *self)
{
  while (self->asked.length < FILES_AHEAD && self->tasks->length > 0)
    {
      EspTask *task = esp_tasks_pop (self->tasks);
      g_autofree char *path = esp_task_get_path (task);
      int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

      g_queue_push_tail (&self->asked, task);
      if (fd < 0)
        continue;
      posix_fadvise (fd, 0, BYTES_OF_EACH, POSIX_FADV_WILLNEED);
      close (fd);
    }
}

static Parcel *
cut_parcel (EspHarvest *self)
{
  long disk_reads = count_disk_reads ();
  Parcel *parcel = g_new0 (Parcel, 1);
  EspCrop crop;

  parcel->crops = g_array_new (FALSE, FALSE, sizeof (EspCrop));
  g_array_set_clear_func (parcel->crops, crop_clear);

  if (self->from_disk)
    ask_ahead (self);
  while (parcel->weight < PARCEL_SIZE && cut_crop (self, &crop))
    {
      g_array_append_val (parcel->crops, crop);
      parcel->weight +=
          PIECE_OVERHEAD + (crop.is_piece ? MIN (crop.piece->length, AHEAD_MAX / 4) : 0);
    }
  self->from_disk = count_disk_reads () > disk_reads;

  return parcel;
}

/* The next parcel, already in its place in the queue; NULL at the end. */
static Parcel *
take_parcel (EspHarvest *self)
{
  g_autoptr (GMutexLocker) cutting = g_mutex_locker_new (&self->cutting);
  Parcel *parcel = NULL;
  gboolean ended;

  g_mutex_lock (&self->mutex);
  while (!self->ended && self->ahead >= AHEAD_MAX)
    g_cond_wait (&self->changed, &self->mutex);
  ended = self->ended;
  g_mutex_unlock (&self->mutex);

  if (ended)
    return NULL;
  parcel = cut_parcel (self);

  g_mutex_lock (&self->mutex);
  g_queue_push_tail (&self->parcels, parcel);
  self->ahead += parcel->weight;
  self->ended |= parcel->crops->len == 0;
  g_mutex_unlock (&self->mutex);

  return parcel;
}

static void
await_turn (EspHarvest *self, const Parcel *parcel)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  while (!self->abandoned && (self->lending || g_queue_peek_head (&self->parcels) != parcel))
    g_cond_wait (&self->changed, &self->mutex);
}

static void
parse_crop (EspHarvest *self, const Parcel *parcel, EspCrop *crop)
{
  g_autoptr (EspPiece) piece = g_steal_pointer (&crop->piece);
  g_autoptr (EspRecord) record = piece != NULL ? esp_piece_parse (piece, &crop->error) : NULL;

  if (record == NULL)
    return;

  g_clear_pointer (&piece, esp_piece_free);
  if (record->text != NULL && strnlen (record->text, LONG_TEXT) == LONG_TEXT)
    {
      await_turn (self, parcel);
      esp_heap_trim ();
      crop->prepared = esp_prepared_new (record);
      esp_heap_trim ();
    }
  else
    crop->prepared = esp_prepared_new (record);

  if (record->labels->len > 0)
    crop->labels = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < record->labels->len; i++)
    {
      char *keyword = esp_keyword_clean (record->labels->pdata[i], NULL);

      if (keyword != NULL)
        g_ptr_array_add (crop->labels, keyword);
    }
}

static gpointer
work (gpointer data)
{
  EspHarvest *self = data;
  Parcel *parcel;

  while ((parcel = take_parcel (self)) != NULL)
    {
      for (guint i = 0; i < parcel->crops->len; i++)
        parse_crop (self, parcel, &g_array_index (parcel->crops, EspCrop, i));

      g_mutex_lock (&self->mutex);
      parcel->parsed = TRUE;
      g_cond_broadcast (&self->changed);
      g_mutex_unlock (&self->mutex);
    }

  return NULL;
}

EspHarvest *
esp_harvest_new (EspTasks *tasks)
{
  gboolean one_message = tasks->length == 1 && tasks->n_files == 0;
  guint n_cores = one_message ? 1 : g_get_num_processors ();
  guint n_workers = MIN (n_cores, WORKERS_MAX);
  EspHarvest *self = g_new0 (EspHarvest, 1);

  self->tasks = tasks;
  self->none = g_array_new (FALSE, FALSE, sizeof (EspCrop));
  self->workers = g_ptr_array_new ();
  g_mutex_init (&self->cutting);
  g_mutex_init (&self->mutex);
  g_cond_init (&self->changed);

  for (guint left = n_workers; left > 0; left--)
    g_ptr_array_add (self->workers, g_thread_new ("reader", work, self));

  return self;
}

const GArray *
esp_harvest_next (EspHarvest *self, gint64 microseconds)
{
  gint64 deadline = g_get_monotonic_time () + microseconds;
  g_autoptr (GMutexLocker) locker = NULL;
  const Parcel *next;

  g_clear_pointer (&self->lent, parcel_free);
  locker = g_mutex_locker_new (&self->mutex);
  self->lending = FALSE;
  g_cond_broadcast (&self->changed);
  while ((next = g_queue_peek_head (&self->parcels)) == NULL || !next->parsed)
    if (!g_cond_wait_until (&self->changed, &self->mutex, deadline))
      return self->none;

  self->lent = g_queue_pop_head (&self->parcels);
  self->lending = TRUE;
  self->ahead -= self->lent->weight;
  g_cond_broadcast (&self->changed);

  return self->lent->crops->len > 0 ? self->lent->crops : NULL;
}

void
esp_harvest_free (EspHarvest *self)
{
  g_mutex_lock (&self->mutex);
  self->ended = self->abandoned = TRUE;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->mutex);

  for (guint i = 0; i < self->workers->len; i++)
    g_thread_join (self->workers->pdata[i]);

  g_queue_clear_full (&self->parcels, parcel_free);
  g_clear_pointer (&self->lent, parcel_free);
  if (self->input != NULL)
    esp_task_free (self->file.task);
  g_clear_pointer (&self->input, esp_input_free);
  g_queue_clear_full (&self->asked, (GDestroyNotify) esp_task_free);
  g_ptr_array_unref (self->workers);
  g_array_unref (self->none);
  g_mutex_clear (&self->cutting);
  g_mutex_clear (&self->mutex);
  g_cond_clear (&self->changed);
  g_free (self);
}
