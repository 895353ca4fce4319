/* Runs OCR in the background, once the archive's objects have stopped changing. */

#pragma once

#include "app/esp-window.h"

/* It works until the window is closed. */
void esp_scan_reader_add (EspWindow *window);
