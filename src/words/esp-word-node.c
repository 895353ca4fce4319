#include "words/esp-word-node.h"

#include <math.h>

static void
free_node (gpointer data)
{
  EspWordNode *self = data;

  g_free (self->word);
  g_clear_pointer (&self->query, esp_formula_unref);
  g_clear_pointer (&self->mentions, g_array_unref);
  g_ptr_array_unref (self->children);
  g_free (self);
}

GPtrArray *
esp_word_nodes_new (void)
{
  return g_ptr_array_new_with_free_func (free_node);
}

static EspWordNode *
add_node (GPtrArray *nodes, const char *word)
{
  EspWordNode *node = g_new0 (EspWordNode, 1);

  node->word = g_strdup (word);
  node->strength = NAN;
  node->children = esp_word_nodes_new ();
  g_ptr_array_add (nodes, node);

  return node;
}

EspWordNode *
esp_word_nodes_add_query (GPtrArray *nodes, const char *word, const EspFormula *scope,
                          EspFormula *formula, guint count)
{
  EspWordNode *node = add_node (nodes, word);

  node->query = esp_formula_refine ((EspFormula *) scope, formula);
  node->count = count;

  return node;
}

EspWordNode *
esp_word_nodes_add_mentions (GPtrArray *nodes, const char *word, GArray *mentions)
{
  EspWordNode *node = add_node (nodes, word);

  node->mentions = mentions;
  for (guint i = 0; i < mentions->len; i++)
    node->count += i == 0
                   || g_array_index (mentions, EspMention, i).sentence.start
                          != g_array_index (mentions, EspMention, i - 1).sentence.start;

  return node;
}
