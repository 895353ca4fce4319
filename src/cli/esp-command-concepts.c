/* The commands that show the published method at work: concepts, hypotheses and verdict. */

#include "archive/esp-archive-concepts.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"
#include "text/esp-keyword.h"

#include <glib/gi18n.h>

/* Where --all stops unless it is given a limit: an object can have 2^k concepts. */
#define ALL_CONCEPTS_MAX 10000

static void
print_features (const char *heading, const GPtrArray *features)
{
  if (features->len == 0)
    return;

  esp_print ("%s", heading);
  for (guint i = 0; i < features->len; i++)
    {
      g_autofree char *query = esp_formula_to_string (features->pdata[i]);

      esp_print (" %s", query);
    }
  esp_print ("\n");
}

static void
write_association (const EspAssociation *association)
{
  for (guint i = 0; i < association->concepts->len; i++)
    {
      const EspConceptFacts *concept = association->concepts->pdata[i];

      esp_json_begin_object (NULL);
      esp_json_queries ("intent", concept->intent);
      esp_json_int ("support", concept->support);
      esp_json_queries ("expected", concept->expected);
      esp_json_string ("status", concept->expected->len == 0 ? "modified" : "new");
      esp_json_end_object ();
    }

  esp_json_begin_object (NULL);
  esp_json_queries ("induced", association->induced);
  esp_json_queries ("contradictory", association->contradictory);
  esp_json_queries ("new", association->novel);
  esp_json_end_object ();
}

static void
print_association (const EspAssociation *association)
{
  for (guint i = 0; i < association->concepts->len; i++)
    {
      const EspConceptFacts *concept = association->concepts->pdata[i];

      esp_print (concept->expected->len == 0 ? _ ("Modified concept, support %u\n")
                                             : _ ("New concept, support %u\n"),
                 concept->support);
      print_features (_ ("  Intent:"), concept->intent);
      print_features (_ ("  Expected:"), concept->expected);
    }

  print_features (_ ("Induced features:"), association->induced);
  print_features (_ ("Contradictory features:"), association->contradictory);
  print_features (_ ("New features:"), association->novel);
}

static gboolean
check_limit (int limit, GError **error)
{
  return limit >= 0 || esp_call_refuse (error, _ ("--limit cannot be negative"));
}

gboolean
esp_command_concepts (EspCall *call, GError **error)
{
  gboolean all = FALSE;
  int limit = 0;
  const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_ ("Not only the minimal ones") },
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("At most N concepts"), "N" },
    { NULL },
  };
  g_autoptr (EspAssociation) association = NULL;
  guint32 id = 0;

  if (esp_call_parse (call, entries, 1, 1, error) && check_limit (limit, error))
    id = esp_call_get_id (call, 0, error);
  if (id == 0 || !esp_call_open (call, error))
    return FALSE;

  association = esp_archive_associate (call->archive, id, all,
                                       all && limit == 0 ? ALL_CONCEPTS_MAX : limit, NULL, error);
  if (association == NULL)
    return FALSE;

  (call->json ? write_association : print_association) (association);
  if (all && limit == 0 && association->concepts->len == ALL_CONCEPTS_MAX)
    esp_print_error (_ ("Stopped at %d concepts; --limit allows more\n"), ALL_CONCEPTS_MAX);

  return TRUE;
}

static gboolean
parse_view (const char *typed, EspView *view, GError **error)
{
  /* In the order of EspView's bits. */
  static const char *const names[] = { "from", "to", "subject", "list", "keyword" };
  g_auto (GStrv) parts = g_strsplit (typed != NULL ? typed : "from,to,subject", ",", -1);

  *view = 0;
  for (guint i = 0; parts[i] != NULL; i++)
    *view |= 1U << esp_call_find_name (g_strstrip (parts[i]), names, G_N_ELEMENTS (names));

  return (*view != 0 && *view < 1U << G_N_ELEMENTS (names))
         || esp_call_refuse (error, _ ("--view takes any of from, to, subject, list and keyword, "
                                       "with commas between them"));
}

/* Reads the options of a goal beside a command's own two, and opens the archive. Returns the
 * goal's keyword, to be freed, or NULL with an error. */
static char *
parse_goal (EspCall *call, const GOptionEntry own[2], guint n_arguments, EspGoal *goal,
            GError **error)
{
  g_autofree char *view = NULL;
  g_autofree char *keyword = NULL;
  const GOptionEntry entries[] = {
    { "closed", 0, 0, G_OPTION_ARG_NONE, &goal->closed,
      N_ ("Count described items that lack the keyword as negative examples") },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &view,
      N_ ("Any of from, to, subject, list and keyword; the first three unless given"), "FIELDS" },
    own[0],
    own[1],
    { NULL },
  };

  if (esp_call_parse (call, entries, n_arguments, n_arguments, error)
      && parse_view (view, &goal->view, error))
    goal->keyword = keyword = esp_keyword_clean (call->arguments[0], error);

  return keyword != NULL && esp_call_open (call, error) ? g_steal_pointer (&keyword) : NULL;
}

gboolean
esp_command_hypotheses (EspCall *call, GError **error)
{
  gboolean negative = FALSE;
  int limit = 0;
  const GOptionEntry entries[] = {
    { "negative", 0, 0, G_OPTION_ARG_NONE, &negative, N_ ("Those against the keyword") },
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("Only the N largest"), "N" },
  };
  EspGoal goal = { NULL };
  g_autofree char *keyword = parse_goal (call, entries, 1, &goal, error);
  g_autoptr (GPtrArray) hypotheses = NULL;

  if (keyword != NULL && check_limit (limit, error))
    hypotheses = esp_archive_find_hypotheses (call->archive, &goal, negative, limit, NULL, error);

  for (guint i = 0; hypotheses != NULL && i < hypotheses->len; i++)
    {
      const EspHypothesis *hypothesis = hypotheses->pdata[i];
      g_autofree char *query = esp_formula_to_string (hypothesis->query);

      if (!call->json)
        {
          esp_print ("%6u  %s\n", hypothesis->support, query);
          continue;
        }

      esp_json_begin_object (NULL);
      esp_json_string ("query", query);
      esp_json_int ("support", hypothesis->support);
      esp_json_end_object ();
    }

  return hypotheses != NULL;
}

gboolean
esp_command_verdict (EspCall *call, GError **error)
{
  static const char *const names[] = {
    [ESP_VERDICT_UNDECIDED] = "undecided",
    [ESP_VERDICT_POSITIVE] = "positive",
    [ESP_VERDICT_NEGATIVE] = "negative",
    [ESP_VERDICT_CONTRADICTORY] = "contradictory",
  };
  const GOptionEntry none[2] = { { NULL } };
  EspGoal goal = { NULL };
  g_autofree char *keyword = parse_goal (call, none, 2, &goal, error);
  guint32 id = keyword != NULL ? esp_call_get_id (call, 1, error) : 0;
  EspVerdict verdict;

  if (id == 0 || !esp_archive_judge (call->archive, &goal, id, &verdict, NULL, error))
    return FALSE;

  if (call->json)
    {
      esp_json_begin_object (NULL);
      esp_json_string ("verdict", names[verdict]);
      esp_json_end_object ();
    }
  else
    {
      esp_print ("%s\n", names[verdict]);
    }

  return TRUE;
}
