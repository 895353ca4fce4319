#include "readers/esp-side-files.h"

#include <fnmatch.h>

/* What Dovecot, Courier, mbsync, Thunderbird, Evolution, Apple Mail and desktops keep beside mail,
 * and Microsoft Office beside a document that is open. */
static const char *const side_files[] = {
  "dovecot-keywords",
  "dovecot-uid*",
  "dovecot-acl*",
  "dovecot.index*",
  "dovecot.list.index*",
  "dovecot.mailbox.log*",
  "courierimap*",
  "maildirfolder",
  "maildirsize",
  "subscriptions",
  ".uidvalidity",
  ".mbsyncstate*",
  "*.msf",
  "msgFilterRules.dat",
  "popstate.dat",
  "filterlog.html",
  "junklog.html",
  "*.cmeta",
  "*.ev-summary*",
  "*.ibex.index*",
  "folders.db",
  "table_of_contents",
  ".DS_Store",
  "Thumbs.db",
  "desktop.ini",
  "*.lock",
  "~$*",
};

static gboolean
holds_mbox (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (g_str_has_suffix (name, ".mbox"))
      return TRUE;

  return FALSE;
}

/* An unpacked Google Takeout has a page that lists its files, and the account's filters and
 * settings in a folder beside its mboxes. Their names are in the account's language. */
static gboolean
is_takeouts_own (const char *path, const char *name, EspSlice head)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *above = g_path_get_dirname (folder);

  if (g_str_has_suffix (name, ".html"))
    return g_str_equal (name, "archive_browser.html")
           || (g_str_has_suffix (folder, "/Takeout") && esp_slice_find (head, "Google") != NULL);

  return g_str_has_suffix (name, ".json")
         && (g_str_has_suffix (folder, "/User Settings") || fnmatch ("*/Takeout*/*", above, 0) == 0)
         && holds_mbox (above);
}

gboolean
esp_is_side_file (const char *path, EspSlice head)
{
  const char *slash = strrchr (path, '/');
  const char *name = slash != NULL ? slash + 1 : path;

  for (gsize i = 0; i < G_N_ELEMENTS (side_files); i++)
    if (fnmatch (side_files[i], name, 0) == 0)
      return TRUE;

  return strstr (path, "/.ts/") != NULL || is_takeouts_own (path, name, head);
}
