/* A context's lattice: whole when it is small, else the part around a concept that one goes into.
 */

#include "config.h"

#include "app/esp-context-window.h"

#include "app/esp-chooser.h"
#include "app/esp-lattice-export.h"
#include "app/esp-lattice-node.h"
#include "app/esp-settings.h"
#include "app/esp-task.h"
#include "app/esp-widgets.h"
#include "concepts/esp-burmeister.h"
#include "concepts/esp-census.h"

#include <glib/gi18n.h>

/* Objects named under the diagram. */
#define LISTED 200

struct _EspContextWindow
{
  AdwApplicationWindow parent_instance;

  GCancellable *drawing, *counting;

  EspLatticeView *view;
  AdwWindowTitle *title;
  GtkStack *pages;
  AdwStatusPage *failure;
  GtkLabel *caption, *objects;
};

G_DEFINE_FINAL_TYPE (EspContextWindow, esp_context_window, ADW_TYPE_APPLICATION_WINDOW)

typedef struct
{
  char *path; /* Either this, or the next two. */
  EspPicture *previous;
  guint64 *focus;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->path);
  g_clear_pointer (&request->previous, esp_picture_unref);
  g_free (request->focus);
  g_free (request);
}

static gpointer
count (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  const EspContext *context = input;
  EspCensus census;

  if (!esp_census_take (context, FALSE, ESP_CONCEPTS_MAX, &census, error))
    return NULL;

  return g_strdup_printf (_ ("Objects: %'u · Attributes: %'u · Concepts: %'lu"), context->n_objects,
                          context->n_attributes, (gulong) census.concepts);
}

static void
show_count (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  g_autofree char *counts = result;

  adw_window_title_set_subtitle (ESP_CONTEXT_WINDOW (owner)->title,
                                 error != NULL ? error->message : counts);
}

static gpointer
draw (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  g_autoptr (EspContext) context = request->path != NULL
                                       ? esp_burmeister_read (request->path, error)
                                       : esp_context_ref (request->previous->diagram->context);

  return context != NULL ? esp_picture_new_for_context (context, request->focus, request->previous)
                         : NULL;
}

/* Of any of the @groups, each object once; the first @most. Free the result. */
static GStrv
name_objects (EspContextWindow *self, const EspGroup *const *groups, guint n_groups, guint most)
{
  const EspPicture *picture = esp_lattice_view_get_picture (self->view);
  const EspContext *context = picture->diagram->context;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint object = 0, n_named = 0; n_named <= most && object < context->n_objects; object++)
    for (guint i = 0; i < n_groups; i++)
      if (esp_picture_holds (picture, groups[i] - esp_picture_get_group (picture, 0), object))
        {
          g_strv_builder_add (names, n_named++ < most ? context->object_names[object] : "…");
          break;
        }

  return g_strv_builder_end (names);
}

/* The caption tells of the group that is pointed at, else of those selected, else of the focus. */
static void
peek (EspContextWindow *self, const EspGroup *pointed)
{
  const EspGroup *focus = esp_picture_get_group (esp_lattice_view_get_picture (self->view), 0);
  g_autoptr (GPtrArray) groups =
      pointed != NULL ? g_ptr_array_new () : esp_lattice_view_list_selected (self->view);
  g_auto (GStrv) names = NULL;

  if (groups->len == 0)
    g_ptr_array_add (groups, (gpointer) (pointed != NULL ? pointed : focus));
  names = name_objects (self, (const EspGroup *const *) groups->pdata, groups->len, LISTED);
  esp_label_take_text (self->caption, groups->len == 1 ? esp_lattice_dup_caption (groups->pdata[0])
                                                       : g_strdup (_ ("In any selected group")));
  esp_label_take_text (self->objects, g_strjoinv (" · ", names));
}

static void
list_objects (EspContextWindow *self)
{
  peek (self, NULL);
}

static void
show_picture (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  static const EspJob job = { count, show_count, (GDestroyNotify) esp_context_unref, g_free };
  EspContextWindow *self = owner;
  g_autoptr (EspPicture) picture = result;

  if (error != NULL)
    {
      g_autofree char *markup = g_markup_escape_text (error->message, -1);

      adw_status_page_set_description (self->failure, markup);
      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->failure));
      return;
    }

  esp_lattice_view_set_picture (self->view, picture);
  if (((Request *) input)->path == NULL)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  esp_task_read (&job, NULL, self, &self->counting, esp_context_ref (picture->diagram->context));
}

static void
start (EspContextWindow *self, Request request)
{
  static const EspJob job = { draw, show_picture, request_free,
                              (GDestroyNotify) esp_picture_unref };

  esp_task_read (&job, NULL, self, &self->drawing, g_memdup2 (&request, sizeof request));
}

static void
open_group (EspContextWindow *self, const EspGroup *group)
{
  EspPicture *picture = esp_lattice_view_get_picture (self->view);
  gsize n_words = picture->diagram->context->intent_words;

  start (self, (Request){ NULL, esp_picture_ref (picture),
                          group != NULL ? esp_bits_copy (group->generator, n_words) : NULL });
}

static void
esp_context_window_dispose (GObject *object)
{
  esp_task_cancel (&ESP_CONTEXT_WINDOW (object)->drawing);
  esp_task_cancel (&ESP_CONTEXT_WINDOW (object)->counting);

  G_OBJECT_CLASS (esp_context_window_parent_class)->dispose (object);
}

static void
esp_context_window_class_init (EspContextWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_context_window_dispose;

  g_type_ensure (ESP_TYPE_LATTICE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               ESP_RESOURCE ("esp-context-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspContextWindow, view);
  gtk_widget_class_bind_template_child (widget_class, EspContextWindow, title);
  gtk_widget_class_bind_template_child (widget_class, EspContextWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, EspContextWindow, failure);
  gtk_widget_class_bind_template_child (widget_class, EspContextWindow, caption);
  gtk_widget_class_bind_template_child (widget_class, EspContextWindow, objects);
  gtk_widget_class_bind_template_callback (widget_class, list_objects);
  gtk_widget_class_bind_template_callback (widget_class, open_group);
  gtk_widget_class_bind_template_callback (widget_class, peek);
}

static void
esp_context_window_init (EspContextWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  esp_lattice_view_lend_actions (self->view, GTK_WIDGET (self));
  esp_lattice_export_add (GTK_WIDGET (self), self->view, NULL);
  esp_widget_add_shortcut (self, "<Control>w", "window.close");
}

gboolean
esp_context_window_opens (const char *path)
{
  const char *extension = strrchr (path, '.');

  return extension != NULL && g_ascii_strcasecmp (extension, ".cxt") == 0;
}

void
esp_context_window_present (GtkApplication *application, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  EspContextWindow *self =
      g_object_new (ESP_TYPE_CONTEXT_WINDOW, "application", application, "title", name, NULL);

  adw_window_title_set_title (self->title, name);
  start (self, (Request){ g_strdup (path) });
  gtk_window_present (GTK_WINDOW (self));
}

static void
open_chosen (gpointer window, const GSList *files, gpointer data)
{
  if (g_file_peek_path (files->data) != NULL)
    esp_context_window_present (gtk_window_get_application (window),
                                g_file_peek_path (files->data));
}

static void
ask_for_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_chooser_run (&(EspChooser){ GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Context"), .suffix = "cxt",
                                  .kind = _ ("Burmeister contexts") },
                   window, open_chosen, NULL, NULL);
}

void
esp_context_window_add_action (GtkApplicationWindow *window)
{
  static const GActionEntry entry = { "open-context", ask_for_file };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
}
