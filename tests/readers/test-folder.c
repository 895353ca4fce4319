/* What the names of folders and mboxes mean. */

#include "readers/esp-folder.h"

static void
test_names (void)
{
  static const struct
  {
    const char *relative;
    gboolean is_mbox;
    const char *name;
  } cases[] = {
    { "", FALSE, "" },
    { "cur", FALSE, "" },
    { ".Work.Tax/cur", FALSE, "Work/Tax" },
    { "Work.sbd/Tax.mbox", TRUE, "Work/Tax" },
    { "Work.mbox/mbox", TRUE, "Work" },
    { "lists/gtk.mbox.gz", TRUE, "lists/gtk" },
    { ".Work.directory/Tax/new", FALSE, "Work/Tax" },
    { ".Entw&APw-rfe.Q&-A", FALSE, "Entwürfe/Q&A" },
    { "R&D-notes/v1.2", FALSE, "R&D-notes/v1.2" },
    { "Tom & Ann-Marie", FALSE, "Tom & Ann-Marie" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = esp_folder_get_name (cases[i].relative, cases[i].is_mbox);

      g_assert_cmpstr (name, ==, cases[i].name);
    }
}

static void
test_labels (void)
{
  static const char *const cases[][2] = {
    { "", NULL },
    { "INBOX", NULL },
    { "INBOX-1", NULL },
    { "Sent-2/Phase-2", "Phase-2" },
    { "Éléments envoyés", NULL },
    { "sent_items", NULL },
    { "Archive/2019", NULL },
    { "Archives/2019/March", NULL },
    { "2019-03", NULL },
    { "sent-mail-mar-2019", NULL },
    { "[Gmail]/Starred", NULL },
    { "INBOX/Work/Tax", "Work/Tax" },
    { "ImapMail/imap.example.org/Travel", "Travel" },
    { "Tax/2019", "Tax" },
    { "Budget 2019", "Budget 2019" },
    { "Important", "Important" },
    { "April", "April" },
    { "Spam", "Spam" },
    { "Takeout/Mail/All mail Including Spam and Trash", NULL },
    { "E-Mail/Alle E-Mails einschließlich Spam-Nachrichten und E-Mails im Papierkorb", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *label = esp_folder_get_label (cases[i][0]);

      g_assert_cmpstr (label, ==, cases[i][1]);
    }
}

static void
test_trash (void)
{
  g_assert_true (esp_folder_is_trash ("Trash"));
  g_assert_true (esp_folder_is_trash ("INBOX/Corbeille/Old"));
  g_assert_true (esp_folder_is_trash ("[Gmail]/Bin"));
  g_assert_false (esp_folder_is_trash ("tools/bin"));
  g_assert_false (esp_folder_is_trash ("Trash collection"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/readers/folder/names", test_names);
  g_test_add_func ("/readers/folder/labels", test_labels);
  g_test_add_func ("/readers/folder/trash", test_trash);

  return g_test_run ();
}
