/* Builds a suggestion's widgets. A reason is a button that shows the items behind it, and its words
 * are marked in the reader while the pointer or the focus is on it. */

#include "config.h"

#include "app/esp-suggestion-row.h"

#include "app/esp-widgets.h"

#include <glib/gi18n.h>

static void
mark_reason (GtkWidget *button)
{
  esp_session_set_marked (g_object_get_data (G_OBJECT (button), "session"),
                          g_object_get_data (G_OBJECT (button), "query"));
  gtk_widget_activate_action (button, "reader.go-to-mark", NULL);
}

static void
mark_on_enter (GtkWidget *button, GtkEventController *controller)
{
  g_signal_connect_swapped (controller, "enter", G_CALLBACK (mark_reason), button);
  gtk_widget_add_controller (button, controller);
}

static GtkWidget *
reason_button_new (EspSession *session, const EspReason *reason)
{
  g_autofree char *words = esp_formula_describe (reason->query);
  g_autofree char *query = esp_formula_to_string (reason->query);
  g_autofree char *evidence = g_strdup_printf ("(%s) is:described", query);
  /* Translators: a reason, such as "from alice: 13 of 14". */
  g_autofree char *text =
      g_strdup_printf (_ ("%s: %'u of %'u"), words, reason->agree, reason->matches);
  g_autofree char *hint = g_strdup_printf (
      ngettext (
          "%'u of the %'u other reviewed item like this has the keyword. Click to see it.",
          "%'u of the %'u other reviewed items like this have the keyword. Click to see them.",
          reason->matches),
      reason->agree, reason->matches);
  /* Squeezed to single letters, Arabic gives GTK two least widths that disagree. */
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 10, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "hexpand",
                                    TRUE, "tooltip-text", hint, NULL);

  gtk_widget_add_css_class (button, "reason");
  esp_widget_set_name (button, text);
  esp_widget_set_action (button, "win.search", evidence);
  g_object_set_data (G_OBJECT (button), "session", session);
  g_object_set_data_full (G_OBJECT (button), "query", esp_formula_ref (reason->query),
                          (GDestroyNotify) esp_formula_unref);
  mark_on_enter (button, gtk_event_controller_motion_new ());
  mark_on_enter (button, gtk_event_controller_focus_new ());

  return button;
}

static GtkWidget *
reason_new (EspSession *session, const EspReason *reason, const char *keyword)
{
  g_autofree char *query = esp_formula_to_string (reason->query);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *rule = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Make Rule"), "has-frame", FALSE,
                                  "valign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (rule, "make-rule");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (rule), "(ss)", query, keyword);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (rule), "win.make-rule");
  gtk_box_append (GTK_BOX (line), reason_button_new (session, reason));
  gtk_box_append (GTK_BOX (line), rule);

  return line;
}

/* Takes over @name. */
static GtkWidget *
verdict_button_new (const char *icon_name, char *name, const char *action, guint index)
{
  GtkWidget *button = esp_icon_button_new (icon_name, name);

  g_free (name);
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_widget_add_css_class (button, "verdict");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", (int) index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);

  return button;
}

GtkWidget *
esp_suggestion_row_new (EspSession *session, const EspSuggestion *suggestion, guint index,
                        const char *detail, guint n_reasons)
{
  const char *keyword = suggestion->keyword;
  g_autofree char *key = g_strdup_printf ("%u", index + 1);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *key_label =
      g_object_new (GTK_TYPE_LABEL, "label", key, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *detail_label =
      g_object_new (GTK_TYPE_LABEL, "label", detail, "xalign", 0.0, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (row), "suggestion");
  gtk_widget_add_css_class (key_label, "key");
  gtk_widget_add_css_class (detail_label, "count");
  gtk_box_append (line, key_label);
  gtk_box_append (line, esp_label_new (keyword, "heading"));
  gtk_box_append (line, detail_label);
  gtk_box_append (line, verdict_button_new ("object-select-symbolic",
                                            g_strdup_printf (_ ("Accept “%s”"), keyword),
                                            "win.accept", index));
  gtk_box_append (line, verdict_button_new ("window-close-symbolic",
                                            g_strdup_printf (_ ("Reject “%s”"), keyword),
                                            "win.reject", index));
  gtk_box_append (row, GTK_WIDGET (line));
  for (guint i = 0; i < MIN (n_reasons, suggestion->reasons->len); i++)
    gtk_box_append (row, reason_new (session, suggestion->reasons->pdata[i], keyword));

  return GTK_WIDGET (row);
}
