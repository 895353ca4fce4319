/* A keyword looks wrong where the evidence is sure of another and says nothing for it, and
 * forgotten where the evidence is sure of it. A misfiled object is both, and is one finding. */

#include "suggest/esp-audit.h"

#include "store/esp-marks.h"
#include "store/esp-notes.h"
#include "store/esp-objects.h"
#include "suggest/esp-confusion.h"
#include "suggest/esp-ranking.h"
#include "text/esp-keyword.h"

#include <math.h>

/* Suggestions below this are dropped. Lower keeps more in memory, to no effect. */
#define NEGLIGIBLE 0.005

/* From this confidence up a keyword that was given is not doubted. */
#define PLAUSIBLE 0.2

/* The confidence that halves the doubt in a keyword. Higher doubts more of what is merely rare. */
#define HALVING 0.03

/* What is left of the doubt in a keyword when the best suggestion is another of the object's own,
 * so that nothing asks for its place. */
#define UNRIVALLED 0.6

/* Two keywords go together if one is suggested this much for the other's objects, which then keeps
 * its place. Lower calls more misfiled objects merely incomplete. */
#define COMPANION 0.6

typedef struct
{
  EspStore *store;
  const EspConfusion *confusion;
  GPtrArray *findings;
} Audit;

EspFinding *
esp_finding_new (EspProblem problem, guint32 id, const char *keyword, const char *other,
                 double confidence)
{
  EspFinding finding = { problem, id, g_strdup (keyword), g_strdup (other), confidence };

  return g_memdup2 (&finding, sizeof finding);
}

void
esp_finding_free (EspFinding *self)
{
  g_free (self->keyword);
  g_free (self->other);
  g_free (self->key);
  g_free (self);
}

EspOpinion *
esp_opinion_new (EspStore *store, guint32 id)
{
  EspOpinion *self = g_new0 (EspOpinion, 1);
  g_autoptr (GPtrArray) keywords =
      esp_marks_get_for_object (store, id, ESP_MARK_GIVEN, ESP_MARKS_EVIDENCE);
  guint kept = 0;

  self->id = id;
  self->keywords = g_ptr_array_new_full (keywords->len, g_free);
  for (guint i = 0; i < keywords->len; i++)
    g_ptr_array_add (self->keywords, g_strdup (keywords->pdata[i]));

  self->suggested = esp_rank_keywords (store, id, NULL, ESP_RANK_BLIND);
  while (kept < self->suggested->len
         && ((EspSuggestion *) self->suggested->pdata[kept])->confidence >= NEGLIGIBLE)
    kept++;
  g_ptr_array_set_size (self->suggested, (int) kept);

  return self;
}

void
esp_opinion_free (EspOpinion *self)
{
  if (self == NULL)
    return;

  g_ptr_array_unref (self->keywords);
  g_ptr_array_unref (self->suggested);
  g_free (self);
}

/* What speaks for a keyword, or for one that it is nested in or that is nested in it. */
static double
get_support (const EspOpinion *opinion, const char *keyword)
{
  for (guint i = 0; i < opinion->suggested->len; i++)
    {
      const EspSuggestion *suggestion = opinion->suggested->pdata[i];

      if (esp_keyword_entails (suggestion->keyword, keyword)
          || esp_keyword_entails (keyword, suggestion->keyword))
        return suggestion->confidence;
    }

  return 0;
}

static gboolean
is_undecided (Audit *audit, guint32 id, const char *keyword)
{
  for (EspMarkKind kind = ESP_MARK_GIVEN; kind <= ESP_MARK_REMOVED; kind++)
    if (roaring_bitmap_contains (
            esp_marks_get (audit->store, kind, keyword,
                           kind == ESP_MARK_REMOVED ? ESP_MARKS_EXACT : ESP_MARKS_NESTED),
            id))
      return FALSE;

  return TRUE;
}

/* How sure it is that the object should not have @keyword. A keyword that is seldom recognised on
 * its other objects says little by not being recognised on this one. */
static double
measure_doubt (Audit *audit, const EspOpinion *opinion, const char *keyword, gboolean rivalled)
{
  const EspSuggestion *best = opinion->suggested->pdata[0];
  double support = get_support (opinion, keyword);
  double recognition = esp_confusion_get (audit->confusion, keyword, keyword);

  if (support >= PLAUSIBLE
      || esp_confusion_get (audit->confusion, keyword, best->keyword) >= COMPANION)
    return 0;

  return sqrt (best->confidence * sqrt (recognition)) * HALVING / (HALVING + support)
         * (rivalled ? 1 : UNRIVALLED);
}

/* How sure it is that @keyword would stand beside the object's own, rather than in their place. */
static double
measure_room (Audit *audit, const EspOpinion *opinion, const char *keyword)
{
  double room = opinion->keywords->len == 0;

  for (guint i = 0; i < opinion->keywords->len; i++)
    {
      double together = esp_confusion_get (audit->confusion, opinion->keywords->pdata[i], keyword);

      room = fmax (room, get_support (opinion, opinion->keywords->pdata[i]));
      room = fmax (room, together >= COMPANION ? together : 0);
    }

  return room;
}

static void
examine (Audit *audit, const EspOpinion *opinion)
{
  const char *best, *instead = NULL;
  gboolean has_best, replaced = FALSE;

  if (opinion->suggested->len == 0)
    return;

  best = ((EspSuggestion *) opinion->suggested->pdata[0])->keyword;
  has_best = g_ptr_array_find_with_equal_func (opinion->keywords, best, g_str_equal, NULL);
  if (is_undecided (audit, opinion->id, best))
    instead = best;

  for (guint i = 0; i < opinion->keywords->len; i++)
    {
      const char *keyword = opinion->keywords->pdata[i];
      double doubt = measure_doubt (audit, opinion, keyword, !has_best);

      if (doubt > 0)
        g_ptr_array_add (audit->findings,
                         esp_finding_new (ESP_PROBLEM_WRONG, opinion->id, keyword, instead, doubt));
      replaced |= doubt > 0;
    }

  for (guint i = replaced ? 1 : 0; i < opinion->suggested->len; i++)
    {
      const EspSuggestion *missing = opinion->suggested->pdata[i];

      if (missing->confidence >= ESP_CONFIDENCE_LIKELY
          && is_undecided (audit, opinion->id, missing->keyword))
        g_ptr_array_add (audit->findings,
                         esp_finding_new (ESP_PROBLEM_FORGOTTEN, opinion->id, missing->keyword,
                                          NULL,
                                          missing->confidence
                                              * measure_room (audit, opinion, missing->keyword)));
    }
}

static int
compare_findings (gconstpointer one, gconstpointer other)
{
  const EspFinding *finding = *(EspFinding *const *) one, *rival = *(EspFinding *const *) other;

  if ((finding->id == 0) != (rival->id == 0))
    return finding->id == 0 ? 1 : -1;
  if (finding->confidence != rival->confidence)
    return finding->confidence < rival->confidence ? 1 : -1;

  return strcmp (finding->keyword, rival->keyword);
}

/* It names an object by identity, so that it means the same in a restored archive. */
static char *
dup_key (EspStore *store, const EspFinding *finding)
{
  g_autoptr (EspRecord) record = NULL;
  GString *key;

  if (finding->problem == ESP_PROBLEM_SAME)
    {
      gboolean in_order = strcmp (finding->keyword, finding->other) < 0;

      return g_strdup_printf ("same %s as %s", in_order ? finding->keyword : finding->other,
                              in_order ? finding->other : finding->keyword);
    }

  record = esp_objects_load_head (store, finding->id);
  key = g_string_new ("doubt ");
  for (guint i = 0; record != NULL && i < ESP_IDENTITY_SIZE; i++)
    g_string_append_printf (key, "%02x", record->identity[i]);
  g_string_append_printf (key, " %s", finding->keyword);

  return g_string_free (key, FALSE);
}

GPtrArray *
esp_audit_conclude (EspStore *store, const GPtrArray *opinions, guint limit)
{
  g_autoptr (EspConfusion) confusion = esp_confusion_new (opinions);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  GPtrArray *shown = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_finding_free);
  Audit audit = { store, confusion, all };

  for (guint i = 0; i < opinions->len; i++)
    examine (&audit, opinions->pdata[i]);
  esp_confusion_find_twins (confusion, all);
  g_ptr_array_sort (all, compare_findings);

  for (guint i = 0; i < all->len; i++)
    {
      EspFinding *finding = all->pdata[i];
      g_autofree char *dismissal = NULL;

      if (finding->id == 0
          || (limit > 0 ? shown->len < limit : finding->confidence >= ESP_FINDING_SHOWN))
        {
          finding->key = dup_key (store, finding);
          dismissal = esp_notes_get (store, ESP_NOTE_DISMISSED, finding->key);
        }

      if (finding->key != NULL && dismissal == NULL)
        g_ptr_array_add (shown, finding);
      else
        esp_finding_free (finding);
    }

  return shown;
}
