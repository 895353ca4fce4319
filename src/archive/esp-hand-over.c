#include "config.h"

#include "archive/esp-hand-over.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "text/esp-passages.h"

/* Bytes quoted in a reply. The whole address is one argument of a command. */
#define QUOTED_MAX 8192

G_LOCK_DEFINE_STATIC (written);
static GPtrArray *written;

static char *
escape_foreign (const char *target)
{
  GString *address = g_string_new (NULL);

  /* Browsers leave out tabs and line ends, and take a backslash for a slash. */
  for (const char *at = target; *at != '\0'; at++)
    if (*at == '\\')
      g_string_append_c (address, '/');
    else if (g_ascii_isgraph (*at))
      g_string_append_c (address, *at);
    else if (strchr ("\t\r\n", *at) == NULL)
      g_string_append_printf (address, "%%%02X", (guchar) *at);

  return g_string_free (address, FALSE);
}

EspLink *
esp_link_new (const char *target)
{
  EspLink *self = g_new0 (EspLink, 1);
  const char *scheme;
  g_autofree char *host = NULL;

  self->address = escape_foreign (target);
  scheme = g_uri_peek_scheme (self->address);
  if ((g_strcmp0 (scheme, "http") == 0 || g_strcmp0 (scheme, "https") == 0)
      && g_uri_split (self->address, G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, &host, NULL, NULL, NULL,
                      NULL, NULL)
      && host != NULL && *host != '\0' && g_utf8_validate (host, -1, NULL))
    self->host = g_hostname_to_ascii (host);

  /* Some mail programs would attach any of the owner's files that the address names. */
  self->opens = self->host != NULL;
  if (g_strcmp0 (scheme, "mailto") == 0)
    {
      g_autofree char *plain = g_uri_unescape_string (strchrnul (self->address, '?'), NULL);

      self->opens = plain != NULL && strcasestr (plain, "?attach") == NULL
                    && strcasestr (plain, "&attach") == NULL;
    }

  return self;
}

void
esp_link_free (EspLink *self)
{
  g_free (self->address);
  g_free (self->host);
  g_free (self);
}

static char *
quote (const EspPost *post)
{
  const EspRecord *record = post->item->record;
  gsize length = strlen (post->text);
  g_autofree char *own = esp_passages_dup_text (
      post->text, (gssize) (length - MIN (record->attached, length)), ESP_PASSAGE_OWN);
  g_auto (GStrv) lines = NULL;
  GString *quoted = g_string_new ("\r\n\r\n");

  if (strlen (own) > QUOTED_MAX)
    *g_utf8_find_prev_char (own, own + QUOTED_MAX) = '\0';
  if (record->from->len > 0)
    {
      g_autofree char *sender = esp_person_to_string (record->from->pdata[0]);

      /* Translators: the line above the quoted text in a reply. %s is a person. */
      g_string_append_printf (quoted, _ ("%s wrote:"), sender);
    }

  lines = g_strsplit (g_strchomp (own), "\n", -1);
  for (gsize i = 0; lines[i] != NULL; i++)
    g_string_append_printf (quoted, "\r\n> %s", lines[i]);

  return g_string_free (quoted, FALSE);
}

char *
esp_post_make_reply (const EspPost *self)
{
  const EspRecord *record = self->item->record;
  const GPtrArray *people = self->rich->reply_to->len > 0 ? self->rich->reply_to : record->from;
  const char *title = record->title != NULL ? record->title : "";
  g_autofree char *body = quote (self);
  GString *address = g_string_new ("mailto:");

  for (guint i = 0, count = 0; i < people->len; i++)
    {
      const EspPerson *person = people->pdata[i];

      if (person->address != NULL)
        g_string_append_uri_escaped (g_string_append (address, count++ > 0 ? "," : ""),
                                     person->address, "@", FALSE);
    }

  g_string_append (address,
                   g_ascii_strncasecmp (title, "re:", 3) == 0 ? "?subject=" : "?subject=Re%3A%20");
  g_string_append_uri_escaped (address, title, NULL, FALSE);
  if (record->message_id != NULL)
    {
      g_string_append (address, "&In-Reply-To=%3C");
      g_string_append (g_string_append_uri_escaped (address, record->message_id, NULL, FALSE),
                       "%3E");
    }
  g_string_append_uri_escaped (g_string_append (address, "&body="), body, NULL, FALSE);

  return g_string_free (address, FALSE);
}

static void
remove_written (void)
{
  G_LOCK (written);
  for (guint i = 0; i < written->len; i++)
    {
      g_autofree char *folder = g_path_get_dirname (written->pdata[i]);

      g_unlink (written->pdata[i]);
      g_rmdir (folder);
    }
  G_UNLOCK (written);
}

static void
remove_at_exit (const char *path)
{
  G_LOCK (written);
  if (written == NULL)
    {
      written = g_ptr_array_new ();
      atexit (remove_written);
    }
  g_ptr_array_add (written, g_strdup (path));
  G_UNLOCK (written);
}

char *
esp_hand_over_write (const char *name, GBytes *bytes, GError **error)
{
  g_autofree char *safe_name = esp_attachment_make_name (name, "");
  g_autofree char *folder = g_dir_make_tmp ("espalier-XXXXXX", error);
  g_autofree char *path = NULL;

  if (folder == NULL)
    return NULL;

  path = g_build_filename (folder, safe_name, NULL);
  remove_at_exit (path);
  if (!g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL),
                                 (gssize) g_bytes_get_size (bytes), G_FILE_SET_CONTENTS_NONE, 0400,
                                 error))
    return NULL;

  return g_steal_pointer (&path);
}

static char *
make_file_name (const EspItem *item)
{
  const EspRecord *record = item->record;

  if (!esp_item_is_mail (item) && record->filenames->len > 0)
    return g_strdup (record->filenames->pdata[0]);

  return g_strdelimit (
      g_strconcat (record->title != NULL ? record->title : "message", ".eml", NULL), "/\\", '-');
}

char *
esp_archive_hand_over (EspArchive *self, guint32 id, GError **error)
{
  g_autoptr (EspItem) item = esp_archive_load (self, id, ESP_LOAD_PLACES, error);
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *name = NULL;
  const char *path;

  if (item == NULL)
    return NULL;

  path = esp_item_get_path (item);
  if (!esp_item_is_mail (item) && path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (path);

  name = make_file_name (item);
  bytes = esp_archive_read_original (self, id, error);

  return bytes != NULL ? esp_hand_over_write (name, bytes, error) : NULL;
}
