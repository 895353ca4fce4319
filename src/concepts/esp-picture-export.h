/* A picture as text for other programs. */

#pragma once

#include "concepts/esp-picture.h"

typedef enum
{
  ESP_PICTURE_TEXT,
  ESP_PICTURE_DOT,
  ESP_PICTURE_SVG,
  ESP_PICTURE_CXT, /* The objects of the focus, with every feature of the view. */
} EspPictureFormat;

/* From its usual name, which is also a file's extension. */
gboolean esp_picture_format_parse (const char *name, EspPictureFormat *format);

/* What an object of a context without names is called in ESP_PICTURE_CXT. Returns a new string. */
typedef char *(*EspObjectNameFunc) (guint object, gpointer data);

GString *esp_picture_export (const EspPicture *self, EspPictureFormat format,
                             EspObjectNameFunc name_object, gpointer data);

/* A family's colour on a light or a dark ground, as 0xRRGGBB. */
guint32 esp_family_get_colour (EspFamily family, gboolean dark);
