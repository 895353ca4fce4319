#include "archive/esp-survey.h"

#include "readers/esp-folder.h"
#include "readers/esp-input.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A directory changed less long ago may change again within the same tick of its clock, so its time
 * is not trusted. File systems without fractions of a second tick every two. */
#define FINE_TICK (ESP_NANOSECONDS / 50)
#define COARSE_TICK (2 * ESP_NANOSECONDS)

typedef struct
{
  EspSurvey *survey;
  EspStore *store;
  const EspSourceRow *source;
  gboolean fresh, retry;
  GHashTable *known;   /* The directories not met yet. */
  GHashTable *visited; /* Device and inode, against links that loop. */
} Walk;

/* One directory's entries. A directory's name ends in a slash, so that they sort as whole paths do.
 */
typedef struct
{
  Walk *walk;
  EspPlace *place;
  GPtrArray *names;
  GStringChunk *texts;
  EspFile **files;    /* For each name, what is known of it, if it must be read again. */
  gboolean *settled;  /* For each name, whether it need not be. */
  GHashTable *hidden; /* From each name as it would be hidden to its place; filled if need be. */
} Listing;

static gint64
nanoseconds (struct timespec time)
{
  return time.tv_sec * ESP_NANOSECONDS + time.tv_nsec;
}

static int
compare_names (gconstpointer one, gconstpointer other)
{
  return strcmp (*(const char *const *) one, *(const char *const *) other);
}

static gboolean
is_directory (const char *parent, const char *name)
{
  g_autofree char *path = g_build_filename (parent, name, NULL);

  return g_file_test (path, G_FILE_TEST_IS_DIR);
}

static gboolean
is_maildir_leaf (const char *path)
{
  return (g_str_has_suffix (path, "/cur")
          && (is_directory (path, "../new") || is_directory (path, "../tmp")))
         || (g_str_has_suffix (path, "/new") && is_directory (path, "../cur"));
}

/* Beside its mail, Thunderbird's profile holds settings, caches and saved passwords. */
static gboolean
is_thunderbird_profile (const char *path)
{
  g_autofree char *preferences = g_build_filename (path, "prefs.js", NULL);

  return g_file_test (preferences, G_FILE_TEST_IS_REGULAR)
         && (is_directory (path, "Mail") || is_directory (path, "ImapMail"));
}

static gboolean
is_passed_over (const char *path, const char *name, gboolean directory, gboolean in_profile)
{
  g_autofree char *whole = NULL;

  if (in_profile)
    return !g_str_equal (name, "Mail") && !g_str_equal (name, "ImapMail");
  if (!directory)
    return *name == '.';

  /* KMail keeps the folders below Work in ".Work.directory". */
  if (g_str_has_suffix (name, ".directory"))
    return FALSE;

  whole = g_build_filename (path, name, NULL);

  return *name == '.'
             ? g_str_equal (name, ".") || g_str_equal (name, "..") || !is_directory (whole, "cur")
             : g_str_equal (name, "tmp") && is_directory (path, "cur");
}

/* The archive and its side files may lie in a source. */
static gboolean
is_own_file (const Walk *self, const char *path)
{
  const char *archive = esp_store_get_path (self->store);
  gboolean named_so = g_str_has_prefix (strrchr (path, '/'), strrchr (archive, '/'));
  g_autofree char *real_path = named_so ? realpath (path, NULL) : NULL;
  g_autofree char *real_archive = real_path != NULL ? realpath (archive, NULL) : NULL;

  return real_archive != NULL && g_str_has_prefix (real_path, real_archive)
         && strchr ("-", real_path[strlen (real_archive)]) != NULL;
}

static gboolean
list_names (Listing *self)
{
  gboolean in_profile = is_thunderbird_profile (self->place->path);
  DIR *directory = opendir (self->place->path);
  const struct dirent *entry;

  if (directory == NULL)
    return FALSE;

  while ((entry = readdir (directory)) != NULL)
    {
      gboolean below =
          entry->d_type == DT_DIR
          || (entry->d_type != DT_REG && is_directory (self->place->path, entry->d_name));
      char name[sizeof entry->d_name + 1];

      g_strlcpy (g_stpcpy (name, entry->d_name), below ? "/" : "", 2);
      if (!is_passed_over (self->place->path, entry->d_name, below, in_profile))
        g_ptr_array_add (self->names, g_string_chunk_insert (self->texts, name));
    }
  closedir (directory);
  g_ptr_array_sort (self->names, compare_names);

  return TRUE;
}

/* A failure can be mended by chmod, which changes only the ctime. */
static gboolean
is_unchanged (const Listing *self, const EspFile *file, const char *name)
{
  g_autofree char *path = NULL;
  struct stat status;

  if (file->mtime == 0 || (file->failure != NULL && self->walk->retry))
    return FALSE;
  if (self->place->is_maildir && file->failure == NULL)
    return TRUE;

  path = g_build_filename (self->place->path, name, NULL);

  return stat (path, &status) == 0 && status.st_size == file->size
         && nanoseconds (file->failure != NULL ? status.st_ctim : status.st_mtim) == file->mtime;
}

/* The place among the names of the one that is known as @name; NULL if it is gone. */
static const char **
find_name (Listing *self, const char *name)
{
  const char **names = (const char **) self->names->pdata;

  if (self->names->len == 0)
    return NULL;
  if (*name != '/')
    return bsearch (&name, names, self->names->len, sizeof *names, compare_names);

  if (g_hash_table_size (self->hidden) == 0)
    for (guint i = 0; i < self->names->len; i++)
      g_hash_table_insert (self->hidden, esp_file_hide_name (names[i]), &names[i]);

  return g_hash_table_lookup (self->hidden, name);
}

static void
compare_known (const EspFile *file, gpointer data)
{
  Listing *self = data;
  const char **found = find_name (self, file->name);
  gboolean unchanged = found != NULL && is_unchanged (self, file, *found);
  gsize index;

  /* A forgotten file that has changed is read as a new one. */
  if (found == NULL || (*file->name == '/' && !unchanged))
    {
      if (!file->absent)
        g_array_append_val (self->walk->survey->vanished, file->id);
      return;
    }

  index = found - (const char **) self->names->pdata;
  self->settled[index] = unchanged;
  if (!unchanged && self->files[index] == NULL)
    self->files[index] = esp_file_copy (file);
  if (unchanged && file->absent)
    g_array_append_val (self->walk->survey->returned, file->id);
  if (file->failure != NULL)
    self->place->mtime = 0;
}

/* An mbox that has only grown is read from its last message on, which may have been half written.
 */
static void
plan_reading (const EspTask *task, const struct stat *status)
{
  EspFile *file = task->file;
  gboolean grown = file->mtime == 0 ? status->st_size >= file->size : status->st_size > file->size;

  if (file->format != ESP_FORMAT_MBOX || !grown || file->failure != NULL
      || esp_task_get_tail (task, file->resume) != file->tail)
    file->resume = file->tail = 0;
  if (file->id == 0 && esp_task_was_there (task))
    file->first_size = MAX (status->st_size, 1);

  file->size = status->st_size;
  file->mtime = 0;
  file->absent = FALSE;
}

static void
add_task (Walk *self, EspPlace *place, const char *name, EspFile *known)
{
  EspTask task = { place, (char *) name, known };

  if (known != NULL || !place->is_maildir)
    {
      g_autofree char *path = esp_task_get_path (&task);
      struct stat status = { 0 };

      /* What cannot be looked at is left for the reader to name. */
      if (is_own_file (self, path)
          || (stat (path, &status) == 0 && !S_ISREG (status.st_mode) && !S_ISDIR (status.st_mode)))
        {
          g_clear_pointer (&known, esp_file_free);
          return;
        }
      if (known == NULL)
        task.file = esp_file_copy (&(EspFile){ .name = (char *) name });
      plan_reading (&task, &status);
      self->survey->has_first_reading |= task.file->first_size > 0;
    }

  esp_tasks_push (self->survey->tasks, &task);
  g_clear_pointer (&task.file, esp_file_free);
}

static gboolean walk_directory (Walk *self, const char *relative);

static void
walk_listing (Listing *self)
{
  g_autoptr (GHashTable) hidden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree EspFile **files = self->files = g_new0 (EspFile *, self->names->len + 1);
  g_autofree gboolean *settled = self->settled = g_new0 (gboolean, self->names->len + 1);

  self->hidden = hidden;
  if (self->place->row->id != 0)
    esp_files_foreach (self->walk->store, self->place->row->id, compare_known, self);

  for (guint i = 0; i < self->names->len; i++)
    {
      const char *name = self->names->pdata[i];
      g_autofree char *relative = NULL;

      if (g_str_has_suffix (name, "/"))
        {
          relative = g_build_filename (self->place->row->path, name, NULL);
          relative[strlen (relative) - 1] = '\0';
        }
      if ((relative == NULL || !walk_directory (self->walk, relative)) && !settled[i])
        add_task (self->walk, self->place, name, files[i]);
      else if (files[i] != NULL)
        {
          g_array_append_val (self->walk->survey->vanished, files[i]->id);
          esp_file_free (files[i]);
        }
    }
}

static EspPlace *
add_place (Walk *self, const char *relative)
{
  EspPlace *place = g_new0 (EspPlace, 1);

  if (!g_hash_table_steal_extended (self->known, relative, NULL, (gpointer *) &place->row))
    place->row = g_memdup2 (&(EspDirectory){ 0, self->source->id, g_strdup (relative) },
                            sizeof (EspDirectory));
  place->source = self->source;
  place->path = g_build_filename (self->source->path, relative, NULL);
  place->fresh = self->fresh;
  g_ptr_array_add (self->survey->places, place);

  return place;
}

static gint64
get_trusted_mtime (const struct stat *status)
{
  gint64 mtime = nanoseconds (status->st_mtim);
  gint64 age = g_get_real_time () * 1000 - mtime;

  return ABS (age) > (status->st_mtim.tv_nsec != 0 ? FINE_TICK : COARSE_TICK) ? mtime : 0;
}

/* Returns FALSE if the directory cannot be listed. */
static gboolean
walk_directory (Walk *self, const char *relative)
{
  g_autofree char *path = g_build_filename (self->source->path, relative, NULL);
  g_autofree char *folder = esp_folder_get_name (relative, FALSE);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1 << 12);
  Listing listing = { self, NULL, names, texts };
  struct stat status;

  if (stat (path, &status) != 0 || access (path, R_OK | X_OK) != 0)
    return FALSE;
  if (esp_store_stopped (self->store) || esp_folder_is_trash (folder) || is_own_file (self, path)
      || !g_hash_table_add (self->visited, g_strdup_printf ("%ju %ju", (uintmax_t) status.st_dev,
                                                            (uintmax_t) status.st_ino)))
    return TRUE;

  listing.place = add_place (self, relative);
  listing.place->mtime = listing.place->row->mtime;
  if (listing.place->mtime != 0 && listing.place->mtime == nanoseconds (status.st_mtim))
    return TRUE;

  listing.place->is_maildir = is_maildir_leaf (path);
  listing.place->mtime = listing.place->is_maildir ? get_trusted_mtime (&status) : 0;
  if (!list_names (&listing))
    return FALSE;

  /* A directory's time says nothing of the directories in it. */
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], "/"))
      listing.place->mtime = 0;
  walk_listing (&listing);

  return TRUE;
}

static void
walk_file (Walk *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  g_ptr_array_add (names, "");
  walk_listing (&(Listing){ self, add_place (self, ""), names });
}

void
esp_survey_walk (EspSurvey *self, EspStore *store, const EspSourceRow *source, gboolean fresh,
                 gboolean retry)
{
  g_autoptr (GHashTable) known = esp_directories_list (store, source->id);
  g_autoptr (GHashTable) visited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Walk walk = { self, store, source, fresh, retry, known, visited };
  GHashTableIter iter;
  gpointer directory;

  if (g_file_test (source->path, G_FILE_TEST_EXISTS)
      && !(g_file_test (source->path, G_FILE_TEST_IS_DIR) && walk_directory (&walk, "")))
    walk_file (&walk);

  g_hash_table_iter_init (&iter, known);
  while (g_hash_table_iter_next (&iter, NULL, &directory))
    if (esp_directory_lose (store, directory, FALSE))
      {
        g_ptr_array_add (self->lost, directory);
        g_hash_table_iter_steal (&iter);
      }
}

gboolean
esp_survey_is_idle (const EspSurvey *self)
{
  for (guint i = 0; i < self->places->len; i++)
    {
      const EspPlace *place = self->places->pdata[i];

      if (place->row->id == 0 || place->row->mtime != place->mtime || !place->source->finished)
        return FALSE;
    }

  return self->tasks->length + self->vanished->len + self->returned->len + self->lost->len == 0;
}

static void
save_task (const EspTask *task, EspStore *store)
{
  if (task->file->id != 0)
    esp_file_doubt (store, task->file->id, task->file->resume);
  task->file->directory = task->place->row->id;
  esp_file_save (store, task->file);
}

void
esp_survey_save (EspSurvey *self, EspStore *store)
{
  for (guint i = 0; i < self->places->len; i++)
    if (((EspPlace *) self->places->pdata[i])->row->id == 0)
      esp_directory_save (store, ((EspPlace *) self->places->pdata[i])->row);
  for (guint i = 0; i < self->lost->len; i++)
    esp_directory_lose (store, self->lost->pdata[i], TRUE);
  for (guint i = 0; i < self->vanished->len; i++)
    esp_file_set_absent (store, g_array_index (self->vanished, gint64, i), TRUE);
  for (guint i = 0; i < self->returned->len; i++)
    esp_file_set_absent (store, g_array_index (self->returned, gint64, i), FALSE);

  for (guint left = self->tasks->n_files > 0 ? self->tasks->length : 0; left > 0; left--)
    {
      g_autoptr (EspTask) task = esp_tasks_pop (self->tasks);

      if (task->file != NULL)
        save_task (task, store);
      esp_tasks_push (self->tasks, task);
    }
}

static void
place_free (gpointer data)
{
  EspPlace *place = data;

  esp_directory_free (place->row);
  g_free (place->path);
  g_free (place);
}

EspSurvey *
esp_survey_new (EspStore *store)
{
  EspSurvey *self = g_new0 (EspSurvey, 1);

  self->sources = esp_sources_list (store);
  self->places = g_ptr_array_new_with_free_func (place_free);
  self->tasks = esp_tasks_new ();
  self->vanished = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->returned = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->lost = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_directory_free);

  return self;
}

void
esp_survey_free (EspSurvey *self)
{
  g_ptr_array_unref (self->sources);
  g_ptr_array_unref (self->places);
  esp_tasks_free (self->tasks);
  g_array_unref (self->vanished);
  g_array_unref (self->returned);
  g_ptr_array_unref (self->lost);
  g_free (self);
}
