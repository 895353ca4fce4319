#include "config.h"

#include "text/esp-keyword.h"

#include "base/esp-error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static GString *
tidy_levels (const char *text)
{
  GString *tidy = g_string_new (NULL);
  char owed = '\0'; /* A space or slash, written only if more follows. */

  for (const char *next = text; *next != '\0'; next = g_utf8_next_char (next))
    {
      gunichar character = g_utf8_get_char (next);

      if (character == '/')
        owed = '/';
      else if (g_unichar_isspace (character) || g_unichar_iscntrl (character))
        owed = owed == '/' ? '/' : ' ';
      else
        {
          if (owed != '\0' && tidy->len > 0)
            g_string_append_c (tidy, owed);
          g_string_append_unichar (tidy, character);
          owed = '\0';
        }
    }

  return tidy;
}

char *
esp_keyword_clean (const char *typed, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autofree char *composed = g_utf8_normalize (valid, -1, G_NORMALIZE_NFC);
  g_autoptr (GString) tidy = tidy_levels (composed);

  if (tidy->len == 0)
    g_set_error_literal (error, ESP_ERROR, ESP_ERROR_USAGE, _ ("A keyword cannot be empty"));
  else if (g_utf8_strlen (tidy->str, -1) > ESP_KEYWORD_MAX)
    g_set_error (error, ESP_ERROR, ESP_ERROR_USAGE,
                 _ ("A keyword cannot be longer than %d characters"), ESP_KEYWORD_MAX);
  else
    return g_strdup (tidy->str);

  return NULL;
}

GStrv
esp_keywords_clean (const char *const *typed, GError **error)
{
  guint count = typed != NULL ? g_strv_length ((GStrv) typed) : 0;
  g_auto (GStrv) keywords = g_new0 (char *, count + 1);

  for (guint i = 0; i < count; i++)
    if ((keywords[i] = esp_keyword_clean (typed[i], error)) == NULL)
      return NULL;

  return g_steal_pointer (&keywords);
}

char *
esp_keyword_fold (const char *keyword)
{
  g_autofree char *folded = NULL;

  if (g_str_is_ascii (keyword))
    return g_ascii_strdown (keyword, -1);

  folded = g_utf8_casefold (keyword, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

gboolean
esp_keyword_entails_folded (const char *keyword, const char *ancestor)
{
  gsize length = strlen (ancestor);

  return strncmp (keyword, ancestor, length) == 0
         && (keyword[length] == '\0' || keyword[length] == '/');
}

gboolean
esp_keyword_entails (const char *keyword, const char *ancestor)
{
  g_autofree char *folded = esp_keyword_fold (keyword);
  g_autofree char *folded_ancestor = esp_keyword_fold (ancestor);

  return esp_keyword_entails_folded (folded, folded_ancestor);
}

char *
esp_keyword_dup_parent (const char *keyword)
{
  const char *slash = strrchr (keyword, '/');

  return slash != NULL ? g_strndup (keyword, slash - keyword) : NULL;
}

char *
esp_keyword_move (const char *keyword, const char *from, const char *to)
{
  const char *rest = strchrnul (keyword, '/');

  if (!esp_keyword_entails (keyword, from))
    return NULL;

  /* By levels, since spellings of one keyword can differ in length. */
  for (const char *slash = strchr (from, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    rest = strchrnul (rest + 1, '/');

  return g_strconcat (to, rest, NULL);
}

int
esp_keyword_compare_folded (const char *one, const char *other)
{
  for (; *one == *other && *one != '\0'; one++)
    other++;

  return (*one == '/' ? 1 : (guchar) *one) - (*other == '/' ? 1 : (guchar) *other);
}
