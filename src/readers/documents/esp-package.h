/* Office Open XML packages: how their parts refer to one another. */

#pragma once

#include "readers/documents/esp-draft.h"
#include "readers/documents/esp-zip.h"

typedef struct _EspRelations EspRelations;

/* Those of @part, or of the package itself with "". A part may have none. */
EspRelations *esp_relations_read (EspZip *zip, const char *part, GError **error);
void esp_relations_free (EspRelations *self);

/* The member that holds a part's relations. Free the result. */
char *esp_relations_get_member (const char *part);

/* The part with this id, which may be NULL; NULL if there is none in the package. */
const char *esp_relations_find (const EspRelations *self, const char *id);

/* Appends to @parts a copy of the name of each part whose type ends in "/" and @type. */
void esp_relations_collect (const EspRelations *self, const char *type, GPtrArray *parts);

/* The text of a workbook's sheets, a row a line. */
gboolean esp_workbook_read (EspZip *zip, const char *workbook, const EspRelations *relations,
                            EspDraft *draft, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRelations, esp_relations_free)
