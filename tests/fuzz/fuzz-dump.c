/* Reads any bytes as a dump. Each mark and note in it must be written in a way that reads back. */

#include "fuzz.h"

#include "archive/esp-dump-format.h"

static EspDump *
read_dump (const void *bytes, gsize size)
{
  FILE *stream = fmemopen ((void *) bytes, size, "r");
  g_autoptr (GError) error = NULL;
  EspDump *dump = esp_dump_read (stream, NULL, &error);

  g_assert_true ((dump == NULL) == (error != NULL));
  fclose (stream);

  return dump;
}

static EspDump *
write_and_read (const EspDump *dump)
{
  g_autoptr (GString) text = g_string_new (ESP_DUMP_HEADER G_STRINGIFY (ESP_DUMP_VERSION));

  g_string_append (text, "\nmessage\ta@example.org");
  for (guint i = 0; i < dump->marks->len; i++)
    esp_dump_append_mark (text, &g_array_index (dump->marks, EspMark, i));
  for (guint i = 0; i < dump->notes->len; i++)
    {
      const EspNote *note = &g_array_index (dump->notes, EspNote, i);

      esp_dump_append_text (g_string_append (text, "\nnote"), note->kind);
      esp_dump_append_text (text, note->name);
      esp_dump_append_text (text, note->value);
    }
  g_string_append (text, "\n" ESP_DUMP_END);

  return read_dump (text->str, text->len);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (EspDump) dump = size > 0 ? read_dump (data, size) : NULL;
  g_autoptr (EspDump) again = dump != NULL ? write_and_read (dump) : NULL;

  if (dump == NULL)
    return 0;

  g_assert_nonnull (again);
  g_assert_cmpuint (again->entries->len, ==, dump->marks->len);
  for (guint i = 0; i < dump->marks->len; i++)
    {
      const EspMark *before = &g_array_index (dump->marks, EspMark, i);
      guint place = g_array_index (again->entries, EspDumpEntry, i).mark;
      const EspMark *after = &g_array_index (again->marks, EspMark, place);

      g_assert_true (before->kind == after->kind && before->origin == after->origin);
      g_assert_cmpstr (before->keyword, ==, after->keyword);
    }

  for (guint i = 0; i < dump->notes->len; i++)
    g_assert_cmpstr (g_array_index (dump->notes, EspNote, i).value, ==,
                     g_array_index (again->notes, EspNote, i).value);

  return 0;
}
