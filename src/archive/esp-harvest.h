/* Reading and parsing the files of a survey on every core, and handing the results over in order.
 */

#pragma once

#include "archive/esp-tasks.h"
#include "readers/esp-input.h"
#include "store/esp-intake.h"

/* One object, or the end of a file, or both. */
typedef struct
{
  EspTask *task; /* It lasts as long as its last crop. */
  EspFormat format;
  gboolean last;     /* Nothing more comes of this file. */
  gboolean gone;     /* The file was no longer there. */
  gboolean is_piece; /* It stands for a piece, at this offset. */
  gint64 offset;
  gboolean first_reading;
  gint64 size, mtime, ctime; /* Of the file, from before it was opened. */
  EspPrepared *prepared;     /* NULL for what is no object. */
  GPtrArray *labels;         /* Clean keywords, or NULL. */
  GError *error;

  /*< private >*/
  EspPiece *piece;
} EspCrop;

typedef struct _EspHarvest EspHarvest;

/* @tasks outlives the harvest, whose threads empty it and have it to themselves. */
EspHarvest *esp_harvest_new (EspTasks *tasks);
void esp_harvest_free (EspHarvest *self);

/* The next few EspCrop, good until the next call; none if they take longer than @microseconds to
 * come, and NULL at the end. */
const GArray *esp_harvest_next (EspHarvest *self, gint64 microseconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspHarvest, esp_harvest_free)
