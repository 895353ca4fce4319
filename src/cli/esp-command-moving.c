/* export, dump and restore. */

#include "config.h"

#include "archive/esp-archive-dump.h"
#include "archive/esp-archive-export.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>

static void
show_failure (const GError *error, gpointer data)
{
  esp_print_error ("espalier-cli: %s\n", error->message);
}

static gboolean
check_export (const char *format, EspExport *export, GError **error)
{
  /* By EspExportFormat. */
  static const char *const names[] = { "files", "mbox", "csv", "notmuch", "xdg-tags" };

  while (export->format < G_N_ELEMENTS (names) && g_strcmp0 (format, names[export->format]) != 0)
    export->format++;

  if (export->format == G_N_ELEMENTS (names))
    return esp_call_refuse (error, _ ("--format must be files, mbox, csv, notmuch or xdg-tags"));
  if (export->format == ESP_EXPORT_XDG_TAGS && export->path != NULL)
    return esp_call_refuse (error,
                            _ ("--format xdg-tags writes on the originals, and takes no --output"));
  if (export->format != ESP_EXPORT_XDG_TAGS && (export->path == NULL || *export->path == '\0'))
    return esp_call_refuse (error, _ ("--output is needed"));
  if (export->format == ESP_EXPORT_FILES && g_str_equal (export->path, "-"))
    return esp_call_refuse (error, _ ("--format files needs a folder"));
  if (export->format != ESP_EXPORT_FILES && (export->xdg_tags || export->attachments))
    return esp_call_refuse (error, _ ("--xdg-tags and --attachments go with --format files"));

  return TRUE;
}

static void
print_exported (EspCall *call, const EspExported *exported)
{
  if (!call->json)
    {
      esp_print (_ ("%u exported, %u with no place in this format, %u failed\n"),
                 exported->exported, exported->skipped, exported->failed);
      return;
    }

  esp_json_begin_object (NULL);
  esp_json_int ("exported", exported->exported);
  esp_json_int ("skipped", exported->skipped);
  esp_json_int ("failed", exported->failed);
  esp_json_end_object ();
}

gboolean
esp_command_export (EspCall *call, GError **error)
{
  static const EspObserver observer = { .failure = show_failure };
  g_autofree char *format = NULL;
  g_autofree char *path = NULL;
  g_autoptr (EspIdSet) objects = NULL;
  EspExport export = { 0 };
  EspExported exported;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format, N_ ("files, mbox, csv, notmuch or xdg-tags"),
      N_ ("FORMAT") },
    { "output", 0, 0, G_OPTION_ARG_FILENAME, &path,
      N_ ("The folder, or a new file, or - for standard output"), N_ ("PATH") },
    { "attachments", 0, 0, G_OPTION_ARG_NONE, &export.attachments,
      N_ ("Save each message’s attachments beside it") },
    { "xdg-tags", 0, 0, G_OPTION_ARG_NONE, &export.xdg_tags,
      N_ ("Give the files their keywords as user.xdg.tags") },
    { NULL },
  };

  if (!esp_call_parse (call, entries, 1, 1, error))
    return FALSE;

  export.path = path;
  objects = check_export (format, &export, error) ? esp_call_select (call, 0, error) : NULL;
  if (objects == NULL
      || !esp_archive_export (call->archive, objects, &export, &observer, &exported, NULL, error))
    return FALSE;

  call->flawed = exported.failed > 0;
  if (g_strcmp0 (path, "-") != 0)
    print_exported (call, &exported);

  return TRUE;
}

gboolean
esp_command_dump (EspCall *call, GError **error)
{
  return esp_call_parse (call, NULL, 0, 0, error) && esp_call_open (call, error)
         && esp_archive_dump (call->archive, stdout, NULL, error);
}

static void
print_restored (const EspRestored *restored)
{
  esp_print (ngettext ("%u item changed\n", "%u items changed\n", restored->outcome.changed),
             restored->outcome.changed);
  if (restored->awaited > 0)
    esp_print (ngettext ("%u item is not here yet, and gets its keywords when it is added\n",
                         "%u items are not here yet, and get their keywords when they are added\n",
                         restored->awaited),
               restored->awaited);
  if (restored->sources > 0)
    esp_print (ngettext ("%u source is new: “sync” reads it\n",
                         "%u sources are new: “sync” reads them\n", restored->sources),
               restored->sources);
  if (restored->absent > 0)
    esp_print (ngettext ("%u source is not on this machine: “add” it where it lies now\n",
                         "%u sources are not on this machine: “add” them where they lie now\n",
                         restored->absent),
               restored->absent);
}

gboolean
esp_command_restore (EspCall *call, GError **error)
{
  EspRestored restored;

  if (!esp_call_parse (call, NULL, 1, 1, error) || !esp_call_open (call, error)
      || !esp_archive_restore (call->archive, call->arguments[0], &restored, NULL, error))
    return FALSE;

  if (!call->json)
    {
      print_restored (&restored);
      return TRUE;
    }

  esp_json_begin_object (NULL);
  esp_json_int ("changed", restored.outcome.changed);
  esp_json_int ("awaited", restored.awaited);
  esp_json_int ("sources", restored.sources);
  esp_json_int ("absent", restored.absent);
  esp_json_end_object ();

  return TRUE;
}
