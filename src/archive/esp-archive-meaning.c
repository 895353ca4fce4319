#include "archive/esp-archive-meaning.h"

/* The hypotheses that are looked through. More reaches smaller parts of the meaning, later. */
#define HYPOTHESES_READ 150

/* The share of its items that a hypothesis must be the first to account for. Lower lists near
 * repeats. */
#define FRESH_SHARE 0.3

GPtrArray *
esp_archive_find_meaning (EspArchive *self, const char *keyword, gboolean negative,
                          GCancellable *cancellable)
{
  EspGoal goal = { keyword, ESP_VIEW_HEADERS | ESP_VIEW_LIST };
  GPtrArray *hypotheses =
      esp_archive_find_hypotheses (self, &goal, negative, HYPOTHESES_READ, cancellable, NULL);

  if (hypotheses == NULL)
    return g_ptr_array_new ();

  for (guint i = hypotheses->len; i-- > 0;)
    {
      const EspHypothesis *hypothesis = hypotheses->pdata[i];

      if (hypothesis->fresh < MAX (2, FRESH_SHARE * hypothesis->support)
          || esp_formula_is_everything (hypothesis->brief))
        g_ptr_array_remove_index (hypotheses, i);
    }

  return hypotheses;
}
