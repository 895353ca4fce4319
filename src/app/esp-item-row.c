/* A row's labels. Lists keep some two hundred rows, most of them out of sight and blank, so a
 * row has no widgets until it is first filled, and few then. */

#include "config.h"

#include "app/esp-item-row.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"
#include "archive/esp-query-edit.h"

#include <glib/gi18n.h>

/* More chips, or longer ones, leave less of the title. */
#define N_CHIPS 2
#define CHIP_CHARACTERS 16

enum
{
  SLOT_MORE = N_CHIPS,
  SLOT_SUGGESTION,
  N_SLOTS
};

struct _EspItemRow
{
  GtkBox parent_instance;

  /* Each is NULL until needed. */
  GtkWidget *first_line, *sender, *icon, *date;
  GtkWidget *second_line, *title, *chips[N_SLOTS], *snippet;
};

G_DEFINE_FINAL_TYPE (EspItemRow, esp_item_row, GTK_TYPE_BOX)

static GtkWidget *
append (gpointer box, GtkWidget *child)
{
  gtk_box_append (box, child);

  return child;
}

static void
esp_item_row_class_init (EspItemRowClass *klass)
{
}

static void
esp_item_row_init (EspItemRow *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "item-row");
}

static void
build (EspItemRow *self)
{
  self->first_line = append (self, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  self->sender = append (self->first_line, esp_label_new ("", "sender"));
  self->icon = append (self->first_line, g_object_new (GTK_TYPE_IMAGE, "visible", FALSE, NULL));
  self->date = append (self->first_line, gtk_label_new (""));
  gtk_widget_add_css_class (self->date, "date");
  gtk_widget_set_hexpand (self->sender, TRUE);

  self->second_line = append (self, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  self->title = append (self->second_line, esp_label_new ("", "subject"));
  gtk_widget_set_hexpand (self->title, TRUE);
}

/* Shows @text in the label at @slot, which is made in @box on first use; NULL hides it. */
static gboolean
show_optional (GtkWidget **slot, GtkWidget *box, const char *css_class, const char *text)
{
  if (*slot == NULL && text != NULL)
    *slot = append (box, esp_label_new ("", css_class));
  if (*slot != NULL)
    gtk_widget_set_visible (*slot, text != NULL);
  if (text != NULL)
    gtk_label_set_text (GTK_LABEL (*slot), text);

  return text != NULL;
}

/* Chips lie in the order of their slots, which is not that in which they are made. */
static void
show_chip (EspItemRow *self, guint slot, const char *css_class, const char *text)
{
  GtkWidget *previous = self->title;
  gboolean fresh = self->chips[slot] == NULL;

  if (!show_optional (&self->chips[slot], self->second_line, css_class, text) || !fresh)
    return;

  g_object_set (self->chips[slot], "max-width-chars", CHIP_CHARACTERS, "ellipsize",
                slot == SLOT_MORE ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_START, "valign",
                GTK_ALIGN_CENTER, NULL);
  for (guint i = 0; i < slot; i++)
    previous = self->chips[i] != NULL ? self->chips[i] : previous;
  gtk_widget_insert_after (self->chips[slot], self->second_line, previous);
}

static void
show_keywords (EspItemRow *self, EspSession *session, const EspItem *item, const char *suggested)
{
  guint count = item->keywords->len;
  g_autofree char *more = count > N_CHIPS ? g_strdup_printf ("+%u", count - N_CHIPS) : NULL;

  for (guint i = 0; i < N_CHIPS; i++)
    {
      const EspMark *mark = i < count ? item->keywords->pdata[i] : NULL;

      show_chip (self, i, "keyword", mark != NULL ? mark->keyword : NULL);
      if (mark != NULL)
        esp_session_paint (session, self->chips[i], mark->keyword);
    }

  show_chip (self, SLOT_MORE, "date", more);
  show_chip (self, SLOT_SUGGESTION, "suggested-keyword", suggested);
}

static void
show_marked (GtkWidget *label, const char *text, const EspFormula *marked, EspField field)
{
  g_autoptr (PangoAttrList) marks = marked != NULL ? esp_format_marks (marked, field, text) : NULL;
  PangoAttrList *old_marks = gtk_label_get_attributes (GTK_LABEL (label));

  gtk_label_set_text (GTK_LABEL (label), text);
  if (!pango_attr_list_equal (marks, old_marks))
    gtk_label_set_attributes (GTK_LABEL (label), marks);
}

static const char *
choose_icon (const EspItem *item)
{
  if (item->missing)
    return "dialog-warning-symbolic";
  if (g_strcmp0 (item->record->kind, "mail") != 0)
    return "x-office-document-symbolic";

  return item->record->filenames->len > 0 ? "mail-attachment-symbolic" : NULL;
}

char *
esp_item_row_describe (const EspItem *item, const char *suggested)
{
  g_autofree char *sender = esp_format_sender (item->record);
  g_autofree char *title = esp_format_title (item->record);
  g_autofree char *date = esp_format_date_short (item->record->date);
  GString *name = g_string_new (NULL);

  g_string_printf (name, "%s, %s, %s", sender, title, date);
  for (guint i = 0; i < item->keywords->len; i++)
    g_string_append_printf (name, ", %s", ((EspMark *) item->keywords->pdata[i])->keyword);
  if (suggested != NULL)
    g_string_append_printf (name, _ (", suggested: %s"), suggested);
  if (item->missing)
    g_string_append (name, _ (", missing"));

  return g_string_free (name, FALSE);
}

static void
fill (EspItemRow *self, EspSession *session, const EspResult *result, const EspFormula *marked,
      const char *suggested)
{
  const EspItem *item = result->item;
  g_autofree char *sender = esp_format_sender (item->record);
  g_autofree char *title = esp_format_title (item->record);
  const char *snippet = result->snippet != NULL ? result->snippet : "";
  const char *icon = choose_icon (item);

  show_marked (self->sender, sender, marked, ESP_FIELD_FROM);
  show_marked (self->title, title, marked, ESP_FIELD_SUBJECT);
  esp_label_take_text (self->date, esp_format_date_short (item->record->date));
  if (g_strcmp0 (icon, gtk_image_get_icon_name (GTK_IMAGE (self->icon))) != 0)
    g_object_set (self->icon, "icon-name", icon, "visible", icon != NULL, NULL);
  show_keywords (self, session, item, suggested);
  if (show_optional (&self->snippet, GTK_WIDGET (self), "snippet",
                     marked != NULL && esp_query_has_words (marked) ? snippet : NULL))
    show_marked (self->snippet, snippet, marked, ESP_FIELD_BODY);

  if (item->to_review)
    gtk_widget_add_css_class (GTK_WIDGET (self), "to-review");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "to-review");
}

void
esp_item_row_show (EspItemRow *self, EspSession *session, const EspResult *result,
                   const EspFormula *marked, const char *suggested)
{
  g_autofree char *name = result != NULL ? esp_item_row_describe (result->item, suggested) : NULL;
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));

  if (result != NULL && self->first_line == NULL)
    build (self);
  if (result != NULL)
    fill (self, session, result, marked, suggested);
  else
    show_optional (&self->snippet, NULL, NULL, NULL);

  if (self->first_line != NULL)
    {
      gtk_widget_set_visible (self->first_line, result != NULL);
      gtk_widget_set_visible (self->second_line, result != NULL);
    }
  if (parent != NULL)
    esp_widget_set_name (parent, name != NULL ? name : _ ("Loading"));
}
