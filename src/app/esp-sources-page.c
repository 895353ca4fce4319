/* A row that unfolds for each source, with the ways to take back its import and to remove it. */

#include "config.h"

#include "app/esp-sources-page.h"

#include "app/esp-format.h"
#include "app/esp-row-group.h"
#include "app/esp-settings.h"
#include "app/esp-store-offers.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

/* Of each source. Rows are built on the main thread, and a longer list is not read. */
#define FAILURES_MAX 50
#define IMPORTED_MAX 30

struct _EspSourcesPage
{
  EspPane parent_instance;

  GPtrArray *sources;
  GPtrArray *rows; /* The AdwExpanderRow of each. */

  AdwPreferencesGroup *group;
  AdwBin *offers_place;
};

G_DEFINE_FINAL_TYPE (EspSourcesPage, esp_sources_page, ESP_TYPE_PANE)

static void
append_part (GString *text, char *part)
{
  g_string_append_printf (text, text->len > 0 ? " · %s" : "%s", part);
  g_free (part);
}

static char *
describe_state (const EspSource *source)
{
  GString *state = g_string_new (NULL);
  guint failed = source->failures->len;

  append_part (state, esp_format_items (source->objects));
  if (!source->reachable)
    append_part (state, g_strdup (_ ("Not found: is its disk plugged in?")));
  else if (!source->finished)
    append_part (state, g_strdup (_ ("Not yet read to the end")));
  if (source->missing > 0)
    append_part (state, g_strdup_printf (ngettext ("%'u missing", "%'u missing", source->missing),
                                         source->missing));
  if (failed > 0)
    append_part (
        state, g_strdup_printf (ngettext ("%'u could not be read", "%'u could not be read", failed),
                                failed));

  return g_string_free (state, FALSE);
}

static GtkWidget *
import_row_new (const EspSource *source)
{
  guint count = source->imported->len;
  g_autofree char *title = g_strdup_printf (
      ngettext ("Its labels brought %'u keyword", "Its labels brought %'u keywords", count), count);
  g_autoptr (GString) names = g_string_new (NULL);
  GtkWidget *row;

  for (guint i = 0; i < MIN (count, IMPORTED_MAX); i++)
    {
      const EspKeywordCount *keyword = source->imported->pdata[i];

      append_part (names, g_strdup_printf ("%s (%'u)", keyword->name, keyword->count));
    }
  if (count > IMPORTED_MAX)
    append_part (names, g_strdup ("…"));

  row = esp_row_new (title, names->str);
  esp_row_add_button (row, NULL, _ ("Take Back"), "source.take-back",
                      g_variant_new_int64 (source->id));

  return row;
}

static void
add_failures (AdwExpanderRow *expander, const GPtrArray *failures)
{
  for (guint i = 0; i < MIN (failures->len, FAILURES_MAX); i++)
    {
      GtkWidget *row = esp_row_new (failures->pdata[i], "");

      adw_action_row_set_icon_name (ADW_ACTION_ROW (row), "dialog-warning-symbolic");
      adw_expander_row_add_row (expander, row);
    }

  if (failures->len > FAILURES_MAX)
    adw_expander_row_add_row (expander,
                              esp_row_new (_ ("“espalier-cli source list” names the rest."), ""));
}

static GtkWidget *
source_row_new (const EspSource *source, gboolean expanded)
{
  g_autofree char *name = g_filename_display_basename (source->path);
  g_autofree char *title = g_markup_escape_text (name, -1);
  g_autofree char *state = describe_state (source);
  g_autofree char *subtitle = g_markup_escape_text (state, -1);
  g_autofree char *path = esp_format_path (source->path);
  gboolean sound = source->reachable && source->failures->len == 0;
  AdwExpanderRow *expander = g_object_new (
      ADW_TYPE_EXPANDER_ROW, "title", title, "subtitle", subtitle, "expanded", expanded,
      "icon-name", sound ? "folder-symbolic" : "dialog-warning-symbolic", NULL);
  GtkWidget *place = esp_row_new (_ ("Location"), path);

  esp_row_add_button (place, NULL, _ ("Remove…"), "source.ask-remove",
                      g_variant_new_int64 (source->id));
  adw_expander_row_add_row (expander, place);
  if (source->imported->len > 0)
    adw_expander_row_add_row (expander, import_row_new (source));
  add_failures (expander, source->failures);
  esp_widget_set_name (expander, name);

  return GTK_WIDGET (expander);
}

static gboolean
same_state (const EspSource *one, const EspSource *other)
{
  return one->id == other->id && one->objects == other->objects && one->missing == other->missing
         && one->reachable == other->reachable && one->finished == other->finished
         && one->failures->len == other->failures->len
         && one->imported->len == other->imported->len;
}

static void
show_sources (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspSourcesPage *self = owner;
  g_autoptr (GPtrArray) old_sources = self->sources, old_rows = self->rows;
  gboolean alike = TRUE;

  self->sources = result;
  self->rows = g_ptr_array_new ();

  /* Rows that say the same stay, up to the first that does not. */
  for (guint i = 0; i < MAX (old_rows->len, self->sources->len); i++)
    {
      const EspSource *source = i < self->sources->len ? self->sources->pdata[i] : NULL;
      GtkWidget *row = i < old_rows->len ? old_rows->pdata[i] : NULL;
      gboolean expanded =
          row != NULL ? adw_expander_row_get_expanded (ADW_EXPANDER_ROW (row))
                      : self->sources->len == 1 || (source != NULL && source->failures->len > 0);

      alike = alike && row != NULL && source != NULL && same_state (source, old_sources->pdata[i]);
      if (!alike && row != NULL)
        adw_preferences_group_remove (self->group, row);
      if (!alike && source != NULL)
        {
          row = source_row_new (source, expanded);
          adw_preferences_group_add (self->group, row);
        }
      if (source != NULL)
        g_ptr_array_add (self->rows, row);
    }
}

static gpointer
list_sources (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_list_sources (archive, cancellable, error);
}

static void
esp_sources_page_reload (EspPane *pane)
{
  static const EspJob job = { list_sources, show_sources, NULL,
                              (GDestroyNotify) g_ptr_array_unref };

  esp_pane_read (pane, &job, NULL);
}

static gboolean
take_back (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  return esp_archive_take_back_import (archive, *(gint64 *) input, outcome, error);
}

static gboolean
remove_source (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  guint forgotten;

  return esp_archive_remove_source (archive, *(gint64 *) input, &forgotten, error);
}

static void
activate_edit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gint64 source = g_variant_get_int64 (parameter);
  gboolean removing = g_str_equal (action, "source.remove");

  esp_session_edit (esp_pane_get_session (widget),
                    removing ? _ ("Removed the source") : _ ("Took back the imported keywords"),
                    removing ? remove_source : take_back, g_memdup2 (&source, sizeof source),
                    g_free);
}

static void
ask_remove (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const GPtrArray *sources = ESP_SOURCES_PAGE (widget)->sources;

  for (guint i = 0; i < sources->len; i++)
    {
      const EspSource *source = sources->pdata[i];
      g_autofree char *path = NULL, *body = NULL;

      if (source->id != g_variant_get_int64 (parameter))
        continue;

      path = esp_format_path (source->path);
      body = g_strdup_printf (
          ngettext ("%'u item lies only in %s. It will leave the archive, with its keywords. Your "
                    "original files are not touched. This cannot be undone.",
                    "%'u items lie only in %s. They will leave the archive, with their keywords. "
                    "Your original files are not touched. This cannot be undone.",
                    source->only_here),
          source->only_here, path);
      esp_confirm (widget, _ ("Remove Source?"), body, _ ("_Remove"), "source.remove",
                   g_variant_new_int64 (source->id));
    }
}

static void
esp_sources_page_finalize (GObject *object)
{
  EspSourcesPage *self = ESP_SOURCES_PAGE (object);

  g_ptr_array_unref (self->sources);
  g_ptr_array_unref (self->rows);

  G_OBJECT_CLASS (esp_sources_page_parent_class)->finalize (object);
}

static void
esp_sources_page_class_init (EspSourcesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_sources_page_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_sources_page_reload;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-sources-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspSourcesPage, group);
  gtk_widget_class_bind_template_child (widget_class, EspSourcesPage, offers_place);
  gtk_widget_class_install_action (widget_class, "source.take-back", "x", activate_edit);
  gtk_widget_class_install_action (widget_class, "source.remove", "x", activate_edit);
  gtk_widget_class_install_action (widget_class, "source.ask-remove", "x", ask_remove);
}

static void
esp_sources_page_init (EspSourcesPage *self)
{
  self->sources = g_ptr_array_new ();
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
esp_sources_page_new (EspSession *session, EspImporter *importer)
{
  EspSourcesPage *self = esp_pane_new (ESP_TYPE_SOURCES_PAGE, session, ESP_DEPENDS_ON_ALL);

  adw_bin_set_child (self->offers_place, esp_store_offers_new (session));
  g_signal_connect_object (importer, "finished", G_CALLBACK (esp_pane_reload), self,
                           G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}
