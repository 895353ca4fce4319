/* Hands links, replies and files to other programs, never without the owner's seeing where a link
 * leads, and never a file that would be run. A failure goes to a toast. @widget is in the window.
 */

#pragma once

#include "app/esp-session.h"

/* Shows the true target, and opens it if the owner then agrees. */
void esp_launch_link (EspSession *session, GtkWidget *widget, const char *target);

/* A mailto: address that Espalier itself has made. */
void esp_launch_reply (EspSession *session, GtkWidget *widget, const char *address);

void esp_launch_original (EspSession *session, GtkWidget *widget, guint32 id);
void esp_launch_attachment (EspSession *session, GtkWidget *widget, const char *name,
                            GBytes *bytes);

/* Shows the file in the file manager. */
void esp_launch_folder (EspSession *session, GtkWidget *widget, const char *path);
