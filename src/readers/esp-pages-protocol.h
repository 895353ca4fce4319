/* What esp-pages.c and the program espalier-pages say to each other. A request is the struct below,
 * followed for ESP_PAGES_OPEN by the file. Its reply is a guint64 length and then a GVariant. */

#pragma once

#include <glib.h>

typedef enum
{
  ESP_PAGES_OPEN,    /* "(sbusssx)": a fault or "", then the fields of EspPagesInfo. */
  ESP_PAGES_TEXT,    /* "(sb)": the page's text, and whether it is a scan. */
  ESP_PAGES_MEASURE, /* "a(dd)": each page's width and height. */
  ESP_PAGES_RENDER,  /* "(uay)": the height, and the pixels. */
  ESP_PAGES_CLOSE,   /* No reply. */
} EspPagesVerb;

typedef struct
{
  guint32 verb;
  guint32 page;
  guint64 size; /* The file's length, or the width to render at. */
} EspPagesRequest;

/* Pixels along either side of a rendered page: what cairo and graphics cards take. */
#define ESP_PAGES_SIDE_MAX 8192
