/* The archive as a feature context, within a view (Ferré and Ridoux, sections 2.2 and 2.3).
 *
 * A field gives field:*, each whole value and each word. Keywords give themselves and those that
 * they are nested in. Only what is evidence counts, so nothing that a rule alone decided. */

#pragma once

#include "concepts/esp-associative.h"
#include "concepts/esp-incidence.h"
#include "logic/esp-formula.h"
#include "store/esp-marks.h"

typedef enum
{
  ESP_VIEW_FROM = 1 << 0,
  ESP_VIEW_TO = 1 << 1,
  ESP_VIEW_SUBJECT = 1 << 2,
  ESP_VIEW_LIST = 1 << 3,
  ESP_VIEW_MARKS = 1 << 4,                                           /* Keywords and rejections. */
  ESP_VIEW_HEADERS = ESP_VIEW_FROM | ESP_VIEW_TO | ESP_VIEW_SUBJECT, /* The paper's. */
} EspView;

typedef struct
{
  const char *term;    /* Of an intrinsic feature; otherwise NULL, and the next two say which. */
  const char *keyword; /* As spelled. */
  EspMarkKind kind;
} EspFeature;

/* It lasts no longer than the snapshot. Features are numbered as they are met. */
typedef struct _EspFeatures EspFeatures;

/* Keywords and rejections that entail @goal or its opposite are left out, unless it is NULL. */
EspFeatures *esp_features_new (EspStore *store, EspView view, const char *goal);
void esp_features_free (EspFeatures *self);
EspIncidence *esp_features_get_context (EspFeatures *self);

/* The set of features of an object that is being judged, with what rules gave it. Unref it. */
GArray *esp_features_describe (EspFeatures *self, guint32 id);

/* A set with every feature that at least @least objects have, and all keywords and rejections. It
 * walks the whole index. Unref it. */
GArray *esp_features_find_common (EspFeatures *self, guint least);

const EspFeature *esp_features_get (EspFeatures *self, guint feature);

/* Returns a reference. The conjunction of a set leaves out what another part entails. */
EspFormula *esp_features_dup_conjunction (EspFeatures *self, const GArray *features);

/* A few features of the concept's intent that have the same extent in @domain: the way to say it.
 */
EspFormula *esp_features_dup_generator (EspFeatures *self, const EspAssociative *concept,
                                        const EspIdSet *domain);

/* An EspFormula for each of a set: keywords, rejections, then field by field. Unref the result. */
GPtrArray *esp_features_list (EspFeatures *self, const GArray *features);

/* The described objects, or those of @evidence unless that is NULL, but for @id. Free it. */
EspIdSet *esp_features_dup_domain (EspFeatures *self, const EspIdSet *evidence, guint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspFeatures, esp_features_free)
