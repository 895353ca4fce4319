/* Clues: the features of a profile that the index knows, and the objects that share them. This is
 * the archive seen through one object, as in associative concepts, but within a budget: the rarest
 * clues are followed, and those that a large part of a large archive shares are only counted. */

#pragma once

#include "store/esp-lookup.h"
#include "suggest/esp-profile.h"

/* Each clue costs a look-up in every segment of the index. */
#define ESP_CLUES_MAX 170

typedef struct
{
  const char *term;
  guint32 key;
  float weight;    /* The feature's. */
  guint frequency; /* In the background. */
  float rarity;    /* Its inverse document frequency. */
  /* Where its matches stand in EspClues.postings; none if it was not followed. */
  guint start, end;
  gboolean followed;
  gboolean held; /* It was followed, and the index has it for the object itself. */
} EspClue;

/* An object that shares a clue. */
typedef struct
{
  guint32 id;
  float freshness;                  /* For the caller to set. */
  float likeness;                   /* Roughly the cosine, from the postings alone. */
  guint8 scales[ESP_VIEW_TEXT + 1]; /* Private. */
} EspMatching;

typedef struct
{
  guint n_background;
  GArray *clues;     /* Of EspClue. */
  GArray *matches;   /* Of EspMatching. */
  GArray *postings;  /* Places in matches, as guint32. */
  EspLookup *lookup; /* Private. */
} EspClues;

/* Counts the features that have a term; @terms must outlive the result. @background holds the
 * objects that frequencies are counted in besides @id, or is NULL for the whole archive. */
EspClues *esp_clues_new (EspStore *store, const EspFeature *features, const GPtrArray *terms,
                         const EspIdSet *background, guint32 id);
void esp_clues_free (EspClues *self);

/* Finds the matches among @targets, which lie in the same @background, leaving out @id. */
void esp_clues_follow (EspClues *self, EspStore *store, const EspIdSet *targets,
                       const EspIdSet *background, guint32 id);

/* The ids of the @limit matches of greatest likeness, as guint32, best first. Unref the result. */
GArray *esp_clues_select_matches (const EspClues *self, guint limit);

/* The places of the @limit greatest @scores, greatest first and ties last place first, as guint32.
 * Unref the result. */
GArray *esp_scores_select (const float *scores, guint n_scores, guint limit);

/* How much each view counts in the likeness of two objects. */
extern const float esp_view_weights[ESP_N_VIEWS];

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspClues, esp_clues_free)
