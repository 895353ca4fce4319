/* What can be done with all the answers to a query, wherever that query is shown:
 *
 *   win.save-search                 Asks for a name for the view.
 *   win.ask-search-name (s)         The same for any query.
 *   win.delete-search (s)           By its name.
 *   win.ask-keyword-for ((su))      Asks for a keyword for a query's so many answers.
 *   win.add-keyword-to ((ss))       Gives the query's answers the keyword.
 */

#pragma once

#include "app/esp-window.h"

void esp_query_actions_add (EspWindow *window);
