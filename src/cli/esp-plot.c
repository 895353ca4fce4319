/* The learning curves on the command line. */

#include "config.h"

#include "cli/esp-plot.h"

#include "cli/esp-call.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>
#include <math.h>

EspLearning *
esp_plot_learning (EspArchive *archive, const EspReplay *replay, EspReplayScore *score,
                   const char *path, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autoptr (EspLearning) learning = NULL;
  g_autofree char *svg = NULL;

  if (g_str_has_suffix (lower, ".svg"))
    learning = esp_archive_trace_learning (archive, replay, score, NULL, error);
  else
    esp_call_refuse (error, _ ("--plot writes SVG, so the file’s name must end in .svg"));
  if (learning == NULL)
    return NULL;

  svg = esp_learning_to_svg (learning);

  return g_file_set_contents_full (path, svg, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error)
             ? g_steal_pointer (&learning)
             : NULL;
}

void
esp_json_learning_members (const EspLearning *learning)
{
  static const char *const names[ESP_N_CURVES] = { "right",    "wrong",     "undecided",
                                                   "assisted", "automatic", "suggested" };

  for (EspCurve curve = 0; curve < ESP_N_CURVES; curve++)
    esp_json_double (names[curve],
                     esp_learning_get_rate (learning, curve, learning->objects, FALSE));
  esp_json_double ("worst_window", learning->worst_window);
  esp_json_double ("good_windows", learning->good_windows);
  esp_json_int ("rules", learning->rules);
  esp_json_double ("rule_precision", learning->rule_precision);
}

void
esp_print_learning (const EspLearning *learning)
{
  for (EspCurve curve = 0; curve < ESP_N_CURVES; curve++)
    {
      double rate = esp_learning_get_rate (learning, curve, learning->objects, FALSE);

      if (!isnan (rate))
        esp_print ("%s: %.1f%%\n", esp_curve_get_name (curve), 100 * rate);
    }

  if (!isnan (learning->rule_precision))
    esp_print (_ ("Rules accepted: %u, right in %.1f%% of what they set\n"), learning->rules,
               100 * learning->rule_precision);
}
