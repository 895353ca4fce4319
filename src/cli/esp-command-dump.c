/* dump and restore. */

#include "archive/esp-archive-dump.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>

static void
write_mark (const EspMark *mark)
{
  static const char *const kinds[] = {
    [ESP_MARK_GIVEN] = "given", [ESP_MARK_REJECTED] = "rejected", [ESP_MARK_REMOVED] = "removed",
    [ESP_MARK_DONE] = "done",   [ESP_MARK_REVIEW] = "review",
  };

  esp_json_begin_object (NULL);
  esp_json_string ("mark", kinds[mark->kind]);
  esp_json_string ("keyword", *mark->keyword != '\0' ? mark->keyword : NULL);
  esp_json_origin (mark->origin);
  esp_json_end_object ();
}

/* The entries from @first on that are of one object. Returns where those of the next begin. */
static guint
write_object (const EspDump *dump, guint first)
{
  const EspDumpEntry *entries = (const EspDumpEntry *) dump->entries->data;
  const char *name = entries[first].name;
  gboolean by_message = g_str_has_prefix (name, ESP_DUMP_BY_MESSAGE);
  guint next = first;

  esp_json_begin_object (NULL);
  esp_json_string ("type", by_message ? "message" : "object");
  esp_json_string (by_message ? "message_id" : "identity", strchr (name, ':') + 1);
  esp_json_begin_array ("marks");
  for (; next < dump->entries->len && entries[next].name == name; next++)
    write_mark (&g_array_index (dump->marks, EspMark, entries[next].mark));
  esp_json_end_array ();
  esp_json_end_object ();

  return next;
}

static void
write_note (const EspNote *note)
{
  esp_json_begin_object (NULL);
  esp_json_string ("type", "note");
  esp_json_string ("kind", note->kind);
  esp_json_string ("name", note->name);
  esp_json_string ("value", note->value);
  esp_json_end_object ();
}

static void
write_source (const EspDumpSource *source)
{
  esp_json_begin_object (NULL);
  esp_json_string ("type", "source");
  esp_json_int ("id", source->number);
  esp_json_string ("path", source->path);
  esp_json_boolean ("labels", source->labels);
  esp_json_end_object ();
}

gboolean
esp_command_dump (EspCall *call, GError **error)
{
  g_autoptr (EspDump) dump = NULL;

  if (!esp_call_parse (call, NULL, 0, 0, error) || !esp_call_open (call, error))
    return FALSE;
  if (!call->json)
    return esp_archive_dump (call->archive, stdout, NULL, error);

  dump = esp_archive_get_dump (call->archive, NULL, error);
  if (dump == NULL)
    return FALSE;

  for (guint next = 0; next < dump->entries->len;)
    next = write_object (dump, next);
  for (guint i = 0; i < dump->notes->len; i++)
    write_note (&g_array_index (dump->notes, EspNote, i));
  for (guint i = 0; i < dump->sources->len; i++)
    write_source (&g_array_index (dump->sources, EspDumpSource, i));

  return TRUE;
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
    esp_print (
        ngettext (
            "%u source is not there now: connect its disk, or “add” it where it has moved\n",
            "%u sources are not there now: connect their disks, or “add” them where they have moved\n",
            restored->absent),
        restored->absent);
}

gboolean
esp_command_restore (EspCall *call, GError **error)
{
  EspRestored restored;

  if (!esp_call_parse (call, NULL, 1, 1, error) || !esp_call_create (call, error)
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
