/* The words on a node, broken into lines, and the room that they take.
 *
 * Widths are estimated, so that the command line and the window draw the same picture with any
 * font; whoever draws the text narrows it in the rare case that it does not fit. */

#pragma once

#include <glib.h>

/* In the units of a picture, which are pixels at 100%. */
#define ESP_CAPTION_FONT_SIZE 13
#define ESP_CAPTION_LINE_HEIGHT 15
#define ESP_CAPTION_COUNT_SIZE 11
#define ESP_CAPTION_COUNT_HEIGHT 14
#define ESP_CAPTION_MARGIN 8
#define ESP_CAPTION_BAR_HEIGHT 3

double esp_caption_measure (const char *text);

/* @parts, which ends in NULL, joined by "+" in lines of about @width. A word is never cut unless it
 * is far wider. Free the result. */
GStrv esp_caption_break (const char *const *parts, double width);
