/* The lattice around a query. */

#pragma once

#include "archive/esp-archive-keywords.h"
#include "concepts/esp-picture-export.h"

/* Which features a diagram is drawn with. */
typedef enum
{
  ESP_ASPECT_MIX,
  ESP_ASPECT_KEYWORDS,
  ESP_ASPECT_PEOPLE,
  ESP_ASPECT_WORDS,
  ESP_ASPECT_DATES,
  ESP_ASPECT_KINDS,
  ESP_ASPECT_PINNED,
  ESP_N_ASPECTS
} EspAspect;

/* "mix", "keywords"… */
gboolean esp_aspect_parse (const char *name, EspAspect *aspect);

/* It does not change, and is free to share between threads. Objects are numbered by id. */
typedef struct
{
  EspPicture *picture;
  EspFormula *query;
  EspAspect aspect;
  gboolean updated; /* It has the features and the plan of the lattice before it. */

  /*< private >*/
  guint chosen_count, offer;
} EspLattice;

EspLattice *esp_lattice_ref (EspLattice *self);
void esp_lattice_unref (EspLattice *self);

/* Groups that @previous, which may be NULL, also has keep their order. */
EspLattice *esp_archive_draw_lattice (EspArchive *self, EspFormula *query, EspAspect aspect,
                                      const EspLattice *previous, GCancellable *cancellable,
                                      GError **error);

/* @previous as the archive now stands: by incremental concept formation, unless so much has changed
 * that other features would tell more. */
EspLattice *esp_archive_update_lattice (EspArchive *self, const EspLattice *previous,
                                        GCancellable *cancellable, GError **error);

/* As esp_picture_export(). @self may be NULL for the picture of a context with names. */
GString *esp_archive_export_picture (EspArchive *self, const EspPicture *picture,
                                     EspPictureFormat format, GError **error);

/* Makes @query a feature of the mix and of ESP_ASPECT_PINNED, or no longer one. */
gboolean esp_archive_pin (EspArchive *self, const EspFormula *query, gboolean pinned,
                          EspOutcome *outcome, GError **error);

/* As esp_parting_find(). Fails with ESP_ERROR_NOT_FOUND or, for one object, ESP_ERROR_USAGE. */
EspFormula *esp_archive_find_parting (EspArchive *self, guint32 one, guint32 other,
                                      gboolean *reversed, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLattice, esp_lattice_unref)
