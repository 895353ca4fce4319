#include "readers/esp-record.h"

static void
person_free (gpointer data)
{
  EspPerson *person = data;

  g_free (person->name);
  g_free (person->address);
  g_free (person);
}

GPtrArray *
esp_people_new (void)
{
  return g_ptr_array_new_with_free_func (person_free);
}

EspRecord *
esp_record_new (void)
{
  EspRecord *self = g_new0 (EspRecord, 1);

  self->from = esp_people_new ();
  self->to = esp_people_new ();
  self->cc = esp_people_new ();
  self->references = g_ptr_array_new_with_free_func (g_free);
  self->filenames = g_ptr_array_new_with_free_func (g_free);
  self->labels = g_ptr_array_new_with_free_func (g_free);
  self->date = ESP_NO_DATE;

  return self;
}

void
esp_record_free (EspRecord *self)
{
  g_ptr_array_unref (self->from);
  g_ptr_array_unref (self->to);
  g_ptr_array_unref (self->cc);
  g_ptr_array_unref (self->references);
  g_ptr_array_unref (self->filenames);
  g_ptr_array_unref (self->labels);
  g_free (self->kind);
  g_free (self->title);
  g_free (self->list);
  g_free (self->message_id);
  g_free (self->url);
  g_free (self->text);
  g_free (self->lack);
  g_free (self);
}

static char *
copy_unless_empty (const char *text)
{
  return text != NULL && *text != '\0' ? g_strdup (text) : NULL;
}

void
esp_record_add_person (GPtrArray *people, const char *name, const char *address)
{
  EspPerson person = { copy_unless_empty (name), copy_unless_empty (address) };

  if (person.name != NULL || person.address != NULL)
    g_ptr_array_add (people, g_memdup2 (&person, sizeof person));
}

char *
esp_person_to_string (const EspPerson *self)
{
  if (self->name != NULL && self->address != NULL)
    return g_strdup_printf ("%s <%s>", self->name, self->address);

  return g_strdup (self->name != NULL ? self->name : self->address);
}
