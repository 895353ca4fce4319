/* The names that mail programs give to states and to standard folders, in the usual languages. */

#pragma once

#include <glib.h>

/* From what no owner would choose as a keyword to what one might. */
typedef enum
{
  ESP_NAME_INBOX,
  ESP_NAME_STATE, /* Unread, Opened. */
  ESP_NAME_TRASH,
  ESP_NAME_PLACE, /* Sent, Drafts, Archive. */
  ESP_NAME_GMAIL, /* Important, Starred, Category Updates: states at Gmail alone. */
  ESP_NAME_MONTH,
  ESP_NAME_OWN,
} EspNameRole;

/* @name is UTF-8; case, accents, and "_" or "-" for a space do not matter. */
EspNameRole esp_name_get_role (const char *name);
