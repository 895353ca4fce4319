/* Rules: how each is doing, and what can be done with it. Proposals take longer to find, so they
 * are read apart and never hold the list back. */

#include "config.h"

#include "app/esp-rules-page.h"

#include "app/esp-row-group.h"
#include "app/esp-rule-editor.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-rules.h"

#include <glib/gi18n.h>

struct _EspRulesPage
{
  EspPane parent_instance;

  GPtrArray *rules, *proposals; /* Of EspStanding. */
  GCancellable *proposing;

  EspRowGroup *rule_group, *proposal_group;
  GtkWidget *empty;
};

typedef struct
{
  gint64 number;
  EspRuleChange change;
} Change;

G_DEFINE_FINAL_TYPE (EspRulesPage, esp_rules_page, ESP_TYPE_PANE)

static gboolean
run_change (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  const Change *change = input;

  return esp_archive_change_rule (archive, change->number, change->change, outcome, error);
}

static void
activate_change (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const char *const messages[] = {
    [ESP_RULE_APPLY] = N_ ("Rule applied to old items"),
    [ESP_RULE_SWITCH_ON] = N_ ("Rule switched on"),
    [ESP_RULE_SWITCH_OFF] = N_ ("Rule switched off"),
    [ESP_RULE_TAKE_BACK] = N_ ("Rule switched off, and its keywords taken back"),
    [ESP_RULE_REMOVE] = N_ ("Rule removed, and its keywords taken back"),
    [ESP_RULE_RETIRE] = N_ ("Rule removed"),
  };
  Change change;
  guint which;

  g_variant_get (parameter, "(xu)", &change.number, &which);
  change.change = which;
  esp_session_edit (esp_pane_get_session (widget), _ (messages[which]), run_change,
                    g_memdup2 (&change, sizeof change), g_free);
}

static GVariant *
change_target (const EspRule *rule, EspRuleChange change)
{
  return g_variant_new ("(xu)", rule->number, change);
}

static void
activate_edit (GtkWidget *widget, const char *name, GVariant *parameter)
{
  EspRulesPage *self = ESP_RULES_PAGE (widget);
  const GPtrArray *standings = g_str_equal (name, "rules.edit") ? self->rules : self->proposals;
  const EspStanding *standing = standings->pdata[g_variant_get_uint32 (parameter)];

  esp_rule_editor_open (ESP_WINDOW (gtk_widget_get_root (widget)), standing->rule);
}

static GtkWidget *
rule_row_new (const EspRule *rule, const char *remarks)
{
  g_autofree char *condition = esp_formula_describe (rule->query);
  g_autofree char *add = g_strjoinv (_ ("”, “"), rule->add);
  g_autofree char *reject = g_strjoinv (_ ("”, “"), rule->reject);
  g_autofree char *title =
      *reject == '\0' ? g_strdup_printf (_ ("Add “%s” if %s"), add, condition)
      : *add == '\0'
          ? g_strdup_printf (_ ("Reject “%s” if %s"), reject, condition)
          : g_strdup_printf (_ ("Add “%s” and reject “%s” if %s"), add, reject, condition);

  return esp_row_new (title, remarks);
}

static GString *
describe_agreement (const EspStanding *standing)
{
  GString *remarks = g_string_new (NULL);

  if (standing->matches == 0)
    g_string_append (remarks, _ ("Matches nothing you have reviewed"));
  else
    g_string_printf (remarks, _ ("Agrees with %'u of %'u"), standing->agree, standing->matches);

  if (standing->applied > 0)
    g_string_append_printf (g_string_append (remarks, " · "),
                            ngettext ("set on %'u item", "set on %'u items", standing->applied),
                            standing->applied);

  return remarks;
}

static GMenuModel *
rule_menu_new (const EspStanding *standing)
{
  const EspRule *rule = standing->rule;
  g_autofree char *query = esp_formula_to_string (rule->query);
  g_autofree char *done = g_strdup_printf ("rule:%" G_GINT64_FORMAT, rule->number);
  g_autofree char *apply = g_strdup_printf (
      ngettext ("_Apply to %'u Old Item", "_Apply to %'u Old Items", standing->pending),
      standing->pending);
  g_autoptr (GMenu) ending = g_menu_new ();
  GMenu *menu = g_menu_new ();

  esp_menu_append (menu, _ ("Show What It _Matches"), "win.search", g_variant_new_string (query));
  if (standing->applied > 0)
    esp_menu_append (menu, _ ("Show What It _Did"), "win.search", g_variant_new_string (done));
  if (standing->pending > 0)
    esp_menu_append (menu, apply, "rules.change", change_target (rule, ESP_RULE_APPLY));

  if (standing->applied > 0)
    {
      esp_menu_append (ending, _ ("_Take Back What It Did"), "rules.change",
                       change_target (rule, ESP_RULE_TAKE_BACK));
      esp_menu_append (ending, _ ("Remove, but _Keep What It Did"), "rules.change",
                       change_target (rule, ESP_RULE_RETIRE));
    }
  esp_menu_append (ending, standing->applied > 0 ? _ ("_Remove with What It Did") : _ ("_Remove"),
                   "rules.change", change_target (rule, ESP_RULE_REMOVE));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (ending));

  return G_MENU_MODEL (menu);
}

/* A menu is costly to build, so it waits for its first click. */
static void
attach_menu (GtkMenuButton *button, gpointer standing)
{
  g_autoptr (GMenuModel) menu = NULL;

  if (gtk_menu_button_get_menu_model (button) != NULL)
    return;

  menu = rule_menu_new (standing);
  gtk_menu_button_set_menu_model (button, menu);
}

static void
switch_rule (GtkWidget *toggle, GParamSpec *property, const EspRule *rule)
{
  gboolean wanted = gtk_switch_get_active (GTK_SWITCH (toggle));

  gtk_widget_activate_action (toggle, "rules.change", "(xu)", rule->number,
                              wanted ? ESP_RULE_SWITCH_ON : ESP_RULE_SWITCH_OFF);
}

static void
add_controls (AdwActionRow *row, EspStanding *standing)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "active", standing->rule->enabled, "valign",
                                    GTK_ALIGN_CENTER, NULL);
  GtkWidget *more =
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("More for This Rule"), NULL);

  esp_widget_set_name (toggle, _ ("Run on New Items"));
  g_signal_connect (toggle, "notify::active", G_CALLBACK (switch_rule), standing->rule);
  adw_action_row_add_suffix (row, toggle);

  esp_widget_set_name (more, _ ("More for This Rule"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (more), attach_menu, standing, NULL);
  adw_action_row_add_suffix (row, more);
}

static GtkWidget *
saved_row_new (gpointer owner, gpointer item, guint index)
{
  EspStanding *standing = item;
  g_autoptr (GString) remarks = describe_agreement (standing);
  GtkWidget *row;

  if (standing->doubtful)
    g_string_append_printf (
        g_string_append_c (remarks, '\n'),
        ngettext ("You have corrected it %'u time. Narrow it, or switch it off?",
                  "You have corrected it %'u times. Narrow it, or switch it off?",
                  standing->corrected),
        standing->corrected);

  row = rule_row_new (standing->rule, remarks->str);
  esp_row_set_action (row, "rules.edit", g_variant_new_uint32 (index));
  add_controls (ADW_ACTION_ROW (row), standing);

  if (standing->doubtful)
    {
      GtkWidget *icon = gtk_image_new_from_icon_name ("dialog-warning-symbolic");

      gtk_widget_add_css_class (icon, "warning");
      adw_action_row_add_prefix (ADW_ACTION_ROW (row), icon);
    }

  return row;
}

static GtkWidget *
proposed_row_new (gpointer owner, gpointer item, guint index)
{
  const EspStanding *standing = item;
  g_autoptr (GString) remarks = describe_agreement (standing);
  GtkWidget *row = rule_row_new (standing->rule, remarks->str);

  esp_row_set_action (row, "rules.look-at", g_variant_new_uint32 (index));
  esp_row_add_button (row, NULL, _ ("Accept"), "rules.accept", g_variant_new_uint32 (index));
  esp_row_add_button (row, "window-close-symbolic", _ ("Do Not Propose This Again"),
                      "rules.dismiss", g_variant_new_uint32 (index));

  return row;
}

static void
activate_answer (GtkWidget *widget, const char *name, GVariant *parameter)
{
  EspRulesPage *self = ESP_RULES_PAGE (widget);
  g_autoptr (EspStanding) standing =
      g_ptr_array_steal_index (self->proposals, g_variant_get_uint32 (parameter));
  g_autofree char *key = esp_proposal_dup_key (standing->rule);

  if (g_str_equal (name, "rules.accept"))
    esp_session_save_rule (esp_pane_get_session (self), standing->rule, FALSE);
  else
    esp_session_set_note (esp_pane_get_session (self), _ ("Proposal dismissed"), ESP_NOTE_DISMISSED,
                          key, "");

  /* A search under way would bring it back. */
  esp_task_cancel (&self->proposing);
  esp_row_group_fill (self->proposal_group, self->proposals, proposed_row_new, self);
}

static gpointer
find_proposals (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_propose_rules (archive, cancellable, error);
}

static void
show_proposals (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspRulesPage *self = owner;

  if (esp_session_report (esp_pane_get_session (self), error))
    return;

  g_clear_pointer (&self->proposals, g_ptr_array_unref);
  self->proposals = result;
  esp_row_group_fill (self->proposal_group, self->proposals, proposed_row_new, self);
}

static gpointer
list_rules (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_list_rules (archive, cancellable, error);
}

static int
compare_doubtful_first (gconstpointer one, gconstpointer other)
{
  return (*(EspStanding *const *) other)->doubtful - (*(EspStanding *const *) one)->doubtful;
}

static void
show_rules (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  static const EspJob job = { find_proposals, show_proposals, NULL,
                              (GDestroyNotify) g_ptr_array_unref, ESP_LANE_LONG };
  EspRulesPage *self = owner;

  g_clear_pointer (&self->rules, g_ptr_array_unref);
  self->rules = result;
  g_ptr_array_sort (self->rules, compare_doubtful_first);
  esp_row_group_fill (self->rule_group, self->rules, saved_row_new, self);
  gtk_widget_set_visible (self->empty, self->rules->len == 0);

  esp_task_read (&job, esp_session_get_archive (esp_pane_get_session (self)), self,
                 &self->proposing, NULL);
}

static void
esp_rules_page_reload (EspPane *pane)
{
  static const EspJob job = { list_rules, show_rules, NULL, (GDestroyNotify) g_ptr_array_unref };

  esp_pane_read (pane, &job, NULL);
}

static void
esp_rules_page_dispose (GObject *object)
{
  EspRulesPage *self = ESP_RULES_PAGE (object);

  esp_task_cancel (&self->proposing);
  g_clear_pointer (&self->rules, g_ptr_array_unref);
  g_clear_pointer (&self->proposals, g_ptr_array_unref);

  G_OBJECT_CLASS (esp_rules_page_parent_class)->dispose (object);
}

static void
esp_rules_page_class_init (EspRulesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_rules_page_dispose;
  ESP_PANE_CLASS (klass)->reload = esp_rules_page_reload;

  g_type_ensure (ESP_TYPE_ROW_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-rules-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspRulesPage, rule_group);
  gtk_widget_class_bind_template_child (widget_class, EspRulesPage, proposal_group);
  gtk_widget_class_bind_template_child (widget_class, EspRulesPage, empty);
  gtk_widget_class_install_action (widget_class, "rules.change", "(xu)", activate_change);
  gtk_widget_class_install_action (widget_class, "rules.edit", "u", activate_edit);
  gtk_widget_class_install_action (widget_class, "rules.look-at", "u", activate_edit);
  gtk_widget_class_install_action (widget_class, "rules.accept", "u", activate_answer);
  gtk_widget_class_install_action (widget_class, "rules.dismiss", "u", activate_answer);
}

static void
esp_rules_page_init (EspRulesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
esp_rules_page_new (EspSession *session)
{
  return esp_pane_new (ESP_TYPE_RULES_PAGE, session, ESP_DEPENDS_ON_ALL);
}
