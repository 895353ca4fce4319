/* Other tools' labels as keywords. Each function takes UTF-8, and adds to @labels the clean
 * keywords that it does not hold yet. */

#pragma once

#include <glib.h>

/* Of one object. The rest are passed over. */
#define ESP_LABELS_MAX 4096

/* A name that the owner gave, whatever it is. */
void esp_labels_add (GPtrArray *labels, const char *name);

/* An IMAP keyword, unless it tells a state. */
void esp_labels_add_flag (GPtrArray *labels, const char *flag);

/* X-Gmail-Labels, unfolded and decoded. */
void esp_labels_add_gmail (GPtrArray *labels, const char *value);

/* Whether that header says that the message lay in the trash. */
gboolean esp_labels_tell_trash (const char *value);

/* X-Keywords or X-Label, likewise. A name in quotes is never taken for a state. */
void esp_labels_add_keywords (GPtrArray *labels, const char *value);

/* X-Mozilla-Keys. @names is from esp_labels_read_mozilla_names(). */
void esp_labels_add_mozilla (GPtrArray *labels, const char *value, GHashTable *names);

/* The names of Thunderbird's keys, from the text of its prefs.js. Unref the result. */
GHashTable *esp_labels_read_mozilla_names (const char *preferences);

/* The keywords that the @letters of a Maildir file's name select in a dovecot-keywords @table. */
void esp_labels_add_dovecot (GPtrArray *labels, const char *letters, const char *table);
