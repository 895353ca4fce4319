#include "suggest/esp-replay.h"

#include "store/esp-column.h"
#include "store/esp-crew.h"
#include "store/esp-marks.h"
#include "suggest/esp-labels.h"
#include "suggest/esp-published.h"
#include "suggest/esp-ranking.h"

#include <math.h>

/* The sample of a large archive: enough to know each share within a point. */
#define DEFAULT_SAMPLE 10000

/* Predictions shared out among the cores at a time. Each holds its own set of earlier objects. */
#define BATCH_SIZE 128

typedef struct
{
  gboolean published;
  guint n_steps;
  EspReplayStep steps[BATCH_SIZE];
} Batch;

typedef struct
{
  guint top1, top3;
  guint right, likely, wanted; /* Keywords, for the F1. */
} Tally;

static GArray *
list_in_order (EspStore *store, EspReplayOrder order)
{
  const EspIdSet *described = esp_marks_get_described (store);
  GArray *ids;

  if (order == ESP_REPLAY_ADDED)
    return esp_id_set_to_array (described);

  ids = esp_column_rank (esp_store_get_column (store, ESP_COLUMN_DATE), described, 0);
  for (guint i = 0; i < ids->len / 2; i++)
    {
      guint32 newer = g_array_index (ids, guint32, i);

      g_array_index (ids, guint32, i) = g_array_index (ids, guint32, ids->len - 1 - i);
      g_array_index (ids, guint32, ids->len - 1 - i) = newer;
    }

  return ids;
}

static GPtrArray *
list_keywords (const EspLabels *labels, guint32 id)
{
  GPtrArray *keywords = g_ptr_array_new ();
  guint keyword;

  for (guint32 set = esp_labels_get_set (labels, id); esp_labels_next (labels, &set, &keyword);)
    g_ptr_array_insert (keywords, 0, labels->keywords->pdata[keyword]);

  return keywords;
}

static void
tally_step (Tally *tally, const EspReplayStep *step)
{
  guint first_hit = G_MAXUINT;
  guint place = 0;

  for (guint i = 0; i < step->suggested->len; i++)
    {
      const EspSuggestion *suggestion = step->suggested->pdata[i];
      gboolean likely = suggestion->confidence >= ESP_CONFIDENCE_LIKELY;
      gboolean right = g_ptr_array_find_with_equal_func ((GPtrArray *) step->keywords,
                                                         suggestion->keyword, g_str_equal, NULL);

      if (suggestion->reject)
        continue;

      if (right)
        first_hit = MIN (first_hit, place);
      tally->likely += likely;
      tally->right += likely && right;
      place++;
    }

  tally->top1 += first_hit < 1;
  tally->top3 += first_hit < 3;
  tally->wanted += step->keywords->len;
}

static void
predict (EspStore *store, guint place, gpointer data)
{
  Batch *batch = data;
  EspReplayStep *step = &batch->steps[place];

  step->suggested = batch->published
                        ? esp_published_rank (store, step->id, step->earlier, ESP_PUBLISHED_BLIND)
                        : esp_rank_keywords (store, step->id, step->earlier, ESP_RANK_BLIND);
}

/* Predicts and reports the batch's steps, and empties it. */
static void
run_batch (EspStore *store, EspCrew *crew, const EspReplay *replay, Batch *batch, Tally *tally)
{
  esp_crew_run (crew, 0, batch->n_steps, predict, batch);

  for (guint i = 0; i < batch->n_steps; i++)
    {
      EspReplayStep *step = &batch->steps[i];
      g_autoptr (GPtrArray) keywords = list_keywords (esp_labels_get (store), step->id);

      step->keywords = keywords;
      if (!esp_store_stopped (store))
        {
          tally_step (tally, step);
          if (replay->each != NULL)
            replay->each (step, replay->data);
        }
      esp_id_set_free ((EspIdSet *) step->earlier);
      if (step->suggested != NULL)
        g_ptr_array_unref ((GPtrArray *) step->suggested);
    }
  batch->n_steps = 0;
}

static double
divide (guint part, guint whole)
{
  return whole > 0 ? (double) part / whole : NAN;
}

void
esp_replay_run (EspStore *store, const EspReplay *replay, EspReplayScore *score)
{
  g_autoptr (GArray) ids = list_in_order (store, replay->order);
  g_autoptr (EspIdSet) earlier = esp_id_set_new ();
  g_autoptr (EspCrew) crew = esp_crew_new (store);
  EspReplayStep step = { .total = ids->len };
  Batch batch = { replay->published };
  Tally tally = { 0 };

  if (replay->sample > 0)
    step.total = MIN (replay->sample, ids->len);
  else if (ids->len > ESP_REPLAY_WHOLE_MAX)
    step.total = DEFAULT_SAMPLE;

  for (guint i = 0; i < ids->len && step.index < step.total && !esp_store_stopped (store); i++)
    {
      step.id = g_array_index (ids, guint32, i);

      /* The middle one of each equal stretch. */
      if (i == (2 * (guint64) step.index + 1) * ids->len / (2 * (guint64) step.total))
        {
          step.earlier = roaring_bitmap_copy (earlier);
          batch.steps[batch.n_steps++] = step;
          step.index++;
        }
      if (batch.n_steps == BATCH_SIZE)
        run_batch (store, crew, replay, &batch, &tally);
      roaring_bitmap_add (earlier, step.id);
    }
  run_batch (store, crew, replay, &batch, &tally);

  *score = (EspReplayScore){
    .objects = step.index,
    .described = ids->len,
    .top1 = divide (tally.top1, step.index),
    .top3 = divide (tally.top3, step.index),
    .micro_f1 = divide (2 * tally.right, tally.likely + tally.wanted),
  };
}
