/* The labels that other tools keep beside a file rather than in it: user.xdg.tags, TagSpaces,
 * dovecot-keywords, and the names in Thunderbird's prefs.js. Each is read when first needed, on
 * whichever thread that is; one that cannot be read gives no labels. */

#pragma once

#include <glib.h>

typedef struct _EspSideLabels EspSideLabels;

EspSideLabels *esp_side_labels_new (const char *path);
void esp_side_labels_free (EspSideLabels *self);

/* Adds the file's labels to those of an object in it. */
void esp_side_labels_apply (EspSideLabels *self, GPtrArray *labels);

/* For esp_labels_add_mozilla(). The table belongs to @self. */
GHashTable *esp_side_labels_get_mozilla_names (EspSideLabels *self);
