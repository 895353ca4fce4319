/* Reads any bytes as a Burmeister context. A small one is counted in two ways, drawn and exported.
 */

#include "fuzz.h"

#include "concepts/esp-burmeister.h"
#include "concepts/esp-census.h"
#include "concepts/esp-picture-export.h"

#define CONCEPTS_DRAWN_MAX 60

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (EspContext) context = esp_burmeister_parse ((const char *) data, size, NULL);
  g_autoptr (EspPicture) picture = NULL;
  EspCensus census;

  if (context == NULL || !esp_census_take (context, TRUE, CONCEPTS_DRAWN_MAX, &census, NULL))
    return 0;

  picture = esp_picture_new_for_context (context, NULL, NULL);
  g_assert_cmpuint (picture->groups->len, ==, census.concepts);
  g_assert_cmpuint (picture->routes->len, ==, census.edges);
  for (guint format = ESP_PICTURE_TEXT; format <= ESP_PICTURE_CXT; format++)
    {
      g_autoptr (GString) text = esp_picture_export (picture, format, NULL, NULL);

      g_assert_true (g_utf8_validate (text->str, (gssize) text->len, NULL));
    }

  return 0;
}
