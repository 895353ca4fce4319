#include "archive/esp-identity-lines.h"

#include "store/esp-objects.h"

#include <string.h>

/* One for each first byte of an identity. */
#define N_BUCKETS 256

/* The fields of a line, which many lines share: one, and then those of a shorter tail. */
typedef struct
{
  const char *field;
  guint32 shorter;
  guint32 longer; /* The last tail that was made of this one. */
} Tail;

typedef struct
{
  guint8 identity[ESP_IDENTITY_SIZE];
  guint32 tail;
} Line;

struct _EspIdentityLines
{
  const char *start;
  EspIdSet *objects;
  GArray *tails;   /* The first is empty. */
  GArray *tail_of; /* By id, as guint32. */
  GArray *buckets[N_BUCKETS];
  guint next_bucket, next_line;
  GString *text;
};

EspIdentityLines *
esp_identity_lines_new (const char *start)
{
  EspIdentityLines *self = g_new0 (EspIdentityLines, 1);

  self->start = start;
  self->objects = esp_id_set_new ();
  self->tails = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Tail)), 1);
  self->tail_of = g_array_new (FALSE, TRUE, sizeof (guint32));
  for (guint i = 0; i < N_BUCKETS; i++)
    self->buckets[i] = g_array_new (FALSE, FALSE, sizeof (Line));
  self->text = g_string_new (NULL);

  return self;
}

void
esp_identity_lines_free (EspIdentityLines *self)
{
  esp_id_set_free (self->objects);
  g_array_unref (self->tails);
  g_array_unref (self->tail_of);
  for (guint i = 0; i < N_BUCKETS; i++)
    g_array_unref (self->buckets[i]);
  g_string_free (self->text, TRUE);
  g_free (self);
}

void
esp_identity_lines_add (EspIdentityLines *self, const EspIdSet *objects, const char *field)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);
  guint first_new = self->tails->len;

  roaring_bitmap_or_inplace (self->objects, objects);
  g_array_set_size (self->tail_of, roaring_bitmap_maximum (self->objects) + 1);
  for (guint i = 0; i < ids->len; i++)
    {
      guint32 *tail = &g_array_index (self->tail_of, guint32, g_array_index (ids, guint32, i));

      if (g_array_index (self->tails, Tail, *tail).longer < first_new)
        {
          g_array_index (self->tails, Tail, *tail).longer = self->tails->len;
          g_array_append_vals (self->tails, &(Tail){ field, *tail }, 1);
        }
      *tail = g_array_index (self->tails, Tail, *tail).longer;
    }
}

static void
add_line (const guint8 identity[ESP_IDENTITY_SIZE], guint32 id, gpointer data)
{
  EspIdentityLines *self = data;
  Line line = { .tail = g_array_index (self->tail_of, guint32, id) };

  memcpy (line.identity, identity, ESP_IDENTITY_SIZE);
  g_array_append_val (self->buckets[identity[0]], line);
}

static int
compare_lines (gconstpointer one, gconstpointer other)
{
  return memcmp (((const Line *) one)->identity, ((const Line *) other)->identity,
                 ESP_IDENTITY_SIZE);
}

void
esp_identity_lines_read (EspIdentityLines *self, EspStore *store)
{
  esp_objects_foreach_identity (store, self->objects, add_line, self);
  for (guint i = 0; i < N_BUCKETS; i++)
    g_array_sort (self->buckets[i], compare_lines);
}

/* Returns FALSE, having written nothing, unless the line sorts before @limit. */
static gboolean
write_line (EspIdentityLines *self, const Line *line, const char *limit, FILE *stream)
{
  g_autofree char *identity = esp_identity_to_string (line->identity);
  const Tail *tails = (const Tail *) self->tails->data;
  GString *text = g_string_append (g_string_assign (self->text, "\n"), self->start);

  g_string_append (g_string_append_c (text, '\t'), identity);
  if (limit != NULL && strcmp (text->str + 1, limit) >= 0)
    return FALSE;

  for (guint32 tail = line->tail; tail != 0; tail = tails[tail].shorter)
    g_string_append (text, tails[tail].field);
  fwrite (text->str, 1, text->len, stream);

  return TRUE;
}

void
esp_identity_lines_write (EspIdentityLines *self, const char *limit, FILE *stream)
{
  for (; self->next_bucket < N_BUCKETS && !ferror (stream); self->next_bucket++)
    {
      const GArray *lines = self->buckets[self->next_bucket];

      for (; self->next_line < lines->len; self->next_line++)
        if (!write_line (self, &g_array_index (lines, Line, self->next_line), limit, stream))
          return;
      self->next_line = 0;
    }
}
