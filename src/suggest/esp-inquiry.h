/* An inquiry gathers the evidence about one object, picks the keywords that contend for it, and
 * measures their signals. Its cost is bounded, but for one pass over the evidence's dates. */

#pragma once

#include "suggest/esp-signals.h"

typedef struct
{
  guint32 id;
  const EspIdSet *evidence;   /* Described objects. The object itself never counts. */
  const EspIdSet *background; /* All that may be read, the evidence among it; NULL for all. */
  const GArray *own;          /* The keywords that the object has, by number, as guint. */
  const gboolean *barred;     /* For each keyword, whether it is out of the question; or NULL. */
} EspQuestion;

/* NULL if there is no such object. @promise, unless NULL, is set to a rough score of 0 or more for
 * each keyword, to be freed; the contenders are its best. */
EspInquiry *esp_inquiry_new (EspStore *store, const EspQuestion *question, float **promise);
void esp_inquiry_free (EspInquiry *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspInquiry, esp_inquiry_free)
