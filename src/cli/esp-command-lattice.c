/* lattice: the diagram around a query, or the lattice of a whole context. */

#include <glib/gi18n.h>

#include "archive/esp-archive-lattice.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"
#include "concepts/esp-burmeister.h"
#include "concepts/esp-census.h"

typedef struct
{
  char *format, *view, *context;
  gboolean count, edges;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->format);
  g_free (self->view);
  g_free (self->context);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static void
print_view (const EspPicture *picture)
{
  esp_json_begin_array ("view");
  for (guint i = 0; i < picture->features->len; i++)
    {
      const EspAttribute *feature = &g_array_index (picture->features, EspAttribute, i);
      g_autofree char *query = feature->formula != NULL ? esp_formula_to_string (feature->formula)
                                                        : g_strdup (feature->label);

      esp_json_string (NULL, query);
    }
  esp_json_end_array ();
}

static void
print_group_members (const EspGroup *group)
{
  esp_json_string ("query", group->query);
  esp_json_int ("count", group->count);
  esp_json_string ("label", group->label);
  esp_json_string ("family", esp_family_to_string (group->family));
}

static void
print_node (const EspPicture *picture, guint index)
{
  const EspGroup *group = esp_picture_get_group (picture, index);

  esp_json_begin_object (NULL);
  esp_json_int ("id", index);
  print_group_members (group);
  esp_json_strings ("shared", (const char *const *) group->intent, g_strv_length (group->intent));
  esp_json_double ("x", group->box.x);
  esp_json_double ("y", group->box.y);
  esp_json_double ("width", group->box.width);
  esp_json_double ("height", group->box.height);
  esp_json_int ("layer", group->box.layer);
  esp_json_end_object ();
}

static void
print_edges (const EspPicture *picture)
{
  const GArray *covers = picture->diagram->covers;

  esp_json_begin_array ("edges");
  for (guint i = 0; i < covers->len; i++)
    {
      esp_json_begin_array (NULL);
      esp_json_int (NULL, g_array_index (covers, EspCover, i).upper);
      esp_json_int (NULL, g_array_index (covers, EspCover, i).lower);
      esp_json_end_array ();
    }
  esp_json_end_array ();

  esp_json_begin_array ("routes");
  for (guint i = 0; i < covers->len; i++)
    {
      EspCover cover = g_array_index (covers, EspCover, i);
      g_autoptr (GArray) points =
          esp_picture_trace (picture, i, &esp_picture_get_group (picture, cover.upper)->box,
                             &esp_picture_get_group (picture, cover.lower)->box);

      esp_json_begin_array (NULL);
      for (guint j = 0; j < points->len; j++)
        {
          esp_json_begin_array (NULL);
          esp_json_double (NULL, g_array_index (points, EspPoint, j).x);
          esp_json_double (NULL, g_array_index (points, EspPoint, j).y);
          esp_json_end_array ();
        }
      esp_json_end_array ();
    }
  esp_json_end_array ();
}

static void
print_json (const EspPicture *picture)
{
  esp_json_begin_object (NULL);
  print_view (picture);
  esp_json_begin_array ("nodes");
  for (guint i = 0; i < picture->groups->len; i++)
    print_node (picture, i);
  esp_json_end_array ();
  print_edges (picture);
  esp_json_int ("crossings", picture->crossings);

  esp_json_begin_array ("more");
  for (guint i = 0; i < picture->more->len; i++)
    {
      esp_json_begin_object (NULL);
      print_group_members (&g_array_index (picture->more, EspGroup, i));
      esp_json_end_object ();
    }
  esp_json_end_array ();
  esp_json_end_object ();
}

static gboolean
print_picture (EspCall *call, const EspPicture *picture, EspPictureFormat format, GError **error)
{
  g_autoptr (GString) text = NULL;

  if (call->json)
    {
      print_json (picture);
      return TRUE;
    }

  text = esp_archive_export_picture (call->archive, picture, format, error);
  if (text != NULL)
    esp_print ("%s", text->str);

  return text != NULL;
}

static gboolean
count_concepts (EspCall *call, const EspContext *context, const Options *options, GError **error)
{
  g_autofree char *name = g_filename_display_name (options->context);
  EspCensus census;

  if (!esp_census_take (context, options->edges, ESP_CONCEPTS_MAX, &census, error))
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }

  if (call->json)
    {
      esp_json_begin_object (NULL);
      esp_json_int ("concepts", (gint64) census.concepts);
      if (options->edges)
        esp_json_int ("edges", (gint64) census.edges);
      else
        esp_json_string ("edges", NULL);
      esp_json_end_object ();
    }
  else if (options->edges)
    esp_print (_ ("%lu concepts, %lu edges\n"), (gulong) census.concepts, (gulong) census.edges);
  else
    esp_print (_ ("%lu concepts\n"), (gulong) census.concepts);

  return TRUE;
}

static gboolean
run_on_context (EspCall *call, const Options *options, EspPictureFormat format, GError **error)
{
  g_autoptr (EspContext) context = NULL;
  g_autoptr (EspPicture) picture = NULL;

  if (call->n_arguments > 0 || options->view != NULL)
    return esp_call_refuse (error, _ ("--context takes neither a query nor --view"));

  context = esp_burmeister_read (options->context, error);
  if (context == NULL)
    return FALSE;
  if (options->count || options->edges)
    return count_concepts (call, context, options, error);

  picture = esp_picture_new_for_context (context, NULL, NULL);

  return print_picture (call, picture, format, error);
}

static gboolean
run_on_archive (EspCall *call, const Options *options, EspPictureFormat format, GError **error)
{
  g_autoptr (EspFormula) query = NULL;
  g_autoptr (EspLattice) lattice = NULL;
  EspAspect aspect = ESP_ASPECT_MIX;

  if (options->count || options->edges)
    return esp_call_refuse (error, _ ("--count and --edges need --context"));
  if (options->view != NULL && !esp_aspect_parse (options->view, &aspect))
    return esp_call_refuse (
        error, _ ("--view is one of mix, keywords, people, words, dates, kinds and pinned"));

  query = esp_call_get_query (call, 0, error);
  if (query == NULL || !esp_call_open (call, error))
    return FALSE;

  lattice = esp_archive_draw_lattice (call->archive, query, aspect, NULL, NULL, error);

  return lattice != NULL && print_picture (call, lattice->picture, format, error);
}

gboolean
esp_command_lattice (EspCall *call, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format, N_ ("text, dot, svg or cxt"),
      N_ ("FORMAT") },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &options.view,
      N_ ("mix, keywords, people, words, dates, kinds or pinned"), N_ ("VIEW") },
    { "context", 0, 0, G_OPTION_ARG_FILENAME, &options.context,
      N_ ("Read a Burmeister context in place of the archive"), N_ ("FILE") },
    { "count", 0, 0, G_OPTION_ARG_NONE, &options.count, N_ ("Count the context’s concepts") },
    { "edges", 0, 0, G_OPTION_ARG_NONE, &options.edges, N_ ("Count its cover edges too") },
    { NULL },
  };
  EspPictureFormat format = ESP_PICTURE_TEXT;

  if (!esp_call_parse (call, entries, 0, 1, error))
    return FALSE;
  if (options.format != NULL && !esp_picture_format_parse (options.format, &format))
    return esp_call_refuse (error, _ ("--format is one of text, dot, svg and cxt"));
  if (call->json && format != ESP_PICTURE_TEXT)
    return esp_call_refuse (error, _ ("Choose either --json or --format"));

  return (options.context != NULL ? run_on_context : run_on_archive) (call, &options, format,
                                                                      error);
}
