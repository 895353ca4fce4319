/* suggest, candidates and evaluate. */

#include "config.h"

#include "archive/esp-archive-suggest.h"
#include "base/esp-heap.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"
#include "cli/esp-plot.h"

#include <glib/gi18n.h>

/* What a count holds until its option is given. */
#define NOT_GIVEN G_MININT

/* How many suggestions evaluate --each lists, if fewer are likely. */
#define LISTED_MIN 3

static gboolean
check_count (int *count, const char *option, GError **error)
{
  if (*count != NOT_GIVEN && *count < 1)
    return esp_call_refuse (error, _ ("%s needs a number from 1 up"), option);

  *count = MAX (*count, 0);

  return TRUE;
}

/* Rounded down and short of 100: nothing here is certain. */
static int
to_percent (double confidence)
{
  return MIN ((int) (confidence * 100), 99);
}

static void
write_suggestion_members (const EspSuggestion *suggestion)
{
  esp_json_string ("keyword", suggestion->keyword);
  esp_json_double ("confidence", suggestion->confidence);
  if (suggestion->reject)
    esp_json_boolean ("reject", TRUE);
}

static void
write_suggestion (const EspSuggestion *suggestion)
{
  esp_json_begin_object (NULL);
  write_suggestion_members (suggestion);
  esp_json_begin_array ("reasons");
  for (guint i = 0; i < suggestion->reasons->len; i++)
    {
      const EspReason *reason = suggestion->reasons->pdata[i];
      g_autofree char *query = esp_formula_to_string (reason->query);

      esp_json_begin_object (NULL);
      esp_json_string ("query", query);
      esp_json_int ("matches", reason->matches);
      esp_json_int ("agree", reason->agree);
      esp_json_end_object ();
    }
  esp_json_end_array ();
  esp_json_end_object ();
}

static void
print_suggestion (const EspSuggestion *suggestion)
{
  esp_print ("%3d%%  ", to_percent (suggestion->confidence));
  esp_print (suggestion->reject ? _ ("reject %s\n") : "%s\n", suggestion->keyword);
  for (guint i = 0; i < suggestion->reasons->len; i++)
    {
      const EspReason *reason = suggestion->reasons->pdata[i];
      g_autofree char *words = esp_formula_describe (reason->query);

      /* Translators: a reason, then how many of the items that match it have the keyword. */
      esp_print (_ ("      %s: %u of %u\n"), words, reason->agree, reason->matches);
    }
}

void
esp_call_show_suggestions (EspCall *call, const GPtrArray *suggestions)
{
  for (guint i = 0; i < suggestions->len; i++)
    (call->json ? write_suggestion : print_suggestion) (suggestions->pdata[i]);
  if (suggestions->len == 0 && !call->json)
    esp_print ("%s\n", _ ("Nothing to suggest."));
}

gboolean
esp_command_suggest (EspCall *call, GError **error)
{
  int limit = NOT_GIVEN;
  gboolean published = FALSE;
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("Give the N best, however weak"), "N" },
    { "published", 0, 0, G_OPTION_ARG_NONE, &published,
      N_ ("Use the method of Ferré and Ridoux exactly") },
    { NULL },
  };
  g_autoptr (GPtrArray) suggestions = NULL;
  guint32 id;

  if (!esp_call_parse (call, entries, 1, 1, error) || !check_count (&limit, "--limit", error))
    return FALSE;

  esp_heap_use_large_pages ();
  id = esp_call_get_id (call, 0, error);
  if (id == 0 || !esp_call_open (call, error))
    return FALSE;

  suggestions = esp_archive_suggest (call->archive, id,
                                     published ? ESP_SUGGEST_PUBLISHED : ESP_SUGGEST_DEFAULT, limit,
                                     NULL, error);
  if (suggestions == NULL)
    return FALSE;

  esp_call_show_suggestions (call, suggestions);

  return TRUE;
}

static gboolean
print_candidate (EspCall *call, const EspCandidate *candidate, GError **error)
{
  g_autoptr (EspItem) item = esp_archive_load (call->archive, candidate->id, ESP_LOAD_HEAD, error);

  if (item == NULL)
    return FALSE;

  if (call->json)
    {
      esp_json_begin_object (NULL);
      esp_json_item_members (item);
      esp_json_double ("confidence", candidate->confidence);
      esp_json_end_object ();
    }
  else
    {
      esp_print ("%3d%%  ", to_percent (candidate->confidence));
      esp_print_item (item);
      esp_print ("\n");
    }

  return TRUE;
}

gboolean
esp_command_candidates (EspCall *call, GError **error)
{
  int limit = NOT_GIVEN;
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("Give the N best, however weak"), "N" },
    { NULL },
  };
  g_autoptr (GArray) candidates = NULL;

  if (!esp_call_parse (call, entries, 1, 1, error) || !check_count (&limit, "--limit", error)
      || !esp_call_open (call, error))
    return FALSE;

  candidates = esp_archive_find_candidates (call->archive, call->arguments[0], limit, NULL, error);
  if (candidates == NULL)
    return FALSE;

  for (guint i = 0; i < candidates->len; i++)
    if (!print_candidate (call, &g_array_index (candidates, EspCandidate, i), error))
      return FALSE;
  if (candidates->len == 0 && !call->json)
    esp_print ("%s\n", _ ("No other item is like these."));

  return TRUE;
}

/* The best few that are no rejections, and all that are likely. */
static GPtrArray *
list_suggested (const EspReplayStep *step)
{
  GPtrArray *listed = g_ptr_array_new ();

  for (guint i = 0; i < step->suggested->len; i++)
    {
      EspSuggestion *suggestion = step->suggested->pdata[i];

      if (!suggestion->reject
          && (listed->len < LISTED_MIN || suggestion->confidence >= ESP_CONFIDENCE_LIKELY))
        g_ptr_array_add (listed, suggestion);
    }

  return listed;
}

static void
write_step (const EspReplayStep *step, gpointer data)
{
  g_autoptr (GPtrArray) listed = list_suggested (step);

  esp_json_begin_object (NULL);
  esp_json_int ("id", step->id);
  esp_json_begin_array ("suggested");
  for (guint i = 0; i < listed->len; i++)
    {
      esp_json_begin_object (NULL);
      write_suggestion_members (listed->pdata[i]);
      esp_json_end_object ();
    }
  esp_json_end_array ();
  esp_json_strings ("keywords", (const char *const *) step->keywords->pdata, step->keywords->len);
  esp_json_end_object ();
}

static void
print_step (const EspReplayStep *step, gpointer data)
{
  g_autoptr (GPtrArray) listed = list_suggested (step);

  esp_print ("%7u ", step->id);
  for (guint i = 0; i < step->keywords->len; i++)
    esp_print (" [%s]", (const char *) step->keywords->pdata[i]);
  for (guint i = 0; i < listed->len; i++)
    {
      const EspSuggestion *suggestion = listed->pdata[i];

      esp_print ("  %s %d%%", suggestion->keyword, to_percent (suggestion->confidence));
    }
  esp_print ("\n");
}

static void
write_score (const EspReplayScore *score, const EspLearning *learning)
{
  esp_json_begin_object (NULL);
  esp_json_int ("objects", score->objects);
  esp_json_double ("top1", score->top1);
  esp_json_double ("top3", score->top3);
  esp_json_double ("micro_f1", score->micro_f1);
  esp_json_int ("described", score->described);
  esp_json_boolean ("sampled", score->objects < score->described);
  if (learning != NULL)
    esp_json_learning_members (learning);
  esp_json_end_object ();
}

static void
print_score (const EspReplayScore *score, const EspLearning *learning)
{
  if (score->objects == 0)
    {
      esp_print ("%s\n", _ ("No item has been reviewed yet, so there is nothing to replay."));
      return;
    }

  if (score->objects < score->described)
    esp_print (_ ("Items replayed: a sample of %u out of %u\n"), score->objects, score->described);
  else
    esp_print (_ ("Items replayed: %u\n"), score->objects);
  esp_print (_ ("First suggestion right: %.1f%%\n"), 100 * score->top1);
  esp_print (_ ("One of the first three right: %.1f%%\n"), 100 * score->top3);
  if (score->micro_f1 >= 0)
    esp_print (_ ("Micro F1 at confidence 0.5: %.3f\n"), score->micro_f1);
  if (learning != NULL)
    esp_print_learning (learning);
}

static gboolean
parse_order (const char *name, EspReplayOrder *order, GError **error)
{
  if (name == NULL || g_str_equal (name, "added"))
    *order = ESP_REPLAY_ADDED;
  else if (g_str_equal (name, "date"))
    *order = ESP_REPLAY_DATE;
  else
    return esp_call_refuse (error, _ ("--order takes “added” or “date”, not “%s”"), name);

  return TRUE;
}

gboolean
esp_command_evaluate (EspCall *call, GError **error)
{
  g_autofree char *order = NULL;
  g_autofree char *plot = NULL;
  g_autoptr (EspLearning) learning = NULL;
  EspReplay replay = { 0 };
  int sample = NOT_GIVEN;
  gboolean each = FALSE;
  const GOptionEntry entries[] = {
    { "order", 0, 0, G_OPTION_ARG_FILENAME, &order,
      N_ ("Replay in the order of adding, which is the default, or by date"), "added|date" },
    { "published", 0, 0, G_OPTION_ARG_NONE, &replay.published,
      N_ ("Use the method of Ferré and Ridoux exactly") },
    { "each", 0, 0, G_OPTION_ARG_NONE, &each, N_ ("Print what was suggested for each item") },
    { "sample", 0, 0, G_OPTION_ARG_INT, &sample, N_ ("Predict only N items, evenly spread"), "N" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &plot, N_ ("Draw the learning curves"), "FILE.svg" },
    { NULL },
  };
  EspReplayScore score;

  if (!esp_call_parse (call, entries, 0, 0, error) || !check_count (&sample, "--sample", error)
      || !parse_order (order, &replay.order, error) || !esp_call_open (call, error))
    return FALSE;

  replay.sample = sample;
  if (each)
    replay.each = call->json ? write_step : print_step;
  if (plot != NULL)
    learning = esp_plot_learning (call->archive, &replay, &score, plot, error);
  if (plot != NULL ? learning == NULL
                   : !esp_archive_evaluate (call->archive, &replay, &score, NULL, error))
    return FALSE;

  (call->json ? write_score : print_score) (&score, learning);

  return TRUE;
}
