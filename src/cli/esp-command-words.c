/* The words command: word trees, related words, and hiding a word. */

#include "config.h"

#include "archive/esp-archive-words.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROOTS 30
#define RELATED_WORDS 10

/* One document's lower levels cost next to nothing; each branch of a set's is a tree of its own. */
#define SET_DEPTH 1
#define OUTLINE_DEPTH 2

typedef struct
{
  int object, limit, depth;
  gboolean published, cover, related, forms, hidden;
  char *hide, *unhide;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->hide);
  g_free (self->unhide);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static void
write_node (const EspWordNode *node)
{
  esp_json_begin_object (NULL);
  esp_json_string ("word", node->word);
  if (node->query != NULL)
    esp_json_query ("query", node->query);
  esp_json_int ("count", node->count);
  if (!isnan (node->strength))
    esp_json_int ("strength", (gint64) node->strength);
  esp_json_begin_array ("children");
  for (guint i = 0; i < node->children->len; i++)
    write_node (node->children->pdata[i]);
  esp_json_end_array ();
  esp_json_end_object ();
}

static void
print_children (const GPtrArray *nodes)
{
  for (guint i = 0; i < nodes->len; i++)
    {
      const EspWordNode *node = nodes->pdata[i];

      esp_print ("%s%s %u", i == 0 ? " (" : ", ", node->word, node->count);
      print_children (node->children);
    }
  if (nodes->len > 0)
    esp_print (")");
}

/* Takes over @roots, which are NULL after an error. */
static gboolean
print_tree (EspCall *call, GPtrArray *roots)
{
  g_autoptr (GPtrArray) nodes = roots;

  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    {
      const EspWordNode *node = nodes->pdata[i];

      if (call->json)
        write_node (node);
      else
        {
          esp_print ("%7u  %s", node->count, node->word);
          print_children (node->children);
          esp_print ("\n");
        }
    }

  return nodes != NULL;
}

static void
write_offer (const EspWordOffer *offer)
{
  esp_json_begin_object (NULL);
  esp_json_string ("word", offer->word);
  esp_json_query ("query", offer->narrower != NULL ? offer->narrower : offer->wider);
  esp_json_int ("count", offer->narrower != NULL ? offer->narrower_count : offer->wider_count);
  esp_json_query ("wider", offer->wider);
  esp_json_int ("wider_count", offer->wider_count);
  esp_json_strings ("children", NULL, 0);
  esp_json_end_object ();
}

static gboolean
list_offers (EspCall *call, const Options *options, const EspFormula *query, GError **error)
{
  guint limit = options->limit != ESP_NOT_GIVEN ? options->limit : RELATED_WORDS;
  g_autoptr (GPtrArray) offers =
      options->forms ? esp_archive_find_other_forms (call->archive, query, limit, NULL, error)
                     : esp_archive_find_related_words (call->archive, query, limit, NULL, error);

  for (guint i = 0; offers != NULL && i < offers->len; i++)
    {
      const EspWordOffer *offer = offers->pdata[i];

      if (call->json)
        write_offer (offer);
      else
        esp_print ("%7u  %s\n", options->forms ? offer->wider_count : offer->narrower_count,
                   offer->word);
    }

  return offers != NULL;
}

static gboolean
list_hidden (EspCall *call, GError **error)
{
  g_autoptr (GPtrArray) notes = esp_archive_list_notes (call->archive, ESP_NOTE_HIDDEN, error);

  for (guint i = 0; notes != NULL && i < notes->len; i++)
    {
      const EspNote *note = notes->pdata[i];

      if (!call->json)
        esp_print ("%s\n", note->name);
      else
        {
          esp_json_begin_object (NULL);
          esp_json_string ("word", note->name);
          esp_json_end_object ();
        }
    }

  return notes != NULL;
}

static gboolean
check_options (const EspCall *call, const Options *options, GError **error)
{
  int hiding = options->hidden + (options->hide != NULL) + (options->unhide != NULL);
  int of_sets = options->cover + options->related + options->forms;

  if (options->published + of_sets + hiding > 1)
    return esp_call_refuse (
        error,
        _ ("Give only one of --published, --cover, --related, --forms, --hide, --unhide and --hidden"));
  if (options->object != ESP_NOT_GIVEN && call->n_arguments + of_sets + hiding > 0)
    return esp_call_refuse (error, _ ("--object goes only with --limit, --depth and --published"));
  if (hiding > 0 && call->n_arguments > 0)
    return esp_call_refuse (error, _ ("Hidden words are the same for every query, so give none"));
  if ((options->object != ESP_NOT_GIVEN && options->object < 1)
      || (options->limit != ESP_NOT_GIVEN && options->limit < 1))
    return esp_call_refuse (error, _ ("--object and --limit take a number from 1 up"));
  if (options->depth != ESP_NOT_GIVEN
      && (options->depth < 1 || options->depth > ESP_WORDS_DEPTH_MAX))
    return esp_call_refuse (error, _ ("--depth takes a number from 1 to %d"), ESP_WORDS_DEPTH_MAX);

  return TRUE;
}

static EspTreeShape
get_shape (const Options *options, guint depth)
{
  return (EspTreeShape){
    .method = options->published ? ESP_WORDS_PUBLISHED
              : options->cover   ? ESP_WORDS_COVER
                                 : ESP_WORDS_DEFAULT,
    .limit = options->limit != ESP_NOT_GIVEN ? (guint) options->limit : ROOTS,
    .depth = options->depth != ESP_NOT_GIVEN ? (guint) options->depth : depth,
  };
}

static gboolean
run (EspCall *call, const Options *options, GError **error)
{
  g_autoptr (EspFormula) query = esp_call_get_query (call, 0, error);
  const char *word = options->hide != NULL ? options->hide : options->unhide;
  EspOutcome outcome;

  if (query == NULL || !(options->hide != NULL ? esp_call_create : esp_call_open) (call, error))
    return FALSE;

  if (word != NULL)
    return esp_archive_hide_word (call->archive, word, options->hide != NULL, &outcome, error);
  if (options->hidden)
    return list_hidden (call, error);
  if (options->related || options->forms)
    return list_offers (call, options, query, error);
  if (options->object != ESP_NOT_GIVEN)
    return print_tree (call, esp_archive_get_outline (call->archive, options->object,
                                                      get_shape (options, OUTLINE_DEPTH), NULL,
                                                      NULL, error));

  return print_tree (call, esp_archive_get_words (call->archive, query,
                                                  get_shape (options, SET_DEPTH), NULL, error));
}

gboolean
esp_command_words (EspCall *call, GError **error)
{
  g_auto (Options) options = { .object = ESP_NOT_GIVEN,
                               .limit = ESP_NOT_GIVEN,
                               .depth = ESP_NOT_GIVEN };
  const GOptionEntry entries[] = {
    { "object", 0, 0, G_OPTION_ARG_INT, &options.object, N_ ("The tree of one item"), "ID" },
    { "limit", 0, 0, G_OPTION_ARG_INT, &options.limit, N_ ("At most so many roots"), "N" },
    { "depth", 0, 0, G_OPTION_ARG_INT, &options.depth, N_ ("So many levels"), "N" },
    { "published", 0, 0, G_OPTION_ARG_NONE, &options.published,
      N_ ("Jaoua's heap of words, by strength") },
    { "cover", 0, 0, G_OPTION_ARG_NONE, &options.cover, N_ ("Jaoua's cover by optimal concepts") },
    { "related", 0, 0, G_OPTION_ARG_NONE, &options.related,
      N_ ("Words to narrow or widen the query with") },
    { "forms", 0, 0, G_OPTION_ARG_NONE, &options.forms, N_ ("Other forms of the query's words") },
    { "hide", 0, 0, G_OPTION_ARG_FILENAME, &options.hide, N_ ("Hide a word from the trees"),
      N_ ("WORD") },
    { "unhide", 0, 0, G_OPTION_ARG_FILENAME, &options.unhide, N_ ("Show a hidden word again"),
      N_ ("WORD") },
    { "hidden", 0, 0, G_OPTION_ARG_NONE, &options.hidden, N_ ("List the hidden words") },
    G_OPTION_ENTRY_NULL,
  };

  return esp_call_parse (call, entries, 0, 1, error) && check_options (call, &options, error)
         && run (call, &options, error);
}
