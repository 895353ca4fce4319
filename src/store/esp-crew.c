#include "store/esp-crew.h"

#include <string.h>

/* Each member keeps its own caches, so more cost memory. */
#define MEMBERS_MAX 8

typedef struct
{
  EspCrew *crew;
  EspStore *store;
  GThread *thread;
} Member;

struct _EspCrew
{
  Member members[MEMBERS_MAX]; /* The first is the leader. */
  guint n_members;

  EspCrewFunc func;
  gpointer data;
  guint next, end;
};

static void
dismiss (EspStore *store)
{
  esp_store_end (store);
  esp_store_free (store);
}

EspCrew *
esp_crew_new (EspStore *store)
{
  EspCrew *self = g_new0 (EspCrew, 1);
  EspStamp stamp = esp_store_get_stamp (store);

  self->members[self->n_members++] = (Member){ self, store };
  while (self->n_members < MIN (g_get_num_processors (), MEMBERS_MAX))
    {
      EspStore *other = esp_store_new (esp_store_get_path (store), FALSE);
      EspStamp seen;

      esp_store_begin (other, esp_store_get_cancellable (store));
      seen = esp_store_get_stamp (other);
      if (esp_store_stopped (other) || memcmp (&seen, &stamp, sizeof stamp) != 0)
        {
          dismiss (other);
          break;
        }
      self->members[self->n_members++] = (Member){ self, other };
    }

  return self;
}

void
esp_crew_free (EspCrew *self)
{
  for (guint i = 1; i < self->n_members; i++)
    dismiss (self->members[i].store);
  g_free (self);
}

static gpointer
work (gpointer data)
{
  Member *member = data;
  EspCrew *crew = member->crew;

  while (!esp_store_stopped (member->store))
    {
      guint task = g_atomic_int_add (&crew->next, 1);

      if (task >= crew->end)
        break;
      crew->func (member->store, task, crew->data);
    }

  return NULL;
}

void
esp_crew_run (EspCrew *self, guint first, guint end, EspCrewFunc func, gpointer data)
{
  self->func = func;
  self->data = data;
  self->next = first;
  self->end = end;

  for (guint i = 1; i < self->n_members; i++)
    self->members[i].thread = g_thread_new ("crew", work, &self->members[i]);
  work (&self->members[0]);

  for (guint i = 1; i < self->n_members; i++)
    {
      GError *error = NULL;

      g_thread_join (self->members[i].thread);
      if (esp_store_has_failed (self->members[i].store)
          && !esp_store_check (self->members[i].store, &error))
        esp_store_fail (self->members[0].store, error);
    }
}
