/* The module that reads TagSpaces' side files: {"tags": [{"title": "tax"}, …]}. */

#include <json-glib/json-glib.h>

#include "readers/esp-mail-module.h"

/* Objects and arrays in one side file. The parser recurses on them, with no limit of its own. */
#define BRACKETS_MAX 4096

static gboolean
has_too_many_brackets (EspSlice json)
{
  guint count = 0;

  for (const char *at = json.start; at < json.end; at++)
    count += *at == '[' || *at == '{';

  return count > BRACKETS_MAX;
}

static JsonNode *
get_member (JsonNode *node, const char *name)
{
  if (node == NULL || !JSON_NODE_HOLDS_OBJECT (node))
    return NULL;

  return json_object_get_member (json_node_get_object (node), name);
}

static GStrv
read_titles (const char *text, gsize length)
{
  EspSlice json = esp_lines_skip_empty ((EspSlice){ text, text + length });
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GStrvBuilder) titles = g_strv_builder_new ();
  JsonNode *tags;

  if (has_too_many_brackets (json)
      || !json_parser_load_from_data (parser, json.start, (gssize) esp_slice_length (json), NULL))
    return NULL;

  tags = get_member (json_parser_get_root (parser), "tags");
  if (tags == NULL || !JSON_NODE_HOLDS_ARRAY (tags))
    return NULL;

  for (guint i = 0; i < json_array_get_length (json_node_get_array (tags)); i++)
    {
      JsonNode *title =
          get_member (json_array_get_element (json_node_get_array (tags), i), "title");

      if (title != NULL && json_node_get_value_type (title) == G_TYPE_STRING)
        g_strv_builder_add (titles, json_node_get_string (title));
    }

  return g_strv_builder_end (titles);
}

ESP_MODULE_EXPORT const EspTagSpacesModule esp_tagspaces_module = { read_titles };
