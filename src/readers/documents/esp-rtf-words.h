/* RTF's vocabulary, as far as text depends on it: control words and code pages. */

#pragma once

#include <glib.h>

/* Where a group's text goes. The order matters: those that keep text come first. */
typedef enum
{
  ESP_RTF_BODY,
  ESP_RTF_NOTE,
  ESP_RTF_TITLE,
  ESP_RTF_AUTHOR,
  ESP_RTF_CREATED,
  ESP_RTF_INFO,
  ESP_RTF_FONTS,
  ESP_RTF_SKIPPED,
} EspRtfPlace;

/* Year, month, day, hour, minute. */
#define ESP_RTF_N_TIME_PARTS 5

typedef enum
{
  ESP_RTF_PLACE,     /* The value is an EspRtfPlace. */
  ESP_RTF_GAP,       /* The value is an EspGap. */
  ESP_RTF_CHARACTER, /* The value is a gunichar. */
  ESP_RTF_IN_TABLE,  /* The value says whether. */
  ESP_RTF_TIME,      /* The value says which part. */
  ESP_RTF_CODE_PAGE, /* The value, or else the word's number. */
  ESP_RTF_PARAGRAPH,
  ESP_RTF_UNICODE,
  ESP_RTF_STAND_INS,
  ESP_RTF_DEFAULT_FONT,
  ESP_RTF_PLAIN,
  ESP_RTF_FONT,
  ESP_RTF_CHARSET,
  ESP_RTF_FONT_CODE_PAGE,
  ESP_RTF_BINARY,
} EspRtfAction;

typedef struct
{
  const char *name;
  EspRtfAction action;
  int value;
} EspRtfWord;

/* NULL for a word that has no bearing on text. */
const EspRtfWord *esp_rtf_find_word (const char *name);

/* The Windows code page of a font's \fcharset; 0 where the document's own applies. */
int esp_rtf_get_code_page (int charset);

/* What iconv calls a code page. Free the result. */
char *esp_rtf_name_code_page (int code_page);
