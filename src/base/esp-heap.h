/* Tuning the C library's heap. */

#pragma once

/* Asks the system for the heap's next megabytes in large pages, where it offers those. Faulting in
 * a thousand small ones takes a sixth of the time of a cold suggestion. Call it once, from the main
 * thread. */
void esp_heap_use_large_pages (void);

/* Gives freed memory back to the system, which glibc keeps by tens of megabytes for each thread. */
void esp_heap_trim (void);
