/* What evaluate --plot adds: the learning curves as a file, and their last values. */

#pragma once

#include "archive/esp-archive-audit.h"

/* Replays, and writes the curves to @path, which must end in .svg. Free the result. */
EspLearning *esp_plot_learning (EspArchive *archive, const EspReplay *replay, EspReplayScore *score,
                                const char *path, GError **error);

/* As members of an open JSON object; and as lines for people. */
void esp_json_learning_members (const EspLearning *learning);
void esp_print_learning (const EspLearning *learning);
