/* Renaming, nesting, merging, colouring and deleting keywords. None asks for confirmation: each
 * has Undo. */

#include "config.h"

#include "app/esp-keyword-actions.h"

#include "app/esp-keyword-entry.h"
#include "app/esp-widgets.h"
#include "archive/esp-query-edit.h"
#include "text/esp-keyword.h"

#include <glib/gi18n.h>

/* Each takes the keyword and its argument as a GStrv. */
static gboolean
rename_keyword (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  return esp_archive_rename_keyword (archive, ((GStrv) input)[0], ((GStrv) input)[1], outcome,
                                     error);
}

static gboolean
merge_keyword (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  return esp_archive_merge_keyword (archive, ((GStrv) input)[0], ((GStrv) input)[1], outcome,
                                    error);
}

static gboolean
delete_keyword (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  return esp_archive_delete_keyword (archive, ((GStrv) input)[0], outcome, error);
}

/* Takes over @message. A search for the keyword follows it to its new name. */
static void
change_keyword (EspWindow *window, char *message, EspEditFunc func, const char *from,
                const char *to)
{
  EspSession *session = esp_window_get_session (window);
  const char *names[] = { from, to, NULL };

  esp_session_edit (session, message, func, g_strdupv ((GStrv) names), (GDestroyNotify) g_strfreev);
  g_free (message);
  if (to != NULL)
    {
      EspFormula *query = esp_session_get_query (session);
      g_autoptr (EspFormula) followed = esp_query_follow_keyword (query, from, to);

      if (followed != NULL)
        esp_session_set_query (session, followed);
    }
}

static void
activate_rename (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *from, *to;

  g_variant_get (parameter, "(&s&s)", &from, &to);
  if (!g_str_equal (from, to))
    change_keyword (window, g_strdup_printf (_ ("Renamed “%s” to “%s”"), from, to), rename_keyword,
                    from, to);
}

static void
activate_nest (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autofree char *to = NULL;
  const char *from, *parent, *slash;

  g_variant_get (parameter, "(&s&s)", &from, &parent);
  slash = strrchr (from, '/');
  to = g_strconcat (parent, "/", slash != NULL ? slash + 1 : from, NULL);
  if (esp_keyword_entails (parent, from))
    esp_session_say (esp_window_get_session (window), _ ("A keyword cannot be nested in itself"));
  else if (!g_str_equal (from, to))
    change_keyword (window, g_strdup_printf (_ ("Nested “%s” in “%s”"), from, parent),
                    rename_keyword, from, to);
}

static void
activate_merge (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *from, *into;

  g_variant_get (parameter, "(&s&s)", &from, &into);
  change_keyword (window, g_strdup_printf (_ ("Merged “%s” into “%s”"), from, into), merge_keyword,
                  from, into);
}

static void
activate_delete (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *keyword = g_variant_get_string (parameter, NULL);

  change_keyword (window, g_strdup_printf (_ ("Deleted the keyword “%s”"), keyword), delete_keyword,
                  keyword, NULL);
}

static void
activate_colour (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autofree char *folded = NULL, *message = NULL;
  const char *keyword, *colour;

  g_variant_get (parameter, "(&s&s)", &keyword, &colour);
  folded = esp_keyword_fold (keyword);
  message = g_strdup_printf (_ ("Changed the colour of “%s”"), keyword);
  esp_session_set_note (esp_window_get_session (window), message, ESP_NOTE_COLOUR, folded,
                        *colour != '\0' ? colour : NULL);
}

static void
ask_rename (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *keyword = g_variant_get_string (parameter, NULL);

  esp_ask (window, _ ("Rename Keyword"),
           _ ("A slash nests one keyword in another, as in tax/2024."), _ ("_Rename"),
           g_object_new (GTK_TYPE_ENTRY, "text", keyword, NULL), "win.rename-keyword", keyword);
}

static void
ask_nest (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *keyword = g_variant_get_string (parameter, NULL);
  g_autofree char *body = g_strdup_printf (
      _ ("Items with “%s” will also be found under the keyword that it is nested in."), keyword);

  esp_ask (window, _ ("Nest Keyword"), body, _ ("_Nest"),
           esp_keyword_entry_new (esp_window_get_session (window), _ ("Keyword")),
           "win.nest-keyword", keyword);
}

static void
ask_merge (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *keyword = g_variant_get_string (parameter, NULL);
  g_autofree char *body =
      g_strdup_printf (_ ("Items with “%s” will have this keyword in its place."), keyword);

  esp_ask (window, _ ("Merge Keyword"), body, _ ("_Merge"),
           esp_keyword_entry_new (esp_window_get_session (window), _ ("Keyword")),
           "win.merge-keyword", keyword);
}

void
esp_keyword_actions_add (EspWindow *window)
{
  static const GActionEntry entries[] = {
    { "ask-rename-keyword", ask_rename, "s" },  { "rename-keyword", activate_rename, "(ss)" },
    { "ask-nest-keyword", ask_nest, "s" },      { "nest-keyword", activate_nest, "(ss)" },
    { "ask-merge-keyword", ask_merge, "s" },    { "merge-keyword", activate_merge, "(ss)" },
    { "delete-keyword", activate_delete, "s" }, { "colour-keyword", activate_colour, "(ss)" },

  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}

static GMenu *
colour_menu_new (const char *keyword)
{
  /* In the order of esp_colours. */
  static const char *const names[] = { N_ ("Blue"), N_ ("Green"),  N_ ("Yellow"), N_ ("Orange"),
                                       N_ ("Red"),  N_ ("Purple"), N_ ("Brown"),  N_ ("Grey") };
  GMenu *menu = g_menu_new ();

  esp_menu_append (menu, _ ("Automatic"), "win.colour-keyword",
                   g_variant_new ("(ss)", keyword, ""));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    esp_menu_append (menu, _ (names[i]), "win.colour-keyword",
                     g_variant_new ("(ss)", keyword, esp_colours[i]));

  return menu;
}

GMenu *
esp_keyword_menu_new (const char *keyword)
{
  g_autoptr (EspFormula) with = esp_formula_new_keyword (keyword);
  g_autoptr (EspFormula) without = esp_formula_new_not (with);
  g_autofree char *with_text = esp_formula_to_string (with);
  g_autofree char *without_text = esp_formula_to_string (without);
  g_autoptr (GVariant) target = g_variant_ref_sink (g_variant_new_string (keyword));
  g_autoptr (GMenu) finding = g_menu_new (), changing = g_menu_new ();
  g_autoptr (GMenu) colours = colour_menu_new (keyword);
  GMenu *menu = g_menu_new ();

  esp_menu_append (finding, _ ("Narrow the _Search to This"), "win.refine",
                   g_variant_new_string (with_text));
  esp_menu_append (finding, _ ("Leave _Out of the Search"), "win.refine",
                   g_variant_new_string (without_text));
  esp_menu_append (finding, _ ("_Find More Like These"), "win.find-more", target);
  esp_menu_append (finding, _ ("_About This Keyword"), "win.show-keyword", target);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (finding));

  esp_menu_append (changing, _ ("_Rename…"), "win.ask-rename-keyword", target);
  esp_menu_append (changing, _ ("_Nest In…"), "win.ask-nest-keyword", target);
  esp_menu_append (changing, _ ("_Merge Into…"), "win.ask-merge-keyword", target);
  g_menu_append_submenu (changing, _ ("_Colour"), G_MENU_MODEL (colours));
  esp_menu_append (changing, _ ("_Delete Keyword"), "win.delete-keyword", target);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (changing));

  return menu;
}
