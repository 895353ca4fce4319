/* add, sync, source, forget and keep. */

#include "config.h"

#include "archive/esp-archive-scans.h"
#include "archive/esp-archive-sources.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

static void
show_progress (const EspTally *tally, double fraction, gpointer data)
{
  esp_clear_progress ();
  if (isatty (STDERR_FILENO) && fraction >= 0)
    esp_print_error (_ ("Reading: %d%%, %u added"), (int) (fraction * 100), tally->added);
}

static const EspObserver observer = { show_progress, esp_print_failure };

static gboolean
print_tally (EspCall *call, const EspTally *tally)
{
  esp_clear_progress ();
  call->flawed = tally->failed > 0;

  if (!call->json)
    {
      esp_print (_ ("%u added, %u already there, %u skipped, %u failed, %u moved, %u missing\n"),
                 tally->added, tally->duplicates, tally->skipped, tally->failed, tally->moved,
                 tally->missing);
      return TRUE;
    }

  esp_json_begin_object (NULL);
  esp_json_int ("added", tally->added);
  esp_json_int ("duplicates", tally->duplicates);
  esp_json_int ("skipped", tally->skipped);
  esp_json_int ("failed", tally->failed);
  esp_json_int ("moved", tally->moved);
  esp_json_int ("missing", tally->missing);
  esp_json_end_object ();

  return TRUE;
}

static void
show_scan_progress (const EspTally *tally, double fraction, gpointer data)
{
  esp_clear_progress ();
  if (isatty (STDERR_FILENO))
    esp_print_error (_ ("Reading scans: %d%%. Ctrl+C leaves the rest to the next sync."),
                     (int) (fraction * 100));
}

/* All else is in the archive by now, and the tally is out. */
static gboolean
read_scans (EspCall *call, GError **error)
{
  gboolean read;

  fflush (stdout);
  read = esp_archive_read_scans (call->archive, &(EspObserver){ show_scan_progress }, NULL, error);
  esp_clear_progress ();

  return read;
}

gboolean
esp_command_add (EspCall *call, GError **error)
{
  gboolean no_labels = FALSE, no_ocr = FALSE;
  const GOptionEntry entries[] = {
    { "no-labels", 0, 0, G_OPTION_ARG_NONE, &no_labels,
      N_ ("Take no keywords from folders or labels") },
    { "no-ocr", 0, 0, G_OPTION_ARG_NONE, &no_ocr, N_ ("Leave scans and pictures for later") },
    { NULL },
  };
  EspTally tally;

  return esp_call_parse (call, entries, 1, G_MAXUINT, error) && esp_call_create (call, error)
         && esp_archive_add (call->archive, (const char *const *) call->arguments, !no_labels,
                             &observer, &tally, NULL, error)
         && print_tally (call, &tally) && (no_ocr || read_scans (call, error));
}

gboolean
esp_call_sync (EspCall *call, GError **error)
{
  EspTally tally;

  return esp_archive_sync (call->archive, &observer, &tally, NULL, error)
         && print_tally (call, &tally);
}

gboolean
esp_command_sync (EspCall *call, GError **error)
{
  gboolean no_ocr = FALSE;
  const GOptionEntry entries[] = {
    { "no-ocr", 0, 0, G_OPTION_ARG_NONE, &no_ocr, N_ ("Leave scans and pictures for later") },
    { NULL },
  };

  return esp_call_parse (call, entries, 0, 0, error) && esp_call_open (call, error)
         && esp_call_sync (call, error) && (no_ocr || read_scans (call, error));
}

static void
print_source (EspCall *call, const EspSource *source)
{
  if (call->json)
    {
      esp_json_begin_object (NULL);
      esp_json_int ("id", source->id);
      esp_json_string ("path", source->path);
      esp_json_boolean ("reachable", source->reachable);
      esp_json_boolean ("finished", source->finished);
      esp_json_int ("objects", source->objects);
      esp_json_int ("missing", source->missing);
      esp_json_strings ("failures", (const char *const *) source->failures->pdata,
                        source->failures->len);
      esp_json_end_object ();
      return;
    }

  esp_print ("%3d  %s\n     ", (int) source->id, source->path);
  esp_print (ngettext ("%u item, %u missing", "%u items, %u missing", source->objects),
             source->objects, source->missing);
  if (!source->reachable || !source->finished)
    esp_print ("; %s", !source->reachable ? _ ("not there now") : _ ("not yet read to its end"));
  esp_print ("\n");
  for (guint i = 0; i < source->failures->len; i++)
    esp_print ("     %s\n", (const char *) source->failures->pdata[i]);
}

gboolean
esp_command_source_list (EspCall *call, GError **error)
{
  g_autoptr (GPtrArray) sources = NULL;

  if (!esp_call_parse (call, NULL, 0, 0, error) || !esp_call_open (call, error))
    return FALSE;

  sources = esp_archive_list_sources (call->archive, NULL, error);
  for (guint i = 0; sources != NULL && i < sources->len; i++)
    print_source (call, sources->pdata[i]);

  return sources != NULL;
}

static const EspSource *
find_source (const GPtrArray *sources, const char *name, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (name, NULL);
  const EspSource *numbered = NULL;
  gint64 number = 0;

  g_ascii_string_to_signed (name, 10, 1, G_MAXINT64, &number, NULL);
  for (guint i = 0; i < sources->len; i++)
    {
      const EspSource *source = sources->pdata[i];

      if (g_str_equal (source->path, path))
        return source;
      if (source->id == number)
        numbered = source;
    }

  if (numbered == NULL)
    g_set_error (error, ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("%s is not a source"), name);

  return numbered;
}

static gboolean
parse_with_yes (EspCall *call, gboolean *yes, GError **error)
{
  const GOptionEntry entries[] = {
    { "yes", 0, 0, G_OPTION_ARG_NONE, yes, N_ ("Do not ask") },
    { NULL },
  };

  return esp_call_parse (call, entries, 1, 1, error);
}

static gboolean
print_forgotten (EspCall *call, guint count)
{
  esp_print_count (call->json, "forgotten", count,
                   ngettext ("item forgotten", "items forgotten", count));

  return TRUE;
}

gboolean
esp_command_source_remove (EspCall *call, GError **error)
{
  g_autoptr (GPtrArray) sources = NULL;
  g_autofree char *question = NULL;
  const EspSource *source;
  gboolean yes = FALSE;
  guint forgotten;

  if (!parse_with_yes (call, &yes, error) || !esp_call_open (call, error))
    return FALSE;
  sources = esp_archive_list_sources (call->archive, NULL, error);
  source = sources != NULL ? find_source (sources, call->arguments[0], error) : NULL;
  if (source == NULL)
    return FALSE;

  question = g_strdup_printf (
      ngettext (
          "Remove %s? %u item that lies only there will be forgotten, with its keywords. The files stay as they are.",
          "Remove %s? %u items that lie only there will be forgotten, with their keywords. The files stay as they are.",
          source->only_here),
      source->path, source->only_here);

  return esp_call_confirm (question, yes, error)
         && esp_archive_remove_source (call->archive, source->id, &forgotten, error)
         && print_forgotten (call, forgotten);
}

gboolean
esp_command_forget (EspCall *call, GError **error)
{
  g_autoptr (EspIdSet) objects = NULL;
  g_autofree char *question = NULL;
  gboolean yes = FALSE;
  guint count;

  objects = parse_with_yes (call, &yes, error) ? esp_call_select (call, 0, error) : NULL;
  if (objects == NULL)
    return FALSE;

  count = esp_id_set_count (objects);
  question = g_strdup_printf (
      ngettext (
          "Forget %u item, with its text and keywords? This cannot be undone. The files stay as they are.",
          "Forget %u items, with their text and keywords? This cannot be undone. The files stay as they are.",
          count),
      count);

  return (count == 0
          || (esp_call_confirm (question, yes, error)
              && esp_archive_forget (call->archive, objects, error)))
         && print_forgotten (call, count);
}

gboolean
esp_command_keep (EspCall *call, GError **error)
{
  g_autoptr (EspIdSet) objects =
      esp_call_parse (call, NULL, 1, 1, error) ? esp_call_select (call, 0, error) : NULL;

  if (objects == NULL || !esp_archive_keep_copies (call->archive, objects, NULL, error))
    return FALSE;
  esp_print_count (call->json, "kept", esp_id_set_count (objects),
                   ngettext ("copy kept", "copies kept", esp_id_set_count (objects)));

  return TRUE;
}
