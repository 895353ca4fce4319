/* Telling what a sender wrote from what came along with it. */

#include "text/esp-passages.h"

typedef struct
{
  const char *name, *text, *own, *earlier;
} Case;

static const Case cases[] = {
  { "empty", "", "", "" },
  { "answer-between-quotes",
    "On 3 May 2024 at 10:15, Ada Quill\n<ada@example.org> wrote:\n\n> Pears?\nYes.\n> Plums?\nNo.\n",
    "Yes.\n\nNo.", "" },
  { "outlook",
    "Agreed.\r\n\r\n-----Original Message-----\r\nFrom: Ada Quill\r\nSent: Friday\r\nTo: Ben;\r\n"
    "Cleo\r\nSubject: Pears\r\n\r\nShall we prune?\r\n",
    "Agreed.", "Shall we prune?" },
  { "lotus-notes",
    "fyi\n------ Forwarded by Ben Oak/Orchard on 09/18/2000\n10:18 AM ------\n\nAda Quill\n"
    "09/14/2000 06:28 PM\nTo: Ben Oak/Orchard\ncc:\n\nSubject: Pears\n\nThey are ripe.\n",
    "fyi", "They are ripe." },
  { "french", "D'accord.\n\nDe : Ada\nEnvoyé : lundi\nÀ : Ben\nObjet : Poires\n\nOn taille ?\n",
    "D'accord.", "On taille ?" },
  { "german", "Ja.\n\nViele Grüße\nBen\n\nAm 03.05.24 um 10:15 schrieb Ada:\n> Birnen?\n", "Ja.",
    "" },
  { "delimited-signature", "Ripe.\n-- \nAda Quill, head of everything\n", "Ripe.", "" },
  { "address", "Ripe.\n\nAda Quill\nOrchard Ltd\n+44 20 7946 0000\n", "Ripe.", "" },
  { "disclaimer",
    "Ripe.\n\nThis message is confidential. If you are not the intended\nrecipient, delete it.\n",
    "Ripe.", "" },
  { "list-footer", "Ripe.\n________\nPears mailing list\nhttps://example.org/listinfo/pears\n",
    "Ripe.", "" },
  { "prose-that-looks-alike",
    "Thanks,\nthe confidential report came.\nTo: whom do I reply?\nShe wrote:\nnothing.",
    "Thanks,\nthe confidential report came.\nTo: whom do I reply?\nShe wrote:\nnothing.", "" },
};

static void
test_case (gconstpointer data)
{
  const Case *given = data;
  g_autofree char *own = esp_passages_dup_text (given->text, -1, ESP_PASSAGE_OWN);
  g_autofree char *earlier = esp_passages_dup_text (given->text, -1, ESP_PASSAGE_EARLIER);
  g_autoptr (GArray) passages = esp_passages_find (given->text, -1);
  gsize covered = 0;

  g_assert_cmpstr (g_strstrip (own), ==, given->own);
  g_assert_cmpstr (g_strstrip (earlier), ==, given->earlier);

  for (guint i = 0; i < passages->len; i++)
    {
      g_assert_cmpuint (g_array_index (passages, EspPassage, i).start, ==, covered);
      covered = g_array_index (passages, EspPassage, i).end;
    }
  g_assert_cmpuint (covered, ==, strlen (given->text));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/text/passages/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }

  return g_test_run ();
}
