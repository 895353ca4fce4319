/* Netscape's bookmark file, which every browser exports. Its lists nest only by their <DL> tags,
 * which an HTML parser would close too early, so the tags are read one after another. */

#include "readers/documents/esp-draft.h"
#include "readers/documents/esp-links.h"
#include "readers/esp-charset.h"
#include "readers/esp-labels.h"
#include "text/esp-keyword.h"

/* Deeper folders are no part of a label. */
#define FOLDER_DEPTH_MAX 20

/* Some browsers count in thousandths or millionths of a second; no true date is this late. */
#define SECONDS_MAX G_GINT64_CONSTANT (10000000000)

typedef struct
{
  const char *start, *end; /* From after '<' to '>'. */
  const char *text_end;    /* Of the text that follows it. */
} Tag;

typedef struct
{
  GPtrArray *links;
  GPtrArray *folders; /* The open lists' names; "" where it is no label. */
  char *heading;      /* Names the next list. */
  EspRecord *record;  /* The last link, which a description may still follow. */
  char *url;
} Bookmarks;

static gboolean
next_tag (Tag *tag)
{
  gboolean quoted = FALSE;

  if (*tag->text_end == '\0')
    return FALSE;

  tag->start = tag->text_end + 1;
  for (tag->end = tag->start; *tag->end != '\0' && (quoted || *tag->end != '>'); tag->end++)
    quoted ^= *tag->end == '"';
  tag->text_end = strchrnul (tag->end, '<');

  return *tag->end == '>';
}

static gboolean
tag_is (const Tag *tag, const char *name)
{
  gsize length = strlen (name);

  return g_ascii_strncasecmp (tag->start, name, length) == 0
         && !g_ascii_isalnum (tag->start[length]);
}

static char *
dup_text (const Tag *tag)
{
  return esp_links_strip_html (tag->end + 1, tag->text_end - tag->end - 1);
}

static char *
dup_attribute (const Tag *tag, const char *name)
{
  g_autofree char *whole = g_strndup (tag->start, tag->end - tag->start);
  g_autofree char *key = g_strconcat (" ", name, "=\"", NULL);
  const char *value = strcasestr (whole, key);
  GString *text;

  if (value == NULL)
    return NULL;

  /* Browsers differ on whether they escape '&', and "&copy=1" in a URL is no entity. */
  value += strlen (key);
  text = g_string_new_len (value, strcspn (value, "\""));
  g_string_replace (text, "&quot;", "\"", 0);
  g_string_replace (text, "&#39;", "'", 0);
  g_string_replace (text, "&amp;", "&", 0);

  return g_string_free (text, FALSE);
}

static void
add_labels (Bookmarks *self, const Tag *tag)
{
  g_autofree char *tags = dup_attribute (tag, "TAGS");
  g_auto (GStrv) names = g_strsplit (tags != NULL ? tags : "", ",", -1);
  g_autoptr (GString) path = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->folders->len, FOLDER_DEPTH_MAX); i++)
    g_string_append_printf (path, "/%s", (char *) self->folders->pdata[i]);

  esp_labels_add (self->record->labels, path->str);
  for (char **name = names; *name != NULL; name++)
    esp_labels_add (self->record->labels, *name);
}

static void
begin_link (Bookmarks *self, const Tag *tag)
{
  g_autofree char *title = dup_text (tag);
  g_autofree char *added = dup_attribute (tag, "ADD_DATE");
  gint64 date = added != NULL ? g_ascii_strtoll (added, NULL, 10) : 0;
  g_autoptr (EspDraft) draft = NULL;

  while (date > SECONDS_MAX)
    date /= 1000;

  self->url = dup_attribute (tag, "HREF");
  self->record = esp_record_new ();
  draft = esp_draft_new (self->record);
  esp_draft_offer_title (draft, title);
  esp_draft_offer_date (draft, date);
  add_labels (self, tag);
}

static gboolean
end_link (Bookmarks *self, GError **error)
{
  g_autofree char *url = g_steal_pointer (&self->url);

  return self->record == NULL
         || esp_links_add (self->links, g_steal_pointer (&self->record), url, error);
}

/* The toolbar and "Other Bookmarks" are the browser's own folders, and carry an attribute. */
static void
take_heading (Bookmarks *self, const Tag *tag)
{
  g_autofree char *toolbar = dup_attribute (tag, "PERSONAL_TOOLBAR_FOLDER");
  g_autofree char *unfiled = dup_attribute (tag, "UNFILED_BOOKMARKS_FOLDER");

  g_free (self->heading);
  self->heading = toolbar == NULL && unfiled == NULL ? dup_text (tag) : NULL;
  if (self->heading != NULL && g_utf8_strlen (self->heading, -1) > ESP_KEYWORD_MAX)
    g_clear_pointer (&self->heading, g_free);
}

static gboolean
take_tag (Bookmarks *self, const Tag *tag, GError **error)
{
  if (tag_is (tag, "DD") && self->record != NULL && self->record->text == NULL)
    self->record->text = dup_text (tag);
  else if (tag_is (tag, "DL"))
    g_ptr_array_add (self->folders,
                     self->heading != NULL ? g_steal_pointer (&self->heading) : g_strdup (""));
  else if (tag_is (tag, "/DL") && self->folders->len > 0)
    g_ptr_array_remove_index (self->folders, self->folders->len - 1);
  else if (!tag_is (tag, "A") && !tag_is (tag, "H3"))
    return TRUE;
  else if (!end_link (self, error))
    return FALSE;
  else if (tag_is (tag, "A"))
    begin_link (self, tag);
  else
    take_heading (self, tag);

  return TRUE;
}

gboolean
esp_bookmarks_read (GBytes *bytes, GPtrArray *links, GError **error)
{
  g_autofree char *text =
      esp_charset_decode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  Bookmarks self = { .links = links, .folders = folders };
  Tag tag = { .text_end = strchrnul (text, '<') };
  gboolean going = TRUE;

  while (going && next_tag (&tag))
    going = take_tag (&self, &tag, error);
  g_free (self.heading);

  return going && end_link (&self, error);
}
