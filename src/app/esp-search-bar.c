/* The session's query is the chips and the typed text together. The list follows each key, and
 * Enter turns the text into chips, or points at what is wrong with it. */

#include "config.h"

#include "app/esp-search-bar.h"

#include "app/esp-completions.h"
#include "app/esp-format.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-search.h"
#include "archive/esp-query-edit.h"

#include <glib/gi18n.h>

#define COMPLETIONS_MAX 8

/* A chip shrinks from the first to the second before the chips begin to scroll. */
#define CHIP_CHARACTERS 28
#define CHIP_CHARACTERS_MIN 5

/* A query of more conditions shows as one chip. */
#define CHIPS_MAX 12

struct _EspSearchBar
{
  EspPane parent_instance;

  EspFormula *settled; /* What the chips show. */
  gboolean typing;     /* The session's query is a step that this typing made. */
  gboolean quiet;      /* A change to the text or the query is the bar's own. */

  GtkBox *chips;
  GtkEditable *text;
  GtkWidget *field, *chip_scroller, *clear_button;
  EspCompletions *completions;
};

typedef struct
{
  EspFormula *scope;
  char *term;
} Request;

G_DEFINE_FINAL_TYPE (EspSearchBar, esp_search_bar, ESP_TYPE_PANE)

static GPtrArray *
list_conditions (EspSearchBar *self)
{
  GPtrArray *conditions = esp_formula_get_conjuncts (self->settled);

  if (esp_formula_is_everything (self->settled) || conditions->len > CHIPS_MAX)
    g_ptr_array_set_size (conditions, 0);
  if (conditions->len == 0 && !esp_formula_is_everything (self->settled))
    g_ptr_array_add (conditions, esp_formula_ref (self->settled));

  return conditions;
}

static GtkWidget *
chip_new (EspSearchBar *self, const EspFormula *condition, guint index)
{
  g_autofree char *words = esp_formula_describe (condition);
  g_autofree char *name = g_strdup_printf (_ ("Remove “%s” from the search"), words);
  GtkWidget *chip = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *label = esp_label_new (words, NULL);
  GtkWidget *button = esp_icon_button_new ("window-close-symbolic", name);

  gtk_label_set_max_width_chars (GTK_LABEL (label), CHIP_CHARACTERS);
  gtk_label_set_width_chars (GTK_LABEL (label),
                             (int) MIN (g_utf8_strlen (words, -1), CHIP_CHARACTERS_MIN));
  gtk_widget_set_tooltip_text (label, words);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "chip.remove");
  gtk_box_append (GTK_BOX (chip), label);
  gtk_box_append (GTK_BOX (chip), button);
  gtk_widget_add_css_class (chip, "chip");
  if (condition->type == ESP_FORMULA_KEYWORD && *condition->text != '\0')
    esp_session_paint (esp_pane_get_session (self), chip, condition->text);

  return chip;
}

static void
update_trimmings (EspSearchBar *self)
{
  gboolean has_chips = !esp_formula_is_everything (self->settled);

  gtk_widget_set_visible (self->chip_scroller, has_chips);
  gtk_widget_set_visible (self->clear_button,
                          has_chips || *gtk_editable_get_text (self->text) != '\0');
  gtk_widget_remove_css_class (self->field, "error");
  g_object_set (self->text, "attributes", NULL, NULL);
}

static void
show_chips (EspSearchBar *self)
{
  g_autoptr (GPtrArray) conditions = list_conditions (self);

  if (esp_widget_holds_focus (self->chips))
    gtk_widget_grab_focus (GTK_WIDGET (self->text));
  esp_widget_clear (self->chips);
  for (guint i = 0; i < conditions->len; i++)
    gtk_box_append (self->chips, chip_new (self, conditions->pdata[i], i));
}

static void
settle (EspSearchBar *self, EspFormula *query, const char *text)
{
  esp_formula_ref (query);
  g_clear_pointer (&self->settled, esp_formula_unref);
  self->settled = query;
  self->typing = FALSE;

  self->quiet = TRUE;
  gtk_editable_set_text (self->text, text);
  gtk_editable_set_position (self->text, -1);
  self->quiet = FALSE;

  esp_pane_reload (self);
  esp_completions_close (self->completions);
  show_chips (self);
  update_trimmings (self);
}

static void
follow_query (EspSearchBar *self)
{
  if (!self->quiet)
    settle (self, esp_session_get_query (esp_pane_get_session (self)), "");
}

/* All the keys of one search make one step for Back. */
static void
search_with (EspSearchBar *self, EspFormula *typed)
{
  EspSession *session = esp_pane_get_session (self);
  const EspFormula *before = esp_session_get_query (session);
  g_autoptr (EspFormula) query = esp_formula_refine (self->settled, typed);

  self->quiet = TRUE;
  if (self->typing)
    esp_session_replace_query (session, query);
  else
    esp_session_set_query (session, query);
  self->quiet = FALSE;
  self->typing |= esp_session_get_query (session) != before;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  esp_formula_unref (request->scope);
  g_free (request->term);
  g_free (request);
}

static gpointer
find_completions (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Request *request = input;

  return esp_archive_complete (archive, request->scope, request->term, COMPLETIONS_MAX, cancellable,
                               error);
}

static void
show_completions (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspSearchBar *self = owner;
  g_autoptr (GPtrArray) completions = result;

  esp_completions_begin (self->completions);
  for (guint i = 0; i < completions->len; i++)
    {
      const EspCompletion *completion = completions->pdata[i];
      g_autofree char *count = esp_format_count (completion->count);

      esp_completions_add (self->completions, completion->label,
                           completion->count > 0 ? count : completion->query, completion->query);
    }
  esp_completions_end (self->completions, FALSE);
}

static void
complete (EspSearchBar *self, const char *text)
{
  static const EspJob job = { find_completions, show_completions, request_free,
                              (GDestroyNotify) g_ptr_array_unref };
  gsize start = esp_query_find_last_term (text);
  g_autofree char *earlier = g_strndup (text, start);
  g_autoptr (EspFormula) scope = esp_formula_parse (earlier, NULL, NULL);
  Request request;

  if (text[start] == '\0')
    {
      esp_pane_reload (self);
      esp_completions_close (self->completions);
      return;
    }

  request.scope =
      scope != NULL ? esp_formula_refine (self->settled, scope) : esp_formula_ref (self->settled);
  request.term = g_strdup (text + start);
  esp_pane_read (self, &job, g_memdup2 (&request, sizeof request));
}

static void
follow_text (EspSearchBar *self)
{
  const char *text = gtk_editable_get_text (self->text);
  g_autoptr (EspFormula) typed = NULL;

  if (self->quiet)
    return;

  update_trimmings (self);
  typed = esp_query_parse_unfinished (text);
  if (typed != NULL)
    search_with (self, typed);
  complete (self, text);
}

static void
point_at (EspSearchBar *self, gsize place, const GError *error)
{
  const char *text = gtk_editable_get_text (self->text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *underline = pango_attr_underline_new (PANGO_UNDERLINE_ERROR);
  int position = (int) g_utf8_pointer_to_offset (text, text + MIN (place, strlen (text)));

  underline->start_index = place;
  underline->end_index = place + strcspn (text + MIN (place, strlen (text)), " ");
  pango_attr_list_insert (attributes, underline);
  gtk_entry_set_attributes (GTK_ENTRY (self->text), attributes);
  gtk_editable_set_position (self->text, position);
  gtk_widget_add_css_class (self->field, "error");

  esp_pane_reload (self);
  esp_completions_begin (self->completions);
  esp_completions_add (self->completions, error->message, NULL, NULL);
  esp_completions_end (self->completions, FALSE);
}

static gboolean
commit (EspSearchBar *self)
{
  g_autoptr (GError) error = NULL;
  gsize place = 0;
  g_autoptr (EspFormula) typed =
      esp_formula_parse (gtk_editable_get_text (self->text), &place, &error);

  if (typed == NULL)
    {
      point_at (self, place, error);
      return FALSE;
    }

  search_with (self, typed);
  follow_query (self);

  return TRUE;
}

static void
enter (EspSearchBar *self)
{
  if (commit (self))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-list", NULL);
}

static void
take_completion (EspSearchBar *self, const char *term, gboolean final)
{
  const char *typed = gtk_editable_get_text (self->text);
  g_autofree char *earlier = g_strndup (typed, esp_query_find_last_term (typed));
  gboolean whole = !g_str_has_suffix (term, ":");
  g_autofree char *text = g_strconcat (earlier, term, whole ? " " : "", NULL);
  g_autoptr (EspFormula) parsed = esp_formula_parse (text, NULL, NULL);

  self->quiet = TRUE;
  gtk_editable_set_text (self->text, text);
  gtk_editable_set_position (self->text, -1);
  self->quiet = FALSE;

  if (whole && parsed != NULL)
    commit (self);
  else
    follow_text (self);
}

/* The chip goes, comes back as text, or turns into its opposite, by the action's name. */
static void
change_chip (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspSearchBar *self = ESP_SEARCH_BAR (widget);
  g_autoptr (GPtrArray) conditions = list_conditions (self);
  guint index = g_variant_get_uint32 (parameter);
  g_autoptr (EspFormula) opposite = NULL, query = NULL;
  g_autofree char *text = NULL;
  EspFormula *condition;

  if (index >= conditions->len)
    return;

  condition = conditions->pdata[index];
  if (g_str_equal (action, "chip.invert"))
    opposite = condition->type == ESP_FORMULA_NOT ? esp_formula_ref (condition->parts[0])
                                                  : esp_formula_new_not (condition);
  text = g_str_equal (action, "chip.edit") ? esp_formula_to_string (condition)
                                           : g_strdup (gtk_editable_get_text (self->text));
  if (conditions->len > 1)
    query = esp_query_replace (self->settled, index, opposite);
  else
    query = opposite != NULL ? esp_formula_ref (opposite) : esp_formula_new_everything ();

  settle (self, query, text);
  if (g_str_equal (action, "chip.edit"))
    gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->text));
  else
    follow_text (self);
}

static GMenuModel *
choose_menu (gpointer owner, GtkWidget *target)
{
  EspSearchBar *self = owner;
  guint index = 0;

  for (GtkWidget *chip = gtk_widget_get_first_child (GTK_WIDGET (self->chips)); chip != NULL;
       chip = gtk_widget_get_next_sibling (chip), index++)
    if (target == chip || gtk_widget_is_ancestor (target, chip))
      {
        GMenu *menu = g_menu_new ();

        esp_menu_append (menu, _ ("_Edit"), "chip.edit", g_variant_new_uint32 (index));
        esp_menu_append (menu, _ ("Search for the _Opposite"), "chip.invert",
                         g_variant_new_uint32 (index));
        esp_menu_append (menu, _ ("_Remove"), "chip.remove", g_variant_new_uint32 (index));

        return G_MENU_MODEL (menu);
      }

  return NULL;
}

static gboolean
press_key (EspSearchBar *self, guint key)
{
  g_autoptr (GPtrArray) conditions = list_conditions (self);
  gboolean empty = *gtk_editable_get_text (self->text) == '\0';

  if (key == GDK_KEY_BackSpace && empty && conditions->len > 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "chip.remove", "u", conditions->len - 1);
  else if (key == GDK_KEY_Escape && !empty)
    gtk_editable_set_text (self->text, "");
  else if (key == GDK_KEY_Escape || key == GDK_KEY_Down)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-list", NULL);
  else
    return FALSE;

  return TRUE;
}

static void
clear (EspSearchBar *self)
{
  g_autoptr (EspFormula) everything = esp_formula_new_everything ();

  settle (self, everything, "");
  esp_session_set_query (esp_pane_get_session (self), everything);
}

static void
activate_focus (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gtk_widget_grab_focus (GTK_WIDGET (ESP_SEARCH_BAR (data)->text));
}

static void
esp_search_bar_finalize (GObject *object)
{
  g_clear_pointer (&ESP_SEARCH_BAR (object)->settled, esp_formula_unref);

  G_OBJECT_CLASS (esp_search_bar_parent_class)->finalize (object);
}

static void
esp_search_bar_class_init (EspSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_search_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-search-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspSearchBar, chips);
  gtk_widget_class_bind_template_child (widget_class, EspSearchBar, text);
  gtk_widget_class_bind_template_child (widget_class, EspSearchBar, field);
  gtk_widget_class_bind_template_child (widget_class, EspSearchBar, chip_scroller);
  gtk_widget_class_bind_template_child (widget_class, EspSearchBar, clear_button);
  gtk_widget_class_bind_template_callback (widget_class, follow_text);
  gtk_widget_class_bind_template_callback (widget_class, enter);
  gtk_widget_class_bind_template_callback (widget_class, press_key);
  gtk_widget_class_bind_template_callback (widget_class, clear);
  gtk_widget_class_install_action (widget_class, "chip.remove", "u", change_chip);
  gtk_widget_class_install_action (widget_class, "chip.edit", "u", change_chip);
  gtk_widget_class_install_action (widget_class, "chip.invert", "u", change_chip);
}

static void
esp_search_bar_init (EspSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->completions = esp_completions_new (GTK_WIDGET (self));
  g_signal_connect_swapped (self->completions, "chosen", G_CALLBACK (take_completion), self);
  esp_widget_add_context_menu (self, choose_menu);
}

GtkWidget *
esp_search_bar_new (EspSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "focus-search", activate_focus } };
  EspSearchBar *self = esp_pane_new (ESP_TYPE_SEARCH_BAR, session, 0);

  esp_pane_watch (self, "navigated", G_CALLBACK (follow_query));
  esp_pane_watch (self, "overview-changed", G_CALLBACK (show_chips));
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  follow_query (self);

  return GTK_WIDGET (self);
}
