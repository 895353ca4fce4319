/* An audit takes seconds to minutes, so it does not follow every change: a finding that is answered
 * leaves the list, and the rest stay where they are until the next check. */

#include "config.h"

#include "app/esp-audit-page.h"

#include "app/esp-format.h"
#include "app/esp-gauge.h"
#include "app/esp-row-group.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-audit.h"
#include "archive/esp-archive-search.h"

#include <glib/gi18n.h>

/* An audit of up to so many items is quick enough to repeat unasked when the page is shown again.
 */
#define QUICK_AUDIT_MAX 5000

struct _EspAuditPage
{
  EspPane parent_instance;

  GPtrArray *items, *pairs; /* Of Entry. */
  gboolean outdated, quick;

  GtkStack *stack;
  EspGauge *gauge;
  GtkLabel *summary;
  EspRowGroup *item_group, *pair_group;
};

typedef struct
{
  EspFinding *finding;
  char *title; /* Of its item. */
} Entry;

G_DEFINE_FINAL_TYPE (EspAuditPage, esp_audit_page, ESP_TYPE_PANE)

static void
entry_free (Entry *entry)
{
  esp_finding_free (entry->finding);
  g_free (entry->title);
  g_free (entry);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Entry, entry_free)

static void
run_free (gpointer data)
{
  g_atomic_rc_box_release (((EspAuditRun *) data)->data);
  g_free (data);
}

static gpointer
audit (EspArchive *archive, gpointer run, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) findings = esp_archive_audit (archive, run, cancellable, error);
  GPtrArray *entries;

  if (findings == NULL)
    return NULL;

  entries = g_ptr_array_new_with_free_func ((GDestroyNotify) entry_free);
  g_ptr_array_set_free_func (findings, NULL);
  for (guint i = 0; i < findings->len; i++)
    {
      Entry entry = { findings->pdata[i] };
      g_autoptr (EspItem) item = esp_archive_load (archive, entry.finding->id, ESP_LOAD_HEAD, NULL);

      entry.title = item != NULL ? esp_format_title (item->record) : g_strdup ("");
      g_ptr_array_add (entries, g_memdup2 (&entry, sizeof entry));
    }

  return entries;
}

static void
add_answers (GtkWidget *row, const char *fix, const char *dismiss, gboolean is_pair, guint index)
{
  esp_row_add_button (row, NULL, fix, "audit.fix", g_variant_new ("(bu)", is_pair, index));
  esp_row_add_button (row, "window-close-symbolic", dismiss, "audit.dismiss",
                      g_variant_new ("(bu)", is_pair, index));
}

static GtkWidget *
item_row_new (gpointer owner, gpointer item, guint index)
{
  const EspFinding *finding = ((Entry *) item)->finding;
  gboolean forgotten = finding->problem == ESP_PROBLEM_FORGOTTEN;
  g_autofree char *about =
      forgotten                ? g_strdup_printf (_ ("“%s” looks forgotten"), finding->keyword)
      : finding->other == NULL ? g_strdup_printf (_ ("“%s” looks wrong"), finding->keyword)
                               : g_strdup_printf (_ ("“%s” looks wrong; “%s” fits better"),
                                                  finding->keyword, finding->other);
  const char *fix = finding->other != NULL ? _ ("Change") : _ ("Remove");
  GtkWidget *row = esp_row_new (((Entry *) item)->title, about);

  esp_row_set_action (row, "win.show-item", g_variant_new_uint32 (finding->id));
  add_answers (row, forgotten ? _ ("Add") : fix, _ ("It Is Right as It Is"), FALSE, index);

  return row;
}

static GtkWidget *
pair_row_new (gpointer owner, gpointer item, guint index)
{
  const EspFinding *finding = ((Entry *) item)->finding;
  g_autofree char *title = g_strdup_printf (_ ("“%s” and “%s”"), finding->keyword, finding->other);
  g_autofree char *about = g_strdup_printf (_ ("Merging keeps “%s”"), finding->other);
  GtkWidget *row = esp_row_new (title, about);

  add_answers (row, _ ("Merge"), _ ("They Are Different"), TRUE, index);

  return row;
}

static void
show_entries (EspAuditPage *self)
{
  esp_row_group_fill (self->item_group, self->items, item_row_new, self);
  esp_row_group_fill (self->pair_group, self->pairs, pair_row_new, self);
  gtk_stack_set_visible_child_name (self->stack,
                                    self->items->len + self->pairs->len > 0 ? "findings" : "clean");
}

static void
show_audit (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspAuditPage *self = owner;
  const EspAuditRun *run = input;
  g_autoptr (GPtrArray) entries = result;

  g_ptr_array_set_size (self->items, 0);
  g_ptr_array_set_size (self->pairs, 0);
  g_ptr_array_set_free_func (entries, NULL);
  for (guint i = 0; i < entries->len; i++)
    g_ptr_array_add (((Entry *) entries->pdata[i])->finding->id != 0 ? self->items : self->pairs,
                     entries->pdata[i]);

  self->quick = run->examined <= QUICK_AUDIT_MAX;
  esp_label_take_text (
      self->summary,
      run->examined < run->described
          ? g_strdup_printf (_ ("A sample was compared with the rest: %'u of %'u reviewed items."),
                             run->examined, run->described)
          : g_strdup_printf (ngettext ("%'u reviewed item was compared with the rest.",
                                       "Each of %'u reviewed items was compared with the rest.",
                                       run->examined),
                             run->examined));
  show_entries (self);
}

static void
fix (GtkWidget *page, const EspFinding *finding)
{
  EspSession *session = esp_pane_get_session (page);
  const char *const keyword[] = { finding->keyword, NULL }, *const other[] = { finding->other,
                                                                               NULL };
  g_autoptr (EspIdSet) object = esp_id_set_new_single (finding->id);

  if (finding->problem == ESP_PROBLEM_SAME)
    gtk_widget_activate_action (page, "win.merge-keyword", "(ss)", finding->keyword,
                                finding->other);
  else if (finding->problem == ESP_PROBLEM_FORGOTTEN)
    esp_session_tag (session, object, &(EspTagging){ .add = keyword });
  else
    esp_session_tag (session, object,
                     &(EspTagging){ .add = other[0] != NULL ? other : NULL, .remove = keyword });
}

static void
activate_answer (GtkWidget *widget, const char *name, GVariant *parameter)
{
  EspAuditPage *self = ESP_AUDIT_PAGE (widget);
  g_autoptr (Entry) entry = NULL;
  gboolean is_pair;
  guint index;

  g_variant_get (parameter, "(bu)", &is_pair, &index);
  entry = g_ptr_array_steal_index (is_pair ? self->pairs : self->items, index);

  if (g_str_equal (name, "audit.fix"))
    fix (widget, entry->finding);
  else
    esp_session_set_note (esp_pane_get_session (self), _ ("This will not be brought up again"),
                          ESP_NOTE_DISMISSED, entry->finding->key, "");
  show_entries (self);
}

static void
esp_audit_page_reload (EspPane *pane)
{
  static const EspJob job = { audit, show_audit, run_free, (GDestroyNotify) g_ptr_array_unref,
                              ESP_LANE_LONG };
  EspAuditPage *self = ESP_AUDIT_PAGE (pane);
  EspAuditRun run = { .progress = esp_gauge_move, .data = esp_gauge_start (self->gauge) };

  self->outdated = FALSE;
  gtk_stack_set_visible_child_name (self->stack, "checking");
  esp_pane_read (pane, &job, g_memdup2 (&run, sizeof run));
}

static void
note_change (EspAuditPage *self)
{
  self->outdated = TRUE;
}

static void
catch_up (EspAuditPage *self)
{
  if (self->outdated && self->quick)
    esp_pane_reload (self);
}

static void
esp_audit_page_finalize (GObject *object)
{
  g_ptr_array_unref (ESP_AUDIT_PAGE (object)->items);
  g_ptr_array_unref (ESP_AUDIT_PAGE (object)->pairs);

  G_OBJECT_CLASS (esp_audit_page_parent_class)->finalize (object);
}

static void
esp_audit_page_class_init (EspAuditPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_audit_page_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_audit_page_reload;

  g_type_ensure (ESP_TYPE_GAUGE);
  g_type_ensure (ESP_TYPE_ROW_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-audit-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspAuditPage, stack);
  gtk_widget_class_bind_template_child (widget_class, EspAuditPage, gauge);
  gtk_widget_class_bind_template_child (widget_class, EspAuditPage, summary);
  gtk_widget_class_bind_template_child (widget_class, EspAuditPage, item_group);
  gtk_widget_class_bind_template_child (widget_class, EspAuditPage, pair_group);
  gtk_widget_class_bind_template_callback (widget_class, esp_pane_reload);
  gtk_widget_class_install_action (widget_class, "audit.fix", "(bu)", activate_answer);
  gtk_widget_class_install_action (widget_class, "audit.dismiss", "(bu)", activate_answer);
}

static void
esp_audit_page_init (EspAuditPage *self)
{
  self->items = g_ptr_array_new_with_free_func ((GDestroyNotify) entry_free);
  self->pairs = g_ptr_array_new_with_free_func ((GDestroyNotify) entry_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (catch_up), NULL);
}

GtkWidget *
esp_audit_page_new (EspSession *session)
{
  GtkWidget *page = esp_pane_new (ESP_TYPE_AUDIT_PAGE, session, 0);

  esp_pane_watch (page, "changed", G_CALLBACK (note_change));

  return page;
}
