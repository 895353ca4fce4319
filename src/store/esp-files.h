/* Where objects lie: sources, the directories and files below them, and locations in those files.
 * Paths and names are bytes. What changes anything is called inside an edit. */

#pragma once

#include "store/esp-store.h"

typedef struct
{
  gint64 id;
  char *path;
  gboolean labels;   /* Its first reading takes labels. */
  gint64 added;      /* When, in nanoseconds. */
  gboolean finished; /* Its first reading is over. */
} EspSourceRow;

/* Every EspSourceRow, oldest first. Unref the result. */
GPtrArray *esp_sources_list (EspStore *store);

/* The new source's id; 0 if that path is a source already. */
gint64 esp_sources_add (EspStore *store, const char *path, gboolean labels);
void esp_sources_finish (EspStore *store, gint64 source);

/* Leaves its objects to esp_files_settle(). */
void esp_sources_remove (EspStore *store, gint64 source);

/* The objects that lie, or last lay, in the source; or in any other one. Free the result. */
EspIdSet *esp_sources_get_objects (EspStore *store, gint64 source);
EspIdSet *esp_sources_get_other_objects (EspStore *store, gint64 source);

/* How many locations the source has now. */
guint esp_sources_count_locations (EspStore *store, gint64 source);

/* The messages of the inputs that failed. Unref the result. */
GPtrArray *esp_sources_list_failures (EspStore *store, gint64 source);

typedef struct
{
  gint64 id; /* 0 until saved. */
  gint64 source;
  char *path;   /* Below the source; "" for the source itself. */
  gint64 mtime; /* Of a Maildir's cur or new when it was read to its end; else 0. */
} EspDirectory;

/* From path to EspDirectory. Unref the result. */
GHashTable *esp_directories_list (EspStore *store, gint64 source);
void esp_directory_save (EspStore *store, EspDirectory *directory);
void esp_directory_free (EspDirectory *directory);

/* Marks its files absent, and drops it once it has none. Returns whether that would change
 * anything; with @for_real it also does. */
gboolean esp_directory_lose (EspStore *store, const EspDirectory *directory, gboolean for_real);

typedef struct
{
  gint64 id; /* 0 until saved. */
  gint64 directory;
  char *name; /* "" when the source is this one file. */
  gint64 folder;
  guint format;      /* An EspFormat. */
  gint64 size;       /* When it was last read. */
  gint64 mtime;      /* Likewise; 0 until it is read to its end. */
  gint64 first_size; /* How much of it belongs to the source's first reading. */
  gint64 resume;     /* The offset of the last piece read, */
  gint64 tail;       /* and a hash that tells whether the bytes before it are still the same. */
  gboolean absent;
  char *failure;
} EspFile;

/* What stands for the name of a file whose object was forgotten, since a name can tell as much as
 * the text. It is a slash and a hash. Free it. */
char *esp_file_hide_name (const char *name);

/* Calls @func with each file of the directory, which lasts for that call. */
void esp_files_foreach (EspStore *store, gint64 directory,
                        void (*func) (const EspFile *file, gpointer data), gpointer data);
EspFile *esp_file_copy (const EspFile *file);
void esp_file_free (EspFile *file);
void esp_file_save (EspStore *store, EspFile *file);
void esp_file_set_absent (EspStore *store, gint64 file, gboolean absent);

/* The file is about to be read again from @offset: its locations from there on are in doubt. */
void esp_file_doubt (EspStore *store, gint64 file, gint64 offset);

/* The object that lay at this place in doubt, if it lies nowhere else; or 0. */
guint32 esp_file_get_sole_occupant (EspStore *store, gint64 file, gint64 offset);

typedef enum
{
  ESP_PLACED_AGAIN, /* It lay just there before. */
  ESP_PLACED_MOVED, /* It has left another place, or was missing. */
  ESP_PLACED_ALSO,
} EspPlaced;

EspPlaced esp_file_place (EspStore *store, const EspFile *file, gint64 offset, guint32 object);

/* The id of the folder with this name, made if need be. */
gint64 esp_folders_obtain (EspStore *store, const char *name);

/* Works out folders, and who is missing, for the objects whose locations have changed. Returns how
 * many have gone missing. */
guint esp_files_settle (EspStore *store);
gboolean esp_files_are_settled (EspStore *store);

typedef struct
{
  char *path;
  guint64 offset;
  gboolean present;
} EspLocation;

/* An object's EspLocation, those present first. Unref the result. */
GPtrArray *esp_files_locate (EspStore *store, guint32 object);
