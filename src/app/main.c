/* espalier: the window. */

#include "app/esp-application.h"
#include "base/esp-paths.h"

#include <malloc.h>

/* Bytes. Larger blocks go back to the system when freed, as does this much free memory at the end
 * of a thread's heap. Left to itself glibc raises both limits, and each worker then keeps all that
 * it has ever needed. Lower ones make suggestions pay for fresh pages each time. */
#define KEPT_BLOCK_MAX (1 << 20)
#define KEPT_FREE_MAX (2 << 20)

int
main (int argc, char **argv)
{
  g_autoptr (EspApplication) application = NULL;

#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, KEPT_BLOCK_MAX);
  mallopt (M_TRIM_THRESHOLD, KEPT_FREE_MAX);
#endif
  esp_paths_init_locale ();
  application = esp_application_new ();

  return g_application_run (G_APPLICATION (application), argc, argv);
}
