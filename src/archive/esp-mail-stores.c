/* Finds mail stores by patterns of paths. Each account is a store of its own, so that its name does
 * not become a keyword. */

#include "archive/esp-mail-stores.h"

#include "archive/esp-archive-sources.h"

#include <glob.h>

typedef struct
{
  const char *name;
  gboolean in_data_home;
  const char *pattern; /* For glob(), with braces. It matches directories only. */
} Haunt;

static const Haunt haunts[] = {
  { "Thunderbird", FALSE,
    "{.thunderbird,.icedove,snap/thunderbird/common/.thunderbird,"
    ".var/app/org.mozilla.Thunderbird/.thunderbird}/*/{Mail,ImapMail}/*" },
  { "Evolution", TRUE, "evolution/mail/local" },
  { "Evolution", FALSE, ".var/app/org.gnome.Evolution/data/evolution/mail/local" },
  { "Maildir", FALSE, "{Maildir,.maildir,Mail,mail,.mail}" },
  { "Maildir", TRUE, "{mail,local-mail}" },
};

static void
store_free (gpointer data)
{
  EspMailStore *store = data;

  g_free (store->name);
  g_free (store->path);
  g_free (store);
}

static char *
escape_for_glob (const char *path)
{
  GString *escaped = g_string_new (NULL);

  for (const char *at = path; *at != '\0'; at++)
    {
      if (strchr ("\\*?[]{},", *at) != NULL)
        g_string_append_c (escaped, '\\');
      g_string_append_c (escaped, *at);
    }

  return g_string_free (escaped, FALSE);
}

/* Thunderbird makes folders for accounts that hold nothing but its own indexes and settings. */
static gboolean
holds_mail (const char *path)
{
  g_autoptr (GDir) directory = g_dir_open (path, 0, NULL);
  const char *name;

  while (directory != NULL && (name = g_dir_read_name (directory)) != NULL)
    if (!g_str_has_suffix (name, ".msf") && !g_str_has_suffix (name, ".dat"))
      return TRUE;

  return FALSE;
}

static gboolean
lies_in_source (const GPtrArray *sources, const char *path)
{
  g_autofree char *real = realpath (path, NULL);

  for (guint i = 0; real != NULL && i < sources->len; i++)
    {
      g_autofree char *source = realpath (((EspSource *) sources->pdata[i])->path, NULL);

      if (source != NULL && g_str_has_prefix (real, source)
          && strchr ("/", real[strlen (source)]) != NULL)
        return TRUE;
    }

  return FALSE;
}

GPtrArray *
esp_archive_find_mail_stores (EspArchive *self, const char *home, const char *data_home,
                              GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) sources = esp_archive_list_sources (self, cancellable, error);
  GPtrArray *stores;

  if (sources == NULL)
    return NULL;

  stores = g_ptr_array_new_with_free_func (store_free);
  for (guint i = 0; i < G_N_ELEMENTS (haunts); i++)
    {
      g_autofree char *base = escape_for_glob (haunts[i].in_data_home ? data_home : home);
      g_autofree char *pattern = g_build_filename (base, haunts[i].pattern, NULL);
      glob_t found = { 0 };

      glob (pattern, GLOB_BRACE | GLOB_ONLYDIR, NULL, &found);
      for (gsize j = 0; j < found.gl_pathc; j++)
        if (holds_mail (found.gl_pathv[j]) && !lies_in_source (sources, found.gl_pathv[j]))
          {
            EspMailStore store = { g_strdup (haunts[i].name), g_strdup (found.gl_pathv[j]) };

            g_ptr_array_add (stores, g_memdup2 (&store, sizeof store));
          }
      globfree (&found);
    }

  return stores;
}
