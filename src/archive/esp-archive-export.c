/* An export: the items in the order of adding, each handed to its format. */

#include "config.h"

#include "archive/esp-archive-export.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "archive/esp-archive-conversation.h"
#include "archive/esp-archive-dump.h"
#include "archive/esp-export-files.h"
#include "archive/esp-export-text.h"
#include "archive/esp-notmuch.h"
#include "readers/esp-input.h"

/* Items loaded from one snapshot: fewer snapshots against memory, and against stale progress. */
#define BATCH 256

typedef struct
{
  EspArchive *archive;
  const EspExport *export;
  const EspObserver *observer;
  EspExported *exported;

  FILE *stream;
  GString *text; /* Not yet written to it. */
  EspExportFolder *folder;
} Exporter;

/* A fault of one item, which the export outlives. */
static void
note_failure (Exporter *self, const GError *error)
{
  self->exported->failed++;
  if (self->observer != NULL && self->observer->failure != NULL)
    self->observer->failure (error, self->observer->data);
}

static gboolean
export_original (Exporter *self, const EspItem *item, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (GBytes) original = esp_archive_read_original (self->archive, item->id, &fault);

  if (original == NULL)
    note_failure (self, fault);
  else if (self->folder == NULL)
    esp_export_append_message (self->text, item, original);
  else if (!esp_export_folder_add (self->folder, item, original, error))
    return FALSE;

  self->exported->exported += original != NULL;

  return TRUE;
}

static void
export_row (Exporter *self, const EspItem *item)
{
  g_autoptr (EspItem) link = g_strcmp0 (item->record->kind, "link") == 0
                                 ? esp_archive_load (self->archive, item->id, ESP_LOAD_TEXT, NULL)
                                 : NULL;

  esp_export_append_csv_row (self->text, item, link != NULL ? link->record->url : NULL);
  self->exported->exported++;
}

static void
export_tags_line (Exporter *self, const EspItem *item)
{
  esp_notmuch_append_line (self->text, item->record->message_id, item->keywords);
  self->exported->exported++;
}

/* An mbox or a feed holds other objects too, and the tags would speak for them all. */
static gboolean
is_whole_file (const EspLocation *location)
{
  g_autoptr (EspInput) input =
      location->present ? esp_input_open (location->path, 0, 0, NULL) : NULL;

  return input != NULL
         && (esp_input_get_format (input) == ESP_FORMAT_DOCUMENT
             || esp_input_get_format (input) == ESP_FORMAT_MESSAGE);
}

static void
tag_originals (Exporter *self, const EspItem *item)
{
  g_autoptr (GError) fault = NULL;
  gboolean tagged = FALSE;

  for (guint i = 0; i < item->locations->len && fault == NULL; i++)
    if (is_whole_file (item->locations->pdata[i]))
      tagged =
          esp_export_add_xdg_tags (((EspLocation *) item->locations->pdata[i])->path, item, &fault);

  if (fault != NULL)
    note_failure (self, fault);
  else
    ++*(tagged ? &self->exported->exported : &self->exported->skipped);
}

static gboolean
write_text (Exporter *self, GError **error)
{
  if (self->text->len > 0 && fwrite (self->text->str, self->text->len, 1, self->stream) != 1)
    return esp_error_from_errno (error, self->export->path);
  g_string_truncate (self->text, 0);

  return TRUE;
}

static gboolean
export_item (Exporter *self, const EspItem *item, GError **error)
{
  EspExportFormat format = self->export->format;
  gboolean has_keywords = item->keywords->len > 0;

  if (format == ESP_EXPORT_FILES || (format == ESP_EXPORT_MBOX && esp_item_is_mail (item)))
    return export_original (self, item, error) && write_text (self, error);

  /* To "notmuch restore", a line without tags says to take all of a message's tags off. */
  if (format == ESP_EXPORT_CSV)
    export_row (self, item);
  else if (format == ESP_EXPORT_NOTMUCH && has_keywords && item->record->message_id != NULL)
    export_tags_line (self, item);
  else if (format == ESP_EXPORT_XDG_TAGS && has_keywords)
    tag_originals (self, item);
  else
    self->exported->skipped++;

  return write_text (self, error);
}

static gboolean
export_objects (Exporter *self, const EspIdSet *objects, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);
  EspExportFormat format = self->export->format;
  EspLoadFlags flags =
      format == ESP_EXPORT_CSV || format == ESP_EXPORT_XDG_TAGS ? ESP_LOAD_PLACES : ESP_LOAD_HEAD;

  if (format == ESP_EXPORT_CSV)
    esp_export_append_csv_header (self->text);

  for (guint done = 0; done < ids->len; done += BATCH)
    {
      g_autoptr (GPtrArray) items =
          esp_archive_load_many (self->archive, &g_array_index (ids, guint32, done),
                                 MIN (BATCH, ids->len - done), flags, cancellable, error);

      if (items == NULL)
        return FALSE;

      for (guint i = 0; i < items->len; i++)
        if (esp_cancelled (cancellable, error)
            || (items->pdata[i] != NULL && !export_item (self, items->pdata[i], error)))
          return FALSE;

      if (self->observer != NULL && self->observer->progress != NULL)
        self->observer->progress (NULL, (double) (done + items->len) / ids->len,
                                  self->observer->data);
    }

  return write_text (self, error);
}

static FILE *
create_output (const char *path, GError **error)
{
  int file = g_str_equal (path, "-") ? fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  FILE *stream = file >= 0 ? fdopen (file, "w") : NULL;
  int cause = errno;
  g_autofree char *name = g_filename_display_name (path);

  if (stream == NULL)
    g_set_error (error, ESP_ERROR, ESP_ERROR_FAILED, "%s: %s", name,
                 cause == EEXIST ? _ ("exists already, and an export overwrites nothing")
                                 : g_strerror (cause));

  return stream;
}

static gboolean
export_to_stream (Exporter *self, const EspIdSet *objects, GCancellable *cancellable,
                  GError **error)
{
  const char *path = self->export->path;
  gboolean done;

  self->stream = create_output (path, error);
  if (self->stream == NULL)
    return FALSE;

  done = self->export->format == ESP_EXPORT_DUMP
             ? esp_archive_dump (self->archive, self->stream, cancellable, error)
             : export_objects (self, objects, cancellable, error);
  if (fclose (self->stream) != 0 && done)
    done = esp_error_from_errno (error, path);
  if (!done && !g_str_equal (path, "-"))
    unlink (path);

  return done;
}

gboolean
esp_archive_export (EspArchive *self, const EspIdSet *objects, const EspExport *export,
                    const EspObserver *observer, EspExported *exported, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (EspExportFolder) folder = NULL;
  Exporter exporter = { self, export, observer, exported, .text = text };

  g_return_val_if_fail (export->path != NULL || export->format == ESP_EXPORT_XDG_TAGS, FALSE);

  *exported = (EspExported){ 0 };
  if (export->format != ESP_EXPORT_FILES && export->format != ESP_EXPORT_XDG_TAGS)
    return export_to_stream (&exporter, objects, cancellable, error);

  if (export->format == ESP_EXPORT_FILES
      && (folder = esp_export_folder_new (export, error)) == NULL)
    return FALSE;
  exporter.folder = folder;

  return export_objects (&exporter, objects, cancellable, error);
}
