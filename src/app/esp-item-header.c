/* Describes one item or many, and makes a chip of each decision about them. */

#include "config.h"

#include "app/esp-item-header.h"

#include "app/esp-format.h"
#include "app/esp-keyword-actions.h"
#include "app/esp-keyword-entry.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "app/esp-wrap-box.h"
#include "archive/esp-archive-review.h"
#include "archive/esp-archive-search.h"

#include <glib/gi18n.h>

/* A large selection has hundreds of keywords; the commonest show. */
#define CHIPS_MAX 16
#define CHIP_CHARACTERS 24

struct _EspItemHeader
{
  EspPane parent_instance;

  EspItem *item; /* NULL unless one item shows. */

  GtkLabel *title, *byline, *notice;
  EspWrapBox *chips;
  AdwBin *entry_place;
  GtkWidget *entry, *done_button;
  GtkMenuButton *menu_button;
};

typedef struct
{
  EspIdSet *objects;
  EspItem *item;
  GPtrArray *decisions;
} Subject;

G_DEFINE_FINAL_TYPE (EspItemHeader, esp_item_header, ESP_TYPE_PANE)

static char *
describe_origin (const EspDecision *decision)
{
  if (decision->origin == ESP_ORIGIN_OWNER)
    return g_strdup (decision->rejected ? _ ("Rejected by you") : _ ("Given by you"));
  if (!ESP_ORIGIN_IS_RULE (decision->origin))
    return g_strdup (_ ("Imported from the labels or folders of its source"));
  if (decision->giver == NULL)
    return g_strdup (_ ("Set by a rule that has since been removed"));

  return g_strdup_printf (_ ("Set by the rule for: %s"), decision->giver);
}

static GMenuModel *
chip_menu_new (const EspDecision *decision, const char *origin)
{
  g_autoptr (GVariant) target = g_variant_ref_sink (g_variant_new_string (decision->keyword));
  g_autoptr (EspFormula) formula = esp_formula_new_keyword (decision->keyword);
  g_autofree char *query = esp_formula_to_string (formula);
  g_autoptr (GMenu) here = g_menu_new (), everywhere = esp_keyword_menu_new (decision->keyword);
  GMenu *menu = g_menu_new ();

  esp_menu_append (here, decision->rejected ? _ ("_Give It After All") : _ ("Con_firm"),
                   "win.give-keyword", target);
  if (!decision->rejected)
    esp_menu_append (here, _ ("Re_ject"), "win.reject-keyword", target);
  esp_menu_append (here, _ ("Show All _Items With It"), "win.search", g_variant_new_string (query));
  g_menu_append_section (menu, origin, G_MENU_MODEL (here));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (everywhere));

  return G_MENU_MODEL (menu);
}

/* A menu is made only when it is opened: most chips are never clicked. */
static void
make_chip_menu (GtkMenuButton *button, gpointer data)
{
  g_autofree char *origin = describe_origin (data);
  g_autoptr (GMenuModel) menu = chip_menu_new (data, origin);

  gtk_menu_button_set_menu_model (button, menu);
}

static GtkWidget *
chip_label_new (const EspDecision *decision, guint total)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *label = esp_label_new (decision->keyword, NULL);

  if (ESP_ORIGIN_IS_RULE (decision->origin))
    gtk_box_append (box, gtk_image_new_from_icon_name ("system-run-symbolic"));
  gtk_label_set_max_width_chars (GTK_LABEL (label), CHIP_CHARACTERS);
  gtk_box_append (box, label);
  if (decision->count < total)
    {
      g_autofree char *count = esp_format_count (decision->count);

      gtk_box_append (box, esp_label_new (count, "count"));
    }

  return GTK_WIDGET (box);
}

/* @decision outlasts the chip. */
static GtkWidget *
chip_new (EspItemHeader *self, EspDecision *decision, guint total)
{
  g_autofree char *origin = describe_origin (decision);
  g_autofree char *name = g_strdup_printf (
      decision->rejected ? _ ("Rejected keyword %s") : _ ("Keyword %s"), decision->keyword);
  g_autofree char *removal = g_strdup_printf (
      decision->rejected ? _ ("Take back the rejection of “%s”") : _ ("Remove “%s”"),
      decision->keyword);
  GtkWidget *chip = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", chip_label_new (decision, total),
                                    "has-frame", FALSE, "tooltip-text", origin, NULL);
  GtkWidget *remover = esp_icon_button_new ("window-close-symbolic", removal);

  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), make_chip_menu, decision, NULL);
  esp_widget_set_name (button, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  origin, -1);
  esp_widget_set_action (remover, "win.remove-keyword", decision->keyword);
  gtk_box_append (GTK_BOX (chip), button);
  gtk_box_append (GTK_BOX (chip), remover);
  gtk_widget_add_css_class (chip, "chip");
  if (decision->rejected)
    gtk_widget_add_css_class (chip, "rejected");
  else
    esp_session_paint (esp_pane_get_session (self), chip, decision->keyword);

  return chip;
}

static GMenuModel *
choose_menu (gpointer owner, GtkWidget *target)
{
  EspItemHeader *self = owner;
  GtkWidget *button = gtk_widget_get_ancestor (target, GTK_TYPE_MENU_BUTTON);

  if (button != NULL)
    gtk_menu_button_popup (GTK_MENU_BUTTON (button));

  return button == NULL && !gtk_widget_is_ancestor (target, self->entry)
             ? g_object_ref (gtk_menu_button_get_menu_model (self->menu_button))
             : NULL;
}

static gboolean
same_decisions (const GPtrArray *one, const GPtrArray *other)
{
  if (one == NULL || one->len != other->len)
    return FALSE;

  for (guint i = 0; i < one->len; i++)
    {
      const EspDecision *first = one->pdata[i], *second = other->pdata[i];

      if (!g_str_equal (first->keyword, second->keyword) || first->rejected != second->rejected
          || first->count != second->count || first->origin != second->origin)
        return FALSE;
    }

  return TRUE;
}

static void
show_chips (EspItemHeader *self)
{
  const GPtrArray *decisions = g_object_get_data (G_OBJECT (self->chips), "decisions");
  guint total = esp_id_set_count (esp_session_get_selection (esp_pane_get_session (self)));

  if (esp_widget_holds_focus (self->chips))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-list", NULL);
  esp_widget_clear (self->chips);
  for (guint i = 0; i < MIN (decisions->len, CHIPS_MAX); i++)
    esp_wrap_box_append (self->chips, chip_new (self, decisions->pdata[i], total));
  gtk_widget_set_visible (GTK_WIDGET (self->chips), decisions->len > 0);
}

static void
mark_words (EspItemHeader *self)
{
  const EspFormula *marked = esp_session_get_marked (esp_pane_get_session (self));
  g_autoptr (PangoAttrList) in_title = NULL, in_byline = NULL;

  if (self->item != NULL)
    {
      in_title = esp_format_marks (marked, ESP_FIELD_SUBJECT, gtk_label_get_text (self->title));
      in_byline = esp_format_marks (marked, ESP_FIELD_FROM, gtk_label_get_text (self->byline));
    }
  gtk_label_set_attributes (self->title, in_title);
  gtk_label_set_attributes (self->byline, in_byline);
}

static char *
write_byline (const EspRecord *record)
{
  g_autofree char *sender = esp_format_sender (record);
  g_autofree char *date = esp_format_date_long (record->date);
  guint files = g_strcmp0 (record->kind, "mail") == 0 ? record->filenames->len : 0;
  g_autofree char *attached =
      files > 0 ? g_strdup_printf (ngettext ("%u file", "%u files", files), files) : NULL;

  /* The marks keep a Latin name from turning the line round and taking the date's first number. */
  if (gtk_widget_get_default_direction () == GTK_TEXT_DIR_RTL)
    return g_strconcat ("\u200f", sender, "\u200f · ", date, attached != NULL ? " · " : NULL,
                        attached, NULL);

  return g_strjoin (" · ", sender, date, attached, NULL);
}

static const char *
choose_notice (const EspItem *item)
{
  if (item->missing && item->has_copy)
    return _ ("The original is missing. This is the copy that you kept.");
  if (item->missing)
    return _ ("The original is missing. Its text and keywords are kept, and it comes back when the "
              "file does.");

  return item->has_copy ? _ ("A copy is kept in the archive.") : "";
}

static void
show_subject (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspItemHeader *self = owner;
  Subject *subject = input;
  guint count = esp_id_set_count (subject->objects);
  const EspItem *item = subject->item;
  const EspFormula *view = esp_session_get_view (esp_pane_get_session (self));
  gboolean same_item = item != NULL && self->item != NULL && item->id == self->item->id;

  g_clear_pointer (&self->item, esp_item_free);
  self->item = g_steal_pointer (&subject->item);
  if (count == 1 && item == NULL)
    {
      esp_session_show_item (esp_pane_get_session (self), 0);
      return;
    }

  esp_label_take_text (
      self->title,
      item != NULL
          ? esp_format_title (item->record)
          : g_strdup_printf (ngettext ("%'u Item Selected", "%'u Items Selected", count), count));
  esp_label_take_text (self->byline, item != NULL ? write_byline (item->record)
                                                  : g_strdup (_ ("Keywords apply to all of them")));
  gtk_label_set_text (self->notice, item != NULL ? choose_notice (item) : "");
  gtk_widget_set_visible (GTK_WIDGET (self->notice), *gtk_label_get_text (self->notice) != '\0');
  gtk_widget_set_visible (self->done_button,
                          view->type == ESP_FORMULA_NEW || (item != NULL && item->to_review));
  mark_words (self);

  /* Chips that stay as they are keep an open menu open while mail arrives. */
  if (same_item
      && same_decisions (g_object_get_data (G_OBJECT (self->chips), "decisions"),
                         subject->decisions))
    return;

  g_object_set_data_full (G_OBJECT (self->chips), "decisions",
                          g_steal_pointer (&subject->decisions),
                          (GDestroyNotify) g_ptr_array_unref);
  show_chips (self);
}

static void
subject_free (gpointer data)
{
  Subject *subject = data;

  esp_id_set_free (subject->objects);
  g_clear_pointer (&subject->item, esp_item_free);
  g_clear_pointer (&subject->decisions, g_ptr_array_unref);
  g_free (subject);
}

static gpointer
read_subject (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Subject *subject = input;

  subject->decisions = esp_archive_list_decisions (archive, subject->objects, cancellable, error);
  if (subject->decisions != NULL && esp_id_set_count (subject->objects) == 1)
    {
      guint32 id = roaring_bitmap_minimum (subject->objects);
      g_autoptr (GPtrArray) items =
          esp_archive_load_many (archive, &id, 1, ESP_LOAD_PLACES, cancellable, error);

      subject->item = items != NULL ? g_steal_pointer (&items->pdata[0]) : NULL;
    }

  return NULL;
}

static const EspJob subject_job = { read_subject, show_subject, subject_free, NULL };

static void
esp_item_header_reload (EspPane *pane)
{
  Subject subject = { roaring_bitmap_copy (
      esp_session_get_selection (esp_pane_get_session (pane))) };

  esp_pane_read (pane, &subject_job, g_memdup2 (&subject, sizeof subject));
}

static void
esp_item_header_read_ahead (EspPane *pane, guint32 id)
{
  Subject subject = { esp_id_set_new_single (id) };

  esp_pane_read_ahead (pane, &subject_job, id, g_memdup2 (&subject, sizeof subject));
}

static gboolean
leave_entry (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  EspItemHeader *self = data;

  gtk_editable_set_text (GTK_EDITABLE (adw_bin_get_child (ADW_BIN (self->entry))), "");

  return gtk_widget_activate_action (widget, "win.focus-list", NULL);
}

static void
add_keyword (EspItemHeader *self, const char *keyword)
{
  EspSession *session = esp_pane_get_session (self);

  esp_session_add_keyword (session, esp_session_get_selection (session), keyword);
  leave_entry (self->entry, NULL, self);
}

static void
activate_add (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspItemHeader *self = data;

  g_settings_set_boolean (esp_settings_get (), "show-item-pane", TRUE);
  gtk_widget_grab_focus (adw_bin_get_child (ADW_BIN (self->entry)));
}

static void
esp_item_header_finalize (GObject *object)
{
  g_clear_pointer (&ESP_ITEM_HEADER (object)->item, esp_item_free);

  G_OBJECT_CLASS (esp_item_header_parent_class)->finalize (object);
}

static void
esp_item_header_class_init (EspItemHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_item_header_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_item_header_reload;
  ESP_PANE_CLASS (klass)->read_ahead = esp_item_header_read_ahead;

  g_type_ensure (ESP_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-item-header.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspItemHeader, title);
  gtk_widget_class_bind_template_child (widget_class, EspItemHeader, byline);
  gtk_widget_class_bind_template_child (widget_class, EspItemHeader, notice);
  gtk_widget_class_bind_template_child (widget_class, EspItemHeader, chips);
  gtk_widget_class_bind_template_child (widget_class, EspItemHeader, entry_place);
  gtk_widget_class_bind_template_child (widget_class, EspItemHeader, done_button);
  gtk_widget_class_bind_template_child (widget_class, EspItemHeader, menu_button);
}

static void
esp_item_header_init (EspItemHeader *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->menu_button, esp_menu_get ("item-menu"));
  esp_widget_add_context_menu (self, choose_menu);
}

GtkWidget *
esp_item_header_new (EspSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "add-keyword", activate_add } };
  EspItemHeader *self = esp_pane_new (ESP_TYPE_ITEM_HEADER, session, ESP_DEPENDS_ON_ALL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->entry = esp_keyword_entry_new (session, _ ("Add a keyword"));
  adw_bin_set_child (self->entry_place, self->entry);
  g_signal_connect_swapped (self->entry, "entered", G_CALLBACK (add_keyword), self);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_callback_action_new (leave_entry, self, NULL)));
  gtk_widget_add_controller (self->entry, keys);

  esp_pane_watch (self, "selection-changed", G_CALLBACK (esp_pane_move_on));
  esp_pane_watch (self, "marked-changed", G_CALLBACK (mark_words));
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  return GTK_WIDGET (self);
}
