#include "suggest/esp-suggestion.h"

EspReason *
esp_reason_new (EspFormula *query, guint matches, guint agree)
{
  EspReason *self = g_new (EspReason, 1);

  *self = (EspReason){ esp_formula_ref (query), matches, agree };

  return self;
}

void
esp_reason_free (EspReason *self)
{
  esp_formula_unref (self->query);
  g_free (self);
}

EspSuggestion *
esp_suggestion_new (const char *keyword, double confidence)
{
  EspSuggestion *self = g_new0 (EspSuggestion, 1);

  self->keyword = g_strdup (keyword);
  self->confidence = confidence;
  self->reasons = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_reason_free);

  return self;
}

void
esp_suggestion_free (EspSuggestion *self)
{
  if (self == NULL)
    return;

  g_free (self->keyword);
  g_ptr_array_unref (self->reasons);
  g_free (self);
}
