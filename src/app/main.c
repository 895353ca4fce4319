/* espalier: the window. */

#include "app/esp-application.h"
#include "base/esp-paths.h"

int
main (int argc, char **argv)
{
  g_autoptr (EspApplication) application = NULL;

  esp_paths_init_locale ();
  application = esp_application_new ();

  return g_application_run (G_APPLICATION (application), argc, argv);
}
