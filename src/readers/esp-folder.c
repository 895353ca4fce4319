#include "readers/esp-folder.h"

#include <string.h>

#include "readers/esp-disk-file.h"
#include "readers/esp-state-names.h"
#include "text/esp-keyword.h"

static gboolean
remove_suffix (char *name, const char *suffix)
{
  gsize length = strlen (name);
  gboolean found =
      length > strlen (suffix) && g_ascii_strcasecmp (name + length - strlen (suffix), suffix) == 0;

  if (found)
    name[length - strlen (suffix)] = '\0';

  return found;
}

/* IMAP servers name folders in a form of UTF-7: "Re&AOc-us" is "Reçus". Any other name with an
 * ampersand, such as "R&D-notes", is left as it is. */
static char *
decode_imap_name (const char *name)
{
  g_autoptr (GString) decoded = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at++)
    {
      const char *end = *at == '&' ? strchr (at, '-') : at;
      g_autofree char *run = NULL;
      g_autofree char *text = NULL;

      if (end == NULL)
        return g_strdup (name);
      if (end <= at + 1)
        {
          g_string_append_c (decoded, *at);
          at = end;
          continue;
        }

      run = g_strdelimit (g_strndup (at, end + 1 - at), ",", '/');
      run[0] = '+';
      text = g_convert (run, -1, "UTF-8", "UTF-7", NULL, NULL, NULL);
      if (text == NULL || (guchar) *text < 0x80 || strchr (run, ' ') != NULL)
        return g_strdup (name);
      g_string_append (decoded, text);
      at = end;
    }

  return g_strdup (decoded->str);
}

static void
append_part (GString *name, char *part, gboolean is_mbox)
{
  static const char *const extensions[] = { ".txt", ".gz",  ".xz",  ".bz2",
                                            ".zst", ".tgz", ".tar", ".zip" };
  g_autofree char *decoded = NULL;

  for (gsize i = 0; is_mbox && i < G_N_ELEMENTS (extensions); i++)
    remove_suffix (part, extensions[i]);
  if (!remove_suffix (part, ".sbd") && !remove_suffix (part, ".mbox") && is_mbox)
    remove_suffix (part, ".mbx");

  /* KMail keeps the folders below Work in ".Work.directory"; Maildir++ nests with dots. */
  if (*part == '.')
    {
      if (!remove_suffix (part, ".directory"))
        g_strdelimit (part, ".", '/');
      part += strspn (part, "./");
    }
  if (*part == '\0')
    return;

  decoded = decode_imap_name (part);
  if (name->len > 0)
    g_string_append_c (name, '/');
  g_string_append (name, decoded);
}

char *
esp_folder_get_name (const char *relative, gboolean is_mbox)
{
  static const char *const in_directory[] = { "cur", "new", "tmp", NULL };
  g_auto (GStrv) parts = g_strsplit (relative, "/", -1);
  GString *name = g_string_new (NULL);

  for (gsize i = 0; parts[i] != NULL; i++)
    {
      g_autofree char *part = esp_file_name_to_utf8 (parts[i]);
      gboolean last = parts[i + 1] == NULL;

      /* Apple Mail exports "Work.mbox/mbox". */
      if (last
          && (is_mbox ? i > 0 && g_str_equal (part, "mbox") : g_strv_contains (in_directory, part)))
        break;
      append_part (name, part, is_mbox && last);
    }

  return g_string_free (name, FALSE);
}

/* "2019", "2019-03", "March 2019" and "sent-mail-mar-2019" tell only when; "March" alone does too
 * below a year. */
static gboolean
is_date (const char *part, gboolean below_date)
{
  g_auto (GStrv) words = g_strsplit_set (part, " -_.", -1);
  g_autoptr (GString) rest = g_string_new (NULL);
  gboolean has_year = FALSE;

  for (gsize i = 0; words[i] != NULL; i++)
    {
      gsize digits = strspn (words[i], "0123456789");
      gboolean number = words[i][digits] == '\0';

      if (number && (digits == 4 || digits == 6 || digits == 8)
          && (g_str_has_prefix (words[i], "19") || g_str_has_prefix (words[i], "20")))
        has_year = TRUE;
      else if (!(number && digits <= 2) && esp_name_get_role (words[i]) != ESP_NAME_MONTH)
        g_string_append_printf (rest, "%s ", words[i]);
    }

  return (has_year || below_date)
         && (rest->len == 0 || esp_name_get_role (rest->str) <= ESP_NAME_PLACE);
}

static gboolean
is_gmail (const char *part)
{
  return g_str_equal (part, "[Gmail]") || g_str_equal (part, "[Google Mail]");
}

static gboolean
is_server (const char *part)
{
  return (g_str_has_prefix (part, "imap.") || g_str_has_prefix (part, "pop.")
          || g_str_has_prefix (part, "pop3."))
         && strchr (part, '.') != strrchr (part, '.');
}

/* Takeout's one mbox is "All mail Including Spam and Trash", in the account's language. */
static gboolean
is_all_mail (const char *part)
{
  g_auto (GStrv) words = strcasestr (part, "spam") != NULL ? g_strsplit (part, " ", -1) : NULL;

  for (gsize i = 0; words != NULL && words[i] != NULL; i++)
    if (i > 2 && esp_name_get_role (words[i]) == ESP_NAME_TRASH)
      return TRUE;

  return FALSE;
}

/* Thunderbird calls a folder's file "INBOX-1" when "INBOX" is taken. */
static EspNameRole
get_role (const char *part)
{
  gsize length = strlen (part);
  gboolean numbered = length > 2 && part[length - 2] == '-' && g_ascii_isdigit (part[length - 1]);
  g_autofree char *name = g_strndup (part, numbered ? length - 2 : length);

  return is_all_mail (part) ? ESP_NAME_PLACE : esp_name_get_role (name);
}

char *
esp_folder_get_label (const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);
  g_autoptr (GString) label = g_string_new (NULL);
  gboolean below_date = FALSE;

  for (gsize i = 0; parts[i] != NULL; i++)
    {
      gboolean in_gmail = i > 0 && is_gmail (parts[i - 1]);

      below_date = is_date (parts[i], below_date);
      if (!below_date && !is_gmail (parts[i]) && !is_server (parts[i])
          && get_role (parts[i]) > (in_gmail ? ESP_NAME_GMAIL : ESP_NAME_PLACE))
        g_string_append_printf (label, "%s/", parts[i]);
    }

  return esp_keyword_clean (label->str, NULL);
}

gboolean
esp_folder_is_trash (const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);

  for (gsize i = 0; parts[i] != NULL; i++)
    {
      /* "Bin" is the trash at Gmail; elsewhere it is likelier to hold programs. */
      if (g_ascii_strcasecmp (parts[i], "bin") == 0 && !(i > 0 && is_gmail (parts[i - 1])))
        continue;
      if (esp_name_get_role (parts[i]) == ESP_NAME_TRASH)
        return TRUE;
    }

  return FALSE;
}
