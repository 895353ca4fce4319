/* Cutting mboxes, finding a message again by its offset, and identity staying what it is. */

#include <glib/gstdio.h>
#include <unistd.h>

#include "readers/esp-input.h"
#include "readers/esp-mbox.h"

#define SEPARATOR "From a@example.org Fri May  3 08:15:00 2024\n"
#define NOTE(subject) "From: a@example.org\nSubject: " subject "\n\nWords.\n"

typedef struct
{
  char *path;
  int descriptor;
} Scratch;

static void
set_up (Scratch *scratch, gconstpointer unused)
{
  scratch->descriptor = g_file_open_tmp (NULL, &scratch->path, NULL);
  g_assert_cmpint (scratch->descriptor, >=, 0);
}

static void
tear_down (Scratch *scratch, gconstpointer unused)
{
  close (scratch->descriptor);
  g_unlink (scratch->path);
  g_free (scratch->path);
}

static void
write_at (const Scratch *scratch, guint64 offset, const char *text)
{
  g_assert_cmpint (pwrite (scratch->descriptor, text, strlen (text), (off_t) offset), ==,
                   strlen (text));
}

static void
assert_next_title (EspInput *input, guint64 offset, const char *title)
{
  g_autoptr (EspPiece) piece = esp_input_next (input, NULL);
  g_autoptr (EspRecord) record = esp_piece_parse (piece, NULL);

  g_assert_cmpuint (piece->offset, ==, offset);
  g_assert_cmpstr (record->title, ==, title);
}

/* Appends a message of random lines to @mbox as mboxrd has it, and returns it as it was. */
static char *
append_random (GString *mbox, GRand *random)
{
  static const char *const lines[] = { "\n",      "From here\n",   ">From there\n",
                                       SEPARATOR, "Subject: no\n", "Some plain words\n" };
  GString *message = g_string_new (NOTE ("Random"));
  int n_lines = 1 << g_rand_int_range (random, 0, 15);

  g_string_append (mbox, SEPARATOR NOTE ("Random"));
  for (int i = 0; i < n_lines; i++)
    {
      const char *line = lines[g_rand_int_range (random, 0, G_N_ELEMENTS (lines))];

      g_string_append (message, line);
      g_string_append (g_string_append (mbox, strstr (line, "From ") != NULL ? ">" : ""), line);
    }
  g_string_append_c (mbox, '\n');

  return g_string_free (message, FALSE);
}

static void
test_round_trip (Scratch *scratch, gconstpointer unused)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GPtrArray) messages = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) mbox = g_string_new (NULL);
  g_autoptr (EspInput) input = NULL;

  for (int i = 0; i < 100; i++)
    g_ptr_array_add (messages, append_random (mbox, random));
  write_at (scratch, 0, mbox->str);

  input = esp_input_open (scratch->path, 0, 0, NULL);
  for (guint i = 0; i < messages->len; i++)
    {
      g_autoptr (EspPiece) piece = esp_input_next (input, NULL);
      g_autoptr (EspInput) reopened = esp_input_open (scratch->path, piece->offset, 0, NULL);
      g_autoptr (EspPiece) again = esp_input_next (reopened, NULL);
      g_autoptr (GBytes) original = esp_piece_get_original (piece, NULL);

      g_assert_cmpuint (again->length, ==, piece->length);
      g_assert_cmpmem (g_bytes_get_data (original, NULL), g_bytes_get_size (original),
                       messages->pdata[i], strlen (messages->pdata[i]));
    }
  g_assert_null (esp_input_next (input, NULL));
}

static void
test_past_four_gigabytes (Scratch *scratch, gconstpointer unused)
{
  const guint64 offset = (G_GUINT64_CONSTANT (1) << 32) - 10;
  g_autoptr (EspInput) input = NULL;

  write_at (scratch, 0, SEPARATOR NOTE ("Near"));
  write_at (scratch, offset, SEPARATOR NOTE ("Across") SEPARATOR NOTE ("Far"));
  input = esp_input_open (scratch->path, offset, 0, NULL);
  assert_next_title (input, offset, "Across");
  assert_next_title (input, offset + strlen (SEPARATOR NOTE ("Across")), "Far");
}

static void
test_too_large (Scratch *scratch, gconstpointer unused)
{
  const guint64 offset = ESP_MESSAGE_MAX + (1 << 20);
  g_autoptr (EspInput) input = NULL;
  g_autoptr (EspPiece) piece = NULL;
  g_autoptr (GError) error = NULL;

  write_at (scratch, 0, SEPARATOR NOTE ("Huge"));
  write_at (scratch, offset - 1, "\n" SEPARATOR NOTE ("Next"));
  input = esp_input_open (scratch->path, 0, 0, NULL);
  piece = esp_input_next (input, NULL);
  g_assert_null (esp_piece_parse (piece, &error));
  g_assert_error (error, ESP_ERROR, ESP_ERROR_LIMIT);
  g_assert_true (g_str_has_prefix (error->message, scratch->path));
  assert_next_title (input, offset, "Next");
}

/* Archives and dumps hold identities, so this must never change. It is spelt out here as
 * docs/mail.md gives it, and hashed by another library. */
static void
test_identity (Scratch *scratch, gconstpointer unused)
{
  static const char hashed[] = "espalier mail 1\n\na@example.org\n\nHello\nWords.\6\0\0\0\0\0\0\0";
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (EspInput) input = NULL;
  g_autoptr (EspPiece) piece = NULL;
  g_autoptr (EspRecord) record = NULL;
  guint8 digest[32];

  g_checksum_update (checksum, (const guchar *) hashed, sizeof hashed - 1);
  g_checksum_get_digest (checksum, digest, &(gsize){ sizeof digest });
  write_at (scratch, 0, NOTE ("Hello"));
  input = esp_input_open (scratch->path, 0, 0, NULL);
  piece = esp_input_next (input, NULL);
  record = esp_piece_parse (piece, NULL);
  g_assert_cmpmem (record->identity, ESP_IDENTITY_SIZE, digest, ESP_IDENTITY_SIZE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/readers/mbox/round-trip", Scratch, NULL, set_up, test_round_trip, tear_down);
  g_test_add ("/readers/mbox/past-four-gigabytes", Scratch, NULL, set_up, test_past_four_gigabytes,
              tear_down);
  g_test_add ("/readers/mbox/too-large", Scratch, NULL, set_up, test_too_large, tear_down);
  g_test_add ("/readers/mail/identity", Scratch, NULL, set_up, test_identity, tear_down);

  return g_test_run ();
}
