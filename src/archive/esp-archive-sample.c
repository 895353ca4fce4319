/* Makes the sample the way an owner's archive comes about: old mail is added with its labels, and
 * new mail arrives afterwards. The mail is copied, so that the archive outlives any one prefix. */

#include "archive/esp-archive-sample.h"

#include "archive/esp-archive-sources.h"
#include "base/esp-paths.h"

#include <glib/gstdio.h>

/* Neither name becomes a keyword. */
#define OLD_MAIL "Archive.mbox"
#define NEW_MAIL "Inbox.mbox"

static char *
build_own_path (const char *name)
{
  return g_build_filename (g_get_user_data_dir (), "espalier", "sample", name, NULL);
}

char *
esp_archive_get_sample_path (void)
{
  return build_own_path ("sample.espalier");
}

static gboolean
deliver (const char *name, const char *folder, GError **error)
{
  g_autofree char *installed = esp_paths_get_data ("espalier/sample");
  g_autofree char *built = esp_paths_get_module ("../../data/sample");
  const char *shipped = g_file_test (built, G_FILE_TEST_IS_DIR) ? built : installed;
  g_autofree char *source = g_build_filename (shipped, name, NULL);
  g_autofree char *target = g_build_filename (folder, name, NULL);
  g_autofree char *mail = NULL;
  gsize length;

  return g_file_get_contents (source, &mail, &length, error)
         && g_file_set_contents (target, mail, (gssize) length, error);
}

EspArchive *
esp_archive_open_sample (GCancellable *cancellable, GError **error)
{
  g_autofree char *path = esp_archive_get_sample_path ();
  g_autofree char *folder = build_own_path ("Sample Mail");
  g_autofree char *new_mail = g_build_filename (folder, NEW_MAIL, NULL);
  const char *sources[] = { folder, NULL };
  g_autoptr (EspArchive) archive = NULL;
  EspTally tally = { 0 };

  if (g_mkdir_with_parents (folder, 0700) != 0)
    {
      esp_error_from_errno (error, folder);
      return NULL;
    }

  /* The new mail is delivered last, so its presence says that all before it was done. */
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    g_unlink (new_mail);

  archive = esp_archive_open (path, error);
  if (archive == NULL)
    return NULL;

  if (!g_file_test (new_mail, G_FILE_TEST_EXISTS)
      && !(deliver (OLD_MAIL, folder, error)
           && esp_archive_add (archive, sources, TRUE, NULL, &tally, cancellable, error)
           && deliver (NEW_MAIL, folder, error)))
    return NULL;

  return esp_archive_sync (archive, NULL, &tally, cancellable, error) ? g_steal_pointer (&archive)
                                                                      : NULL;
}
