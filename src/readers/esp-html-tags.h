/* What each HTML element means for a page's text. */

#pragma once

#include "readers/esp-rich-text.h"

typedef enum
{
  ESP_TAG_PLAIN,
  ESP_TAG_HIDDEN,
  ESP_TAG_STYLED,
  ESP_TAG_BREAK,
  ESP_TAG_QUOTE,
  ESP_TAG_PREFORMATTED,
  ESP_TAG_LIST,
  ESP_TAG_ITEM,
  ESP_TAG_LINK,
  ESP_TAG_IMAGE,
  ESP_TAG_TABLE,
  ESP_TAG_ROW,
  ESP_TAG_CELL,
  ESP_TAG_TITLE,
  ESP_TAG_META,
} EspTagRole;

typedef struct
{
  const char *name;
  EspTagRole role;
  guint breaks;       /* Line ends before and after it. */
  EspStyleType style; /* For ESP_TAG_STYLED. */
  guint level;        /* Of a heading; 1 for a numbered list and for a header cell. */
} EspTag;

/* @name is in lower case. An unknown element is ESP_TAG_PLAIN. */
const EspTag *esp_tag_look_up (const char *name);
