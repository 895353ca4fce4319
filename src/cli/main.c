/* espalier-cli: finds the command and runs it. */

#include "config.h"

#include "base/esp-paths.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static void
print_help (const char *group)
{
  esp_print ("%s\n  espalier-cli [--archive FILE] COMMAND …\n\n", _ ("Usage:"));
  for (const EspCommand *command = esp_commands; command->name != NULL; command++)
    if (g_str_has_prefix (command->name, group))
      esp_print ("  %-16s %s\n", command->name, _ (command->summary));
  esp_print ("\n%s\n", _ ("Each command takes --help, and --json for JSON Lines."));
}

/* Takes the command's one or two words off @arguments. Sets @is_group if the first begins some. */
static const EspCommand *
find_command (char ***arguments, gboolean *is_group)
{
  const char *first = (*arguments)[0];
  g_autofree char *group = g_strconcat (first, " ", NULL);
  g_autofree char *both = g_strconcat (group, (*arguments)[1], NULL);

  for (const EspCommand *command = esp_commands; command->name != NULL; command++)
    {
      if (g_str_equal (command->name, first) || g_str_equal (command->name, both))
        {
          *arguments += g_str_equal (command->name, first) ? 1 : 2;
          return command;
        }
      *is_group |= g_str_has_prefix (command->name, group);
    }

  return NULL;
}

static gboolean
is_help (const char *argument)
{
  return argument != NULL
         && g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argument);
}

static gboolean
run (EspCall *call, char **arguments, GError **error)
{
  gboolean is_group = FALSE, helping;

  if (g_strcmp0 (arguments[0], "--archive") == 0)
    {
      call->archive_path = arguments[1];
      arguments += 2;
    }
  else if (arguments[0] != NULL && g_str_has_prefix (arguments[0], "--archive="))
    call->archive_path = strchr (*arguments++, '=') + 1;

  if (call->archive_path == NULL || *call->archive_path == '\0')
    return esp_call_refuse (error, _ ("--archive needs the name of a file"));
  if (arguments[0] == NULL)
    return esp_call_refuse (error, _ ("No command given; espalier-cli --help lists them"));

  helping = is_help (arguments[0]) && arguments[1] != NULL;
  arguments += helping;
  call->command = find_command (&arguments, &is_group);
  if (call->command != NULL)
    {
      call->arguments = g_strdupv (helping ? (char *[]){ "--help", NULL } : arguments);
      return call->command->run (call, error);
    }

  if (g_str_equal (arguments[0], "--version"))
    esp_print ("espalier-cli %s\n", ESP_VERSION);
  else if (is_help (arguments[0]) || (is_group && (helping || is_help (arguments[1]))))
    print_help (is_group ? arguments[0] : "");
  else if (*arguments[0] == '-')
    return esp_call_refuse (
        error, _ ("%s cannot stand before the command; only --archive FILE can"), arguments[0]);
  else if (is_group)
    return esp_call_refuse (error,
                            _ ("“%s” needs a second word; espalier-cli %s --help lists them"),
                            arguments[0], arguments[0]);
  else
    return esp_call_refuse (error, _ ("There is no command “%s”; espalier-cli --help lists them"),
                            arguments[0]);

  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *default_archive = esp_paths_get_default_archive ();
  EspCall call = { .archive_path = default_archive };

  esp_paths_init_locale ();
  g_set_prgname ("espalier-cli");

  /* A file that may grow no more is then an error with a message. */
  signal (SIGXFSZ, SIG_IGN);

  if (run (&call, argv + (argc > 0), &error) && (fflush (stdout) != 0 || ferror (stdout)))
    esp_error_from_errno (&error, _ ("standard output"));
  g_clear_pointer (&call.archive, esp_archive_unref);
  g_strfreev (call.arguments);

  if (error == NULL)
    return call.flawed;

  esp_print_error ("espalier-cli: %s\n", error->message);
  if (g_error_matches (error, ESP_ERROR, ESP_ERROR_DAMAGED))
    esp_print_error ("%s\n", _ ("Run espalier-cli recover to set it aside and make a new one."));

  return error->domain == G_OPTION_ERROR || g_error_matches (error, ESP_ERROR, ESP_ERROR_USAGE)
                 || g_error_matches (error, ESP_ERROR, ESP_ERROR_QUERY)
             ? 2
             : 1;
}
