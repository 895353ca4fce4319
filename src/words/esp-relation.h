/* A binary relation C between documents and words, with the measures and operators of Jaoua's
 * "Pseudo-conceptual text and web structuring". Within one text, sentences are the documents.
 * Both are numbered from 0, and sets of either are EspIdSet. */

#pragma once

#include "store/esp-id-set.h"

typedef struct _EspRelation EspRelation;

typedef struct
{
  guint32 document, word;
} EspPair;

/* The product of a set of documents and a set of words. */
typedef struct
{
  EspIdSet *documents, *words;
} EspRectangle;

void esp_rectangle_free (EspRectangle *self);

EspRelation *esp_relation_new (void);
void esp_relation_free (EspRelation *self);

/* Adds a document, replaces its words, or with none removes it. @words may repeat. */
void esp_relation_set_row (EspRelation *self, guint32 document, const guint32 *words,
                           guint n_words);

/* Frees the document's words, and keeps its size and its part in the sizes of the columns. The
 * relation then gives strengths, and nothing that needs those words. */
void esp_relation_drop_words (EspRelation *self, guint32 document);

/* d.C, ascending. It lasts until the row is set again. */
const guint32 *esp_relation_get_row (const EspRelation *self, guint32 document, guint *n_words);

/* One more than the greatest document or word so far. */
guint esp_relation_get_height (const EspRelation *self);
guint esp_relation_get_width (const EspRelation *self);

/* |w.C⁻¹| */
guint esp_relation_count_documents (const EspRelation *self, guint32 word);

/* Definition 1: W = (r / dc) (r − (d + c)), for r pairs between d documents and c words. */
double esp_gain (guint64 pairs, guint64 documents, guint64 words);
double esp_relation_get_gain (const EspRelation *self);

/* Definition 2: s(d,w) = |d.C| |w.C⁻¹| − (|d.C| + |w.C⁻¹|). */
gint64 esp_relation_get_strength (const EspRelation *self, EspPair pair);

/* The one order of pairs: by strength, and among equals the lesser word, then the lesser document.
 */
gboolean esp_relation_precedes (const EspRelation *self, EspPair one, EspPair other);

/* Definition 3: the pseudo-concept w.C⁻¹ × d.C, and the elementary relation that it approximates,
 * which is the part of C inside it. Free the results. */
EspRectangle *esp_relation_dup_pseudo_concept (const EspRelation *self, EspPair pair);
EspRelation *esp_relation_dup_elementary (const EspRelation *self, EspPair pair);

/* Section 2.2.3. Each finds the strongest pair (g,x) that bridges its argument: for f′, one with
 * all of @documents in x.C⁻¹; for h′, one with all of @words in g.C. Of that pair's pseudo-concept,
 * f′ is the words and h′ the documents. They return FALSE if no pair bridges. */
gboolean esp_relation_bridge_documents (const EspRelation *self, const EspIdSet *documents,
                                        EspPair *bridge);
gboolean esp_relation_bridge_words (const EspRelation *self, const EspIdSet *words,
                                    EspPair *bridge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRectangle, esp_rectangle_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRelation, esp_relation_free)
