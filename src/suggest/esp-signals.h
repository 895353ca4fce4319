/* Signals: all that is measured for and against a keyword, as one row of numbers. None names a
 * keyword or a feature, so one combiner serves every archive. */

#pragma once

#include "suggest/esp-census.h"
#include "suggest/esp-kernel.h"
#include "suggest/esp-pool.h"

/* The keywords that get a row. More find an outsider more often, and each costs a model. */
#define ESP_CONTENDERS_MAX 10

/* The classes of clues that are weighed apart: the first four views. */
#define ESP_N_CLUE_VIEWS (ESP_VIEW_TEXT + 1)

#define ESP_N_KERNELS 5

/* Changing these, or what they measure, calls for tools/fit-ranking. */
typedef enum
{
  /* From the neighbours. */
  ESP_SIGNAL_VOTE,
  ESP_SIGNAL_FRESH_VOTE,
  ESP_SIGNAL_NEAREST,
  ESP_SIGNAL_FRESH_NEAREST,
  ESP_SIGNAL_NEAREST_THREE,
  ESP_SIGNAL_VIEW_VOTE,
  ESP_SIGNAL_VIEW_NEAREST = ESP_SIGNAL_VIEW_VOTE + ESP_N_VIEWS,
  ESP_SIGNAL_CONVERSATION = ESP_SIGNAL_VIEW_NEAREST + ESP_N_VIEWS,
  ESP_SIGNAL_CONVERSATION_LAST,
  ESP_SIGNAL_CORRESPONDENCE,
  ESP_SIGNAL_CORRESPONDENCE_LAST,
  ESP_SIGNAL_QUOTED,
  ESP_SIGNAL_QUOTED_LAST,
  ESP_SIGNAL_QUOTED_MOST,
  ESP_SIGNAL_COHESION,
  ESP_SIGNAL_REGRESSION,
  ESP_SIGNAL_BLEND = ESP_SIGNAL_REGRESSION + ESP_N_KERNELS,
  ESP_SIGNAL_DRIFT,
  ESP_SIGNAL_NEAR_DRIFT,
  ESP_SIGNAL_RECORD,

  /* From the clues. */
  ESP_SIGNAL_BEST_CLUE,
  ESP_SIGNAL_MEAN_CLUE = ESP_SIGNAL_BEST_CLUE + ESP_N_CLUE_VIEWS,
  ESP_SIGNAL_FRESH_CLUE = ESP_SIGNAL_MEAN_CLUE + ESP_N_CLUE_VIEWS,
  ESP_SIGNAL_TYPICAL = ESP_SIGNAL_FRESH_CLUE + ESP_N_CLUE_VIEWS,
  ESP_SIGNAL_MARKER = ESP_SIGNAL_TYPICAL + ESP_N_CLUE_VIEWS,
  ESP_SIGNAL_ODDS = ESP_SIGNAL_MARKER + ESP_N_CLUE_VIEWS,
  ESP_SIGNAL_STRONG_ODDS,
  ESP_SIGNAL_PURE_VOTE,

  /* From the keyword's own name. */
  ESP_SIGNAL_NAMED,
  ESP_SIGNAL_NAME_RARITY = ESP_SIGNAL_NAMED + ESP_N_CLUE_VIEWS,
  ESP_SIGNAL_NAME_WEIGHT,
  ESP_SIGNAL_NAME_PRECISION,
  ESP_SIGNAL_NAME_MISSED,

  /* From its use. */
  ESP_SIGNAL_COUNT,
  ESP_SIGNAL_SHARE,
  ESP_SIGNAL_LATELY,
  ESP_SIGNAL_AGE = ESP_SIGNAL_LATELY + ESP_N_SPANS,
  ESP_SIGNAL_DISTANCE,
  ESP_SIGNAL_OVERDUE,
  ESP_SIGNAL_TREND,
  ESP_SIGNAL_COMPANY,
  ESP_SIGNAL_ACCOMPANIES,
  ESP_SIGNAL_FOLLOWS,
  ESP_SIGNAL_FOLLOWS_NEARBY,

  /* The same for every keyword. */
  ESP_SIGNAL_HAS_KEYWORDS,
  ESP_SIGNAL_EVIDENCE,
  ESP_SIGNAL_UNDESCRIBED,
  ESP_SIGNAL_VARIETY,
  ESP_SIGNAL_NOVELTY,
  ESP_SIGNAL_TOP_LIKENESS,
  ESP_SIGNAL_DOUBT,
  ESP_SIGNAL_NOISE,
  ESP_SIGNAL_WORDS,
  ESP_SIGNAL_RECIPIENTS,
  ESP_SIGNAL_REPLY,
  ESP_N_SIGNALS
} EspSignal;

typedef struct
{
  guint keyword; /* Its number in the labels. */
  float signals[ESP_N_SIGNALS];
  float rejection; /* From 0 to 1: how far objects that rejected it are the nearer neighbours. */
  guint n_counter_examples;
  /* From 0 to 1: how far its holders' texts are of one kind and the object's of another; and how
   * far the objects with the same header are unreviewed, so that sharing it proves nothing. */
  float strangeness, untested;
} EspContender;

/* Everything that is known about one object. */
typedef struct
{
  const EspLabels *labels;
  EspProfile *profile;
  GPtrArray *terms;
  EspCensus *census;
  EspClues *clues;
  EspPool *pool;
  float *quoted; /* For each member of the pool, as esp_quotation_measure() gives it. */

  guint n_contenders;
  EspContender contenders[ESP_CONTENDERS_MAX];
  guint16 *set_masks; /* For each of the labels' sets, a bit for each contender that it holds. */
} EspInquiry;

static inline guint
esp_inquiry_get_mask (const EspInquiry *self, guint32 id)
{
  return self->set_masks[esp_labels_get_set (self->labels, id)];
}

/* The pool's models, which serve both to choose the contenders and to measure them. */
typedef struct
{
  float *likeness;  /* Of the object and each neighbour. */
  float *freshness; /* Of each neighbour. */
  float *votes, *fresh_votes;
  EspRegression regressions[ESP_N_KERNELS];
} EspNeighbourhood;

void esp_neighbourhood_init (EspNeighbourhood *self, const EspInquiry *inquiry);
void esp_neighbourhood_clear (EspNeighbourhood *self);

/* Each fills in its signals for all contenders. @own holds the object's keywords as guint. */
void esp_signals_from_neighbours (EspInquiry *inquiry, const EspNeighbourhood *near);
void esp_signals_from_clues (EspInquiry *inquiry);
void esp_signals_from_use (EspInquiry *inquiry, const EspNeighbourhood *near, const GArray *own);

/* For each keyword, how often it goes with the best companion among @own. Free the result. */
float *esp_signals_find_followers (const EspInquiry *inquiry, const GArray *own);

/* For each keyword, how plainly the object says its name, from 0 to 1. Free the result. */
float *esp_signals_find_names (const EspInquiry *inquiry);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspNeighbourhood, esp_neighbourhood_clear)
