#include "app/esp-keywords-row.h"

#include "app/esp-keyword-entry.h"

#define SEPARATOR "(?<!\\\\),"

GStrv
esp_keywords_row_read (GtkEditable *row)
{
  g_auto (GStrv) parts = g_regex_split_simple (SEPARATOR, gtk_editable_get_text (row), 0, 0);
  g_autoptr (GStrvBuilder) keywords = g_strv_builder_new ();

  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_autoptr (GString) keyword = g_string_new (g_strstrip (parts[i]));

      g_string_replace (keyword, "\\,", ",", 0);
      if (keyword->len > 0)
        g_strv_builder_add (keywords, keyword->str);
    }

  return g_strv_builder_end (keywords);
}

void
esp_keywords_row_write (GtkEditable *row, const char *const *keywords)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; keywords[i] != NULL; i++)
    {
      g_autoptr (GString) keyword = g_string_new (keywords[i]);

      g_string_replace (keyword, ",", "\\,", 0);
      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", keyword->str);
    }
  gtk_editable_set_text (row, text->str);
}

static void
offer (GtkEditable *row, EspCompletions *completions)
{
  g_auto (GStrv) parts = g_regex_split_simple (SEPARATOR, gtk_editable_get_text (row), 0, 0);
  guint count = g_strv_length (parts);

  esp_completions_offer_keywords (completions,
                                  g_object_get_data (G_OBJECT (completions), "session"),
                                  count > 0 ? g_strstrip (parts[count - 1]) : "");
}

static void
replace_last (EspCompletions *completions, const char *keyword, gboolean final, GtkEditable *row)
{
  g_auto (GStrv) keywords = esp_keywords_row_read (row);
  char **last = &keywords[g_strv_length (keywords) - 1];

  g_free (*last);
  *last = g_strdup (keyword);
  esp_keywords_row_write (row, (const char *const *) keywords);
  gtk_editable_set_position (row, -1);
  esp_completions_close (completions);
}

void
esp_keywords_row_complete (GtkEditable *row, EspSession *session)
{
  EspCompletions *completions = esp_completions_new (GTK_WIDGET (row));

  g_object_set_data (G_OBJECT (completions), "session", session);
  g_signal_connect_object (row, "changed", G_CALLBACK (offer), completions, 0);
  g_signal_connect (completions, "chosen", G_CALLBACK (replace_last), row);
}
