#include "cli/esp-commands.h"

#include <glib/gi18n.h>

const EspCommand esp_commands[] = {
  /* Sources */
  { "add", "PATH…", N_ ("Add files, mboxes, Maildirs or folders as sources"), esp_command_add },
  { "sync", "", N_ ("Read what has changed in all sources"), esp_command_sync },
  { "source list", "", N_ ("List the sources and their state"), esp_command_source_list },
  { "source remove", "PATH|NUMBER", N_ ("Remove a source, and forget what lies only there"),
    esp_command_source_remove },
  { "forget", "QUERY", N_ ("Take items out of the archive for good"), esp_command_forget },
  { "keep", "QUERY", N_ ("Keep whole copies of items in the archive"), esp_command_keep },

  /* Searching */
  { "search", "[QUERY]", N_ ("List the items that answer a query, newest first"),
    esp_command_search },
  { "count", "[QUERY]", N_ ("Count the items that answer a query"), esp_command_count },
  { "show", "ID", N_ ("Show one item"), esp_command_show },

  /* Keywords */
  { "tag", "QUERY", N_ ("Add, remove or reject keywords in one step"), esp_command_tag },
  { "undo", "", N_ ("Take back the last step"), esp_command_undo },
  { "redo", "", N_ ("Do again the step last taken back"), esp_command_redo },
  { "keyword list", "", N_ ("List the keywords with their counts"), esp_command_keyword_list },
  { "keyword rename", "OLD NEW", N_ ("Rename a keyword and those nested in it"),
    esp_command_keyword_rename },
  { "keyword merge", "FROM INTO", N_ ("Make one keyword of two"), esp_command_keyword_merge },
  { "keyword delete", "KEYWORD", N_ ("Take a keyword off every item"), esp_command_keyword_delete },

  /* Suggestions */
  { "suggest", "ID", N_("Suggest keywords for an item, with reasons"), esp_command_suggest },
  { "candidates", "KEYWORD", N_("List the items that most likely deserve a keyword"),
    esp_command_candidates },
  { "evaluate", "", N_("Replay the reviewed items and score the suggestions"),
    esp_command_evaluate },

  /* Concepts, rules and consistency */

  /* The lattice */

  /* Words */

  /* Moving in and out */

  /* Care */

  /* The sample */
  { "sample", "", N_ ("Show suggestions on a sample of invented mail"), esp_command_sample },

  { NULL },
};
