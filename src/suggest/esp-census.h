/* A census of the evidence, taken from one object's date: how often and how lately each keyword was
 * used. Time is measured in evidence, not in days, and both ways, since an owner may tag old mail
 * in any order. */

#pragma once

#include "store/esp-column.h"
#include "suggest/esp-labels.h"

/* Distances in time are told apart by about a fifth. */
#define ESP_N_DISTANCES 160

/* Over the nearest few objects, the nearest dozens, and the nearest hundreds. */
#define ESP_N_SPANS 3

/* They join the neighbours, to show what the owner does now with any object. */
#define ESP_N_LATEST 10

typedef struct
{
  guint count;
  float lately[ESP_N_SPANS]; /* Its share of the evidence in each span. */
  guint nearest;             /* The distance of its nearest use. */
} EspUsage;

typedef struct
{
  EspColumn *dates;
  gint64 date;
  guint n_objects;
  guint8 *distances;            /* By id; set for the evidence alone. */
  guint32 latest[ESP_N_LATEST]; /* The evidence nearest in time, nearest first. */
  guint *set_counts;            /* For each of the labels' sets. */
  EspUsage *usage;              /* For each keyword. */
  /* For each distance: how much evidence is nearer, and a weight that fades with that from 1. */
  float ages[ESP_N_DISTANCES], freshness[ESP_N_DISTANCES];
} EspCensus;

/* Of @evidence, which is described, without @id. */
EspCensus *esp_census_new (EspStore *store, const EspLabels *labels, const EspIdSet *evidence,
                           guint32 id);
void esp_census_free (EspCensus *self);

/* The seconds between the census and the object; very many if either has no date. */
guint64 esp_census_get_gap (const EspCensus *self, guint32 id);

/* About four times the binary logarithm of that, for an object of the evidence. */
static inline guint
esp_census_get_distance (const EspCensus *self, guint32 id)
{
  return self->distances[id];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCensus, esp_census_free)
