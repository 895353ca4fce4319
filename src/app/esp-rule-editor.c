/* Making a rule: what it looks for, what it does, and how that compares with the owner's past. */

#include "config.h"

#include "app/esp-rule-editor.h"

#include "app/esp-format.h"
#include "app/esp-keywords-row.h"
#include "app/esp-row-group.h"
#include "app/esp-settings.h"
#include "archive/esp-archive-rules.h"
#include "archive/esp-archive-search.h"

#include <glib/gi18n.h>

/* The exceptions that are listed, the latest first. */
#define EXCEPTIONS_SHOWN 20

struct _EspRuleEditor
{
  AdwWindow parent_instance;

  EspSession *session;
  gint64 number;
  gboolean enabled;
  GCancellable *previewing;

  GtkEditable *query_row, *add_row, *reject_row;
  GtkWidget *save_button, *problem, *preview, *matches_row, *agree_row, *apply_row;
  GtkSwitch *apply_switch;
  EspRowGroup *exceptions;
};

typedef struct
{
  EspStanding *standing;
  GPtrArray *exceptions; /* Of EspItem. */
} Preview;

G_DEFINE_FINAL_TYPE (EspRuleEditor, esp_rule_editor, ADW_TYPE_WINDOW)

static gboolean
save_alone (EspArchive *archive, gpointer rule, EspOutcome *outcome, GError **error)
{
  return esp_archive_save_rule (archive, rule, FALSE, outcome, error);
}

static gboolean
save_and_apply (EspArchive *archive, gpointer rule, EspOutcome *outcome, GError **error)
{
  return esp_archive_save_rule (archive, rule, TRUE, outcome, error);
}

void
esp_session_save_rule (EspSession *session, const EspRule *rule, gboolean apply)
{
  esp_session_edit (session, rule->number == 0 ? _ ("Rule added") : _ ("Rule changed"),
                    apply ? save_and_apply : save_alone, esp_rule_copy (rule),
                    (GDestroyNotify) esp_rule_free);
}

static EspRule *
read_rule (EspRuleEditor *self, GError **error)
{
  g_autofree char *typed = g_strdup (gtk_editable_get_text (self->query_row));
  g_auto (GStrv) add = esp_keywords_row_read (self->add_row);
  g_auto (GStrv) reject = esp_keywords_row_read (self->reject_row);
  g_autoptr (EspFormula) query = NULL;
  EspRule *rule = NULL;

  if (*g_strstrip (typed) == '\0')
    g_set_error (error, ESP_ERROR, ESP_ERROR_USAGE,
                 _ ("Say what to look for, as in a search: from:alice subject:invoice"));
  else
    query = esp_formula_parse (typed, NULL, error);
  if (query != NULL)
    rule = esp_rule_new (query, (const char *const *) add, (const char *const *) reject, error);
  if (rule == NULL)
    return NULL;

  rule->number = self->number;
  rule->enabled = self->enabled;

  return rule;
}

static void
preview_free (gpointer data)
{
  Preview *preview = data;

  esp_standing_free (preview->standing);
  g_ptr_array_unref (preview->exceptions);
  g_free (preview);
}

static gpointer
make_preview (EspArchive *archive, gpointer rule, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspStanding) standing = esp_archive_preview_rule (archive, rule, cancellable, error);
  g_autoptr (GArray) ids = standing != NULL ? esp_id_set_to_array (standing->exceptions) : NULL;
  guint32 latest[EXCEPTIONS_SHOWN];
  guint n_latest = 0;
  Preview preview;

  if (standing == NULL)
    return NULL;

  for (; n_latest < MIN (ids->len, EXCEPTIONS_SHOWN); n_latest++)
    latest[n_latest] = g_array_index (ids, guint32, ids->len - 1 - n_latest);
  preview.exceptions =
      esp_archive_load_many (archive, latest, n_latest, ESP_LOAD_HEAD, cancellable, error);
  if (preview.exceptions == NULL)
    return NULL;

  preview.standing = g_steal_pointer (&standing);

  return g_memdup2 (&preview, sizeof preview);
}

static GtkWidget *
exception_row_new (gpointer owner, gpointer data, guint index)
{
  const EspItem *item = data;
  g_autofree char *title = item != NULL ? esp_format_title (item->record) : NULL;
  g_autoptr (GString) about = NULL;

  if (item == NULL)
    return NULL;

  about = g_string_new (NULL);
  for (guint i = 0; i < item->keywords->len; i++)
    g_string_append_printf (about, "%s%s", i > 0 ? ", " : "",
                            ((const EspMark *) item->keywords->pdata[i])->keyword);

  return esp_row_new (title, about->len > 0 ? about->str : _ ("No keywords"));
}

/* Frees @title. */
static void
take_title (GtkWidget *row, char *title)
{
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  g_free (title);
}

static void
show_problem (EspRuleEditor *self, const GError *error)
{
  gtk_widget_set_visible (self->problem, error != NULL);
  gtk_widget_set_visible (self->preview, error == NULL);
  if (error != NULL)
    gtk_label_set_text (GTK_LABEL (self->problem), error->message);
}

static void
show_preview (gpointer owner, gpointer result, gpointer rule, const GError *error)
{
  EspRuleEditor *self = owner;
  const EspStanding *standing = result != NULL ? ((Preview *) result)->standing : NULL;
  g_autofree char *meaning = esp_formula_describe (((EspRule *) rule)->query);

  show_problem (self, error);
  if (standing == NULL)
    return;

  take_title (self->matches_row, g_strdup_printf (ngettext ("Matches %'u item", "Matches %'u items",
                                                            standing->answers),
                                                  standing->answers));
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->matches_row), meaning);
  take_title (self->agree_row,
              standing->matches == 0
                  ? g_strdup (_ ("You have not reviewed any of them"))
                  : g_strdup_printf (ngettext ("Agrees with %'u of the %'u you have reviewed",
                                               "Agrees with %'u of the %'u you have reviewed",
                                               standing->matches),
                                     standing->agree, standing->matches));
  take_title (self->apply_row,
              g_strdup_printf (ngettext ("Also apply to %'u old item",
                                         "Also apply to %'u old items", standing->pending),
                               standing->pending));
  gtk_widget_set_visible (self->apply_row, standing->pending > 0);
  esp_row_group_fill (self->exceptions, ((Preview *) result)->exceptions, exception_row_new, self);
  preview_free (result);
}

static void
update (EspRuleEditor *self)
{
  static const EspJob job = { make_preview, show_preview, (GDestroyNotify) esp_rule_free,
                              preview_free };
  g_autoptr (GError) error = NULL;
  EspRule *rule = read_rule (self, &error);

  gtk_widget_set_sensitive (self->save_button, rule != NULL);
  esp_task_cancel (&self->previewing);
  if (rule != NULL)
    esp_task_read (&job, esp_session_get_archive (self->session), self, &self->previewing, rule);
  else
    show_problem (self, error);
}

static void
save (EspRuleEditor *self)
{
  g_autoptr (EspRule) rule = read_rule (self, NULL);

  if (rule == NULL)
    return;

  esp_session_save_rule (self->session, rule, gtk_switch_get_active (self->apply_switch));
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
esp_rule_editor_dispose (GObject *object)
{
  EspRuleEditor *self = ESP_RULE_EDITOR (object);

  esp_task_cancel (&self->previewing);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (esp_rule_editor_parent_class)->dispose (object);
}

static void
esp_rule_editor_class_init (EspRuleEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_rule_editor_dispose;

  g_type_ensure (ESP_TYPE_ROW_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-rule-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, query_row);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, add_row);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, reject_row);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, save_button);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, problem);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, preview);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, matches_row);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, agree_row);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, apply_row);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, apply_switch);
  gtk_widget_class_bind_template_child (widget_class, EspRuleEditor, exceptions);
  gtk_widget_class_bind_template_callback (widget_class, save);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
esp_rule_editor_init (EspRuleEditor *self)
{
  self->enabled = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}

static EspRuleEditor *
editor_new (EspWindow *window, const char *query, const char *const *add)
{
  EspRuleEditor *self = g_object_new (ESP_TYPE_RULE_EDITOR, "transient-for", window, NULL);

  self->session = g_object_ref (esp_window_get_session (window));
  gtk_editable_set_text (self->query_row, query);
  esp_keywords_row_write (self->add_row, add);

  return self;
}

static void
present (EspRuleEditor *self)
{
  GtkEditable *const rows[] = { self->query_row, self->add_row, self->reject_row };
  GtkEditable *first = *gtk_editable_get_text (self->query_row) != '\0'
                               && *gtk_editable_get_text (self->add_row) == '\0'
                           ? self->add_row
                           : self->query_row;

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    g_signal_connect_object (rows[i], "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  esp_keywords_row_complete (self->add_row, self->session);
  esp_keywords_row_complete (self->reject_row, self->session);
  update (self);

  gtk_widget_grab_focus (GTK_WIDGET (first));
  gtk_editable_set_position (first, -1);
  gtk_window_present (GTK_WINDOW (self));
}

void
esp_rule_editor_open (EspWindow *window, const EspRule *rule)
{
  g_autofree char *query = esp_formula_to_string (rule->query);
  EspRuleEditor *self = editor_new (window, query, (const char *const *) rule->add);

  self->number = rule->number;
  self->enabled = rule->enabled;
  esp_keywords_row_write (self->reject_row, (const char *const *) rule->reject);
  if (rule->number > 0)
    {
      gtk_window_set_title (GTK_WINDOW (self), _ ("Edit Rule"));
      gtk_button_set_label (GTK_BUTTON (self->save_button), _ ("_Save"));
    }
  present (self);
}

static void
activate_make_rule (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *query, *add[] = { NULL, NULL };

  g_variant_get (parameter, "(&s&s)", &query, &add[0]);
  present (editor_new (window, query, add));
}

void
esp_rule_editor_add_action (EspWindow *window)
{
  static const GActionEntry entry = { "make-rule", activate_make_rule, "(ss)" };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
}
