#include "config.h"

#include "app/esp-query-actions.h"

#include "app/esp-keyword-entry.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-search.h"

#include <glib/gi18n.h>

static void
ask_name (GtkWidget *window, const EspFormula *formula)
{
  g_autofree char *query = esp_formula_to_string (formula);
  g_autofree char *words = esp_formula_describe (formula);

  esp_ask (window, _ ("Save Search"), _ ("It will appear in the sidebar under this name."),
           _ ("_Save"), g_object_new (GTK_TYPE_ENTRY, "text", words, NULL), "win.name-search",
           query);
}

static void
ask_view_name (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ask_name (window, esp_session_get_view (esp_window_get_session (window)));
}

static void
ask_query_name (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (EspFormula) formula =
      esp_formula_parse (g_variant_get_string (parameter, NULL), NULL, NULL);

  if (formula != NULL)
    ask_name (window, formula);
}

static void
activate_name_search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autofree char *message = NULL;
  const char *query, *name;

  g_variant_get (parameter, "(&s&s)", &query, &name);
  message = g_strdup_printf (_ ("Saved the search “%s”"), name);
  esp_session_set_note (esp_window_get_session (window), message, ESP_NOTE_SEARCH, name, query);
}

static void
activate_delete_search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *name = g_variant_get_string (parameter, NULL);
  g_autofree char *message = g_strdup_printf (_ ("Deleted the search “%s”"), name);

  esp_session_set_note (esp_window_get_session (window), message, ESP_NOTE_SEARCH, name, NULL);
}

static void
ask_keyword (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autofree char *body = NULL;
  const char *query;
  guint count;

  g_variant_get (parameter, "(&su)", &query, &count);
  body = g_strdup_printf (ngettext ("It goes to the %'u item of this group.",
                                    "It goes to all %'u items of this group.", count),
                          count);
  esp_ask (window, _ ("Add Keyword"), body, _ ("_Add"),
           esp_keyword_entry_new (esp_window_get_session (window), _ ("Keyword")),
           "win.add-keyword-to", query);
}

static gpointer
select_answers (EspArchive *archive, gpointer pair, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspFormula) formula = NULL;
  const char *query;

  g_variant_get_child (pair, 0, "&s", &query);
  formula = esp_formula_parse (query, NULL, error);

  return formula != NULL ? esp_archive_select (archive, formula, cancellable, error) : NULL;
}

static void
tag_answers (gpointer session, gpointer result, gpointer pair, const GError *error)
{
  g_autoptr (EspIdSet) objects = result;
  const char *keyword;

  g_variant_get_child (pair, 1, "&s", &keyword);
  if (!esp_session_report (session, error))
    esp_session_add_keyword (session, objects, keyword);
}

static void
add_keyword (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const EspJob job = { select_answers, tag_answers, (GDestroyNotify) g_variant_unref,
                              esp_id_set_free };
  EspSession *session = esp_window_get_session (window);

  esp_task_read (&job, esp_session_get_archive (session), session, NULL, g_variant_ref (parameter));
}

void
esp_query_actions_add (EspWindow *window)
{
  static const GActionEntry entries[] = {
    { "save-search", ask_view_name },
    { "ask-search-name", ask_query_name, "s" },
    { "name-search", activate_name_search, "(ss)" },
    { "delete-search", activate_delete_search, "s" },
    { "ask-keyword-for", ask_keyword, "(su)" },
    { "add-keyword-to", add_keyword, "(ss)" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
