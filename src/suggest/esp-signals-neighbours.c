/* Signals from the pool: votes of the nearest concepts, and models fitted to the neighbours. */

#include "suggest/esp-signals.h"

#include "suggest/esp-kernel.h"

#include <math.h>

/* The part of its vote that the oldest neighbour keeps. */
#define STALE_VOTE 0.25f

/* The cube of a likeness that counts for as much as no neighbour at all. */
#define ABSTENTION 0.002f

/* A neighbour counts as quoted from this share of its opening. */
#define QUOTED_MIN 0.6f

/* Holders' texts begin to be of one kind at this cosine, and are fully so at twice that. */
#define ONE_KIND 0.12f

/* A text is of their kind from this part of their cosine up, and a stranger below half of it. */
#define OF_THEIR_KIND 0.4f

/* How fast a model that errs loses its say. */
#define TRUST_RATE 1.5f

typedef struct
{
  float views[ESP_N_VIEWS];
  float timeless; /* The part of the likeness that does not fade. */
  float memory;   /* The rest falls to 1/e over so many objects. */
  float moment;   /* What being close in time adds, whatever the likeness. */
  float ridge;
} Kernel;

/* Mailboxes differ in what decides: who wrote, what about, or when. */
static const Kernel kernels[ESP_N_KERNELS] = {
  { { 0.1f, 0.1f, 0.15f, 0.45f, 0.1f, 0.1f }, 0.5f, 150, 0.02f, 0.3f },
  { { 0.02f, 0.02f, 0.1f, 0.7f, 0.01f, 0.15f }, 1, 150, 0.02f, 0.3f },
  { { 0.2f, 0.2f, 0.25f, 0.2f, 0.15f, 0 }, 0.3f, 100, 0.02f, 0.3f },
  { { 0.1f, 0.1f, 0.15f, 0.3f, 0.1f, 0.05f, 0.1f }, 0.15f, 250, 0.15f, 0.15f },
  { { 0.15f, 0.15f, 0.1f, 0.3f, 0.1f, 0.05f, 0.3f }, 0.9f, 500, 0.02f, 0.6f },
};

/* For each member and then the object, its age: below 0 if it is the later one. */
static float *
place_in_time (const EspInquiry *inquiry)
{
  const EspPool *pool = inquiry->pool;
  float *times = g_new0 (float, pool->n_members + 1);

  for (guint i = 0; i < pool->n_members; i++)
    times[i] = inquiry->census->ages[esp_census_get_distance (inquiry->census, pool->ids[i])]
               * (pool->profiles[i]->date > inquiry->profile->date ? -1.0f : 1.0f);

  return times;
}

static float *
build_kernel (const EspPool *pool, const Kernel *kernel, const float *times)
{
  gsize side = pool->n_members + 1;
  float *matrix = esp_pool_mix (pool, kernel->views);
  g_autofree float *rising = g_new (float, side);
  g_autofree float *falling = g_new (float, side);

  /* exp (-|a - b|) is the lesser of two products, which spares an exponential for each pair. */
  for (gsize i = 0; i < side; i++)
    {
      rising[i] = expf (CLAMP (times[i] / kernel->memory, -20, 20));
      falling[i] = 1 / rising[i];
    }

  for (gsize one = 0; one < side; one++)
    for (gsize other = 0; other <= one; other++)
      {
        float *cell = &matrix[one * side + other];
        float closeness = MIN (rising[one] * falling[other], falling[one] * rising[other]);

        *cell = (*cell + kernel->moment) * (kernel->timeless + (1 - kernel->timeless) * closeness);
      }

  return matrix;
}

/* Shares out a vote of 1, less what abstains, by the cube of the @likeness. */
static float *
share_votes (const float *likeness, const float *freshness, guint n_members)
{
  float *votes = g_new0 (float, n_members + 1);
  float total = ABSTENTION;

  for (guint i = 0; i < n_members; i++)
    {
      votes[i] = likeness[i] * likeness[i] * likeness[i];
      if (freshness != NULL)
        votes[i] *= STALE_VOTE + (1 - STALE_VOTE) * freshness[i];
      total += votes[i];
    }
  for (guint i = 0; i < n_members; i++)
    votes[i] /= total;

  return votes;
}

void
esp_neighbourhood_init (EspNeighbourhood *self, const EspInquiry *inquiry)
{
  const EspPool *pool = inquiry->pool;
  g_autofree float *times = place_in_time (inquiry);

  self->likeness = g_new0 (float, pool->n_members + 1);
  self->freshness = g_new0 (float, pool->n_members + 1);
  for (guint i = 0; i < pool->n_members; i++)
    {
      for (guint view = 0; view < ESP_N_VIEWS; view++)
        self->likeness[i] += esp_view_weights[view] * esp_pool_get_cosines (pool, view)[i];
      self->freshness[i] =
          inquiry->census->freshness[esp_census_get_distance (inquiry->census, pool->ids[i])];
    }

  self->votes = share_votes (self->likeness, NULL, pool->n_members);
  self->fresh_votes = share_votes (self->likeness, self->freshness, pool->n_members);
  for (guint i = 0; i < ESP_N_KERNELS; i++)
    esp_regression_init (&self->regressions[i], build_kernel (pool, &kernels[i], times),
                         pool->n_members, kernels[i].ridge);
}

void
esp_neighbourhood_clear (EspNeighbourhood *self)
{
  g_free (self->likeness);
  g_free (self->freshness);
  g_free (self->votes);
  g_free (self->fresh_votes);
  for (guint i = 0; i < ESP_N_KERNELS; i++)
    esp_regression_clear (&self->regressions[i]);
}

static float
find_greatest (const float *values, const float *holds, guint n_members)
{
  float greatest = 0;

  for (guint i = 0; i < n_members; i++)
    greatest = MAX (greatest, values[i] * holds[i]);

  return greatest;
}

static void
measure_nearest (float *signals, const EspNeighbourhood *near, const float *holds, guint n_members)
{
  g_autofree float *held = g_new0 (float, n_members + 1);
  g_autoptr (GArray) nearest = NULL;

  for (guint i = 0; i < n_members; i++)
    held[i] = near->likeness[i] * holds[i];

  nearest = esp_scores_select (held, n_members, 3);
  for (guint i = 0; i < nearest->len; i++)
    signals[ESP_SIGNAL_NEAREST_THREE] += held[g_array_index (nearest, guint32, i)] / 3;

  signals[ESP_SIGNAL_NEAREST_THREE] = sqrtf (signals[ESP_SIGNAL_NEAREST_THREE]);
  signals[ESP_SIGNAL_NEAREST] = sqrtf (find_greatest (near->likeness, holds, n_members));
  signals[ESP_SIGNAL_FRESH_NEAREST] = sqrtf (find_greatest (near->freshness, held, n_members));
  signals[ESP_SIGNAL_VOTE] = sqrtf (esp_dot (near->votes, holds, n_members));
  signals[ESP_SIGNAL_FRESH_VOTE] = sqrtf (esp_dot (near->fresh_votes, holds, n_members));
}

/* How alike the keyword's holders are among themselves: the measure for the object's likeness. */
static float
measure_cohesion (const float *cosines, const float *holds, guint n_members)
{
  float sum = 0;
  float n_holders = 0;

  for (gsize i = 0; i < n_members; i++)
    if (holds[i] > 0)
      {
        sum += find_greatest (cosines + i * (n_members + 1), holds, i);
        n_holders++;
      }

  return sqrtf (sum / MAX (n_holders - 1, 1));
}

static float
measure_strangeness (const EspPool *pool, EspView view, const float *holds)
{
  const float *cosines = pool->cosines[view];
  g_autofree float *bonds = g_new (float, pool->n_members + 1);
  g_autoptr (GArray) strongest = NULL;
  float nearest = find_greatest (esp_pool_get_cosines (pool, view), holds, pool->n_members);
  guint n_holders = 0;
  float usual;

  for (gsize i = 0; i < pool->n_members; i++)
    if (holds[i] > 0)
      bonds[n_holders++] = find_greatest (cosines + i * (pool->n_members + 1), holds, i);
  if (n_holders < 2)
    return 0;

  /* The first holder has no bond. Three quarters of the others have one at least this strong. */
  strongest = esp_scores_select (bonds + 1, n_holders - 1, n_holders - 1 - (n_holders - 1) / 4);
  usual = MAX (bonds[1 + g_array_index (strongest, guint32, strongest->len - 1)], ONE_KIND);

  return MIN (usual / ONE_KIND - 1, 1) * CLAMP (2 - 2 * nearest / (OF_THEIR_KIND * usual), 0, 1);
}

/* Sets the keyword's share of the neighbours that are @related, and whether the latest has it. */
static void
measure_related (float *signals, const float *related, const float *holds, guint n_members)
{
  float latest = 0;
  float total = 0.1f;

  for (guint i = 0; i < n_members; i++)
    {
      total += related[i];
      latest = MAX (latest, related[i]);
    }

  signals[0] = esp_dot (related, holds, n_members) / total;
  signals[1] =
      latest > 0 && find_greatest (related, holds, n_members) == latest ? 0.5f + latest / 2 : 0;
}

/* Adds to @losses how badly each model would have predicted the keyword for recent neighbours. */
static void
measure_models (float *signals, const EspNeighbourhood *near, const float *holds, guint n_members,
                float losses[ESP_N_KERNELS])
{
  g_autofree float *errors = g_new0 (float, n_members + 1);
  float fresh = 1, foreseen = 1, borne_out = 0.5f;

  for (guint kernel = ESP_N_KERNELS; kernel-- > 0;)
    {
      signals[ESP_SIGNAL_REGRESSION + kernel] =
          esp_dot (near->regressions[kernel].shares, holds, n_members);
      esp_regression_replay (&near->regressions[kernel], holds, errors);
      for (guint i = 0; i < n_members; i++)
        losses[kernel] += near->freshness[i] * errors[i] * errors[i];
    }

  /* The errors are now those of the first kernel. */
  for (guint i = 0; i < n_members; i++)
    {
      float weight = near->freshness[i] * near->freshness[i];
      float prediction = MAX (holds[i] - errors[i], 0);

      fresh += weight;
      signals[ESP_SIGNAL_DRIFT] += weight * errors[i];
      signals[ESP_SIGNAL_NEAR_DRIFT] += near->fresh_votes[i] * errors[i];
      foreseen += near->freshness[i] * prediction * prediction;
      borne_out += near->freshness[i] * prediction * holds[i];
    }
  signals[ESP_SIGNAL_DRIFT] = asinhf (signals[ESP_SIGNAL_DRIFT] / sqrtf (fresh));
  signals[ESP_SIGNAL_RECORD] = MIN (borne_out / foreseen, 2);
}

/* Trusts each model by how well it did lately, in this corner of this archive. */
static void
blend_models (EspInquiry *inquiry, const EspNeighbourhood *near, const float losses[ESP_N_KERNELS])
{
  float trust[ESP_N_KERNELS];
  float least = losses[0], total = 0, fresh = 1;

  for (guint kernel = 0; kernel < ESP_N_KERNELS; kernel++)
    least = MIN (least, losses[kernel]);
  for (guint kernel = 0; kernel < ESP_N_KERNELS; kernel++)
    total += trust[kernel] = expf (TRUST_RATE * (least - losses[kernel]));
  for (guint i = 0; i < inquiry->pool->n_members; i++)
    fresh += near->freshness[i];

  for (guint i = 0; i < inquiry->n_contenders; i++)
    {
      float *signals = inquiry->contenders[i].signals;

      signals[ESP_SIGNAL_BLEND] =
          esp_dot (trust, signals + ESP_SIGNAL_REGRESSION, ESP_N_KERNELS) / total;
      signals[ESP_SIGNAL_DOUBT] = near->regressions[0].doubt;
      signals[ESP_SIGNAL_NOISE] = sqrtf ((least + 0.5f) / fresh);
    }
}

void
esp_signals_from_neighbours (EspInquiry *inquiry, const EspNeighbourhood *near)
{
  const EspPool *pool = inquiry->pool;
  const EspProfile *object = inquiry->profile;
  guint n_members = pool->n_members;
  g_autoptr (GPtrArray) view_votes = g_ptr_array_new_with_free_func (g_free);
  g_autofree float *conversation = g_new0 (float, n_members + 1);
  g_autofree float *correspondence = g_new0 (float, n_members + 1);
  g_autofree float *quotation = g_new0 (float, n_members + 1);
  g_autofree float *holds = g_new0 (float, n_members + 1);
  float losses[ESP_N_KERNELS] = { 0 };

  for (guint view = 0; view < ESP_N_VIEWS; view++)
    g_ptr_array_add (view_votes,
                     share_votes (esp_pool_get_cosines (pool, view), near->freshness, n_members));

  for (guint i = 0; i < n_members; i++)
    {
      const EspProfile *member = pool->profiles[i];

      if ((object->topic != 0 && object->topic == member->topic)
          || esp_profile_is_linked (object, member))
        conversation[i] = near->freshness[i];
      if (object->sender != 0 && object->sender == member->sender
          && object->audience == member->audience)
        correspondence[i] = near->freshness[i];
      if (inquiry->quoted[i] > QUOTED_MIN)
        quotation[i] = near->freshness[i];
    }

  for (guint contender = 0; contender < inquiry->n_contenders; contender++)
    {
      float *signals = inquiry->contenders[contender].signals;

      for (guint i = 0; i < n_members; i++)
        holds[i] = (float) ((esp_inquiry_get_mask (inquiry, pool->ids[i]) >> contender) & 1);

      for (guint view = 0; view < ESP_N_VIEWS; view++)
        {
          signals[ESP_SIGNAL_VIEW_VOTE + view] =
              sqrtf (esp_dot (view_votes->pdata[view], holds, n_members));
          signals[ESP_SIGNAL_VIEW_NEAREST + view] =
              sqrtf (find_greatest (esp_pool_get_cosines (pool, view), holds, n_members));
        }
      measure_nearest (signals, near, holds, n_members);
      measure_related (signals + ESP_SIGNAL_CONVERSATION, conversation, holds, n_members);
      measure_related (signals + ESP_SIGNAL_CORRESPONDENCE, correspondence, holds, n_members);
      measure_related (signals + ESP_SIGNAL_QUOTED, quotation, holds, n_members);
      signals[ESP_SIGNAL_QUOTED_MOST] = find_greatest (inquiry->quoted, holds, n_members);
      signals[ESP_SIGNAL_COHESION] =
          measure_cohesion (pool->cosines[ESP_VIEW_TEXT], holds, n_members);
      measure_models (signals, near, holds, n_members, losses);
      inquiry->contenders[contender].strangeness =
          fmaxf (measure_strangeness (pool, ESP_VIEW_TEXT, holds),
                 measure_strangeness (pool, ESP_VIEW_PAIRS, holds));
    }
  blend_models (inquiry, near, losses);
}
