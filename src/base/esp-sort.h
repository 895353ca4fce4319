/* Sorting by radix, which at a million items is ten times as fast as by comparing. */

#pragma once

#include <glib.h>

/* Sorts both arrays by @keys, least first; equal keys keep their order. */
void esp_sort_by_key (guint64 *keys, guint32 *values, gsize count);
