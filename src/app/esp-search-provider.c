/* org.gnome.Shell.SearchProvider2. A result is an object's id, and the terms are starts of words.
 * The archive is opened for each call, on a worker, so nothing is held between searches. */

#include "config.h"

#include "app/esp-search-provider.h"
#include "archive/esp-archive-search.h"
#include "base/esp-paths.h"

#include <glib/gi18n.h>

/* The Shell shows five results, and says how many more there are. */
#define MOST_RESULTS 100

/* How long a process that the bus started waits for the next key. Longer spares a start-up. */
#define LINGER_MS 10000

#define IN(type) "<arg type='" type "' direction='in'/>"
#define OUT(type) "<arg type='" type "' direction='out'/>"
#define METHOD(name, arguments) "<method name='" name "'>" arguments "</method>"

/* clang-format off */
static const char introspection[] =
  "<node><interface name='org.gnome.Shell.SearchProvider2'>"
  METHOD ("GetInitialResultSet", IN ("as") OUT ("as"))
  METHOD ("GetSubsearchResultSet", IN ("as") IN ("as") OUT ("as"))
  METHOD ("GetResultMetas", IN ("as") OUT ("aa{sv}"))
  METHOD ("ActivateResult", IN ("s") IN ("as") IN ("u"))
  METHOD ("LaunchSearch", IN ("as") IN ("u"))
  "</interface></node>";
/* clang-format on */

static EspFormula *
query_from_terms (const char *const *terms)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);

  for (; *terms != NULL; terms++)
    g_ptr_array_add (
        parts, esp_formula_new_text (ESP_FORMULA_WORDS, ESP_FIELD_ANY, ESP_MATCH_BEGINS, *terms));

  return esp_formula_new_and ((EspFormula **) parts->pdata, parts->len);
}

/* 0 for what is no id. */
static guint32
id_from_result (const char *result)
{
  guint64 id = 0;

  g_ascii_string_to_unsigned (result, 10, 1, G_MAXUINT32, &id, NULL);

  return (guint32) id;
}

static gboolean
list_results (EspArchive *archive, const char *const *terms, GVariantBuilder *answer,
              GError **error)
{
  g_autoptr (EspFormula) query = query_from_terms (terms);
  g_autoptr (GArray) ids = NULL;

  if (terms[0] == NULL)
    return TRUE;

  ids = esp_archive_search (archive, query, ESP_ORDER_NEWEST, MOST_RESULTS, NULL, error);
  for (guint i = 0; ids != NULL && i < ids->len; i++)
    g_variant_builder_add_value (answer,
                                 g_variant_new_printf ("%u", g_array_index (ids, guint32, i)));

  return ids != NULL;
}

/* "Alice <alice@rennes.fr> · 03/05/24", or whichever of the two is known. */
static char *
describe_record (const EspRecord *record)
{
  g_autoptr (GDateTime) date =
      record->date != ESP_NO_DATE ? g_date_time_new_from_unix_local (record->date) : NULL;
  g_autofree char *day = date != NULL ? g_date_time_format (date, "%x") : NULL;
  g_autofree char *sender =
      record->from->len > 0 ? esp_person_to_string (record->from->pdata[0]) : NULL;

  return sender != NULL ? g_strjoin (" · ", sender, day, NULL) : g_strdup (day != NULL ? day : "");
}

/* The Shell refuses an answer with fewer entries than it asked for, so what is gone gets one too.
 */
static void
describe_results (EspArchive *archive, const char *const *results, GVariantBuilder *answer)
{
  for (; *results != NULL; results++)
    {
      g_autoptr (EspItem) item =
          esp_archive_load (archive, id_from_result (*results), ESP_LOAD_HEAD, NULL);
      const char *title = item != NULL ? item->record->title : NULL;
      g_autofree char *description = item != NULL ? describe_record (item->record) : g_strdup ("");
      gboolean is_mail = item != NULL && g_strcmp0 (item->record->kind, "mail") == 0;

      g_variant_builder_add_parsed (
          answer, "{'id': <%s>, 'name': <%s>, 'description': <%s>, 'gicon': <%s>}", *results,
          title != NULL ? title : _ ("Untitled"), description,
          is_mail ? "mail-unread-symbolic" : "text-x-generic-symbolic");
    }
}

static void
answer_on_worker (GTask *task, gpointer application, gpointer call, GCancellable *cancellable)
{
  GVariant *parameters = g_dbus_method_invocation_get_parameters (call);
  gboolean describing =
      g_str_equal (g_dbus_method_invocation_get_method_name (call), "GetResultMetas");
  g_auto (GVariantBuilder) answer =
      G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (describing ? "aa{sv}" : "as"));
  g_autofree char *path = esp_paths_get_default_archive ();
  g_autofree const char **words = NULL;
  g_autoptr (EspArchive) archive = NULL;
  GError *error = NULL;

  g_variant_get_child (parameters, g_variant_n_children (parameters) - 1, "^a&s", &words);

  /* A search of the desktop must not create an archive. */
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    archive = esp_archive_open (path, &error);

  if (archive != NULL && describing)
    describe_results (archive, words, &answer);
  else if (archive != NULL)
    list_results (archive, words, &answer, &error);

  if (error != NULL)
    g_dbus_method_invocation_take_error (call, error);
  else
    g_dbus_method_invocation_return_value (call,
                                           g_variant_new ("(@*)", g_variant_builder_end (&answer)));
  g_task_return_boolean (task, TRUE);
}

static void
release_application (GObject *application, GAsyncResult *result, gpointer data)
{
  g_application_release (G_APPLICATION (application));
}

static void
show_in_window (EspApplication *application, const char *action, GVariant *target)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (target);
  g_autofree char *detailed = g_action_print_detailed_name (action, held);
  g_autofree char *path = esp_paths_get_default_archive ();

  esp_application_show (application, path, NULL, detailed);
}

static void
launch_search (EspApplication *application, const char *const *terms)
{
  g_autoptr (EspFormula) query = query_from_terms (terms);

  show_in_window (application, "win.search",
                  g_variant_new_take_string (esp_formula_to_string (query)));
}

static void
handle_call (GDBusConnection *connection, const char *sender, const char *object_path,
             const char *interface, const char *method, GVariant *parameters,
             GDBusMethodInvocation *call, gpointer application)
{
  g_autofree const char **terms = NULL;
  const char *result = NULL;

  if (g_str_has_prefix (method, "Get"))
    {
      g_autoptr (GTask) task = g_task_new (application, NULL, release_application, NULL);

      if ((g_application_get_flags (application) & G_APPLICATION_IS_SERVICE) != 0)
        g_application_set_inactivity_timeout (application, LINGER_MS);
      g_application_hold (application);
      g_task_set_task_data (task, call, NULL);
      g_task_run_in_thread (task, answer_on_worker);
      return;
    }

  if (g_str_equal (method, "ActivateResult"))
    g_variant_get (parameters, "(&s^a&su)", &result, &terms, NULL);
  else
    g_variant_get (parameters, "(^a&su)", &terms, NULL);

  launch_search (application, terms);
  if (result != NULL)
    show_in_window (application, "win.show-item", g_variant_new_uint32 (id_from_result (result)));
  g_dbus_method_invocation_return_value (call, NULL);
}

gboolean
esp_search_provider_register (EspApplication *application, GDBusConnection *connection,
                              const char *object_path, GError **error)
{
  static const GDBusInterfaceVTable vtable = { .method_call = handle_call };
  g_autoptr (GDBusNodeInfo) node = g_dbus_node_info_new_for_xml (introspection, NULL);
  g_autofree char *path = g_strconcat (object_path, "/SearchProvider", NULL);

  return g_dbus_connection_register_object (connection, path, node->interfaces[0], &vtable,
                                            application, NULL, error)
         != 0;
}
