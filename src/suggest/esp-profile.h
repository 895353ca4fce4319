/* A profile: an object's features as the ranking weighs them, in several views. Unlike its terms,
 * they stop after the start of the text, and they include pairs of words. */

#pragma once

#include "store/esp-store.h"

typedef enum
{
  ESP_VIEW_FROM,    /* With the list, and a document's kind. */
  ESP_VIEW_TO,      /* With Cc. */
  ESP_VIEW_SUBJECT, /* With file names. */
  ESP_VIEW_TEXT,    /* The words of the subject and the body together. */
  ESP_VIEW_PEOPLE,  /* Addresses whatever their role, so that a reply is like what it answers. */
  ESP_VIEW_PAIRS,   /* Neighbouring words of the text. */
  ESP_VIEW_FORM,    /* Length, audience, hour, and the use of capitals and punctuation. */
  ESP_N_VIEWS
} EspView;

typedef struct
{
  guint32 key; /* A hash, with the view in its lowest bits. */
  float weight;
} EspFeature;

static inline EspView
esp_feature_get_view (guint32 key)
{
  return key & 7;
}

guint32 esp_feature_get_word_key (EspView view, const char *word);

/* From the esp_hash() of each word. */
guint32 esp_feature_get_pair_key (guint64 first, guint64 second);

typedef struct
{
  guint64 topic;                 /* A hash of the subject without "Re:" and the like; or 0. */
  guint64 message, root, parent; /* Hashes of message ids; or 0. */
  guint64 sender, audience;      /* Hashes of who wrote it and of all it went to; or 0. */
  gint64 date;
  guint n_recipients, n_words;
  gboolean is_reply;
  guint n_features;
  EspFeature features[]; /* Distinct: the header's, then the text's in order. */
} EspProfile;

/* Both return a reference, or NULL if there is no such object. The first keeps recent profiles with
 * the store. The second appends to @terms, for each feature, the index term that stands for it, to
 * be freed, or NULL if none does. */
EspProfile *esp_profile_get (EspStore *store, guint32 id);
EspProfile *esp_profile_load (EspStore *store, guint32 id, GPtrArray *terms);
void esp_profile_unref (EspProfile *self);

gboolean esp_profile_has (const EspProfile *self, guint32 key);

/* Whether one answers the other, or both have one root. */
gboolean esp_profile_is_linked (const EspProfile *self, const EspProfile *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspProfile, esp_profile_unref)
