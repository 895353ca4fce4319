/* The evaluate command, with its learning curves. */

#include "config.h"

#include "archive/esp-archive-audit.h"
#include "archive/esp-archive-suggest.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>
#include <math.h>

/* How many suggestions --each lists, if fewer are likely. */
#define LISTED_MIN 3

/* Replays, and writes the curves to @path. */
static EspLearning *
plot_learning (EspArchive *archive, const EspReplay *replay, EspReplayScore *score,
               const char *path, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autoptr (EspLearning) learning = NULL;
  g_autofree char *svg = NULL;

  if (g_str_has_suffix (lower, ".svg"))
    learning = esp_archive_trace_learning (archive, replay, score, NULL, error);
  else
    esp_call_refuse (error, _ ("--plot writes SVG, so the file’s name must end in .svg"));
  if (learning == NULL)
    return NULL;

  svg = esp_learning_to_svg (learning);

  return g_file_set_contents_full (path, svg, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error)
             ? g_steal_pointer (&learning)
             : NULL;
}

static void
write_learning_members (const EspLearning *learning)
{
  static const char *const names[ESP_N_CURVES] = { "right",    "wrong",     "undecided",
                                                   "assisted", "automatic", "suggested" };

  for (EspCurve curve = 0; curve < ESP_N_CURVES; curve++)
    esp_json_double (names[curve],
                     esp_learning_get_rate (learning, curve, learning->objects, FALSE));
  esp_json_double ("worst_window", learning->worst_window);
  esp_json_double ("good_windows", learning->good_windows);
  esp_json_int ("rules", learning->rules);
  esp_json_double ("rule_precision", learning->rule_precision);
}

static void
print_learning (const EspLearning *learning)
{
  for (EspCurve curve = 0; curve < ESP_N_CURVES; curve++)
    {
      double rate = esp_learning_get_rate (learning, curve, learning->objects, FALSE);

      if (!isnan (rate))
        esp_print ("%s: %.1f%%\n", esp_curve_get_name (curve), 100 * rate);
    }

  if (!isnan (learning->rule_precision))
    esp_print (_ ("Rules accepted: %u, right in %.1f%% of what they set\n"), learning->rules,
               100 * learning->rule_precision);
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
      const EspSuggestion *suggestion = listed->pdata[i];

      esp_json_begin_object (NULL);
      esp_json_string ("keyword", suggestion->keyword);
      esp_json_double ("confidence", suggestion->confidence);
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

      esp_print ("  %s %d%%", suggestion->keyword, esp_to_percent (suggestion->confidence));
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
    write_learning_members (learning);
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
    print_learning (learning);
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
  int sample = ESP_NOT_GIVEN;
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

  if (!esp_call_parse (call, entries, 0, 0, error)
      || !esp_call_check_count (&sample, "--sample", error)
      || !parse_order (order, &replay.order, error) || !esp_call_open (call, error))
    return FALSE;

  replay.sample = sample;
  if (each)
    replay.each = call->json ? write_step : print_step;
  if (plot != NULL)
    learning = plot_learning (call->archive, &replay, &score, plot, error);
  if (plot != NULL ? learning == NULL
                   : !esp_archive_evaluate (call->archive, &replay, &score, NULL, error))
    return FALSE;

  (call->json ? write_score : print_score) (&score, learning);

  return TRUE;
}
