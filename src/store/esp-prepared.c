#include "store/esp-intake.h"

#include "store/esp-column.h"
#include "store/esp-objects.h"
#include "store/esp-packing.h"

#include <string.h>

/* The share of the shorter text's words that the longer must have. Lower follows a document through
 * heavier rewriting, and takes more strangers for it. */
#define SHARED_MIN 0.6

/* Nor may the longer be mostly new, unless the shorter is all but whole in it. */
#define OVERLAP_MIN 0.4
#define CONTAINED_MIN 0.9

static gint64
count_lengths (const EspTerms *terms)
{
  static const EspField fields[] = {
    [ESP_LENGTH_FROM] = ESP_FIELD_FROM,
    [ESP_LENGTH_TO] = ESP_FIELD_TO,
    [ESP_LENGTH_SUBJECT] = ESP_FIELD_SUBJECT,
    [ESP_LENGTH_BODY] = ESP_FIELD_BODY,
  };
  guint counts[128] = { 0 };
  guint64 lengths = 0;

  for (guint i = 0; i < terms->n_terms; i++)
    counts[terms->terms[i].field]++;
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    lengths |= (guint64) MIN (counts[fields[i]], 0xFFFF) << (16 * i);

  return (gint64) lengths;
}

EspPrepared *
esp_prepared_new (const EspRecord *record)
{
  EspPrepared *self = g_malloc (sizeof *self + record->references->len * sizeof (gint64));

  memcpy (self->identity, record->identity, ESP_IDENTITY_SIZE);
  self->message_id = g_strdup (record->message_id);
  self->date = record->date;
  self->size = (gint64) record->size;
  self->head = esp_pack_head (record);
  self->body = esp_pack_body (record);
  self->terms = esp_terms_new (record);
  self->lengths = count_lengths (self->terms);
  self->n_references = record->references->len;
  for (guint i = 0; i < self->n_references; i++)
    self->references[i] = esp_message_id_get_key (record->references->pdata[i]);

  return self;
}

void
esp_prepared_free (EspPrepared *self)
{
  g_free (self->message_id);
  g_bytes_unref (self->head);
  g_bytes_unref (self->body);
  g_free (self->terms);
  g_free (self);
}

static EspIdSet *
hash_body_words (const EspTerms *terms)
{
  EspIdSet *hashes = esp_id_set_new ();

  for (guint i = 0; i < terms->n_terms; i++)
    if (terms->terms[i].field == ESP_FIELD_BODY && !terms->terms[i].is_value)
      roaring_bitmap_add (hashes, (guint32) terms->terms[i].hash);

  return hashes;
}

gboolean
esp_prepared_resembles (const EspPrepared *self, EspStore *store, guint32 id)
{
  g_autoptr (EspRecord) record = esp_objects_load (store, id);
  g_autoptr (EspTerms) terms = record != NULL ? esp_terms_new (record) : NULL;
  g_autoptr (EspIdSet) old = terms != NULL ? hash_body_words (terms) : esp_id_set_new ();
  g_autoptr (EspIdSet) new = hash_body_words (self->terms);
  double shared = (double) roaring_bitmap_and_cardinality (old, new);
  double shorter = MIN (esp_id_set_count (old), esp_id_set_count (new));
  double longer = MAX (esp_id_set_count (old), esp_id_set_count (new));

  return shared > 0 && shared >= SHARED_MIN * shorter
         && (shared >= OVERLAP_MIN * longer || shared >= CONTAINED_MIN * shorter);
}

gboolean
esp_prepared_has_head_of (const EspPrepared *self, EspStore *store, guint32 id)
{
  g_autoptr (EspRecord) record = esp_objects_load_head (store, id);
  g_autoptr (GBytes) head = record != NULL ? esp_pack_head (record) : NULL;

  return head != NULL && g_bytes_equal (head, self->head);
}
