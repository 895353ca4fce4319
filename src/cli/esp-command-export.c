/* The export command. */

#include "config.h"

#include "archive/esp-archive-export.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>

static gboolean
check_export (const char *format, EspExport *export, GError **error)
{
  /* By EspExportFormat. */
  static const char *const names[] = { "files", "mbox", "csv", "notmuch", "xdg-tags" };

  export->format = esp_call_find_name (format, names, G_N_ELEMENTS (names));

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
  static const EspObserver observer = { .failure = esp_print_failure };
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
