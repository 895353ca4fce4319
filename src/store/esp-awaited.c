/* Decisions about objects not yet seen. Each is a note whose name holds, between tabs, the object's
 * name, the kind of mark, its origin and its keyword. */

#include "store/esp-edit.h"

#include "text/esp-keyword.h"

static void
set_awaited (EspEdit *edit, const char *name, const EspMark *mark, gboolean awaited)
{
  g_autofree char *note = g_strdup_printf ("%s\t%d\t%" G_GINT64_FORMAT "\t%s", name, mark->kind,
                                           mark->origin, mark->keyword);

  esp_edit_set_note (edit, ESP_NOTE_AWAITED, note, awaited ? "" : NULL);
}

void
esp_edit_await (EspEdit *self, const char *name, const EspMark *mark)
{
  set_awaited (self, name, mark, TRUE);
}

static void
foreach_from (EspStore *store, const char *prefix, EspAwaitedFunc func, gpointer data)
{
  g_autoptr (GPtrArray) notes = esp_notes_list_from (store, ESP_NOTE_AWAITED, prefix);

  for (guint i = 0; i < notes->len; i++)
    {
      g_auto (GStrv) parts = g_strsplit (((EspNote *) notes->pdata[i])->name, "\t", 4);

      if (g_strv_length (parts) == 4 && parts[1][0] >= '0' && parts[1][0] <= '0' + ESP_MARK_REVIEW)
        func (parts[0],
              &(EspMark){ parts[1][0] - '0', parts[3], g_ascii_strtoll (parts[2], NULL, 10) },
              data);
    }
}

void
esp_awaited_foreach (EspStore *store, EspAwaitedFunc func, gpointer data)
{
  foreach_from (store, "", func, data);
}

typedef struct
{
  EspEdit *edit;
  const EspIdSet *object;
  const char *from, *to;
} Visit;

static void
receive (const char *name, const EspMark *mark, gpointer data)
{
  const Visit *visit = data;

  if (mark->kind == ESP_MARK_REMOVED)
    esp_edit_displace (visit->edit, mark, visit->object);
  else if (mark->kind < ESP_MARK_REMOVED)
    esp_edit_decide (visit->edit, visit->object, mark->kind, mark->keyword, mark->origin);
  else
    esp_edit_mark (visit->edit, mark, visit->object, TRUE);
  set_awaited (visit->edit, name, mark, FALSE);
}

void
esp_edit_receive (EspEdit *self, const char *name, guint32 id)
{
  g_autofree char *prefix = g_strconcat (name, "\t", NULL);
  g_autoptr (EspIdSet) object = esp_id_set_new_single (id);

  foreach_from (esp_edit_get_store (self), prefix, receive, &(Visit){ self, object });
}

static void
move (const char *name, const EspMark *mark, gpointer data)
{
  const Visit *visit = data;
  g_autofree char *moved =
      esp_keyword_move (mark->keyword, visit->from, visit->to != NULL ? visit->to : "");

  if (moved != NULL)
    set_awaited (visit->edit, name, mark, FALSE);
  if (moved != NULL && visit->to != NULL)
    set_awaited (visit->edit, name, &(EspMark){ mark->kind, moved, mark->origin }, TRUE);
}

void
esp_edit_move_awaited (EspEdit *self, const char *from, const char *to)
{
  foreach_from (esp_edit_get_store (self), "", move, &(Visit){ self, NULL, from, to });
}
