/* A message's text cut into runs that each look one way, for a widget or a printer to lay out. The
 * marks before quoted lines are in no run, nor is a blank line at the start or after another.
 * Any thread. */

#pragma once

#include "readers/esp-rich-text.h"

typedef struct
{
  gsize start, end; /* Bytes of the text. A run with a picture has none. */
  guint styles;     /* A bit for each EspStyleType. */
  guint heading;    /* Its level, or 0. */
  guint quote_depth;
  guint fold;           /* The number, from 1, of the fold that it lies in; or 0. */
  gboolean breaks_line; /* Its line is too long to lay out, and must end after it. */
  const EspStyle *link, *table, *picture;
} EspRun;

/* Text that is out of sight until it is asked for. */
typedef struct
{
  gsize start, end;
  gboolean is_attached; /* The text of attachments, rather than a quotation. */
} EspFold;

/* Adds an ESP_STYLE_LINK for each web address in the first @length bytes that has none. */
void esp_runs_find_links (const char *text, gsize length, GArray *styles);

/* The EspFold of a message whose own text is the first @own bytes. An earlier message below a reply
 * is folded only with @in_thread: otherwise it is to be read nowhere else. Unref the result. */
GArray *esp_runs_find_folds (const char *text, gsize own, gboolean in_thread);

/* The EspRun in order. They point into @styles. Quote marks count only with @is_mail. Unref it. */
GArray *esp_runs_cut (const char *text, const GArray *styles, const GArray *folds,
                      gboolean is_mail);
