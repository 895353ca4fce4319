/* Looking back over the owner's keywords: how consistent they are, and how well they are learned.
 * Both take a few milliseconds for each described object. */

#pragma once

#include "archive/esp-archive.h"
#include "suggest/esp-audit.h"
#include "suggest/esp-learning.h"

/* Above so many described objects an audit looks at a sample, unless told otherwise; and its size.
 * Larger finds more, in as much more time. */
#define ESP_AUDIT_WHOLE_MAX 100000
#define ESP_AUDIT_SAMPLE 10000

typedef struct
{
  guint sample; /* Look at only so many, evenly spread; or 0. */
  guint limit;  /* As for esp_audit_conclude(). */
  void (*progress) (guint done, guint total, gpointer data); /* On the calling thread, or NULL. */
  gpointer data;

  guint examined, described; /* Set by the call. */
} EspAuditRun;

/* EspFinding, as esp_audit_conclude() gives them. It uses every core. */
GPtrArray *esp_archive_audit (EspArchive *self, EspAuditRun *run, GCancellable *cancellable,
                              GError **error);

/* As esp_archive_evaluate(), and with the curves. */
EspLearning *esp_archive_trace_learning (EspArchive *self, const EspReplay *replay,
                                         EspReplayScore *score, GCancellable *cancellable,
                                         GError **error);
