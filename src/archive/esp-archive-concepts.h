/* The archive as Ferré and Ridoux see it: associative concepts, hypotheses and verdicts. All of it
 * is judged from the described objects, other than the one in question. An object or a keyword that
 * is not there fails with ESP_ERROR_NOT_FOUND. */

#pragma once

#include "archive/esp-archive.h"
#include "concepts/esp-hypotheses.h"
#include "suggest/esp-features.h"

typedef struct
{
  GPtrArray *intent; /* Of EspFormula, one for each feature. */
  EspFormula *brief; /* As few of them as pick the same described objects. */
  guint support;
  GPtrArray *expected; /* Of EspFormula. With none the concept is modified, and otherwise new. */
} EspConceptFacts;

typedef struct
{
  GPtrArray *concepts; /* Of EspConceptFacts, largest support first. */

  /* Of EspFormula, and from all minimal concepts whatever the limit. Contradictory are the
   * keywords and rejections that are induced together with their opposites. */
  GPtrArray *induced, *expected, *contradictory, *novel;
} EspAssociation;

void esp_association_free (EspAssociation *self);

/* An object's minimal associative concepts, or with @all every one; at most @limit, unless 0. */
EspAssociation *esp_archive_associate (EspArchive *self, guint32 id, gboolean all, guint limit,
                                       GCancellable *cancellable, GError **error);

typedef struct
{
  const char *keyword;
  EspView view;
  gboolean closed; /* Described objects that lack the keyword are negative, as rejections are. */
} EspGoal;

typedef struct
{
  EspFormula *query; /* The intent, without what another part of it entails. */
  EspFormula *brief; /* As for a concept. */
  guint support;
  guint fresh; /* The part of its support that no earlier one has. */
} EspHypothesis;

/* The minimal EspHypothesis for or against a goal, largest support first; all if @limit is 0. */
GPtrArray *esp_archive_find_hypotheses (EspArchive *self, const EspGoal *goal, gboolean negative,
                                        guint limit, GCancellable *cancellable, GError **error);

gboolean esp_archive_judge (EspArchive *self, const EspGoal *goal, guint32 id, EspVerdict *verdict,
                            GCancellable *cancellable, GError **error);

typedef struct
{
  EspOrigin origin;
  guint count;
  char *name; /* A source's path, or a rule's query in plain words; NULL if it is gone. */
} EspKeywordOrigin;

/* Where the uses of a keyword, and of those nested in it, came from: EspKeywordOrigin, the most
 * first. */
GArray *esp_archive_count_origins (EspArchive *self, const char *keyword, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspAssociation, esp_association_free)
