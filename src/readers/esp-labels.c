#include "readers/esp-labels.h"

#include <string.h>

#include "readers/esp-disk-file.h"
#include "readers/esp-lines.h"
#include "readers/esp-state-names.h"
#include "text/esp-keyword.h"

#define MOZILLA_PREFIX "\"mailnews.tags."
#define MOZILLA_SUFFIX ".tag\""

void
esp_labels_add (GPtrArray *labels, const char *name)
{
  char *keyword = labels->len < ESP_LABELS_MAX ? esp_keyword_clean (name, NULL) : NULL;

  if (keyword != NULL && !g_ptr_array_find_with_equal_func (labels, keyword, g_str_equal, NULL))
    g_ptr_array_add (labels, keyword);
  else
    g_free (keyword);
}

/* Thunderbird's five tags, which it also sets on IMAP servers. */
static const char *
get_built_in_name (const char *key)
{
  static const char *const names[] = { "Important", "Work", "Personal", "To Do", "Later" };

  if (g_ascii_strncasecmp (key, "$label", 6) == 0 && key[6] >= '1' && key[6] <= '5'
      && key[7] == '\0')
    return names[key[6] - '1'];

  return NULL;
}

/* "\Seen", "$Forwarded" and the like are the protocol's; "$100 bills" is the owner's. */
static gboolean
is_state_flag (const char *flag)
{
  static const char *const verdicts[] = { "nonjunk", "notjunk", "junkrecorded" };

  for (gsize i = 0; i < G_N_ELEMENTS (verdicts); i++)
    if (g_ascii_strcasecmp (flag, verdicts[i]) == 0)
      return TRUE;

  return *flag == '\\' || (*flag == '$' && g_ascii_isalpha (flag[1]))
         || esp_name_get_role (flag) <= ESP_NAME_STATE;
}

void
esp_labels_add_flag (GPtrArray *labels, const char *flag)
{
  const char *built_in = get_built_in_name (flag);

  if (built_in != NULL || !is_state_flag (flag))
    esp_labels_add (labels, built_in != NULL ? built_in : flag);
}

/* Reads a quoted string from just after its opening quote, and returns where it ends. A quote
 * inside is doubled or follows a backslash. */
static const char *
read_quoted (const char *at, GString *name)
{
  for (; *at != '\0'; at++)
    {
      if ((*at == '\\' && (at[1] == '"' || at[1] == '\\')) || (*at == '"' && at[1] == '"'))
        at++;
      else if (*at == '"')
        return at + 1;
      g_string_append_c (name, *at);
    }

  return at;
}

/* Takes the next name off a list. Returns FALSE at its end. */
static gboolean
take_name (const char **rest, const char *separators, GString *name, gboolean *quoted)
{
  const char *at = *rest + strspn (*rest, ", \t");
  gsize length;

  if (*at == '\0')
    return FALSE;

  g_string_truncate (name, 0);
  if ((*quoted = *at == '"'))
    at = read_quoted (at + 1, name);
  length = strcspn (at, separators);
  g_strchomp (g_string_append_len (name, at, (gssize) length)->str);
  *rest = at + length;

  return TRUE;
}

/* Mail programs leave a prefix behind: "[Imap]/Drafts". */
static const char *
skip_imap_prefix (const char *label)
{
  return *label == '[' && strstr (label, "]/") != NULL ? strstr (label, "]/") + 2 : label;
}

void
esp_labels_add_gmail (GPtrArray *labels, const char *value)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (gboolean quoted; take_name (&value, ",", name, &quoted);)
    {
      const char *label = skip_imap_prefix (name->str);

      /* An IMAP flag comes as "IMAP_$NotJunk". */
      if (!g_str_has_prefix (label, "IMAP_") && esp_name_get_role (label) > ESP_NAME_GMAIL)
        esp_labels_add (labels, label);
    }
}

gboolean
esp_labels_tell_trash (const char *value)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (gboolean quoted; take_name (&value, ",", name, &quoted);)
    if (esp_name_get_role (skip_imap_prefix (name->str)) == ESP_NAME_TRASH)
      return TRUE;

  return FALSE;
}

static gboolean
has_unquoted_comma (const char *value)
{
  gboolean quoted = FALSE;

  for (const char *at = value; *at != '\0'; at++)
    if (*at == '\\' && quoted && at[1] != '\0')
      at++;
    else if (*at == '"')
      quoted = !quoted;
    else if (*at == ',' && !quoted)
      return TRUE;

  return quoted && strchr (value, ',') != NULL;
}

void
esp_labels_add_keywords (GPtrArray *labels, const char *value)
{
  const char *separators = has_unquoted_comma (value) ? "," : " \t";
  g_autoptr (GString) name = g_string_new (NULL);

  for (gboolean quoted; take_name (&value, separators, name, &quoted);)
    (quoted ? esp_labels_add : esp_labels_add_flag) (labels, name->str);
}

static char *
unescape_mozilla_key (const char *key)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (const char *at = key; *at != '\0'; at++)
    if (*at == '=' && g_ascii_isxdigit (at[1]) && g_ascii_isxdigit (at[2]))
      {
        g_string_append_c (
            bytes, (char) (g_ascii_xdigit_value (at[1]) * 16 + g_ascii_xdigit_value (at[2])));
        at += 2;
      }
    else
      g_string_append_c (bytes, *at);

  return esp_file_name_to_utf8 (bytes->str);
}

void
esp_labels_add_mozilla (GPtrArray *labels, const char *value, GHashTable *names)
{
  g_autoptr (GString) key = g_string_new (NULL);

  for (gboolean quoted; take_name (&value, " \t", key, &quoted);)
    {
      g_autofree char *lower = g_ascii_strdown (key->str, -1);
      g_autofree char *unescaped = unescape_mozilla_key (key->str);
      const char *name = g_hash_table_lookup (names, lower);

      /* The junk filter's guess is not the owner's word. */
      if (name != NULL)
        esp_labels_add (labels, name);
      else if (!g_str_equal (lower, "junk"))
        esp_labels_add_flag (labels, unescaped);
    }
}

/* Lines such as: user_pref("mailnews.tags.KEY.tag", "NAME"); */
GHashTable *
esp_labels_read_mozilla_names (const char *preferences)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  EspSlice rest = { preferences, preferences + strlen (preferences) };

  while (rest.start < rest.end)
    {
      EspSlice line = esp_lines_take (&rest);
      const char *key = esp_slice_find (line, MOZILLA_PREFIX);
      const char *end;
      g_autofree char *tail = NULL;
      GString *name;

      if (key == NULL)
        continue;
      line.start = key + strlen (MOZILLA_PREFIX);
      if ((end = esp_slice_find (line, MOZILLA_SUFFIX)) == NULL)
        continue;
      tail = g_strndup (end + strlen (MOZILLA_SUFFIX), line.end - end - strlen (MOZILLA_SUFFIX));
      if (strchr (tail, '"') == NULL)
        continue;

      name = g_string_new (NULL);
      read_quoted (strchr (tail, '"') + 1, name);
      g_hash_table_insert (names, g_ascii_strdown (line.start, end - line.start),
                           g_string_free (name, FALSE));
    }

  return names;
}

void
esp_labels_add_dovecot (GPtrArray *labels, const char *letters, const char *table)
{
  EspSlice rest = esp_lines_skip_empty ((EspSlice){ table, table + strlen (table) });

  while (rest.start < rest.end)
    {
      EspSlice slice = esp_lines_take (&rest);
      g_autofree char *line = g_strndup (slice.start, esp_slice_length (slice));
      char *name;
      guint64 index = g_ascii_strtoull (line, &name, 10);

      if (name > line && index <= 'z' - 'a' && strchr (letters, 'a' + (int) index) != NULL)
        esp_labels_add_flag (labels, g_strstrip (name));
    }
}
