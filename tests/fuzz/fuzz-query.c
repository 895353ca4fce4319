/* Reads any text as a query. What parses must print as a query that means the same. */

#include "fuzz.h"

#include "logic/esp-formula.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *query = g_strndup ((const char *) data, size);
  g_autoptr (EspFormula) formula = esp_formula_parse (query, NULL, NULL);
  g_autoptr (EspFormula) again = NULL;
  g_autofree char *printed = NULL;
  g_autofree char *printed_again = NULL;

  if (formula == NULL)
    return 0;

  printed = esp_formula_to_string (formula);
  again = esp_formula_parse (printed, NULL, NULL);
  g_assert_nonnull (again);
  printed_again = esp_formula_to_string (again);
  g_assert_cmpstr (printed, ==, printed_again);

  g_free (esp_formula_describe (formula));
  esp_formula_unref (esp_formula_reduce (formula));
  g_array_unref (esp_formula_find_spans (formula, ESP_FIELD_BODY, query));

  return 0;
}
