/* The owner's decisions, and taking them back. Each call is one step, durable when it returns. */

#pragma once

#include "archive/esp-archive.h"
#include "store/esp-notes.h"

typedef enum
{
  ESP_STATE_KEEP,
  ESP_STATE_DONE,   /* Out of To Review, described even without a keyword; confirms rules. */
  ESP_STATE_REVIEW, /* Into To Review. */
} EspState;

/* Each list of keywords ends in NULL, or is NULL. Adding a keyword takes an object out of To
 * Review, unless the state is ESP_STATE_REVIEW. */
typedef struct
{
  const char *const *add, *const *remove, *const *reject;
  EspState state;
} EspTagging;

typedef struct
{
  gint64 step;   /* For esp_archive_undo(); 0 if nothing changed. */
  guint changed; /* Objects. */
} EspOutcome;

/* Fails with ESP_ERROR_USAGE if a keyword is both given and taken away. */
gboolean esp_archive_tag (EspArchive *self, const EspIdSet *objects, const EspTagging *tagging,
                          EspOutcome *outcome, GError **error);

/* Nested keywords, rules, saved searches and colours follow. Renaming refuses a name in use. */
gboolean esp_archive_rename_keyword (EspArchive *self, const char *from, const char *to,
                                     EspOutcome *outcome, GError **error);
gboolean esp_archive_merge_keyword (EspArchive *self, const char *from, const char *into,
                                    EspOutcome *outcome, GError **error);
gboolean esp_archive_delete_keyword (EspArchive *self, const char *keyword, EspOutcome *outcome,
                                     GError **error);

/* Stops or resumes suggestions of a clean @keyword. Those nested in it have their own switch. */
gboolean esp_archive_mute_keyword (EspArchive *self, const char *keyword, gboolean muted,
                                   GError **error);

typedef struct
{
  char *name;   /* Whole: "tax/2024". */
  guint count;  /* As keyword:NAME counts, among the answers of the scope. */
  char *colour; /* The owner's choice, or NULL. */
  gboolean muted;
} EspKeywordCount;

/* An EspKeywordCount for every keyword and ancestor, each just before those nested in it, even when
 * its count is 0. @scope may be NULL. */
GPtrArray *esp_archive_list_keywords (EspArchive *self, const EspFormula *scope,
                                      GCancellable *cancellable, GError **error);

/* Undoes that very step, or the last with 0, leaving alone what later steps decided. Returns the
 * step's label, to be freed; fails with ESP_ERROR_NOT_FOUND if there is nothing to undo. */
char *esp_archive_undo (EspArchive *self, gint64 step, EspOutcome *outcome, GError **error);
char *esp_archive_redo (EspArchive *self, EspOutcome *outcome, GError **error);

/* Saved searches, colours and the like: see store/esp-notes.h. A NULL @value deletes. */
gboolean esp_archive_set_note (EspArchive *self, const char *label, const char *kind,
                               const char *name, const char *value, EspOutcome *outcome,
                               GError **error);
GPtrArray *esp_archive_list_notes (EspArchive *self, const char *kind, GError **error);
