/* Groups: concepts as the owner sees them, each with its query and its plain words. */

#pragma once

#include "concepts/esp-layout.h"
#include "logic/esp-formula.h"

typedef enum
{
  ESP_FAMILY_KEYWORD,
  ESP_FAMILY_PERSON,
  ESP_FAMILY_WORD,
  ESP_FAMILY_DATE,
  ESP_FAMILY_KIND,
  ESP_FAMILY_OTHER, /* Any other query. */
  ESP_FAMILY_REST,  /* What no group of a row holds; also the top, which adds nothing. */
  ESP_N_FAMILIES
} EspFamily;

/* For style classes and JSON: "keyword", "person"… */
const char *esp_family_to_string (EspFamily family);

/* The feature that an attribute of the context stands for. */
typedef struct
{
  EspFormula *formula; /* NULL in a context that was read from a file. */
  char *label;         /* As short as is still plain. */
  EspFamily family;
  double appeal; /* As in EspTaste. */
} EspAttribute;

/* An array of EspAttribute that clears them. */
GArray *esp_attributes_new (void);

typedef struct
{
  char *query;           /* Whole. From a file: the names of the attributes, which is no query. */
  char *key;             /* The same for the same group in any picture. */
  char *label;           /* What it adds to the groups above it. */
  GStrv lines;           /* The label, broken. */
  GStrv intent;          /* All that its objects share, in plain words; none entails another. */
  GStrv keywords;        /* Those among them. */
  guint64 *generator;    /* The attributes that the query is made of. */
  EspFormula *formula;   /* The query, or NULL from a file. */
  EspFormula *condition; /* What the query adds to the focus's; NULL from a file. */
  EspFamily family;
  guint count;
  double fill; /* From 0 to 1: its count against the focus's, as an area would show it. */
  EspBox box;
} EspGroup;

/* The width of a group with this label, in a row below the focus. */
double esp_group_measure (const char *label);

/* Each returns an array of EspGroup that clears them. Unref it. */

/* One for each concept of the diagram, with the size of its box but no place. */
GArray *esp_groups_new (const EspDiagram *diagram, const GArray *features);

/* What one more feature makes of the focus, where the diagram does not show it; largest first. */
GArray *esp_groups_new_hidden (const EspDiagram *diagram, const GArray *features);
