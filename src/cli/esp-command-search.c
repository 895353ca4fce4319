/* search, count and show. */

#include "config.h"

#include "cli/esp-commands.h"
#include "cli/esp-output.h"
#include "readers/esp-lack.h"
#include "store/esp-objects.h"

#include <glib/gi18n.h>

/* Items loaded at once: more saves snapshots, and costs memory. */
#define PAGE 512

gboolean
esp_call_print_items (EspCall *call, const GArray *ids, GError **error)
{
  for (guint done = 0; done < ids->len; done += PAGE)
    {
      g_autoptr (GPtrArray) items =
          esp_archive_load_many (call->archive, &g_array_index (ids, guint32, done),
                                 MIN (PAGE, ids->len - done), ESP_LOAD_HEAD, NULL, error);

      if (items == NULL)
        return FALSE;

      for (guint i = 0; i < items->len; i++)
        if (items->pdata[i] != NULL && call->json)
          {
            esp_json_begin_object (NULL);
            esp_json_item_members (items->pdata[i]);
            esp_json_end_object ();
          }
        else if (items->pdata[i] != NULL)
          esp_print_item (items->pdata[i]);
    }

  return TRUE;
}

static gboolean
parse_order (const char *name, EspOrder *order, GError **error)
{
  static const char *const names[] = { "newest", "oldest", "sender", "title", "relevance" };

  *order = name != NULL ? esp_call_find_name (name, names, G_N_ELEMENTS (names)) : 0;

  return *order < G_N_ELEMENTS (names)
         || esp_call_refuse (error, _ ("--sort takes newest, oldest, sender, title or relevance"));
}

gboolean
esp_command_search (EspCall *call, GError **error)
{
  int limit = G_MAXINT;
  g_autofree char *sort = NULL;
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("List no more than N"), "N" },
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &sort, "newest, oldest, sender, title, relevance",
      "ORDER" },
    { NULL },
  };
  g_autoptr (EspFormula) query = NULL;
  g_autoptr (GArray) ids = NULL;
  EspOrder order;

  if (!esp_call_parse (call, entries, 0, 1, error) || !parse_order (sort, &order, error))
    return FALSE;
  if (limit < 0)
    return esp_call_refuse (error, _ ("--limit cannot be negative"));

  query = esp_call_get_query (call, 0, error);
  if (query == NULL || !esp_call_open (call, error))
    return FALSE;
  ids = esp_archive_search (call->archive, query, order, limit, NULL, error);

  return ids != NULL && (limit == 0 || esp_call_print_items (call, ids, error));
}

gboolean
esp_command_count (EspCall *call, GError **error)
{
  g_autoptr (EspFormula) query =
      esp_call_parse (call, NULL, 0, 1, error) ? esp_call_get_query (call, 0, error) : NULL;
  g_autoptr (EspIdSet) objects = query != NULL && esp_call_open (call, error)
                                     ? esp_archive_select (call->archive, query, NULL, error)
                                     : NULL;

  if (objects != NULL)
    esp_json_int (NULL, esp_id_set_count (objects));

  return objects != NULL;
}

static GStrv
name_people (const GPtrArray *people)
{
  GStrv names = g_new0 (char *, people->len + 1);

  for (guint i = 0; i < people->len; i++)
    names[i] = esp_person_to_string (people->pdata[i]);

  return names;
}

static void
json_strv (const char *name, GStrv taken)
{
  g_auto (GStrv) values = taken;

  esp_json_strings (name, (const char *const *) values, g_strv_length (values));
}

static void
json_origins (const GPtrArray *marks)
{
  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];

      esp_json_begin_object (NULL);
      esp_json_string ("keyword", mark->keyword);
      esp_json_origin (mark->origin);
      esp_json_end_object ();
    }
}

static void
json_whole_item (const EspItem *item)
{
  const EspRecord *record = item->record;
  g_autofree char *identity = esp_identity_to_string (record->identity);

  esp_json_begin_object (NULL);
  esp_json_item_members (item);
  json_strv ("to", name_people (record->to));
  json_strv ("cc", name_people (record->cc));
  esp_json_strings ("filenames", (const char *const *) record->filenames->pdata,
                    record->filenames->len);
  esp_json_string ("url", record->url);
  esp_json_string ("identity", identity);
  esp_json_int ("thread", item->thread);
  esp_json_int ("size", (gint64) record->size);
  esp_json_boolean ("missing", item->missing);
  esp_json_string ("lack", record->lack);
  esp_json_string ("note", record->lack != NULL ? esp_lack_describe (record->lack) : NULL);
  esp_json_string ("text", record->text);
  json_strv ("features", esp_item_get_features (item));

  esp_json_begin_array ("origins");
  json_origins (item->keywords);
  json_origins (item->rejected);
  esp_json_end_array ();

  esp_json_begin_array ("locations");
  for (guint i = 0; i < item->locations->len; i++)
    {
      const EspLocation *location = item->locations->pdata[i];

      esp_json_begin_object (NULL);
      esp_json_string ("path", location->path);
      esp_json_int ("offset", (gint64) location->offset);
      esp_json_boolean ("present", location->present);
      esp_json_end_object ();
    }
  esp_json_end_array ();
  esp_json_end_object ();
}

static void
print_field (const char *name, const char *value)
{
  g_autofree char *line = g_strdup (value);

  if (value != NULL && *value != '\0')
    esp_print ("%s: %s\n", name, g_strdelimit (line, "\n", ' '));
}

static void
print_list (const char *name, GStrv taken)
{
  g_auto (GStrv) values = taken;
  g_autofree char *joined = g_strjoinv (", ", values);

  print_field (name, joined);
}

static GStrv
name_marks (const GPtrArray *marks)
{
  GStrv names = g_new0 (char *, marks->len + 1);

  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];

      names[i] = ESP_ORIGIN_IS_RULE (mark->origin)
                     ? g_strdup_printf (_ ("%s (rule %ld)"), mark->keyword, (long) -mark->origin)
                     : g_strdup (mark->keyword);
    }

  return names;
}

static void
print_whole_item (const EspItem *item)
{
  const EspRecord *record = item->record;
  g_autoptr (GDateTime) time =
      record->date != ESP_NO_DATE ? g_date_time_new_from_unix_local (record->date) : NULL;
  g_autofree char *date = time != NULL ? g_date_time_format (time, "%c") : NULL;
  const char *text = record->text != NULL ? record->text : "";

  print_field (_ ("Title"), record->title);
  print_list (_ ("From"), name_people (record->from));
  print_list (_ ("To"), name_people (record->to));
  print_list (_ ("Cc"), name_people (record->cc));
  print_field (_ ("Date"), date);
  print_field (_ ("Link"), record->url);
  for (guint i = 0; i < record->filenames->len; i++)
    print_field (_ ("File"), record->filenames->pdata[i]);
  print_list (_ ("Keywords"), name_marks (item->keywords));
  print_list (_ ("Rejected"), name_marks (item->rejected));

  for (guint i = 0; i < item->locations->len; i++)
    {
      const EspLocation *location = item->locations->pdata[i];

      print_field (location->present ? _ ("Location") : _ ("Missing from"), location->path);
    }

  if (record->lack != NULL)
    esp_print ("\n%s\n", esp_lack_describe (record->lack));
  esp_print ("\n%s%s", text, g_str_has_suffix (text, "\n") ? "" : "\n");
}

gboolean
esp_command_show (EspCall *call, GError **error)
{
  guint32 id = esp_call_parse (call, NULL, 1, 1, error) ? esp_call_get_id (call, 0, error) : 0;
  g_autoptr (EspItem) item =
      id != 0 && esp_call_open (call, error)
          ? esp_archive_load (call->archive, id, ESP_LOAD_TEXT | ESP_LOAD_PLACES, error)
          : NULL;

  if (item != NULL)
    (call->json ? json_whole_item : print_whole_item) (item);

  return item != NULL;
}
