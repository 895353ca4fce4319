#include "readers/documents/esp-package.h"

#include "readers/documents/esp-xml.h"

struct _EspRelations
{
  EspZip *zip;
  const char *source; /* While reading. */
  GPtrArray *types, *parts;
  GHashTable *by_id; /* To a string of parts. */
};

static gboolean
open_relation (EspXml *xml, const char *name, gpointer data)
{
  EspRelations *self = data;
  g_autofree char *id = esp_xml_dup_attribute (xml, "Id");
  g_autofree char *type = esp_xml_dup_attribute (xml, "Type");
  g_autofree char *target = esp_xml_dup_attribute (xml, "Target");
  g_autofree char *part = target != NULL ? esp_zip_resolve (self->source, target) : NULL;

  if (id != NULL && type != NULL && part != NULL && esp_zip_has (self->zip, part))
    {
      g_hash_table_insert (self->by_id, g_steal_pointer (&id), part);
      g_ptr_array_add (self->types, g_path_get_basename (type));
      g_ptr_array_add (self->parts, g_steal_pointer (&part));
    }

  return TRUE;
}

char *
esp_relations_get_member (const char *part)
{
  const char *slash = strrchr (part, '/');
  const char *name = slash != NULL ? slash + 1 : part;

  return g_strdup_printf ("%.*s_rels/%s.rels", (int) (name - part), part, name);
}

EspRelations *
esp_relations_read (EspZip *zip, const char *part, GError **error)
{
  static const EspXmlHandlers handlers = { .open = open_relation };
  g_autoptr (EspRelations) self = g_new0 (EspRelations, 1);
  g_autofree char *member = esp_relations_get_member (part);

  self->zip = zip;
  self->source = part;
  self->types = g_ptr_array_new_with_free_func (g_free);
  self->parts = g_ptr_array_new_with_free_func (g_free);
  self->by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (esp_zip_has (zip, member) && !esp_xml_parse_member (zip, member, &handlers, self, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
esp_relations_free (EspRelations *self)
{
  g_ptr_array_unref (self->types);
  g_ptr_array_unref (self->parts);
  g_hash_table_unref (self->by_id);
  g_free (self);
}

const char *
esp_relations_find (const EspRelations *self, const char *id)
{
  return id != NULL ? g_hash_table_lookup (self->by_id, id) : NULL;
}

void
esp_relations_collect (const EspRelations *self, const char *type, GPtrArray *parts)
{
  for (guint i = 0; i < self->types->len; i++)
    if (g_str_equal (self->types->pdata[i], type))
      g_ptr_array_add (parts, g_strdup (self->parts->pdata[i]));
}
