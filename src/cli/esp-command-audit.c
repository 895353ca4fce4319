/* The audit command. */

#include "archive/esp-archive-audit.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>

static void
write_finding (const EspFinding *finding)
{
  static const char *const problems[] = {
    [ESP_PROBLEM_FORGOTTEN] = "forgotten",
    [ESP_PROBLEM_WRONG] = "wrong",
    [ESP_PROBLEM_SAME] = "same",
  };

  esp_json_begin_object (NULL);
  if (finding->id != 0)
    esp_json_int ("id", finding->id);
  else
    esp_json_string ("id", NULL);
  esp_json_string ("keyword", finding->keyword);
  esp_json_string ("problem", problems[finding->problem]);
  esp_json_double ("confidence", finding->confidence);
  esp_json_string ("other", finding->other);
  esp_json_end_object ();
}

static gboolean
print_finding (EspCall *call, const EspFinding *finding, GError **error)
{
  g_autoptr (EspItem) item = NULL;

  esp_print ("%3d%%  ", esp_to_percent (finding->confidence));
  if (finding->problem == ESP_PROBLEM_SAME)
    esp_print (_ ("“%s” seems to mean the same as “%s”\n"), finding->keyword, finding->other);
  else if (finding->problem == ESP_PROBLEM_FORGOTTEN)
    esp_print (_ ("“%s” looks forgotten\n"), finding->keyword);
  else if (finding->other != NULL)
    esp_print (_ ("“%s” looks wrong; “%s” fits better\n"), finding->keyword, finding->other);
  else
    esp_print (_ ("“%s” looks wrong\n"), finding->keyword);

  if (finding->id == 0)
    return TRUE;

  item = esp_archive_load (call->archive, finding->id, ESP_LOAD_HEAD, error);
  if (item == NULL)
    return FALSE;

  esp_print_item (item);

  return TRUE;
}

gboolean
esp_command_audit (EspCall *call, GError **error)
{
  int limit = 0, sample = 0;
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("The N surest findings on items, however weak"),
      "N" },
    { "sample", 0, 0, G_OPTION_ARG_INT, &sample, N_ ("Look at only N items, evenly spread"), "N" },
    { NULL },
  };
  g_autoptr (GPtrArray) findings = NULL;
  EspAuditRun run;

  if (!esp_call_parse (call, entries, 0, 0, error))
    return FALSE;
  if (limit < 0 || sample < 0)
    return esp_call_refuse (error, _ ("--limit and --sample cannot be negative"));

  run = (EspAuditRun){ .sample = sample, .limit = limit };
  if (esp_call_open (call, error))
    findings = esp_archive_audit (call->archive, &run, NULL, error);
  if (findings == NULL)
    return FALSE;

  if (run.examined < run.described)
    esp_print_error (_ ("Looked at a sample: %u of %u described items\n"), run.examined,
                     run.described);

  for (guint i = 0; i < findings->len; i++)
    if (call->json)
      write_finding (findings->pdata[i]);
    else if (!print_finding (call, findings->pdata[i], error))
      return FALSE;

  return TRUE;
}
