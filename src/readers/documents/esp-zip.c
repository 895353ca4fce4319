#include "config.h"

#include "readers/documents/esp-zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

typedef struct archive Reader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reader, archive_read_free)

typedef struct
{
  guint place; /* Among the container's entries. */
  gint64 size;
  gboolean wanted;
  GBytes *content;
} Member;

struct _EspZip
{
  GBytes *bytes;
  GHashTable *by_name; /* Lower-case name to Member. */
  GPtrArray *members;
  gint64 budget;
};

static void
member_free (gpointer data)
{
  Member *member = data;

  g_clear_pointer (&member->content, g_bytes_unref);
  g_free (member);
}

static gboolean
fail_damaged (Reader *reader, GError **error)
{
  const char *cause = archive_error_string (reader);
  g_autofree char *valid = g_utf8_make_valid (cause != NULL ? cause : "?", -1);

  g_set_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE, _ ("damaged zip container (%s)"), valid);

  return FALSE;
}

static gboolean
fail_too_large (GError **error)
{
  g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("unpacks to more than the limit of %d MB"),
               ESP_ZIP_UNPACKED_MAX >> 20);

  return FALSE;
}

static Reader *
open_reader (EspZip *self, GError **error)
{
  g_autoptr (Reader) reader = archive_read_new ();
  gsize size;
  const void *data = g_bytes_get_data (self->bytes, &size);

  archive_read_support_format_zip_seekable (reader);
  if (archive_read_open_memory (reader, data, size) == ARCHIVE_OK)
    return g_steal_pointer (&reader);

  fail_damaged (reader, error);

  return NULL;
}

static gboolean
list_members (EspZip *self, GError **error)
{
  g_autoptr (Reader) reader = open_reader (self, error);
  struct archive_entry *entry;
  int status;

  if (reader == NULL)
    return FALSE;

  while ((status = archive_read_next_header (reader, &entry)) != ARCHIVE_EOF)
    {
      Member member = { .place = self->members->len };

      if (status < ARCHIVE_WARN)
        return fail_damaged (reader, error);
      if (member.place == ESP_ZIP_MEMBERS_MAX)
        {
          g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("has more than the limit of %d parts"),
                       ESP_ZIP_MEMBERS_MAX);
          return FALSE;
        }

      member.size = archive_entry_size (entry);
      g_ptr_array_add (self->members, g_memdup2 (&member, sizeof member));
      if (archive_entry_pathname (entry) != NULL)
        g_hash_table_insert (self->by_name, g_ascii_strdown (archive_entry_pathname (entry), -1),
                             self->members->pdata[member.place]);
    }

  return TRUE;
}

EspZip *
esp_zip_new (GBytes *bytes, GError **error)
{
  g_autoptr (EspZip) self = g_new0 (EspZip, 1);
  /* libarchive gives names in the locale's encoding, and none that the locale cannot spell. */
  locale_t utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", NULL);
  locale_t before = uselocale (utf8);
  gboolean listed;

  self->bytes = g_bytes_ref (bytes);
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->members = g_ptr_array_new_with_free_func (member_free);
  self->budget = ESP_ZIP_UNPACKED_MAX;
  listed = list_members (self, error);

  uselocale (before);
  g_clear_pointer (&utf8, freelocale);

  return listed ? g_steal_pointer (&self) : NULL;
}

void
esp_zip_free (EspZip *self)
{
  g_bytes_unref (self->bytes);
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->members);
  g_free (self);
}

static Member *
find_member (const EspZip *self, const char *name)
{
  g_autofree char *key = g_ascii_strdown (name, -1);

  return g_hash_table_lookup (self->by_name, key);
}

gboolean
esp_zip_has (const EspZip *self, const char *name)
{
  return find_member (self, name) != NULL;
}

/* Asks for one byte more than the container declares, which exposes a size that lies. */
static gboolean
unpack_member (Reader *reader, Member *member, GError **error)
{
  g_autofree char *content = g_try_malloc (member->size + 1);
  la_ssize_t length;

  if (content == NULL)
    return fail_too_large (error);

  length = archive_read_data (reader, content, member->size + 1);
  if (length > member->size)
    archive_set_error (reader, 0, "%s", _ ("a part is larger than declared"));
  if (length < 0 || length > member->size)
    return fail_damaged (reader, error);

  member->content = g_bytes_new_take (g_steal_pointer (&content), length);
  member->wanted = FALSE;

  return TRUE;
}

gboolean
esp_zip_prefetch (EspZip *self, const GPtrArray *names, GError **error)
{
  g_autoptr (Reader) reader = NULL;
  gint64 total = 0;
  guint end = 0;

  for (guint i = 0; i < names->len; i++)
    {
      Member *member = find_member (self, names->pdata[i]);

      if (member == NULL || member->content != NULL)
        continue;
      if (member->size < 0 || member->size > self->budget - total)
        return fail_too_large (error);

      total += member->size;
      member->wanted = TRUE;
      end = MAX (end, member->place + 1);
    }

  if (end > 0 && (reader = open_reader (self, error)) == NULL)
    return FALSE;

  for (guint i = 0; i < end; i++)
    {
      Member *member = self->members->pdata[i];
      struct archive_entry *entry;

      if (archive_read_next_header (reader, &entry) < ARCHIVE_WARN)
        return fail_damaged (reader, error);
      if (member->wanted && !unpack_member (reader, member, error))
        return FALSE;
    }

  return TRUE;
}

GBytes *
esp_zip_read (EspZip *self, const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  Member *member = find_member (self, name);

  if (member == NULL)
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE, _ ("the part “%s” is missing"), name);
      return NULL;
    }

  g_ptr_array_add (names, (gpointer) name);
  if (!esp_zip_prefetch (self, names, error))
    return NULL;

  self->budget -= member->size;

  return g_steal_pointer (&member->content);
}

char *
esp_zip_resolve (const char *base, const char *reference)
{
  g_autofree char *bare = g_strndup (reference, strcspn (reference, "#"));
  g_autofree char *unescaped = g_uri_unescape_string (bare, NULL);
  g_autofree char *rooted = g_strconcat ("/", base, NULL);
  g_autofree char *folder = g_path_get_dirname (rooted);
  g_autofree char *path = g_canonicalize_filename (unescaped != NULL ? unescaped : bare, folder);

  return g_utf8_make_valid (path + 1, -1);
}
