#include "text/esp-stem.h"

#include "text/esp-stem-module.h"

static const char *const algorithms[ESP_N_LANGUAGES] = {
  [ESP_LANGUAGE_ENGLISH] = "english",
  [ESP_LANGUAGE_FRENCH] = "french",
  [ESP_LANGUAGE_GERMAN] = "german",
  [ESP_LANGUAGE_ARABIC] = "arabic",
};

/* NULL, after one warning, in an installation that lacks the module. */
static const EspStemModule *
get_module (void)
{
  static gpointer module;
  static gsize tried;

  if (g_once_init_enter (&tried))
    {
      g_autoptr (GError) error = NULL;

      if (esp_module_load ("stem", &module, &error) == NULL)
        g_warning ("The forms of a word will count as different words: %s", error->message);
      g_once_init_leave (&tried, TRUE);
    }

  return module;
}

static void
free_stemmers (gpointer data)
{
  struct sb_stemmer **stemmers = data;

  for (guint i = 0; i < ESP_N_LANGUAGES; i++)
    if (stemmers[i] != NULL)
      get_module ()->destroy (stemmers[i]);
  g_free (stemmers);
}

/* A stemmer holds its last result, so each thread has its own. */
static struct sb_stemmer *
get_stemmer (EspLanguage language)
{
  static GPrivate of_thread = G_PRIVATE_INIT (free_stemmers);
  struct sb_stemmer **stemmers = g_private_get (&of_thread);

  if (stemmers == NULL)
    {
      stemmers = g_new0 (struct sb_stemmer *, ESP_N_LANGUAGES);
      g_private_set (&of_thread, stemmers);
    }
  if (stemmers[language] == NULL && get_module () != NULL)
    stemmers[language] = get_module ()->create (algorithms[language], "UTF_8");

  return stemmers[language];
}

gsize
esp_stem (EspLanguage language, const char *word, char stem[ESP_WORD_MAX + 1])
{
  struct sb_stemmer *stemmer = get_stemmer (language);
  const char *found = NULL;
  gsize length;

  if (stemmer != NULL)
    found =
        (const char *) get_module ()->stem (stemmer, (const sb_symbol *) word, (int) strlen (word));
  if (found == NULL || *found == '\0' || strlen (found) > ESP_WORD_MAX)
    found = word;
  g_strlcpy (stem, found, ESP_WORD_MAX + 1);
  length = strlen (stem);

  /* Snowball knows "-ée" by its accent, which folding has taken off. */
  if (language == ESP_LANGUAGE_FRENCH && length > 3 && stem[length - 1] == 'e')
    stem[--length] = '\0';

  return length;
}
