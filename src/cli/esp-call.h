/* One call of one command: its arguments, its archive and its exit status.
 *
 *   gboolean
 *   esp_command_count (EspCall *call, GError **error)
 *   {
 *     if (!esp_call_parse (call, NULL, 0, 1, error) || !esp_call_open (call, error))
 *       return FALSE;
 *     …
 *
 * An error is printed for the command, and exits 2 if it is one of usage or query, else 1. */

#pragma once

#include "archive/esp-archive.h"

typedef struct _EspCall EspCall;

typedef struct
{
  const char *name; /* One word, or two: "keyword list". */
  const char *usage;
  const char *summary;
  gboolean (*run) (EspCall *call, GError **error);
} EspCommand;

struct _EspCall
{
  const EspCommand *command;
  const char *archive_path;
  GStrv arguments; /* After esp_call_parse(): what is left when the options are taken out. */
  guint n_arguments;
  gboolean json;
  EspArchive *archive; /* After esp_call_open(). */
  gboolean flawed;     /* Set it to exit 1 although the work was done. */
};

/* Reads --json, --help and @entries, which may be NULL, and wants from @least to @most arguments.
 * After --help it returns FALSE with no error. Declare text options as G_OPTION_ARG_FILENAME, which
 * keeps UTF-8 whatever the locale. */
gboolean esp_call_parse (EspCall *self, const GOptionEntry *entries, guint least, guint most,
                         GError **error);

/* Where there is no archive, the first says so and goes on with an empty one that does not last.
 * The second makes it, and is for the commands that have something to put in an empty archive. */
gboolean esp_call_open (EspCall *self, GError **error);
gboolean esp_call_create (EspCall *self, GError **error);

/* The argument at @index as a query, or everything if there is none. A fault is pointed at. */
EspFormula *esp_call_get_query (EspCall *self, guint index, GError **error);

/* The same for a command that changes things, to which an empty query is bad usage. */
EspFormula *esp_call_require_query (EspCall *self, guint index, GError **error);

/* Opens the archive and gives the answers of such a query. */
EspIdSet *esp_call_select (EspCall *self, guint index, GError **error);

/* The argument at @index as a number from 1 up; 0 with an error. */
guint32 esp_call_get_id (EspCall *self, guint index, GError **error);

/* Asks on the terminal, unless @yes; fails as bad usage if there is no terminal or the answer is
 * no. */
gboolean esp_call_confirm (const char *question, gboolean yes, GError **error);

/* Sets ESP_ERROR_USAGE and returns FALSE. */
gboolean esp_call_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Where @name, which may be NULL, stands among an option's @names; @n_names if it is none of them.
 */
guint esp_call_find_name (const char *name, const char *const *names, guint n_names);

/* What a count holds until its option is given. */
#define ESP_NOT_GIVEN G_MININT

/* Refuses a @count below 1, and makes one that was not given 0. */
gboolean esp_call_check_count (int *count, const char *option, GError **error);
