/* A word tree as rows with counts, for the sidebar and the outline alike.
 *
 * A node is named by its path: its word after those above it, joined by line ends. The roots are
 * the children of "". Signals:
 *
 *   chosen (char *path)  The owner activated a row.
 *   wanted (char *path)  In a lazy tree: set this node's children when they are known.
 *
 * It has the action tree.hide (s) for a path, and activates words.make-keyword (s) if it is lazy.
 */

#pragma once

#include "app/esp-session.h"
#include "archive/esp-archive-words.h"

#define ESP_TYPE_WORD_TREE (esp_word_tree_get_type ())
G_DECLARE_FINAL_TYPE (EspWordTree, esp_word_tree, ESP, WORD_TREE, AdwBin)

/* A @lazy tree is that of a set of items, and gets a level at a time. The other kind gets its roots
 * with all that is below them, and keeps the chosen row selected. */
EspWordTree *esp_word_tree_new (EspSession *session, const char *name, gboolean lazy);

/* Takes over @nodes, of EspWordNode. Open branches stay open, and are wanted anew with the roots.
 */
void esp_word_tree_set_children (EspWordTree *self, const char *path, GPtrArray *nodes);

/* Closes every branch and forgets what was in it. The rows stay until the roots are next set. */
void esp_word_tree_close_all (EspWordTree *self);

/* The node belongs to the tree; NULL if there is none. */
const EspWordNode *esp_word_tree_find (EspWordTree *self, const char *path);
