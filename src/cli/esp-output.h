/* Standard output, for people and as JSON Lines. JSON-GLib would bring GIO with it, and double the
 * time that a query takes. */

#pragma once

#include "archive/esp-archive-search.h"
#include "store/esp-marks.h"

/* Control characters, but for line ends and tabs, are replaced: nobody's text drives the terminal.
 */
void esp_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void esp_print_error (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Takes a line of progress off the terminal. */
void esp_clear_progress (void);

/* Names an input that failed while the work goes on: an EspObserver's failure. */
void esp_print_failure (const GError *error, gpointer data);

/* @name is the member's inside an object, else NULL. Closing the outermost value ends the line. */
void esp_json_begin_object (const char *name);
void esp_json_end_object (void);
void esp_json_begin_array (const char *name);
void esp_json_end_array (void);
void esp_json_string (const char *name, const char *value); /* NULL gives null. */
void esp_json_strings (const char *name, const char *const *values, guint n_values);
void esp_json_int (const char *name, gint64 value);
void esp_json_double (const char *name, double value); /* NaN gives null. */
void esp_json_boolean (const char *name, gboolean value);
void esp_json_query (const char *name, const EspFormula *query);
void esp_json_queries (const char *name, const GPtrArray *queries);

/* Inside an open object: the number of the "rule" or the "import", and nothing for the owner. */
void esp_json_origin (EspOrigin origin);

/* The members that search prints, inside an open object; and its line for people. */
void esp_json_item_members (const EspItem *item);
void esp_print_item (const EspItem *item);

/* A command's whole result: {"NAME":COUNT}, or the count and @words. */
void esp_print_count (gboolean json, const char *name, guint count, const char *words);

/* That of a step: how many items it changed. */
void esp_print_changed (gboolean json, guint count);

/* A confidence for people: rounded down and short of 100, since nothing here is certain. */
static inline int
esp_to_percent (double confidence)
{
  return MIN ((int) (confidence * 100), 99);
}
