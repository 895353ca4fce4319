/* What esp-input.c cuts out of a file, and esp-piece.c parses. Not for other layers. */

#pragma once

#include "readers/esp-input.h"
#include "readers/esp-lines.h"
#include "readers/esp-side-labels.h"

/* The file that pieces come from. They share it, counted by reference. */
typedef struct
{
  char *path;
  EspSideLabels *side; /* NULL unless labels are wanted. */
} EspOrigin;

EspOrigin *esp_origin_new (const char *path, gboolean with_labels);
void esp_origin_unref (EspOrigin *self);

/* Puts the file's name before the error, if there is one, and returns NULL. */
gpointer esp_origin_blame (const EspOrigin *self, GError **error);

/* Takes @buffer, in which @message lies. It is NULL for a message past ESP_MESSAGE_MAX. */
EspPiece *esp_piece_new_message (EspOrigin *origin, EspPiece place, char *buffer, EspSlice message,
                                 gboolean from_mbox);

/* The whole file, which is read only when the piece is parsed. */
EspPiece *esp_piece_new_document (EspOrigin *origin, EspPiece place);

/* Takes @link. */
EspPiece *esp_piece_new_link (EspOrigin *origin, EspPiece place, EspRecord *link);
