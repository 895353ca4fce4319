/* A node of a word tree, whichever method made it. */

#pragma once

#include "logic/esp-formula.h"

/* Where a word stands in a document's text, in bytes. */
typedef struct
{
  EspSpan word, sentence;
} EspMention;

typedef struct
{
  char *word;          /* As people wrote it. */
  guint count;         /* The objects that answer query; in one document, the sentences. */
  EspFormula *query;   /* Whole. NULL in one document. */
  GArray *mentions;    /* EspMention in order, in one document; else NULL. */
  double strength;     /* By the published methods, s(d,w) or W; else NAN. */
  GPtrArray *children; /* Of EspWordNode. */
} EspWordNode;

/* An empty array of EspWordNode, which owns them. */
GPtrArray *esp_word_nodes_new (void);

/* Each appends a node without children, and returns it. This one is for the @count answers of
 * @scope that answer @formula too. */
EspWordNode *esp_word_nodes_add_query (GPtrArray *nodes, const char *word, const EspFormula *scope,
                                       EspFormula *formula, guint count);

/* This one takes over @mentions. */
EspWordNode *esp_word_nodes_add_mentions (GPtrArray *nodes, const char *word, GArray *mentions);
