/* Lays children out at their natural widths, line by line. GtkFlowBox would put them in columns. */

#include "app/esp-wrap-box.h"

#include "app/esp-widgets.h"

#define SPACING 6

struct _EspWrapBox
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (EspWrapBox, esp_wrap_box, GTK_TYPE_WIDGET)

static int
measure_child (GtkWidget *child, GtkOrientation orientation)
{
  int natural;

  gtk_widget_measure (child, orientation, -1, NULL, &natural, NULL, NULL);

  return natural;
}

/* Returns the height that the children take in @width. */
static int
lay_out (GtkWidget *box, int width, gboolean allocate)
{
  gboolean mirrored = gtk_widget_get_direction (box) == GTK_TEXT_DIR_RTL;
  int x = 0, y = 0, line_height = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (box); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int wide = MIN (measure_child (child, GTK_ORIENTATION_HORIZONTAL), width);
      int high = measure_child (child, GTK_ORIENTATION_VERTICAL);

      if (x > 0 && x + wide > width)
        {
          x = 0;
          y += line_height + SPACING;
          line_height = 0;
        }

      if (allocate)
        gtk_widget_size_allocate (
            child, &(GtkAllocation){ mirrored ? width - x - wide : x, y, wide, high }, -1);
      x += wide + SPACING;
      line_height = MAX (line_height, high);
    }

  return y + line_height;
}

static void
esp_wrap_box_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      *minimum = *natural = lay_out (widget, for_size < 0 ? G_MAXINT / 2 : for_size, FALSE);
      return;
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int least, wanted;

      gtk_widget_measure (child, orientation, -1, &least, &wanted, NULL, NULL);
      *minimum = MAX (*minimum, least);
      *natural += wanted + SPACING;
    }
}

static void
esp_wrap_box_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  lay_out (widget, width, TRUE);
}

static GtkSizeRequestMode
esp_wrap_box_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
esp_wrap_box_dispose (GObject *object)
{
  esp_widget_clear (object);

  G_OBJECT_CLASS (esp_wrap_box_parent_class)->dispose (object);
}

static void
esp_wrap_box_class_init (EspWrapBoxClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_wrap_box_dispose;
  widget_class->measure = esp_wrap_box_measure;
  widget_class->size_allocate = esp_wrap_box_size_allocate;
  widget_class->get_request_mode = esp_wrap_box_get_request_mode;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
esp_wrap_box_init (EspWrapBox *self)
{
}

void
esp_wrap_box_append (EspWrapBox *self, GtkWidget *child)
{
  gtk_widget_set_parent (child, GTK_WIDGET (self));
}
