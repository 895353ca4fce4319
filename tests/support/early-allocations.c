/* Linked into the window in builds with AddressSanitizer, to keep the leak check off what the
 * libraries allocate as they load, before any code of ours has run.
 *
 * GLib makes its table of quarks then, and abandons it on purpose when it grows, since other
 * threads read it without a lock. GLib has no frame pointers, so the leak's stack ends at
 * g_malloc(), and a suppression for it would hide nearly every leak. */

#include <sanitizer/lsan_interface.h>

static void
before_the_libraries (void)
{
  __lsan_disable ();
}

__attribute__ ((section (".preinit_array"),
                used)) static void (*const earliest) (void) = before_the_libraries;

/* A program's constructors follow those of its libraries. */
__attribute__ ((constructor)) static void
after_the_libraries (void)
{
  __lsan_enable ();
}
