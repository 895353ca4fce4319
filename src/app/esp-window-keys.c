/* These are not the application's accelerators, which would come before a text field's own keys. */

#include "app/esp-window-keys.h"

#include "app/esp-widgets.h"

#define MOUSE_BACK 8
#define MOUSE_FORWARD 9

static const struct
{
  const char *keys, *action;
} shortcuts[] = {
  { "a", "win.accept-and-step" },
  { "r", "win.reject(0)" },
  { "d", "win.mark-done" },
  { "k", "win.add-keyword" },
  { "1|KP_1", "win.accept(0)" },
  { "2|KP_2", "win.accept(1)" },
  { "3|KP_3", "win.accept(2)" },
  { "n", "win.step(1)" },
  { "p", "win.step(-1)" },
  { "t", "win.select-thread" },
  { "g", "win.show-page::piles" },
  { "m", "win.take-offer" },
  { "Escape", "win.show-page::browse" },
  { "slash|<Control>f|<Control>l", "win.focus-search" },
  { "<Control>1", "win.search('is:new')" },
  { "<Control>2", "win.search('*')" },
  { "<Control>s", "win.save-search" },
  { "<Alt>Left|Back", "win.back" },
  { "<Alt>Right|Forward", "win.forward" },
  { "<Control>z", "win.undo" },
  { "<Control><Shift>z|<Control>y", "win.redo" },
  { "<Control>o", "win.add-files" },
  { "<Control><Shift>o", "win.add-folder" },
  { "<Control>r", "item.reply" },
  { "<Control>p", "item.print" },
  { "<Control><Shift>Return", "item.open-original" },
  { "F5", "win.sync" },
  { "F9", "win.show-sidebar" },
  { "<Shift>F9", "win.show-item-pane" },
  { "<Control>F9", "win.show-lattice" },
  { "F11", "win.fill-lattice" },
  { "<Control>comma", "app.preferences" },
  { "<Control>question", "app.shortcuts" },
  { "<Control>w", "window.close" },
  { "<Control>q", "app.quit" },
};

static void
press_button (GtkGestureSingle *gesture, int presses, double x, double y, GtkWidget *window)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  if (button == MOUSE_BACK || button == MOUSE_FORWARD)
    gtk_widget_activate_action (window, button == MOUSE_BACK ? "win.back" : "win.forward", NULL);
}

void
esp_window_keys_add (GtkWidget *window)
{
  GtkGesture *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    esp_widget_add_shortcut (window, shortcuts[i].keys, shortcuts[i].action);
  g_signal_connect (click, "pressed", G_CALLBACK (press_button), window);
  gtk_widget_add_controller (window, GTK_EVENT_CONTROLLER (click));
}
