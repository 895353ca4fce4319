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
} EspPieceFile;

EspPieceFile *esp_piece_file_new (const char *path, gboolean with_labels);
void esp_piece_file_unref (EspPieceFile *self);

/* Puts the file's name before the error, if there is one, and returns NULL. */
gpointer esp_piece_file_blame (const EspPieceFile *self, GError **error);

/* Takes @buffer, in which @message lies. It is NULL for a message past ESP_MESSAGE_MAX. */
EspPiece *esp_piece_new_message (EspPieceFile *origin, EspPiece place, char *buffer,
                                 EspSlice message, gboolean from_mbox);

/* The whole file, which is read only when the piece is parsed. */
EspPiece *esp_piece_new_document (EspPieceFile *origin, EspPiece place);

/* Takes @link. */
EspPiece *esp_piece_new_link (EspPieceFile *origin, EspPiece place, EspRecord *link);
