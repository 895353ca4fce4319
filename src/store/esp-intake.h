/* Putting objects in the store, and taking them out for good. */

#pragma once

#include "store/esp-edit.h"
#include "store/esp-term.h"

/* A record made ready for the store. That is the costly half of adding, and any thread may do it.
 */
typedef struct
{
  guint8 identity[ESP_IDENTITY_SIZE];
  char *message_id;
  gint64 date, size, lengths;
  GBytes *head, *body;
  EspTerms *terms;
  guint n_references;
  gint64 references[]; /* As keys. */
} EspPrepared;

EspPrepared *esp_prepared_new (const EspRecord *record);
void esp_prepared_free (EspPrepared *self);

/* Whether the object's text is much the same as this one's. */
gboolean esp_prepared_resembles (const EspPrepared *self, EspStore *store, guint32 id);

/* Whether the object has exactly this identity, title, date and file name. */
gboolean esp_prepared_has_head_of (const EspPrepared *self, EspStore *store, guint32 id);

/* Serves one edit after another, on one store. Flush it before each commit. */
typedef struct _EspIntake EspIntake;

EspIntake *esp_intake_new (EspStore *store);
void esp_intake_free (EspIntake *self);

/* The new object's id. The caller has made sure that the identity is new. */
guint32 esp_intake_add (EspIntake *self, const EspPrepared *prepared);

/* Gives an object other contents. It keeps its id, marks and locations, and if its identity changes
 * the old one stays as an alias. */
void esp_intake_replace (EspIntake *self, guint32 id, const EspPrepared *prepared);

/* Whether it holds as much in memory as it should. */
gboolean esp_intake_is_full (const EspIntake *self);

/* Makes what was added searchable. With @more_to_come it puts off tidying the index. */
void esp_intake_flush (EspIntake *self, gboolean more_to_come);

/* Makes the index and the columns again from the kept records. */
void esp_intake_rebuild (EspIntake *self);

void esp_objects_keep_copy (EspStore *store, guint32 id, GBytes *original);

/* Takes the objects out of every table, the journal and the index. With @for_good, their identities
 * are noted so that they are never read again. */
void esp_objects_forget (EspEdit *edit, const EspIdSet *objects, gboolean for_good);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPrepared, esp_prepared_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspIntake, esp_intake_free)
