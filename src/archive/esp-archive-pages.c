#include "config.h"

#include "archive/esp-archive-pages.h"

#include <glib/gi18n-lib.h>

#include "archive/esp-archive-search.h"

EspPaged *
esp_archive_open_pages (EspArchive *self, guint32 id, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) original = esp_archive_read_original (self, id, error);
  const char *kind = original != NULL ? esp_pages_detect (original) : NULL;
  g_autoptr (EspPaged) paged = g_atomic_rc_box_new0 (EspPaged);

  if (original == NULL)
    return NULL;

  if (kind != NULL
      && ((paged->pages = esp_pages_open (original, cancellable, error)) == NULL
          || (paged->sizes = esp_pages_measure (paged->pages, cancellable, error)) == NULL))
    return NULL;

  if (kind == NULL || paged->sizes->len == 0)
    {
      g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
                           _ ("This item has no pages that can be shown."));
      return NULL;
    }

  paged->is_picture = g_str_equal (kind, "image");

  return g_steal_pointer (&paged);
}

EspPaged *
esp_paged_ref (EspPaged *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_paged (gpointer data)
{
  EspPaged *self = data;

  g_clear_pointer (&self->pages, esp_pages_free);
  g_clear_pointer (&self->sizes, g_array_unref);
}

void
esp_paged_unref (EspPaged *self)
{
  g_atomic_rc_box_release_full (self, clear_paged);
}
