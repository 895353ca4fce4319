/* A poll: the features that a sample of some objects have, and how often. It proposes; counts
 * come from the index. Not for the front ends. */

#pragma once

#include "concepts/esp-group.h"

typedef enum
{
  ESP_TOPIC_SENDERS, /* With mailing lists. */
  ESP_TOPIC_RECIPIENTS,
  ESP_TOPIC_SUBJECT_WORDS,
  ESP_TOPIC_KINDS,
  ESP_TOPIC_PERIODS, /* Five years; the topics after it are ever shorter periods. */
  ESP_TOPIC_YEARS,
  ESP_TOPIC_QUARTERS,
  ESP_TOPIC_MONTHS,
  ESP_TOPIC_WEEKS,
  ESP_TOPIC_DAYS,
  ESP_TOPIC_HOURS, /* Quarters of a day, for the like messages that a program sends all day long. */
  ESP_N_TOPICS
} EspTopic;

typedef struct _EspPoll EspPoll;

/* It reads up to @most of @objects, and leaves out the owner's own addresses and idle words. */
EspPoll *esp_poll_new (EspStore *store, const EspIdSet *objects, guint most);
void esp_poll_free (EspPoll *self);

/* Up to @most EspFormula, commonest first. Unref the result. */
GPtrArray *esp_poll_list (const EspPoll *self, EspTopic topic, guint most);

/* The longest periods of which none holds most of the objects. */
EspTopic esp_poll_get_telling_periods (const EspPoll *self);

/* Pairs of guint32: objects with the same sender, recipients and subject. */
const GArray *esp_poll_get_twins (const EspPoll *self);

/* A label for any formula, with people under the names that the sample gave them. Free it. */
char *esp_poll_label (const EspPoll *self, const EspFormula *formula, EspFamily *family);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPoll, esp_poll_free)
