#include "config.h"

#include "base/esp-paths.h"

#include <libintl.h>
#include <locale.h>

static char *
beside_program (const char *folder, const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *bindir = g_path_get_dirname (program != NULL ? program : ".");

  return g_build_filename (bindir, folder, name, NULL);
}

char *
esp_paths_get_module (const char *name)
{
  const char *folder = g_getenv ("ESPALIER_MODULE_DIR");
  g_autofree char *installed = NULL;

  if (folder != NULL)
    return g_build_filename (folder, name, NULL);

  installed = beside_program (ESP_PKGLIBDIR_FROM_BINDIR, name);
  if (g_file_test (installed, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&installed);

  /* In a build tree the programs stand in src/cli and src/app. */
  return beside_program ("../readers", name);
}

char *
esp_paths_get_data (const char *relative)
{
  return beside_program (ESP_DATADIR_FROM_BINDIR, relative);
}

char *
esp_paths_get_default_archive (void)
{
  const char *path = g_getenv ("ESPALIER_ARCHIVE");

  if (path != NULL && *path != '\0')
    return g_strdup (path);

  return g_build_filename (g_get_user_data_dir (), "espalier", "archive.espalier", NULL);
}

void
esp_paths_init_locale (void)
{
  g_autofree char *installed = esp_paths_get_data ("locale");
  g_autofree char *built = beside_program ("../..", "po");
  const char *localedir = g_file_test (installed, G_FILE_TEST_IS_DIR) ? installed : built;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, localedir);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
