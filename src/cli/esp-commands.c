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
  { "keyword mute", "KEYWORD", N_ ("Stop suggesting a keyword"), esp_command_keyword_mute },
  { "keyword unmute", "KEYWORD", N_ ("Suggest a keyword again"), esp_command_keyword_unmute },

  /* Suggestions */
  { "suggest", "ID", N_ ("Suggest keywords for an item, with reasons"), esp_command_suggest },
  { "candidates", "KEYWORD", N_ ("List the items that most likely deserve a keyword"),
    esp_command_candidates },
  { "evaluate", "", N_ ("Replay the reviewed items and score the suggestions"),
    esp_command_evaluate },

  /* Concepts, rules and consistency */
  { "concepts", "ID", N_ ("Show an item's associative concepts"), esp_command_concepts },
  { "hypotheses", "KEYWORD", N_ ("List a keyword's minimal hypotheses"), esp_command_hypotheses },
  { "verdict", "KEYWORD ID", N_ ("Judge an item by the hypotheses for and against a keyword"),
    esp_command_verdict },
  { "rule add", "QUERY", N_ ("Add a rule that sets keywords on new items"), esp_command_rule_add },
  { "rule preview", "QUERY", N_ ("Show how a rule would do, without adding it"),
    esp_command_rule_preview },
  { "rule list", "", N_ ("List the rules and how they are doing"), esp_command_rule_list },
  { "rule suggest", "", N_ ("Propose rules that have proved themselves"),
    esp_command_rule_suggest },
  { "rule apply", "[N]", N_ ("Apply one rule, or all that are on, to old items"),
    esp_command_rule_apply },
  { "rule off", "N", N_ ("Switch a rule off"), esp_command_rule_off },
  { "rule on", "N", N_ ("Switch a rule on again"), esp_command_rule_on },
  { "rule take-back", "N", N_ ("Take back all that a rule did, and switch it off"),
    esp_command_rule_take_back },
  { "rule remove", "N", N_ ("Remove a rule, with all that it did"), esp_command_rule_remove },
  { "audit", "", N_ ("List keywords that look wrong or forgotten, or mean the same"),
    esp_command_audit },

  /* The lattice */
  { "lattice", "[QUERY]", N_ ("Draw the groups around a query, or a whole context"),
    esp_command_lattice },
  { "alternatives", "QUERY", N_ ("List the nearest queries that have answers"),
    esp_command_alternatives },
  { "related", "ID", N_ ("List the items like one, by what they share with it"),
    esp_command_related },
  { "part", "ID ID", N_ ("Find a feature that tells two items apart"), esp_command_part },
  { "pin", "[QUERY]", N_ ("Pin a query as a feature of the lattice, or list the pins"),
    esp_command_pin },
  { "unpin", "QUERY", N_ ("Take a pin away"), esp_command_unpin },

  /* Words */
  { "words", "[QUERY]", N_ ("Show the word tree of some items, or of one"), esp_command_words },

  /* Moving in and out */
  { "export", "QUERY", N_ ("Write items or their keywords out for other programs"),
    esp_command_export },
  { "dump", "", N_ ("Print all keywords, rules and settings as text"), esp_command_dump },
  { "restore", "FILE", N_ ("Merge a dump of Espalier or of notmuch in one step"),
    esp_command_restore },

  /* Care */
  { "check", "", N_ ("Verify the archive and its indexes"), esp_command_check },
  { "recover", "", N_ ("Set a damaged archive aside and make a new one"), esp_command_recover },

  /* The sample */
  { "sample", "", N_ ("Show suggestions on a sample of invented mail"), esp_command_sample },

  { NULL },
};
