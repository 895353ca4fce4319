#include "archive/esp-tasks.h"

#include "base/esp-hash.h"
#include "readers/esp-folder.h"
#include "store/esp-bytes.h"
#include "store/esp-packing.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Bytes hashed at each end of what was read, to tell an mbox that grew from one that was rewritten.
 */
#define TAIL_SIZE 4096

/* Bytes of tasks compressed together. More gains little. */
#define PACK_SIZE (64 << 10)

/* What is packed of a task, before its name and then its file and that one's failure. */
typedef struct
{
  EspPlace *place;
  gsize has_file;
} Head;

char *
esp_task_get_path (const EspTask *self)
{
  return g_build_filename (self->place->path, self->name, NULL);
}

gboolean
esp_task_was_there (const EspTask *self)
{
  const EspSourceRow *source = self->place->source;
  g_autofree char *path = NULL;
  struct statx status = { 0 };

  if (source->finished || self->place->fresh)
    return !source->finished;

  path = esp_task_get_path (self);

  return statx (AT_FDCWD, path, 0, STATX_MTIME | STATX_BTIME, &status) == 0
         && status.stx_mtime.tv_sec * ESP_NANOSECONDS + status.stx_mtime.tv_nsec <= source->added
         && status.stx_btime.tv_sec * ESP_NANOSECONDS + status.stx_btime.tv_nsec <= source->added;
}

char *
esp_task_get_folder (const EspTask *self, gboolean is_mbox)
{
  g_autofree char *relative =
      g_build_filename (self->place->row->path, is_mbox ? self->name : "", NULL);

  return esp_folder_get_name (relative, is_mbox && *self->name != '\0');
}

gint64
esp_task_get_tail (const EspTask *self, gint64 offset)
{
  g_autofree char *path = esp_task_get_path (self);
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  gssize length = MIN (offset, TAIL_SIZE);
  char bytes[2 * TAIL_SIZE];
  gboolean whole = fd >= 0 && pread (fd, bytes, length, 0) == length
                   && pread (fd, bytes + length, length, offset - length) == length;

  if (fd >= 0)
    close (fd);

  return whole ? (gint64) esp_hash (bytes, 2 * length) : 0;
}

void
esp_task_free (EspTask *self)
{
  g_clear_pointer (&self->file, esp_file_free);
  g_free (self->name);
  g_free (self);
}

EspTasks *
esp_tasks_new (void)
{
  EspTasks *self = g_new0 (EspTasks, 1);

  self->newest = g_string_new (NULL);
  self->oldest = g_bytes_new (NULL, 0);

  return self;
}

void
esp_tasks_free (EspTasks *self)
{
  g_string_free (self->newest, TRUE);
  g_queue_clear_full (&self->packed, (GDestroyNotify) g_bytes_unref);
  g_bytes_unref (self->oldest);
  g_free (self);
}

static void
put_text (GString *out, const char *text)
{
  esp_bytes_put (out, text, strlen (text) + 1);
}

void
esp_tasks_push (EspTasks *self, const EspTask *task)
{
  esp_bytes_put (self->newest, &(Head){ task->place, task->file != NULL }, sizeof (Head));
  put_text (self->newest, task->name);
  if (task->file != NULL)
    {
      esp_bytes_put (self->newest, task->file, sizeof (EspFile));
      if (task->file->failure != NULL)
        put_text (self->newest, task->file->failure);
      self->n_files++;
      self->size += task->file->size;
    }
  self->length++;

  if (self->newest->len >= PACK_SIZE)
    {
      g_queue_push_tail (&self->packed, esp_compress (self->newest->str, self->newest->len));
      self->newest->len = 0;
    }
}

static void
unpack_next (EspTasks *self)
{
  g_autoptr (GBytes) packed = g_queue_pop_head (&self->packed);

  g_bytes_unref (self->oldest);
  self->taken = 0;
  if (packed != NULL)
    self->oldest = esp_expand (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  else
    {
      self->oldest = g_bytes_new (self->newest->str, self->newest->len);
      self->newest->len = 0;
    }
}

static const char *
take (EspTasks *self, gsize size)
{
  const char *start = (const char *) g_bytes_get_data (self->oldest, NULL) + self->taken;

  self->taken += size;

  return start;
}

static char *
take_text (EspTasks *self)
{
  return g_strdup (take (self, strlen (take (self, 0)) + 1));
}

EspTask *
esp_tasks_pop (EspTasks *self)
{
  EspTask *task;
  Head head;

  if (self->length == 0)
    return NULL;
  if (self->taken == g_bytes_get_size (self->oldest))
    unpack_next (self);

  memcpy (&head, take (self, sizeof head), sizeof head);
  task = g_new0 (EspTask, 1);
  task->place = head.place;
  task->name = take_text (self);
  if (head.has_file)
    {
      task->file = g_memdup2 (take (self, sizeof (EspFile)), sizeof (EspFile));
      task->file->name = g_strdup (task->name);
      task->file->failure = task->file->failure != NULL ? take_text (self) : NULL;
      self->n_files--;
      self->size -= task->file->size;
    }
  self->length--;

  return task;
}
