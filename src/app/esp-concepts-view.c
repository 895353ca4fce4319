/* The pane is only the part that unfolds, so it reads nothing while it is folded. */

#include "config.h"

#include "app/esp-concepts-view.h"

#include "app/esp-format.h"
#include "app/esp-row-group.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-concepts.h"

#include <glib/gi18n.h>

/* Features named in one line. A message can have a thousand new ones. */
#define NAMED_MAX 6

struct _EspConceptsView
{
  EspPane parent_instance;

  GtkLabel *novelty, *disagreement;
  EspRowGroup *groups;
};

G_DEFINE_FINAL_TYPE (EspConceptsView, esp_concepts_view, ESP_TYPE_PANE)

static gboolean
is_keyword (const EspFormula *feature)
{
  return feature->type == ESP_FORMULA_KEYWORD;
}

static gboolean
is_decision (const EspFormula *feature)
{
  return is_keyword (feature) || feature->type == ESP_FORMULA_REJECTED;
}

/* A whole address, or a word of a subject: what tells a person something. */
static gboolean
is_telling (const EspFormula *feature)
{
  return feature->type
         == (feature->field == ESP_FIELD_SUBJECT ? ESP_FORMULA_WORDS : ESP_FORMULA_VALUE);
}

/* The @wanted ones in words, or NULL if there are none. */
static char *
name_features (const GPtrArray *features, gboolean (*wanted) (const EspFormula *))
{
  GString *names = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < features->len; i++)
    if (wanted (features->pdata[i]) && count++ < NAMED_MAX)
      {
        g_autofree char *words = esp_formula_describe (features->pdata[i]);

        g_string_append_printf (names, "%s%s", count > 1 ? ", " : "", words);
      }

  if (count > NAMED_MAX)
    g_string_append_printf (names, ngettext (" and %'u more", " and %'u more", count - NAMED_MAX),
                            count - NAMED_MAX);

  return g_string_free (names, count == 0);
}

static GtkWidget *
concept_row_new (gpointer owner, gpointer item, guint index)
{
  const EspConceptFacts *concept = item;
  g_autofree char *words = esp_formula_describe (concept->brief);
  g_autofree char *brief = esp_formula_to_string (concept->brief);
  g_autofree char *query = g_strdup_printf ("%s is:described -id:%u", brief,
                                            esp_session_get_current (esp_pane_get_session (owner)));
  g_autofree char *shared = name_features (concept->expected, is_decision);
  g_autofree char *about =
      shared != NULL ? g_strdup_printf (
          ngettext ("%'u item, with %s", "%'u items, all with %s", concept->support),
          concept->support, shared)
                     : esp_format_items (concept->support);
  GtkWidget *row = esp_row_new (words, about);

  esp_row_set_action (row, "win.search", g_variant_new_string (query));

  return row;
}

static gpointer
associate (EspArchive *archive, gpointer id, GCancellable *cancellable, GError **error)
{
  return esp_archive_associate (archive, GPOINTER_TO_UINT (id), FALSE, 0, cancellable, error);
}

static void
show_association (gpointer owner, gpointer result, gpointer id, const GError *error)
{
  EspConceptsView *self = owner;
  g_autoptr (EspAssociation) association = result;
  g_autofree char *novel = name_features (association->novel, is_telling);
  g_autofree char *disputed = name_features (association->contradictory, is_keyword);

  if (association->concepts->len == 0)
    gtk_label_set_text (self->novelty, _ ("No other item has been reviewed yet."));
  else if (novel == NULL)
    gtk_label_set_text (self->novelty,
                        _ ("Its people and its subject’s words have all been seen before."));
  else
    esp_label_take_text (self->novelty, g_strdup_printf (_ ("New in this item: %s."), novel));

  gtk_widget_set_visible (GTK_WIDGET (self->disagreement), disputed != NULL);
  if (disputed != NULL)
    esp_label_take_text (self->disagreement,
                         g_strdup_printf (_ ("These groups disagree about %s."), disputed));

  esp_row_group_fill (self->groups, association->concepts, concept_row_new, self);
}

static void
esp_concepts_view_reload (EspPane *pane)
{
  static const EspJob job = { associate, show_association, NULL,
                              (GDestroyNotify) esp_association_free };
  guint32 id = esp_session_get_current (esp_pane_get_session (pane));

  if (id != 0)
    esp_pane_read (pane, &job, GUINT_TO_POINTER (id));
}

static void
esp_concepts_view_class_init (EspConceptsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ESP_PANE_CLASS (klass)->reload = esp_concepts_view_reload;

  g_type_ensure (ESP_TYPE_ROW_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-concepts-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspConceptsView, novelty);
  gtk_widget_class_bind_template_child (widget_class, EspConceptsView, disagreement);
  gtk_widget_class_bind_template_child (widget_class, EspConceptsView, groups);
}

static void
esp_concepts_view_init (EspConceptsView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
follow_current (GtkWidget *expander, EspSession *session)
{
  gtk_widget_set_visible (expander,
                          esp_session_get_current (session) != 0
                              && esp_id_set_count (esp_session_get_selection (session)) <= 1);
}

GtkWidget *
esp_concepts_view_new (EspSession *session)
{
  GtkWidget *view = esp_pane_new (ESP_TYPE_CONCEPTS_VIEW, session, ESP_DEPENDS_ON_MARKS);
  GtkWidget *expander = gtk_expander_new (_ ("Closest Groups"));

  esp_widget_set_name (expander, gtk_expander_get_label (GTK_EXPANDER (expander)));
  gtk_widget_add_css_class (expander, "closest-groups");
  gtk_expander_set_child (GTK_EXPANDER (expander), view);
  esp_pane_watch (view, "current-changed", G_CALLBACK (esp_pane_reload));
  g_signal_connect_object (session, "current-changed", G_CALLBACK (follow_current), expander,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (follow_current), expander,
                           G_CONNECT_SWAPPED);
  follow_current (expander, session);

  return expander;
}
