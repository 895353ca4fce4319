#include "base/esp-heap.h"

#include <glib.h>
#include <malloc.h>
#include <sys/mman.h>

#define LARGE_PAGE (2 << 20)

/* Address space only: a page is taken when it is first touched. glibc keeps no larger block in its
 * heap. */
#define RESERVED (30 << 20)

void
esp_heap_use_large_pages (void)
{
#ifdef __GLIBC__
  static char *filler;
  gsize to_boundary;

  mallopt (M_MMAP_THRESHOLD, RESERVED + LARGE_PAGE);
  mallopt (M_TRIM_THRESHOLD, 4 * RESERVED);
  filler = g_malloc (RESERVED);
  to_boundary = LARGE_PAGE - GPOINTER_TO_SIZE (filler) % LARGE_PAGE;
  madvise (filler + to_boundary, RESERVED - LARGE_PAGE, MADV_HUGEPAGE);

  /* The rest returns to the heap, where it is the next to be handed out. */
  filler = g_realloc (filler, to_boundary);
#endif
}

void
esp_heap_trim (void)
{
#ifdef __GLIBC__
  malloc_trim (0);
#endif
}
