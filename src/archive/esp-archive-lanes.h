/* Keeps each kind of work on a connection of its own, which holds what that work has read before.
 * Otherwise, among several threads, every connection would come to hold everything. */

#pragma once

#include <glib.h>

#define ESP_ARCHIVE_LANES 5

/* For the calls that this thread makes from now on, on any archive. A thread starts in lane 0. */
void esp_archive_enter_lane (guint lane);
