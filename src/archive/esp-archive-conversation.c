#include "archive/esp-archive-conversation.h"

#include "archive/esp-reflow.h"
#include "readers/esp-input.h"
#include "readers/esp-mail-module.h"

/* Bytes of a compressed file that can be unpacked without the owner's noticing. */
#define QUICKLY_UNPACKED ((guint64) 8 << 20)

/* Bytes of another message of the thread that are read for its formatting: more shows the pictures
 * of larger ones, and slows each selection. */
#define NEIGHBOUR_SIZE_MAX ((guint64) 512 << 10)

gboolean
esp_item_is_mail (const EspItem *self)
{
  return g_strcmp0 (self->record->kind, "mail") == 0;
}

const char *
esp_item_get_path (const EspItem *self)
{
  for (guint i = 0; i < self->locations->len; i++)
    {
      const EspLocation *location = self->locations->pdata[i];

      if (location->present)
        return location->path;
    }

  return NULL;
}

static void
post_free (gpointer data)
{
  EspPost *self = data;

  g_array_unref (self->runs);
  g_array_unref (self->folds);
  esp_rich_text_free (self->rich);
  esp_item_free (self->item);
  g_free (self->flowed);
  g_free (self);
}

/* Takes @item and @rich, which may be NULL. */
static EspPost *
post_new (EspItem *item, EspRichText *rich, gboolean in_thread)
{
  EspPost *self = g_new0 (EspPost, 1);
  gsize length, own;

  self->item = item;
  self->text = item->record->text != NULL ? item->record->text : "";
  self->rich = rich != NULL ? rich : esp_rich_text_new ();
  length = strlen (self->text);
  own = length - MIN (item->record->attached, length);

  /* Another version of the reader may have made the kept text. */
  if (rich != NULL && !g_str_has_prefix (self->text, rich->text))
    g_array_set_size (rich->styles, 0);

  self->flowed = self->rich->styles->len == 0 ? esp_reflow (self->text) : g_strdup (self->text);
  esp_runs_find_links (self->text, own, self->rich->styles);
  self->folds = esp_item_is_mail (item) ? esp_runs_find_folds (self->text, own, in_thread)
                                        : g_array_new (FALSE, FALSE, sizeof (EspFold));
  self->runs = esp_runs_cut (self->text, self->rich->styles, self->folds, esp_item_is_mail (item));

  return self;
}

static EspOriginalState
fetch_original (EspArchive *archive, const EspItem *item, gboolean unpack, EspRichText **rich)
{
  const char *path = esp_item_get_path (item);
  const EspMailModule *mail;
  g_autoptr (GBytes) bytes = NULL;
  EspSlice message;

  if (!esp_item_is_mail (item))
    return item->has_copy || (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
               ? ESP_ORIGINAL_AT_HAND
               : ESP_ORIGINAL_MISSING;
  if (!unpack && !item->has_copy && path != NULL && esp_input_is_packed (path, QUICKLY_UNPACKED))
    return ESP_ORIGINAL_PACKED;

  if ((bytes = esp_archive_read_original (archive, item->id, NULL)) == NULL)
    return ESP_ORIGINAL_MISSING;

  message.start = g_bytes_get_data (bytes, NULL);
  message.end = message.start + g_bytes_get_size (bytes);
  if ((mail = esp_mail_module_get (NULL)) != NULL)
    *rich = mail->show (message, NULL);

  return ESP_ORIGINAL_AT_HAND;
}

static gboolean
is_quickly_fetched (const EspItem *item)
{
  const char *path = esp_item_get_path (item);

  return item->record->size <= NEIGHBOUR_SIZE_MAX
         && (item->has_copy || (path != NULL && !esp_input_is_packed (path, NEIGHBOUR_SIZE_MAX)));
}

static void
conversation_clear (gpointer data)
{
  g_ptr_array_unref (((EspConversation *) data)->posts);
}

EspConversation *
esp_conversation_ref (EspConversation *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
esp_conversation_unref (EspConversation *self)
{
  g_atomic_rc_box_release_full (self, conversation_clear);
}

/* The ids of the thread within the reach, which include the item's own. */
static GArray *
list_thread (EspArchive *archive, const EspReach *reach, EspConversation *conversation,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (EspFormula) thread = esp_formula_new_thread (reach->id);
  GArray *ids = esp_archive_search (archive, thread, ESP_ORDER_OLDEST, 0, cancellable, error);
  guint place = 0;

  if (ids == NULL)
    return NULL;

  while (place < ids->len && g_array_index (ids, guint32, place) != reach->id)
    place++;
  if (place == ids->len)
    g_array_append_val (ids, reach->id);

  conversation->n_earlier = place - MIN (place, reach->before);
  conversation->n_later = ids->len - place - 1 - MIN (ids->len - place - 1, reach->after);
  g_array_set_size (ids, ids->len - conversation->n_later);

  return g_array_remove_range (ids, 0, conversation->n_earlier);
}

EspConversation *
esp_archive_load_conversation (EspArchive *self, const EspReach *reach, GCancellable *cancellable,
                               GError **error)
{
  g_autoptr (EspConversation) conversation = g_atomic_rc_box_new0 (EspConversation);
  g_autoptr (GArray) ids = NULL;

  conversation->posts = g_ptr_array_new_with_free_func (post_free);
  if ((ids = list_thread (self, reach, conversation, cancellable, error)) == NULL)
    return NULL;

  for (guint i = 0; i < ids->len; i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      EspItem *item = NULL;
      EspRichText *rich = NULL;

      if (esp_cancelled (cancellable, error)
          || (item = esp_archive_load (self, id, ESP_LOAD_TEXT | ESP_LOAD_PLACES, error)) == NULL)
        return NULL;

      if (id == reach->id)
        conversation->original = fetch_original (self, item, reach->unpack, &rich);
      else if (is_quickly_fetched (item))
        fetch_original (self, item, FALSE, &rich);
      g_ptr_array_add (conversation->posts, post_new (item, rich, i + conversation->n_earlier > 0));
      if (id == reach->id)
        conversation->current = conversation->posts->pdata[i];
    }

  return g_steal_pointer (&conversation);
}

gboolean
esp_conversation_equal (const EspConversation *one, const EspConversation *other)
{
  gboolean equal = one->posts->len == other->posts->len && one->original == other->original
                   && one->n_earlier == other->n_earlier && one->n_later == other->n_later
                   && one->current->item->id == other->current->item->id
                   && g_strcmp0 (esp_item_get_path (one->current->item),
                                 esp_item_get_path (other->current->item))
                          == 0;

  for (guint i = 0; equal && i < one->posts->len; i++)
    {
      const EspPost *post = one->posts->pdata[i], *twin = other->posts->pdata[i];

      equal = post->item->id == twin->item->id && g_str_equal (post->text, twin->text);
    }

  return equal;
}

/* Any white space stands for any other, since a phrase may run over a line's end. */
static GRegex *
compile_typed (const char *typed)
{
  g_autofree char *escaped = g_regex_escape_string (typed, -1);
  g_autoptr (GString) pattern = g_string_new (escaped);

  g_string_replace (pattern, " ", "\\s+", 0);

  return g_regex_new (pattern->str, G_REGEX_CASELESS, 0, NULL);
}

static GArray *
find_typed (const char *text, const char *typed)
{
  g_autoptr (GRegex) regex = compile_typed (typed);
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (EspFormula) words = NULL;
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (EspSpan));
  int start, end;

  if (regex != NULL)
    for (g_regex_match (regex, text, 0, &match);
         g_match_info_matches (match) && spans->len < ESP_SPANS_MAX;
         g_match_info_next (match, NULL))
      if (g_match_info_fetch_pos (match, 0, &start, &end))
        g_array_append_vals (spans, &(EspSpan){ start, end }, 1);
  if (spans->len > 0)
    return spans;

  /* As words it matches without its accents too, as a search does. */
  g_array_unref (spans);
  words = esp_formula_new_text (ESP_FORMULA_WORDS, ESP_FIELD_BODY, ESP_MATCH_BEGINS, typed);

  return esp_formula_find_spans (words, ESP_FIELD_BODY, text);
}

GPtrArray *
esp_conversation_find (const EspConversation *self, const EspFormula *formula, const char *typed)
{
  GPtrArray *found = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < self->posts->len; i++)
    {
      const char *text = ((const EspPost *) self->posts->pdata[i])->text;
      GArray *spans = typed != NULL ? find_typed (text, typed)
                                    : esp_formula_find_spans (formula, ESP_FIELD_BODY, text);

      g_ptr_array_add (found, g_array_set_size (spans, MIN (spans->len, ESP_SPANS_MAX)));
    }

  return found;
}
