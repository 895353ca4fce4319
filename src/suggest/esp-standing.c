/* A rule's counts, all from set operations on its answers and the marks. */

#include "suggest/esp-standing.h"

/* A rule is doubtful from so many corrections, if they are this share of what it did. Lower warns
 * sooner, and about rules that are worth keeping. */
#define DOUBTFUL_CORRECTIONS 3
#define DOUBTFUL_SHARE 0.1

typedef struct
{
  EspStore *store;
  const EspIdSet *answers;
  EspIdSet *agreeing, *pending, *overruled;
} Count;

static void
unite_within (EspIdSet *sum, const EspIdSet *objects, const EspIdSet *within)
{
  g_autoptr (EspIdSet) part = roaring_bitmap_and (objects, within);

  roaring_bitmap_or_inplace (sum, part);
}

static void
count_action (Count *count, EspMarkKind kind, const char *keyword)
{
  EspMarkKind opposite = kind == ESP_MARK_GIVEN ? ESP_MARK_REJECTED : ESP_MARK_GIVEN;
  EspMarksFlags evidence = ESP_MARKS_NESTED | ESP_MARKS_EVIDENCE;
  const EspIdSet *having = esp_marks_get (count->store, ESP_MARK_GIVEN, keyword, ESP_MARKS_NESTED);
  const EspIdSet *removed = esp_marks_get (count->store, ESP_MARK_REMOVED, keyword, 0);
  g_autoptr (EspIdSet) open = roaring_bitmap_andnot (count->answers, removed);

  if (kind == ESP_MARK_GIVEN)
    roaring_bitmap_and_inplace (count->agreeing, having);
  else
    roaring_bitmap_andnot_inplace (count->agreeing, having);

  roaring_bitmap_andnot_inplace (open,
                                 esp_marks_get (count->store, kind, keyword, ESP_MARKS_NESTED));
  roaring_bitmap_andnot_inplace (open,
                                 esp_marks_get (count->store, opposite, keyword, ESP_MARKS_NESTED));
  roaring_bitmap_or_inplace (count->pending, open);

  unite_within (count->overruled, removed, count->answers);
  unite_within (count->overruled, esp_marks_get (count->store, opposite, keyword, evidence),
                count->answers);
}

EspStanding *
esp_standing_new (EspStore *store, const EspRule *rule)
{
  EspStanding *self = g_new0 (EspStanding, 1);
  g_autoptr (EspIdSet) answers = esp_formula_evaluate (rule->query, store, NULL);
  g_autoptr (EspIdSet) agreeing = roaring_bitmap_and (answers, esp_marks_get_described (store));
  g_autoptr (EspIdSet) pending = esp_id_set_new ();
  g_autoptr (EspIdSet) overruled = esp_id_set_new ();
  Count count = { store, answers, agreeing, pending, overruled };

  self->rule = esp_rule_copy (rule);
  self->answers = esp_id_set_count (answers);
  self->matches = esp_id_set_count (agreeing);
  self->exceptions = roaring_bitmap_copy (agreeing);

  for (guint i = 0; rule->add[i] != NULL; i++)
    count_action (&count, ESP_MARK_GIVEN, rule->add[i]);
  for (guint i = 0; rule->reject[i] != NULL; i++)
    count_action (&count, ESP_MARK_REJECTED, rule->reject[i]);

  roaring_bitmap_andnot_inplace (self->exceptions, agreeing);
  self->agree = esp_id_set_count (agreeing);
  self->pending = esp_id_set_count (pending);
  self->overruled = esp_id_set_count (overruled);

  if (rule->number > 0)
    {
      g_autoptr (EspIdSet) done = esp_marks_find_by_rules (store, rule->number, rule->number);

      self->applied = esp_id_set_count (done);
      self->corrected = self->overruled - MIN (self->overruled, rule->overruled);
      self->doubtful = esp_keeps_being_corrected (self->corrected, self->applied);
    }

  return self;
}

void
esp_standing_free (EspStanding *self)
{
  esp_rule_free (self->rule);
  esp_id_set_free (self->exceptions);
  g_free (self);
}

gboolean
esp_keeps_being_corrected (guint corrected, guint unchallenged)
{
  return corrected >= DOUBTFUL_CORRECTIONS
         && corrected >= DOUBTFUL_SHARE * (corrected + unchallenged);
}
