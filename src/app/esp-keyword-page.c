/* What a keyword means so far, where it came from, and whether it is suggested. */

#include "config.h"

#include "app/esp-keyword-page.h"

#include "app/esp-format.h"
#include "app/esp-row-group.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-meaning.h"
#include "text/esp-keyword.h"

#include <glib/gi18n.h>

#define PAGE_NAME "keyword"

struct _EspKeywordPage
{
  EspPane parent_instance;

  char *keyword;
  gboolean silent;

  GtkLabel *heading;
  GtkWidget *items_button, *unknown;
  GtkSwitch *suggest_switch;
  EspRowGroup *meaning_group, *against_group, *origin_group;
};

typedef struct
{
  char *title, *query; /* The query may be NULL. */
  guint count;
} Origin;

typedef struct
{
  GPtrArray *meaning, *against; /* Of EspHypothesis. */
  GPtrArray *origins;           /* Of Origin. */
  gboolean silent;
} Facts;

G_DEFINE_FINAL_TYPE (EspKeywordPage, esp_keyword_page, ESP_TYPE_PANE)

static void
origin_free (gpointer data)
{
  g_free (((Origin *) data)->title);
  g_free (((Origin *) data)->query);
  g_free (data);
}

static void
facts_free (Facts *facts)
{
  g_ptr_array_unref (facts->meaning);
  g_ptr_array_unref (facts->against);
  g_ptr_array_unref (facts->origins);
  g_free (facts);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Facts, facts_free)

static Origin *
origin_new (const EspKeywordOrigin *counted)
{
  Origin *origin = g_new0 (Origin, 1);

  origin->count = counted->count;
  if (counted->origin == ESP_ORIGIN_OWNER)
    {
      origin->title = g_strdup (_ ("Given by you"));
    }
  else if (!ESP_ORIGIN_IS_RULE (counted->origin))
    {
      g_autofree char *path = counted->name != NULL ? esp_format_path (counted->name) : NULL;

      origin->title =
          path != NULL ? g_strdup_printf (_ ("Imported from %s"), path) : g_strdup (_ ("Imported"));
    }
  else
    {
      origin->title = counted->name != NULL
                          ? g_strdup_printf (_ ("Set by the rule for %s"), counted->name)
                          : g_strdup (_ ("Set by a rule that is gone"));
      origin->query = g_strdup_printf ("rule:%" G_GINT64_FORMAT, -counted->origin);
    }

  return origin;
}

static gpointer
read_facts (EspArchive *archive, gpointer keyword, GCancellable *cancellable, GError **error)
{
  g_autofree char *folded = esp_keyword_fold (keyword);
  g_autoptr (GArray) origins = esp_archive_count_origins (archive, keyword, error);
  g_autoptr (GPtrArray) silent =
      origins != NULL ? esp_archive_list_notes (archive, ESP_NOTE_SILENT, error) : NULL;
  Facts *facts;

  if (silent == NULL)
    return NULL;

  facts = g_new0 (Facts, 1);
  facts->meaning = esp_archive_find_meaning (archive, keyword, FALSE, cancellable);
  facts->against = esp_archive_find_meaning (archive, keyword, TRUE, cancellable);
  facts->origins = g_ptr_array_new_with_free_func (origin_free);
  for (guint i = 0; i < origins->len; i++)
    g_ptr_array_add (facts->origins, origin_new (&g_array_index (origins, EspKeywordOrigin, i)));
  for (guint i = 0; i < silent->len; i++)
    facts->silent |= g_str_equal (((EspNote *) silent->pdata[i])->name, folded);

  return facts;
}

static GtkWidget *
against_row_new (gpointer owner, gpointer item, guint index)
{
  const EspHypothesis *hypothesis = item;
  g_autofree char *words = esp_formula_describe (hypothesis->brief);
  g_autofree char *query = esp_formula_to_string (hypothesis->brief);
  g_autofree char *count = esp_format_items (hypothesis->support);
  GtkWidget *row = esp_row_new (words, count);

  esp_row_set_action (row, "win.search", g_variant_new_string (query));

  return row;
}

static GtkWidget *
meaning_row_new (gpointer owner, gpointer item, guint index)
{
  g_autofree char *query = esp_formula_to_string (((const EspHypothesis *) item)->brief);
  GtkWidget *row = against_row_new (owner, item, index);

  esp_row_add_button (row, NULL, _ ("Make Rule"), "win.make-rule",
                      g_variant_new ("(ss)", query, ESP_KEYWORD_PAGE (owner)->keyword));

  return row;
}

static GtkWidget *
origin_row_new (gpointer owner, gpointer item, guint index)
{
  const Origin *origin = item;
  g_autofree char *count = esp_format_items (origin->count);
  GtkWidget *row = esp_row_new (origin->title, count);

  if (origin->query != NULL)
    esp_row_set_action (row, "win.search", g_variant_new_string (origin->query));

  return row;
}

static void
show_facts (gpointer owner, gpointer result, gpointer keyword, const GError *error)
{
  EspKeywordPage *self = owner;
  g_autoptr (Facts) facts = result;

  esp_row_group_fill (self->meaning_group, facts->meaning, meaning_row_new, self);
  esp_row_group_fill (self->against_group, facts->against, against_row_new, self);
  esp_row_group_fill (self->origin_group, facts->origins, origin_row_new, self);
  gtk_widget_set_visible (self->unknown, facts->meaning->len == 0);

  self->silent = facts->silent;
  gtk_switch_set_active (self->suggest_switch, !self->silent);
}

static void
switch_suggestions (EspKeywordPage *self)
{
  g_autofree char *folded = esp_keyword_fold (self->keyword);
  g_autofree char *message = NULL;

  if (self->silent != gtk_switch_get_active (self->suggest_switch))
    return;

  self->silent = !self->silent;
  message = g_strdup_printf (self->silent ? _ ("“%s” will not be suggested")
                                          : _ ("“%s” will be suggested again"),
                             self->keyword);
  esp_session_set_note (esp_pane_get_session (self), message, ESP_NOTE_SILENT, folded,
                        self->silent ? "" : NULL);
}

static void
esp_keyword_page_reload (EspPane *pane)
{
  static const EspJob job = { read_facts, show_facts, g_free, (GDestroyNotify) facts_free };

  esp_pane_read (pane, &job, g_strdup (ESP_KEYWORD_PAGE (pane)->keyword));
}

static void
activate_show_keyword (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  EspKeywordPage *self = page;
  g_autoptr (EspFormula) formula = esp_formula_new_keyword (g_variant_get_string (parameter, NULL));
  g_autofree char *query = esp_formula_to_string (formula);
  GtkWidget *const stale[] = { GTK_WIDGET (self->meaning_group), GTK_WIDGET (self->against_group),
                               GTK_WIDGET (self->origin_group), self->unknown };

  g_free (self->keyword);
  self->keyword = g_variant_dup_string (parameter, NULL);
  gtk_label_set_text (self->heading, self->keyword);
  esp_widget_set_action (self->items_button, "win.search", query);
  for (guint i = 0; i < G_N_ELEMENTS (stale); i++)
    gtk_widget_set_visible (stale[i], FALSE);

  esp_pane_reload (self);
  gtk_widget_activate_action (page, "win.show-page", "s", PAGE_NAME);
}

static void
esp_keyword_page_finalize (GObject *object)
{
  g_free (ESP_KEYWORD_PAGE (object)->keyword);

  G_OBJECT_CLASS (esp_keyword_page_parent_class)->finalize (object);
}

static void
esp_keyword_page_class_init (EspKeywordPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_keyword_page_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_keyword_page_reload;

  g_type_ensure (ESP_TYPE_ROW_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-keyword-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspKeywordPage, heading);
  gtk_widget_class_bind_template_child (widget_class, EspKeywordPage, items_button);
  gtk_widget_class_bind_template_child (widget_class, EspKeywordPage, unknown);
  gtk_widget_class_bind_template_child (widget_class, EspKeywordPage, suggest_switch);
  gtk_widget_class_bind_template_child (widget_class, EspKeywordPage, meaning_group);
  gtk_widget_class_bind_template_child (widget_class, EspKeywordPage, against_group);
  gtk_widget_class_bind_template_child (widget_class, EspKeywordPage, origin_group);
  gtk_widget_class_bind_template_callback (widget_class, switch_suggestions);
}

static void
esp_keyword_page_init (EspKeywordPage *self)
{
  self->keyword = g_strdup ("");
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
esp_keyword_page_add (EspWindow *window)
{
  static const GActionEntry entry = { "show-keyword", activate_show_keyword, "s" };
  GtkWidget *page =
      esp_pane_new (ESP_TYPE_KEYWORD_PAGE, esp_window_get_session (window), ESP_DEPENDS_ON_ALL);

  esp_window_add_page (window, PAGE_NAME, _ ("Keyword"), NULL, FALSE, page);
  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, page);
}
