/* A rule by itself: making one, and its text in a note. */

#include "config.h"

#include "suggest/esp-rule.h"

#include "text/esp-keyword.h"

#include <glib/gi18n-lib.h>

static gboolean
is_same_keyword (gconstpointer one, gconstpointer other)
{
  return esp_keyword_entails (one, other) && esp_keyword_entails (other, one);
}

/* Without repeats; NULL with an error. */
static GStrv
clean_keywords (const char *const *typed, GError **error)
{
  g_autoptr (GPtrArray) keywords = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; typed != NULL && typed[i] != NULL; i++)
    {
      g_autofree char *keyword = esp_keyword_clean (typed[i], error);

      if (keyword == NULL)
        return NULL;
      if (!g_ptr_array_find_with_equal_func (keywords, keyword, is_same_keyword, NULL))
        g_ptr_array_add (keywords, g_steal_pointer (&keyword));
    }
  g_ptr_array_add (keywords, NULL);

  return (GStrv) g_ptr_array_steal (keywords, NULL);
}

static gboolean
check_actions (const EspRule *self, GError **error)
{
  if (self->add[0] == NULL && self->reject[0] == NULL)
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_USAGE,
                   _ ("A rule needs a keyword to add or reject"));
      return FALSE;
    }

  for (guint i = 0; self->add[i] != NULL; i++)
    for (guint j = 0; self->reject[j] != NULL; j++)
      if (esp_keyword_entails (self->add[i], self->reject[j]))
        {
          g_set_error (error, ESP_ERROR, ESP_ERROR_USAGE,
                       _ ("A rule cannot both add “%s” and reject “%s”"), self->add[i],
                       self->reject[j]);
          return FALSE;
        }

  return TRUE;
}

EspRule *
esp_rule_new (EspFormula *query, const char *const *add, const char *const *reject, GError **error)
{
  g_autoptr (EspRule) self = g_new0 (EspRule, 1);

  self->query = esp_formula_ref (query);
  self->enabled = TRUE;
  self->add = clean_keywords (add, error);
  if (self->add == NULL)
    return NULL;

  self->reject = clean_keywords (reject, error);

  return self->reject != NULL && check_actions (self, error) ? g_steal_pointer (&self) : NULL;
}

EspRule *
esp_rule_copy (const EspRule *self)
{
  EspRule *copy = g_memdup2 (self, sizeof *self);

  copy->query = esp_formula_ref (self->query);
  copy->add = g_strdupv (self->add);
  copy->reject = g_strdupv (self->reject);

  return copy;
}

void
esp_rule_free (EspRule *self)
{
  esp_formula_unref (self->query);
  g_strfreev (self->add);
  g_strfreev (self->reject);
  g_free (self);
}

char *
esp_rule_to_note (const EspRule *self)
{
  g_autofree char *query = esp_formula_to_string (self->query);
  GString *note = g_string_new ("query ");

  /* To a query all white space is alike. */
  g_string_append (note, g_strdelimit (query, "\n", ' '));
  for (guint i = 0; self->add[i] != NULL; i++)
    g_string_append_printf (note, "\nadd %s", self->add[i]);
  for (guint i = 0; self->reject[i] != NULL; i++)
    g_string_append_printf (note, "\nreject %s", self->reject[i]);
  if (self->overruled > 0)
    g_string_append_printf (note, "\noverruled %u", self->overruled);
  if (!self->enabled)
    g_string_append (note, "\noff");

  return g_string_free (note, FALSE);
}

/* The rest of each line that begins with @prefix. */
static GStrv
get_values (char **lines, const char *prefix)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  for (guint i = 0; lines[i] != NULL; i++)
    if (g_str_has_prefix (lines[i], prefix))
      g_strv_builder_add (values, lines[i] + strlen (prefix));

  return g_strv_builder_end (values);
}

EspRule *
esp_rule_new_from_note (const EspNote *note)
{
  g_auto (GStrv) lines = g_strsplit (note->value, "\n", -1);
  g_auto (GStrv) queries = get_values (lines, "query ");
  g_auto (GStrv) add = get_values (lines, "add ");
  g_auto (GStrv) reject = get_values (lines, "reject ");
  g_auto (GStrv) overruled = get_values (lines, "overruled ");
  g_autoptr (EspFormula) query = NULL;
  EspRule *self = NULL;
  gint64 number;

  if (queries[0] != NULL && g_ascii_string_to_signed (note->name, 10, 1, G_MAXINT32, &number, NULL))
    query = esp_formula_parse (queries[0], NULL, NULL);
  if (query != NULL)
    self = esp_rule_new (query, (const char *const *) add, (const char *const *) reject, NULL);
  if (self == NULL)
    return NULL;

  self->number = number;
  self->enabled = !g_strv_contains ((const char *const *) lines, "off");
  if (overruled[0] != NULL)
    self->overruled = (guint) g_ascii_strtoull (overruled[0], NULL, 10);

  return self;
}
