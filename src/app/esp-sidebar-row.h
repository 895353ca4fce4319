/* A row of the sidebar: a heading, a query with its count, a keyword, or a page. */

#pragma once

#include "app/esp-session.h"

typedef enum
{
  ESP_SIDEBAR_HEADING,
  ESP_SIDEBAR_FOLD,    /* A heading that hides and shows the rows under it. */
  ESP_SIDEBAR_QUERY,   /* The key is the query. */
  ESP_SIDEBAR_SEARCH,  /* The key is a saved search's name. */
  ESP_SIDEBAR_KEYWORD, /* The key is the keyword. */
  ESP_SIDEBAR_PAGE,    /* The key is the page's name. */
  ESP_SIDEBAR_MORE,    /* It stands for the keywords that are left out. */
} EspSidebarKind;

/* What a row shows. Its strings need last only for the call. */
typedef struct
{
  EspSidebarKind kind;
  const char *key, *title, *icon_name;
  const char *query; /* NULL if a click does something else. */
  int count;         /* Below 0 for none. */
  guint within;      /* Of those, how many answer the session's query; 0 to say nothing. */
  guint depth;
  gboolean has_children, expanded;
} EspSidebarEntry;

#define ESP_TYPE_SIDEBAR_ROW (esp_sidebar_row_get_type ())
G_DECLARE_FINAL_TYPE (EspSidebarRow, esp_sidebar_row, ESP, SIDEBAR_ROW, GtkListBoxRow)

/* The kind and the key are for good; the rest can be shown anew. Its expander activates
 * sidebar.toggle (s) with the key. */
EspSidebarRow *esp_sidebar_row_new (EspSession *session, const EspSidebarEntry *entry);
void esp_sidebar_row_show (EspSidebarRow *self, const EspSidebarEntry *entry);

/* The strings belong to the row. */
EspSidebarKind esp_sidebar_row_get_kind (EspSidebarRow *self);
const char *esp_sidebar_row_get_key (EspSidebarRow *self);
const char *esp_sidebar_row_get_query (EspSidebarRow *self);
