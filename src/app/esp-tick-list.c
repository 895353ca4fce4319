/* The rows to tick, and their keys. The button counts and tags only the rows that are listed. */

#include "config.h"

#include "app/esp-tick-list.h"

#include "app/esp-format.h"
#include "app/esp-item-row.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

/* More rows clear more with one click, and take longer to build after each answer. */
#define ROWS_MAX 60

typedef struct
{
  EspTickList *list;
  guint32 id;
  GtkWidget *row, *check, *item, *confidence;
} Line;

struct _EspTickList
{
  EspPane parent_instance;

  char *keyword;       /* Of the rows on the screen. */
  GHashTable *choices; /* From an id to whether the owner left it ticked. */
  GPtrArray *lines;    /* Of Line. They are used again, so the focus keeps its place. */
  gboolean updating;

  GtkListBox *list;
  GtkCheckButton *all;
  GtkButton *accept_button;
};

typedef struct
{
  char *keyword;
  GArray *candidates;
} Request;

G_DEFINE_FINAL_TYPE (EspTickList, esp_tick_list, ESP_TYPE_PANE)

static EspIdSet *
gather_ticked (EspTickList *self)
{
  EspIdSet *ticked = esp_id_set_new ();

  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = self->lines->pdata[i];

      if (gtk_check_button_get_active (GTK_CHECK_BUTTON (line->check)))
        roaring_bitmap_add (ticked, line->id);
    }

  return ticked;
}

static void
update_footer (EspTickList *self)
{
  g_autoptr (EspIdSet) ticked = gather_ticked (self);
  guint count = esp_id_set_count (ticked);
  g_autofree char *label =
      g_strdup_printf (ngettext ("_Accept %'u Item", "_Accept %'u Items", count), count);

  gtk_button_set_label (self->accept_button, label);
  gtk_widget_set_sensitive (GTK_WIDGET (self->accept_button), count > 0);
  self->updating = TRUE;
  gtk_check_button_set_active (self->all, count == self->lines->len);
  gtk_check_button_set_inconsistent (self->all, count > 0 && count < self->lines->len);
  self->updating = FALSE;
}

static void
note_tick (Line *line)
{
  if (line->list->updating)
    return;

  g_hash_table_insert (
      line->list->choices, GUINT_TO_POINTER (line->id),
      GINT_TO_POINTER (gtk_check_button_get_active (GTK_CHECK_BUTTON (line->check))));
  update_footer (line->list);
}

static void
tick_all (EspTickList *self)
{
  gboolean ticked = gtk_check_button_get_active (self->all);

  for (guint i = 0; !self->updating && i < self->lines->len; i++)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (((Line *) self->lines->pdata[i])->check),
                                 ticked);
}

static void
answer (EspTickList *self, const EspIdSet *objects, gboolean yes)
{
  const char *keywords[] = { self->keyword, NULL };

  /* Ranking again can take a moment, and the rows stay until then. */
  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = self->lines->pdata[i];

      if (roaring_bitmap_contains (objects, line->id))
        gtk_widget_add_css_class (line->row, "dim-label");
    }

  esp_session_tag (esp_pane_get_session (self), objects,
                   &(EspTagging){ .add = yes ? keywords : NULL, .reject = yes ? NULL : keywords });
}

static void
accept_line (Line *line)
{
  g_autoptr (EspIdSet) one = esp_id_set_new_single (line->id);

  answer (line->list, one, TRUE);
}

static void
reject_line (Line *line)
{
  g_autoptr (EspIdSet) one = esp_id_set_new_single (line->id);

  answer (line->list, one, FALSE);
}

static void
accept_ticked (EspTickList *self)
{
  g_autoptr (EspIdSet) ticked = gather_ticked (self);

  answer (self, ticked, TRUE);
}

static Line *
get_selected (EspTickList *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  guint index = row != NULL ? (guint) gtk_list_box_row_get_index (row) : G_MAXUINT;

  return index < self->lines->len ? self->lines->pdata[index] : NULL;
}

static void
show_selected (EspTickList *self)
{
  const Line *line = get_selected (self);

  if (line != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    esp_session_show_item (esp_pane_get_session (self), line->id);
}

static gboolean
press_key (EspTickList *self, guint key, guint code, GdkModifierType modifiers)
{
  Line *line = get_selected (self);
  gboolean plain = (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) == 0;

  if (key == GDK_KEY_Return && (modifiers & GDK_CONTROL_MASK) != 0)
    accept_ticked (self);
  else if (line != NULL && plain && key == GDK_KEY_space)
    gtk_widget_activate (line->check);
  else if (line != NULL && plain && key == GDK_KEY_a)
    accept_line (line);
  else if (line != NULL && plain && key == GDK_KEY_r)
    reject_line (line);
  else
    return FALSE;

  return TRUE;
}

static void
add_button (Line *line, GtkBox *box, const char *icon_name, const char *name, GCallback handler)
{
  GtkWidget *button = esp_icon_button_new (icon_name, name);

  gtk_widget_set_focusable (button, FALSE);
  gtk_widget_add_css_class (button, "verdict");
  g_signal_connect_swapped (button, "clicked", handler, line);
  gtk_box_append (box, button);
}

static Line *
add_line (EspTickList *self)
{
  Line *line = g_new0 (Line, 1);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  line->list = self;
  line->check = g_object_new (GTK_TYPE_CHECK_BUTTON, "focusable", FALSE, NULL);
  line->item = g_object_new (ESP_TYPE_ITEM_ROW, "hexpand", TRUE, NULL);
  line->confidence = g_object_new (GTK_TYPE_LABEL, "width-chars", 4, "xalign", 1.0, NULL);
  line->row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, NULL);
  gtk_widget_add_css_class (line->confidence, "count");
  g_signal_connect_swapped (line->check, "toggled", G_CALLBACK (note_tick), line);

  gtk_box_append (box, line->check);
  gtk_box_append (box, line->item);
  gtk_box_append (box, line->confidence);
  add_button (line, box, "object-select-symbolic", _ ("Accept"), G_CALLBACK (accept_line));
  add_button (line, box, "window-close-symbolic", _ ("Reject"), G_CALLBACK (reject_line));
  gtk_list_box_append (self->list, line->row);
  g_ptr_array_add (self->lines, line);

  return line;
}

static void
show_line (EspTickList *self, Line *line, const EspResult *result, double confidence)
{
  g_autofree char *name = esp_item_row_describe (result->item, NULL);
  gpointer ticked;

  line->id = result->item->id;
  gtk_widget_remove_css_class (line->row, "dim-label");
  if (!g_hash_table_lookup_extended (self->choices, GUINT_TO_POINTER (line->id), NULL, &ticked))
    ticked = GINT_TO_POINTER (confidence >= ESP_CONFIDENCE_LIKELY);
  esp_item_row_show (ESP_ITEM_ROW (line->item), esp_pane_get_session (self), result, NULL, NULL);
  esp_label_take_text (line->confidence, esp_format_confidence (confidence));
  gtk_check_button_set_active (GTK_CHECK_BUTTON (line->check), GPOINTER_TO_INT (ticked));
  esp_widget_set_name (line->row, name);
  esp_widget_set_name (line->check, name);
}

static void
select_line (EspTickList *self, guint index, gboolean focus)
{
  const Line *line =
      self->lines->len > 0 ? self->lines->pdata[MIN (index, self->lines->len - 1)] : NULL;

  if (line == NULL)
    return;

  gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (line->row));
  if (focus)
    gtk_widget_grab_focus (line->row);
  show_selected (self);
}

static void
show_results (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspTickList *self = owner;
  Request *request = input;
  g_autoptr (GPtrArray) results = result;
  gboolean fresh = g_strcmp0 (request->keyword, self->keyword) != 0;
  gboolean focus = fresh || esp_widget_holds_focus (self);
  const Line *selected = get_selected (self);
  guint count = 0, index = 0;

  if (fresh)
    g_hash_table_remove_all (self->choices);
  else if (selected != NULL)
    index = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (selected->row));
  g_free (self->keyword);
  self->keyword = g_strdup (request->keyword);

  self->updating = TRUE;
  for (guint i = 0; i < results->len; i++)
    if (results->pdata[i] != NULL)
      {
        show_line (self, count < self->lines->len ? self->lines->pdata[count] : add_line (self),
                   results->pdata[i],
                   g_array_index (request->candidates, EspCandidate, i).confidence);
        count++;
      }
  for (guint i = count; i < self->lines->len; i++)
    gtk_list_box_remove (self->list, ((Line *) self->lines->pdata[i])->row);
  g_ptr_array_set_size (self->lines, (int) count);

  update_footer (self);
  select_line (self, index, focus);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->keyword);
  g_array_unref (request->candidates);
  g_free (request);
}

static gpointer
read_results (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Request *request = input;
  guint count = MIN (request->candidates->len, ROWS_MAX);
  guint32 ids[ROWS_MAX];

  for (guint i = 0; i < count; i++)
    ids[i] = g_array_index (request->candidates, EspCandidate, i).id;

  return esp_archive_load_results (archive, ids, count, NULL, cancellable, error);
}

void
esp_tick_list_show (EspTickList *self, const char *keyword, GArray *candidates)
{
  static const EspJob job = { read_results, show_results, request_free,
                              (GDestroyNotify) g_ptr_array_unref };
  Request request = { g_strdup (keyword), g_array_ref (candidates) };

  esp_pane_read (self, &job, g_memdup2 (&request, sizeof request));
}

/* Coming back to the page starts afresh. */
static void
esp_tick_list_unmap (GtkWidget *widget)
{
  EspTickList *self = ESP_TICK_LIST (widget);

  GTK_WIDGET_CLASS (esp_tick_list_parent_class)->unmap (widget);
  g_clear_pointer (&self->keyword, g_free);
  esp_widget_clear (self->list);
  g_ptr_array_set_size (self->lines, 0);
}

static void
esp_tick_list_finalize (GObject *object)
{
  EspTickList *self = ESP_TICK_LIST (object);

  g_free (self->keyword);
  g_hash_table_unref (self->choices);
  g_ptr_array_unref (self->lines);

  G_OBJECT_CLASS (esp_tick_list_parent_class)->finalize (object);
}

static void
esp_tick_list_class_init (EspTickListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_tick_list_finalize;
  widget_class->unmap = esp_tick_list_unmap;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-tick-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspTickList, list);
  gtk_widget_class_bind_template_child (widget_class, EspTickList, all);
  gtk_widget_class_bind_template_child (widget_class, EspTickList, accept_button);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
  gtk_widget_class_bind_template_callback (widget_class, press_key);
  gtk_widget_class_bind_template_callback (widget_class, tick_all);
  gtk_widget_class_bind_template_callback (widget_class, accept_ticked);
}

static void
esp_tick_list_init (EspTickList *self)
{
  self->choices = g_hash_table_new (NULL, NULL);
  self->lines = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  update_footer (self);
}

EspTickList *
esp_tick_list_new (EspSession *session)
{
  return esp_pane_new (ESP_TYPE_TICK_LIST, session, 0);
}
