#include "archive/esp-notmuch.h"

#include <string.h>

#include "readers/esp-labels.h"
#include "store/esp-marks.h"

#define PLAIN_PUNCTUATION "@=.,_+-"

static void
add_tag (GPtrArray *keywords, const char *tag)
{
  /* What notmuch sets by itself, or from a Maildir's flags and its mail programs' keys. */
  static const char *const states[] = { "attachment", "deleted", "draft",  "encrypted", "flagged",
                                        "forwarded",  "inbox",   "new",    "passed",    "replied",
                                        "sent",       "signed",  "unread", NULL };
  g_autofree char *valid = g_utf8_make_valid (tag, -1);

  if (!g_strv_contains (states, valid))
    esp_labels_add (keywords, valid);
}

/* Bare, or in quotes with any quote inside doubled. */
static char *
parse_id (const char *text)
{
  gsize length = strlen (text);
  GString *id;

  if (*text != '"')
    return length > 0 && strchr (text, ' ') == NULL ? g_strdup (text) : NULL;
  if (length < 3 || text[length - 1] != '"')
    return NULL;

  id = g_string_new (NULL);
  for (gsize i = 1; i < length - 1; i += text[i] == '"' ? 2 : 1)
    g_string_append_c (id, text[i]);

  return g_string_free (id, FALSE);
}

/* +a +tax%202019 -- id:x@y */
static char *
parse_batch_tag (const char *line, GPtrArray *keywords)
{
  while (*line == '+')
    {
      const char *end = strchrnul (line, ' ');
      g_autofree char *tag = g_uri_unescape_segment (line + 1, end, NULL);

      if (tag == NULL)
        return NULL;
      add_tag (keywords, tag);
      line = end + strspn (end, " ");
    }

  if (g_str_has_prefix (line, "-- "))
    line += 2 + strspn (line + 2, " ");

  return g_str_has_prefix (line, "id:") ? parse_id (line + 3) : NULL;
}

/* x@y (a b). A word and a bracket are not enough: the id has an @, or is one that notmuch made. */
static char *
parse_sup (const char *line, GPtrArray *keywords)
{
  const char *space = strchrnul (line, ' ');
  g_autofree char *id = g_strndup (line, space - line);
  g_autofree char *list = NULL;
  char *rest;

  if (!g_str_has_prefix (space, " (") || !g_str_has_suffix (space, ")")
      || (strchr (id, '@') == NULL && !g_str_has_prefix (id, "notmuch-")))
    return NULL;

  rest = list = g_strndup (space + 2, strlen (space) - 3);
  while (rest != NULL)
    add_tag (keywords, strsep (&rest, " "));

  return g_steal_pointer (&id);
}

char *
esp_notmuch_parse_line (const char *line, GPtrArray *keywords)
{
  char *id = parse_batch_tag (line, keywords);

  return id != NULL || *line == '+' ? id : parse_sup (line, keywords);
}

void
esp_notmuch_append_line (GString *text, const char *message_id, const GPtrArray *marks)
{
  g_autoptr (GString) id = g_string_new (message_id);
  gboolean bare = TRUE;

  for (guint i = 0; i < marks->len; i++)
    {
      g_string_append_c (text, '+');
      for (const char *at = ((EspMark *) marks->pdata[i])->keyword; *at != '\0'; at++)
        if (g_ascii_isalnum (*at) || strchr (PLAIN_PUNCTUATION, *at) != NULL)
          g_string_append_c (text, *at);
        else
          g_string_append_printf (text, "%%%02x", (guchar) *at);
      g_string_append_c (text, ' ');
    }

  for (const char *at = message_id; *at != '\0'; at++)
    bare &= g_ascii_isgraph (*at) && strchr ("\"()", *at) == NULL;
  g_string_replace (id, "\"", "\"\"", 0);
  g_string_append_printf (text, bare ? "-- id:%s\n" : "-- id:\"%s\"\n",
                          g_strdelimit (id->str, "\r\n", ' '));
}
