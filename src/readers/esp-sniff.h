/* Tells what a file holds from its first bytes. Its name counts only where they leave a doubt. */

#pragma once

#include "readers/esp-lines.h"

/* Bytes that are enough to tell. */
#define ESP_SNIFF_SIZE ((gsize) 64 << 10)

typedef enum
{
  ESP_CONTENT_NOTHING, /* It is empty, or a mail program's index or side file. */
  ESP_CONTENT_MESSAGE,
  ESP_CONTENT_MBOX,
  ESP_CONTENT_PACKED,     /* Compressed or a container, so perhaps mail. */
  ESP_CONTENT_UTF16_MAIL, /* Mail that an editor has saved again. */
  ESP_CONTENT_OUTLOOK,    /* PST, OST or MSG. */
  ESP_CONTENT_OTHER,
} EspContent;

/* @path may be that of a member of a container. */
EspContent esp_sniff (const char *path, EspSlice head);

/* The message in a file that holds one: without a separator before it or Apple Mail's wrapping. */
EspSlice esp_sniff_find_message (EspSlice file);
