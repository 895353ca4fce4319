#include "config.h"

#include "cli/esp-call.h"

#include "cli/esp-output.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

gboolean
esp_call_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (ESP_ERROR, ESP_ERROR_USAGE, format, arguments));
  va_end (arguments);

  return FALSE;
}

/* Options are all long, so "-spam" is a query. The ones left over are unknown. */
static gboolean
keep_arguments (EspCall *self, GStrv left, GError **error)
{
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  gboolean past_options = FALSE;

  for (GStrv next = left + 1; *next != NULL; next++)
    if (!past_options && g_str_equal (*next, "--"))
      past_options = TRUE;
    else if (!past_options && g_str_has_prefix (*next, "--archive"))
      return esp_call_refuse (error, _ ("--archive FILE goes before the command"));
    else if (!past_options && g_str_has_prefix (*next, "--"))
      return esp_call_refuse (error, _ ("Unknown option %s; espalier-cli %s --help lists them"),
                              *next, self->command->name);
    else
      g_strv_builder_add (kept, *next);

  g_strfreev (self->arguments);
  self->arguments = g_strv_builder_end (kept);
  self->n_arguments = g_strv_length (self->arguments);

  return TRUE;
}

static const GOptionEntry *
find_option (const GOptionEntry *entries, const char *word)
{
  for (; entries != NULL && entries->long_name != NULL; entries++)
    if (g_str_has_prefix (word, "--") && g_str_equal (word + 2, entries->long_name))
      return entries;

  return NULL;
}

/* GLib would take "--add --done" to give the keyword "--done". */
static gboolean
check_values (char **words, const GOptionEntry *entries, const GOptionEntry *common, GError **error)
{
  for (; *words != NULL && words[1] != NULL && !g_str_equal (*words, "--"); words++)
    {
      const GOptionEntry *option = find_option (entries, *words);

      if (option != NULL && option->arg != G_OPTION_ARG_NONE
          && (find_option (entries, words[1]) != NULL || find_option (common, words[1]) != NULL))
        return esp_call_refuse (error, _ ("%s needs a value before %s"), *words, words[1]);
    }

  return TRUE;
}

gboolean
esp_call_parse (EspCall *self, const GOptionEntry *entries, guint least, guint most, GError **error)
{
  g_autofree char *program = g_strconcat ("espalier-cli ", self->command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (self->command->usage);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;
  gboolean help = FALSE;
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_ ("Print JSON, one value a line") },
    { "help", 0, 0, G_OPTION_ARG_NONE, &help, N_ ("Show this help") },
    { NULL },
  };

  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) self->arguments);
  words = g_strv_builder_end (builder);

  if (!check_values (words, entries, common, error)
      || !g_option_context_parse_strv (context, &words, error))
    return FALSE;

  if (help || g_strcmp0 (self->arguments[0], "-h") == 0)
    {
      g_autofree char *text = NULL;

      g_set_prgname (program);
      g_option_context_set_summary (context, _ (self->command->summary));
      text = g_option_context_get_help (context, TRUE, NULL);
      esp_print ("%s", text);
      return FALSE;
    }

  if (!keep_arguments (self, words, error))
    return FALSE;
  if (self->n_arguments > most && strstr (self->command->usage, "QUERY") != NULL)
    return esp_call_refuse (
        error, _ ("A query is one argument: put it in quotes. %s --help lists the options"),
        program);

  return (self->n_arguments >= least && self->n_arguments <= most)
         || esp_call_refuse (error, "%s %s %s", _ ("Usage:"), program, self->command->usage);
}

gboolean
esp_call_create (EspCall *self, GError **error)
{
  self->archive = esp_archive_open (self->archive_path, error);

  return self->archive != NULL;
}

gboolean
esp_call_open (EspCall *self, GError **error)
{
  if (!esp_archive_is_absent (self->archive_path))
    return esp_call_create (self, error);

  esp_print_error (_ ("There is no archive at %s; espalier-cli add makes one.\n"),
                   self->archive_path);
  self->archive = esp_archive_open_stand_in (error);

  return self->archive != NULL;
}

/* Characters of a faulty query shown on each side of the fault. */
#define CONTEXT_MAX 60

static void
point_at (GError *error, const char *query, gsize place)
{
  g_autofree char *before = g_utf8_make_valid (query, (gssize) place);
  g_autofree char *after = g_utf8_make_valid (query + place, -1);
  g_autofree char *message = error->message;
  glong column = g_utf8_strlen (before, -1);
  const char *shown = g_utf8_offset_to_pointer (before, MAX (column - CONTEXT_MAX, 0));
  g_autofree char *rest = g_utf8_substring (after, 0, MIN (g_utf8_strlen (after, -1), CONTEXT_MAX));
  g_autofree char *line = g_strdelimit (g_strconcat (shown, rest, NULL), "\t\n", ' ');
  g_autofree char *where = g_strdup_printf (_ ("Bad query at column %ld: %s"), column + 1, message);
  int width = 0;

  for (; *shown != '\0'; shown = g_utf8_next_char (shown))
    width += g_unichar_iswide (g_utf8_get_char (shown))
             + !g_unichar_iszerowidth (g_utf8_get_char (shown));
  error->message = g_strdup_printf ("%s\n  %s\n  %*s^", where, line, width, "");
}

EspFormula *
esp_call_get_query (EspCall *self, guint index, GError **error)
{
  const char *query = index < self->n_arguments ? self->arguments[index] : "";
  GError *fault = NULL;
  gsize place;
  EspFormula *formula = esp_formula_parse (query, &place, &fault);

  if (formula == NULL)
    {
      point_at (fault, query, place);
      g_propagate_error (error, fault);
    }

  return formula;
}

EspFormula *
esp_call_require_query (EspCall *self, guint index, GError **error)
{
  if (self->arguments[index][strspn (self->arguments[index], " \t\n")] != '\0')
    return esp_call_get_query (self, index, error);

  esp_call_refuse (error, _ ("The query is empty; write '*' to mean everything"));

  return NULL;
}

EspIdSet *
esp_call_select (EspCall *self, guint index, GError **error)
{
  g_autoptr (EspFormula) query = esp_call_require_query (self, index, error);

  return query != NULL && esp_call_open (self, error)
             ? esp_archive_select (self->archive, query, NULL, error)
             : NULL;
}

guint32
esp_call_get_id (EspCall *self, guint index, GError **error)
{
  guint64 id = 0;

  if (!g_ascii_string_to_unsigned (self->arguments[index], 10, 1, G_MAXUINT32, &id, NULL))
    esp_call_refuse (error, _ ("“%s” is not a number from 1 up"), self->arguments[index]);

  return id;
}

gboolean
esp_call_confirm (const char *question, gboolean yes, GError **error)
{
  char answer[64];

  if (yes)
    return TRUE;
  if (!isatty (STDIN_FILENO))
    return esp_call_refuse (error, "%s\n%s", question,
                            _ ("Nothing was done; add --yes to go ahead"));

  esp_print_error ("%s %s ", question, _ ("[y/N]"));

  return (fgets (answer, sizeof answer, stdin) != NULL && (rpmatch (answer) == 1 || *answer == 'y'))
         || esp_call_refuse (error, _ ("Nothing was done"));
}

guint
esp_call_find_name (const char *name, const char *const *names, guint n_names)
{
  guint place = 0;

  while (place < n_names && g_strcmp0 (name, names[place]) != 0)
    place++;

  return place;
}

gboolean
esp_call_check_count (int *count, const char *option, GError **error)
{
  if (*count != ESP_NOT_GIVEN && *count < 1)
    return esp_call_refuse (error, _ ("%s needs a number from 1 up"), option);

  *count = MAX (*count, 0);

  return TRUE;
}
