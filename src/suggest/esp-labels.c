#include "suggest/esp-labels.h"

#include "store/esp-marks.h"
#include "text/esp-tokenizer.h"

#include <string.h>

static void
labels_free (gpointer data)
{
  EspLabels *self = data;

  g_ptr_array_unref (self->keywords);
  g_ptr_array_unref (self->names);
  g_array_unref (self->sets);
  g_free (self->set_of);
  g_free (self);
}

static GStrv
split_name (const char *keyword)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  const char *slash = strrchr (keyword, '/');
  EspTokenizer word;

  esp_tokenizer_init (&word, slash != NULL ? slash + 1 : keyword, -1);
  while (esp_tokenizer_next (&word))
    g_strv_builder_add (words, word.word);

  return g_strv_builder_end (words);
}

/* @grown says, for each set, which set was last made from it. */
static void
add_keyword (EspLabels *self, const char *keyword, const EspIdSet *objects, GArray *grown)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);
  guint32 first_new = self->sets->len;

  g_array_set_size (grown, first_new);
  for (guint i = 0; i < ids->len; i++)
    {
      guint32 *set = &self->set_of[g_array_index (ids, guint32, i)];
      guint32 *larger = &g_array_index (grown, guint32, *set);

      if (*larger < first_new)
        {
          EspLabelSet link = { self->keywords->len, *set };

          *larger = self->sets->len;
          g_array_append_val (self->sets, link);
        }
      *set = *larger;
    }

  g_ptr_array_add (self->keywords, g_strdup (keyword));
  g_ptr_array_add (self->names, split_name (keyword));
}

static EspLabels *
labels_new (EspStore *store)
{
  const GPtrArray *keywords = esp_marks_get_keywords (store, ESP_MARK_GIVEN);
  const EspIdSet *described = esp_marks_get_described (store);
  g_autoptr (GArray) grown = g_array_new (FALSE, TRUE, sizeof (guint32));
  EspLabels *self = g_new0 (EspLabels, 1);

  self->keywords = g_ptr_array_new_with_free_func (g_free);
  self->names = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  self->sets = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (EspLabelSet)), 1);
  self->n_ids = roaring_bitmap_maximum (described) + 1;
  self->set_of = g_new0 (guint32, self->n_ids);

  for (guint i = 0; i < keywords->len && !esp_store_stopped (store); i++)
    add_keyword (self, keywords->pdata[i],
                 esp_marks_get (store, ESP_MARK_GIVEN, keywords->pdata[i], ESP_MARKS_EVIDENCE),
                 grown);

  return self;
}

const EspLabels *
esp_labels_get (EspStore *store)
{
  static const char key;
  EspLabels *self = esp_store_recall (store, &key);

  if (self == NULL)
    {
      self = labels_new (store);
      esp_store_keep (store, &key, ESP_DEPENDS_ON_MARKS, self, labels_free);
    }

  return self;
}

gboolean
esp_labels_contain (const EspLabels *self, guint32 set, guint keyword)
{
  guint member;

  while (esp_labels_next (self, &set, &member))
    if (member == keyword)
      return TRUE;

  return FALSE;
}
