/* A group's menu. Each action names its group by a query, so it holds whatever is drawn by then. */

#include "config.h"

#include "app/esp-lattice-menu.h"

#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-lattice.h"

#include <glib/gi18n.h>

/* Characters of a query in a menu. */
#define QUERY_SHOWN_MAX 40

static char *
describe (const char *query)
{
  g_autoptr (EspFormula) formula = esp_formula_parse (query, NULL, NULL);

  return formula != NULL ? esp_formula_describe (formula) : g_strdup (query);
}

static void
set_pin (GSimpleAction *action, GVariant *parameter, gpointer pane)
{
  const char *query = g_variant_get_string (parameter, NULL);
  gboolean pinned = g_str_equal (g_action_get_name (G_ACTION (action)), "pin");
  g_autofree char *words = describe (query);
  g_autofree char *message = g_strdup_printf (pinned ? _ ("Pinned %s") : _ ("Unpinned %s"), words);

  esp_session_set_note (esp_pane_get_session (pane), message, ESP_NOTE_PINNED, query,
                        pinned ? "" : NULL);
}

static GMenu *
add_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));

  return section;
}

static GMenuModel *
make_menu (gpointer pane, GtkWidget *target)
{
  const EspGroup *group = esp_lattice_view_get_group (esp_lattice_pane_get_view (pane), target);
  g_autoptr (EspFormula) opposite = NULL;
  g_autofree char *condition = NULL;
  GMenu *menu, *section;

  if (group == NULL)
    return NULL;

  menu = g_menu_new ();
  section = add_section (menu);
  esp_menu_append (section, _ ("_Go Into Group"), "win.search",
                   g_variant_new_string (group->query));
  if (!esp_formula_is_everything (group->condition))
    {
      opposite = esp_formula_new_not (group->condition);
      esp_menu_append (section, _ ("E_xclude Group"), "win.refine",
                       g_variant_new_take_string (esp_formula_to_string (opposite)));
    }

  section = add_section (menu);
  esp_menu_append (section, _ ("Add _Keyword to All…"), "win.ask-keyword-for",
                   g_variant_new ("(su)", group->query, group->count));
  if (esp_formula_is_everything (group->formula))
    return G_MENU_MODEL (menu);

  esp_menu_append (section, _ ("Make _Rule…"), "win.make-rule",
                   g_variant_new ("(ss)", group->query, ""));
  esp_menu_append (section, _ ("_Save Search…"), "win.ask-search-name",
                   g_variant_new_string (group->query));
  condition = esp_formula_to_string (opposite != NULL ? group->condition : group->formula);
  if (esp_lattice_pane_has_pin (pane, condition))
    esp_menu_append (section, _ ("Un_pin"), "groups.unpin", g_variant_new_string (condition));
  else
    esp_menu_append (section, _ ("_Pin"), "groups.pin", g_variant_new_string (condition));

  return G_MENU_MODEL (menu);
}

void
esp_lattice_menu_add (EspLatticePane *pane)
{
  static const GActionEntry entries[] = {
    { "pin", set_pin, "s" },
    { "unpin", set_pin, "s" },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GAction) view = g_settings_create_action (esp_settings_get (), "lattice-view");

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), pane);
  g_action_map_add_action (G_ACTION_MAP (actions), view);
  gtk_widget_insert_action_group (GTK_WIDGET (pane), "groups", G_ACTION_GROUP (actions));
  esp_widget_add_context_menu (pane, make_menu);
}

static char *
make_unpin_label (const char *query)
{
  g_autofree char *words = describe (query);
  g_autofree char *start =
      g_utf8_substring (words, 0, MIN (g_utf8_strlen (words, -1), QUERY_SHOWN_MAX));
  g_autoptr (GString) shown = g_string_new (start);

  /* A lone underscore would mark a mnemonic. */
  g_string_replace (shown, "_", "__", 0);
  g_string_append (shown, strlen (start) < strlen (words) ? "…" : "");

  return g_strdup_printf (_ ("Unpin %s"), shown->str);
}

void
esp_lattice_menu_fill_pins (GMenu *menu, const GPtrArray *pins, const EspFormula *query)
{
  g_autofree char *current = esp_formula_to_string (query);
  gboolean can_pin = !esp_formula_is_everything (query);

  g_menu_remove_all (menu);
  for (guint i = 0; i < pins->len; i++)
    {
      const char *pin = ((EspNote *) pins->pdata[i])->name;
      g_autofree char *label = make_unpin_label (pin);

      can_pin &= !g_str_equal (pin, current);
      esp_menu_append (menu, label, "groups.unpin", g_variant_new_string (pin));
    }
  if (can_pin)
    esp_menu_append (menu, _ ("Pin This _Search"), "groups.pin", g_variant_new_string (current));
}
