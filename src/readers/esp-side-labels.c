#include "readers/esp-side-labels.h"

#include <sys/xattr.h>
#include <unistd.h>

#include "readers/esp-disk-file.h"
#include "readers/esp-labels.h"
#include "readers/esp-mail-module.h"

/* Bytes. A long-lived prefs.js has some hundred thousand. */
#define SIDE_FILE_MAX ((gsize) 16 << 20)

struct _EspSideLabels
{
  char *path;
  GPtrArray *labels;
  GHashTable *mozilla_names;
};

EspSideLabels *
esp_side_labels_new (const char *path)
{
  EspSideLabels *self = g_new0 (EspSideLabels, 1);

  self->path = g_strdup (path);

  return self;
}

void
esp_side_labels_free (EspSideLabels *self)
{
  g_clear_pointer (&self->labels, g_ptr_array_unref);
  g_clear_pointer (&self->mozilla_names, g_hash_table_unref);
  g_free (self->path);
  g_free (self);
}

/* The text of a side file as UTF-8, or NULL. */
static char *
read_side_file (const char *folder, const char *name)
{
  g_autofree char *path = g_strconcat (folder, "/", name, NULL);
  g_auto (EspDiskFile) file = ESP_DISK_FILE_INIT;
  g_autofree char *bytes = NULL;
  gsize length;

  if (!esp_disk_file_open (&file, path, NULL)
      || (bytes = esp_disk_file_read_all (&file, SIDE_FILE_MAX, &length, NULL)) == NULL)
    return NULL;

  return esp_file_name_to_utf8 (bytes);
}

static void
read_attribute (const char *path, GPtrArray *labels)
{
  static const char attribute[] = "user.xdg.tags";
  gssize length = getxattr (path, attribute, NULL, 0);
  g_autofree char *bytes = length > 0 ? g_malloc0 (length + 1) : NULL;
  g_autofree char *value = NULL;
  g_auto (GStrv) names = NULL;

  if (bytes == NULL || getxattr (path, attribute, bytes, length) < 0)
    return;

  value = esp_file_name_to_utf8 (bytes);
  names = g_strsplit (value, ",", -1);
  for (gsize i = 0; names[i] != NULL; i++)
    esp_labels_add (labels, names[i]);
}

static void
read_tagspaces (const char *folder, const char *name, GPtrArray *labels)
{
  static gpointer cache;
  g_autofree char *side_name = g_strconcat (".ts/", name, ".json", NULL);
  g_autofree char *json = read_side_file (folder, side_name);
  const EspTagSpacesModule *module =
      json != NULL ? esp_module_load ("tagspaces", &cache, NULL) : NULL;
  g_auto (GStrv) titles = module != NULL ? module->read (json, strlen (json)) : NULL;

  for (gsize i = 0; titles != NULL && titles[i] != NULL; i++)
    esp_labels_add (labels, titles[i]);
}

static void
read_dovecot (const char *folder, const char *name, GPtrArray *labels)
{
  const char *letters = g_strrstr (name, ":2,");
  g_autofree char *table = NULL;

  if (letters != NULL && strpbrk (letters, "abcdefghijklmnopqrstuvwxyz") != NULL
      && (table = read_side_file (folder, "../dovecot-keywords")) != NULL)
    esp_labels_add_dovecot (labels, letters, table);
}

static GPtrArray *
read_labels (const char *path)
{
  GPtrArray *labels = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);

  read_attribute (path, labels);
  read_tagspaces (folder, name, labels);
  read_dovecot (folder, name, labels);

  return labels;
}

/* Threads that race to fill @place all get what the first one put there. Unlike GOnce, this takes
 * no global lock, which would be once for each file of a Maildir. */
static gpointer
settle (gpointer *place, gpointer value, GDestroyNotify destroy)
{
  if (!g_atomic_pointer_compare_and_exchange (place, NULL, value))
    destroy (value);

  return g_atomic_pointer_get (place);
}

void
esp_side_labels_apply (EspSideLabels *self, GPtrArray *labels)
{
  GPtrArray *own = g_atomic_pointer_get (&self->labels);

  if (own == NULL)
    own = settle ((gpointer *) &self->labels, read_labels (self->path),
                  (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < own->len; i++)
    esp_labels_add (labels, own->pdata[i]);
}

/* The profile is the nearest folder above that has a prefs.js. */
static GHashTable *
read_mozilla_names (const char *path)
{
  g_autofree char *folder = g_canonicalize_filename (path, NULL);
  g_autofree char *preferences = NULL;

  for (char *slash; preferences == NULL && (slash = strrchr (folder, '/')) != NULL;)
    {
      *slash = '\0';
      preferences = read_side_file (folder, "prefs.js");
    }

  return esp_labels_read_mozilla_names (preferences != NULL ? preferences : "");
}

GHashTable *
esp_side_labels_get_mozilla_names (EspSideLabels *self)
{
  GHashTable *names = g_atomic_pointer_get (&self->mozilla_names);

  if (names != NULL)
    return names;

  return settle ((gpointer *) &self->mozilla_names, read_mozilla_names (self->path),
                 (GDestroyNotify) g_hash_table_unref);
}
