#include "readers/esp-accounts.h"

#include "readers/esp-disk-file.h"
#include "readers/esp-folder.h"
#include "readers/esp-sniff.h"
#include "readers/esp-state-names.h"

/* Files of an inbox that are looked at: more get past more indexes, and cost a read each. */
#define FILES_TRIED 8

struct _EspAccounts
{
  GHashTable *verdicts; /* From a directory's path to whether it is an account. */
};

EspAccounts *
esp_accounts_new (void)
{
  EspAccounts *self = g_new (EspAccounts, 1);

  self->verdicts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  return self;
}

void
esp_accounts_free (EspAccounts *self)
{
  g_hash_table_unref (self->verdicts);
  g_free (self);
}

static gboolean
is_maildir (const char *path)
{
  g_autofree char *cur = g_build_filename (path, "cur", NULL);

  return g_file_test (cur, G_FILE_TEST_IS_DIR);
}

/* An empty file counts, as an mbox that has been cleared. */
static gboolean
is_mail_file (const char *path)
{
  g_auto (EspDiskFile) file = ESP_DISK_FILE_INIT;
  g_autofree char *head = g_malloc (ESP_SNIFF_SIZE);
  gssize length = esp_disk_file_open (&file, path, NULL)
                      ? esp_disk_file_read (&file, head, ESP_SNIFF_SIZE, NULL)
                      : -1;
  EspContent content;

  if (length <= 0)
    return length == 0;

  content = esp_sniff (path, (EspSlice){ head, head + length });

  return content == ESP_CONTENT_MBOX || content == ESP_CONTENT_MESSAGE;
}

/* People have an "Inbox" among their documents too. */
static gboolean
holds_mail (const char *path)
{
  g_autoptr (GDir) listing = g_dir_open (path, 0, NULL);
  const char *name;

  if (listing == NULL)
    return is_mail_file (path);

  for (guint i = 0; i < FILES_TRIED && (name = g_dir_read_name (listing)) != NULL; i++)
    {
      g_autofree char *file = g_build_filename (path, name, NULL);

      if (*name != '.' && is_mail_file (file))
        return TRUE;
    }

  return is_maildir (path);
}

/* In Maildir++ the inbox is the account's own directory, which its ".Sent" or ".Trash" gives away.
 */
static gboolean
has_inbox (const char *path)
{
  g_autoptr (GDir) listing = g_dir_open (path, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *folder = esp_folder_get_name (name, TRUE);
      g_autofree char *below = g_build_filename (path, name, NULL);
      EspNameRole role = esp_name_get_role (folder);

      if (*name == '.' ? role <= ESP_NAME_PLACE && is_maildir (below)
                       : role == ESP_NAME_INBOX && holds_mail (below))
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_account (EspAccounts *self, const char *source, const char *directory)
{
  char *path = g_build_filename (source, directory, NULL);
  gpointer verdict;

  /* A Maildir's "cur" and "new" may list a million files. */
  if (!g_hash_table_lookup_extended (self->verdicts, path, NULL, &verdict))
    verdict = GINT_TO_POINTER (!g_str_has_suffix (path, "/cur") && !g_str_has_suffix (path, "/new")
                               && has_inbox (path));
  g_hash_table_insert (self->verdicts, path, verdict);

  return GPOINTER_TO_INT (verdict);
}

const char *
esp_accounts_skip (EspAccounts *self, const char *source, const char *directory, const char *name)
{
  if (*directory == '\0')
    return name;

  for (const char *end = directory;; end = strchrnul (end + 1, '/'))
    {
      g_autofree char *above = g_strndup (directory, end - directory);

      if (is_account (self, source, above))
        {
          g_autofree char *account = esp_folder_get_name (above, FALSE);

          return g_str_has_prefix (name, account) ? name + strlen (account) : name;
        }
      if (*end == '\0')
        return name;
    }
}
