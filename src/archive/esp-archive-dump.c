/* Writing a dump. Its lines are in byte order, and so are the marks on a line. */

#include "config.h"

#include "archive/esp-archive-dump.h"

#include <glib/gi18n-lib.h>
#include <sys/mman.h>

#include "archive/esp-archive-private.h"
#include "archive/esp-identity-lines.h"
#include "archive/esp-portable.h"
#include "store/esp-files.h"
#include "store/esp-objects.h"
#include "suggest/esp-rule.h"

/* A line's start and one field of it. Those with one start make one line. */
typedef struct
{
  const char *start, *field;
} Piece;

typedef struct
{
  EspStore *store;
  GArray *pieces;
  GStringChunk *strings;
  GString *scratch;
  EspIdentityLines *spared, *objects;
} Writer;

/* Keeps the scratch text, and empties it. */
static const char *
keep (Writer *self)
{
  const char *kept = g_string_chunk_insert (self->strings, self->scratch->str);

  g_string_truncate (self->scratch, 0);

  return kept;
}

static void
add_piece (Writer *self, const char *start, const char *field)
{
  g_array_append_vals (self->pieces, &(Piece){ start, field }, 1);
}

typedef struct
{
  const char *field;
  const EspIdSet *objects;
} Mark;

static int
compare_marks (gconstpointer one, gconstpointer other)
{
  return strcmp (((const Mark *) one)->field, ((const Mark *) other)->field);
}

static void
add_marks (Writer *self)
{
  const GPtrArray *stored = esp_marks_get_all (self->store);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Mark));

  for (guint i = 0; i < stored->len; i++)
    {
      Mark mark = { .objects = esp_mark_get_objects (self->store, stored->pdata[i]) };

      esp_dump_append_mark (self->scratch, stored->pdata[i]);
      mark.field = keep (self);
      g_array_append_val (marks, mark);
    }

  g_array_sort (marks, compare_marks);
  for (guint i = marks->len; i-- > 0;)
    esp_identity_lines_add (self->objects, g_array_index (marks, Mark, i).objects,
                            g_array_index (marks, Mark, i).field);
  esp_identity_lines_read (self->objects, self->store);
}

static void
add_awaited (const char *name, const EspMark *mark, gpointer data)
{
  Writer *self = data;
  const char *start;

  g_string_append (self->scratch,
                   g_str_has_prefix (name, ESP_DUMP_BY_MESSAGE) ? "message" : "object");
  esp_dump_append_text (self->scratch, strchr (name, ':') + 1);
  start = keep (self);
  esp_dump_append_mark (self->scratch, mark);
  add_piece (self, start, keep (self));
}

static void
add_notes (Writer *self)
{
  g_autoptr (GPtrArray) notes = esp_portable_list_notes (self->store);

  for (guint i = 0; i < notes->len; i++)
    {
      const EspNote *note = notes->pdata[i];

      esp_dump_append_text (g_string_append (self->scratch, "note"), note->kind);
      esp_dump_append_text (self->scratch, note->name);
      if (*note->value != '\0')
        esp_dump_append_text (self->scratch, note->value);
      add_piece (self, keep (self), "");
    }
}

static void
unite_undecided (EspStore *store, const EspIdSet *answers, EspMarkKind kind, char **keywords,
                 EspIdSet *undecided)
{
  for (; *keywords != NULL; keywords++)
    {
      g_autoptr (EspIdSet) lacking =
          roaring_bitmap_andnot (answers, esp_marks_get (store, kind, *keywords, ESP_MARKS_EXACT));

      roaring_bitmap_or_inplace (undecided, lacking);
    }
}

/* Objects that were here before a rule was made have not had it applied. In another archive they
 * may arrive after it, and it must leave them alone there too. */
static void
add_spared (Writer *self)
{
  const GPtrArray *rules = esp_rules_get (self->store);
  g_autoptr (EspIdSet) spared = esp_id_set_new ();

  for (guint i = 0; i < rules->len; i++)
    {
      const EspRule *rule = rules->pdata[i];
      g_autoptr (EspIdSet) answers =
          rule->enabled ? esp_formula_evaluate (rule->query, self->store, NULL) : esp_id_set_new ();

      unite_undecided (self->store, answers, ESP_MARK_GIVEN, rule->add, spared);
      unite_undecided (self->store, answers, ESP_MARK_REJECTED, rule->reject, spared);
    }

  esp_identity_lines_add (self->spared, spared, "");
  esp_identity_lines_read (self->spared, self->store);
}

static void
add_sources (Writer *self)
{
  g_autoptr (GPtrArray) sources = esp_sources_list (self->store);

  for (guint i = 0; i < sources->len; i++)
    {
      const EspSourceRow *source = sources->pdata[i];

      g_string_printf (self->scratch, "source\t%" G_GINT64_FORMAT, source->id);
      esp_dump_append_text (self->scratch, source->path);
      add_piece (self, keep (self), source->labels && !source->finished ? "\tlabels" : "");
    }
}

static int
compare_pieces (gconstpointer one, gconstpointer other)
{
  const Piece *first = one, *second = other;
  int order = first->start == second->start ? 0 : strcmp (first->start, second->start);

  return order != 0 ? order : strcmp (first->field, second->field);
}

static gboolean
write_lines (Writer *self, FILE *stream, GError **error)
{
  const GArray *pieces = self->pieces;
  const char *start = "";

  fprintf (stream, ESP_DUMP_HEADER "%d", ESP_DUMP_VERSION);
  for (guint i = 0; i < pieces->len && !ferror (stream); i++)
    {
      const Piece *piece = &g_array_index (pieces, Piece, i);

      if (!g_str_equal (piece->start, start))
        {
          esp_identity_lines_write (self->spared, piece->start, stream);
          esp_identity_lines_write (self->objects, piece->start, stream);
          fprintf (stream, "\n%s", piece->start);
        }
      fputs (piece->field, stream);
      start = piece->start;
    }
  esp_identity_lines_write (self->spared, NULL, stream);
  esp_identity_lines_write (self->objects, NULL, stream);
  fputs ("\n" ESP_DUMP_END "\n", stream);

  return (fflush (stream) == 0 && !ferror (stream))
         || esp_error_from_errno (error, _ ("The dump could not be written"));
}

gboolean
esp_archive_dump (EspArchive *self, FILE *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_autoptr (GStringChunk) strings = g_string_chunk_new (1 << 16);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (EspIdentityLines) spared = esp_identity_lines_new ("note\t" ESP_NOTE_SPARED);
  g_autoptr (EspIdentityLines) objects = esp_identity_lines_new ("object");
  Writer writer = { visit->store, pieces, strings, scratch, spared, objects };

  add_marks (&writer);
  esp_awaited_foreach (visit->store, add_awaited, &writer);
  add_notes (&writer);
  add_spared (&writer);
  add_sources (&writer);
  if (!esp_store_check (visit->store, error))
    return FALSE;

  /* The snapshot ends before a slow reader can hold it open. */
  g_clear_pointer (&visit, esp_visit_free);
  g_array_sort (pieces, compare_pieces);

  return write_lines (&writer, stream, error);
}

EspDump *
esp_archive_get_dump (EspArchive *self, GCancellable *cancellable, GError **error)
{
  FILE *text = fdopen (memfd_create ("dump", MFD_CLOEXEC), "w+");
  EspDump *dump = NULL;

  if (text == NULL)
    {
      esp_error_from_errno (error, _ ("The dump could not be written"));
      return NULL;
    }

  if (esp_archive_dump (self, text, cancellable, error) && fseek (text, 0, SEEK_SET) == 0)
    dump = esp_dump_read (text, cancellable, error);
  fclose (text);

  return dump;
}
