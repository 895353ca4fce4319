#include "words/esp-filler.h"

#include "text/esp-tokenizer.h"

#include <string.h>

/* Bytes. A shorter word, such as "bed" or "ally", only looks as if it had an ending. */
#define SHORTEST_WITH_ENDING 5

static const char *const fillers[ESP_N_LANGUAGES] = {
  [ESP_LANGUAGE_ENGLISH] =
      "hi hello dear hey thanks thank regards sincerely cheers please pls sorry fyi fw fwd cc bcc "
      "subject sent forwarded forward attached attachment attachments wrote writes message messages "
      "email mail original untitled unsubscribe click http https www com org html htm mailto href nbsp url gif jpg "
      "png doc docx xls xlsx pdf ppt txt date name page pages chapter section fig figure table "
      "mr mrs ms miss dr sir inc ltd corp co vs eg ie et al ok okay oh ah aye yeah pm gmt utc "
      "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat january "
      "february march april june july august september october november december jan feb mar apr jun "
      "jul aug sep sept oct nov dec today tomorrow yesterday tonight morning afternoon evening day "
      "days week weeks month months year years time times moment ago "
      "two three four five six seven eight nine ten hundred thousand million billion mln bln pct "
      "percent first second third last next half "
      "say says said saying tell told ask asked replied cried get gets got getting go goes going "
      "gone went come comes came coming make makes made making take takes took taken taking give "
      "gives gave given know knows knew known think thinks thought see sees saw seen look looks "
      "looked looking let lets want wants wanted need needs needed like use uses used using seem "
      "seems seemed find found put keep try trying send feel felt hope hear heard believe following "
      "follows include includes included including regarding show shows shown became become "
      "new old good great well better best really actually probably maybe sure little lot lots thing "
      "things way ways able back away soon else far long whole right various different possible "
      "available certain indeed thou thee thy ye ii iii iv",
  [ESP_LANGUAGE_FRENCH] =
      "bonjour bonsoir salut cher chère merci cordialement madame monsieur mme mlle objet envoyé "
      "message courriel joint jointe tr écrit veuillez plaît chapitre lundi mardi mercredi jeudi vendredi "
      "samedi dimanche janvier février mars avril mai juin juillet août septembre octobre novembre "
      "décembre aujourd hui demain hier jour jours semaine mois an ans année fois deux trois quatre "
      "cinq premier première dit dire va vais aller voir faut doit veut pouvez savoir avaient fut "
      "bon bonne grand grande petit petite nouveau nouvelle chose non oui jamais point ici",
  [ESP_LANGUAGE_GERMAN] =
      "hallo liebe lieber geehrte geehrter herr herren frau damen danke dank bitte gruß grüße grüßen "
      "freundlichen betreff gesendet nachricht anhang anbei aw wg schrieb kapitel montag dienstag mittwoch "
      "donnerstag freitag samstag sonntag januar februar märz mai juni juli oktober dezember heute "
      "morgen gestern tag tage woche monat jahr jahre jahren uhr zeit zwei drei vier fünf erste ersten "
      "sagte sagen gibt geht gehen kommt kam machen macht sah gut gute guten neue neuen große großen "
      "gerne gern nein einmal wohl vielen hätte würde könnte",
  [ESP_LANGUAGE_ARABIC] =
      "السلام عليكم مرحبا شكرا تحية السيد السيدة الدكتور الأستاذ بن ابن عبد أبو رد الموضوع مرفق اليوم "
      "أمس غدا يوم عام العام سنة الماضي الآن الأحد الاثنين الثلاثاء الأربعاء الخميس الجمعة السبت "
      "الأول الأولى الثاني الثانية أول قال قالت وقال وقالت يقول ويقول وأضاف وأشار وأكد وأوضح يجب يعد "
      "تعد يعتبر تعتبر أخرى الأخرى آخر العديد الكثير كثير كبير كبيرة بشكل خاصة وخاصة أهم جديد جديدة "
      "عدد حوالي مليون ألف شيء الأمر بالإضافة إضافة نعم",
};

static const char *const vague_words[] = {
  "address", "call",  "contact",     "fax",       "file",  "files",   "free", "group",  "groups",
  "help",    "info",  "information", "list",      "lists", "mailing", "note", "notice", "number",
  "people",  "phone", "question",    "questions", "real",  "web",     "work", NULL,
};

static const char *const adverb_endings[] = { "ed", "ly" };
static const char *const adjective_endings[] = { "ive", "ous", "able", "al" };
static const char *const noun_endings[] = { "eed", "ply", "mily", "mbly", "aly" };

static GHashTable *
get_words (EspLanguage language)
{
  static GHashTable *tables[ESP_N_LANGUAGES];

  if (g_once_init_enter (&tables[language]))
    {
      GHashTable *words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      EspTokenizer tokenizer;

      esp_tokenizer_init (&tokenizer, fillers[language], -1);
      while (esp_tokenizer_next (&tokenizer))
        g_hash_table_add (words, g_strdup (tokenizer.word));
      g_once_init_leave (&tables[language], words);
    }

  return tables[language];
}

gboolean
esp_is_filler (EspLanguage language, const char *word)
{
  /* Mail's machinery speaks English in every language. */
  return g_hash_table_contains (get_words (ESP_LANGUAGE_ENGLISH), word)
         || (language != ESP_LANGUAGE_ENGLISH
             && g_hash_table_contains (get_words (language), word));
}

gboolean
esp_is_vague (const char *word)
{
  return g_strv_contains (vague_words, word);
}

static gboolean
ends_in_any (const char *word, const char *const *endings, gsize n_endings)
{
  for (gsize i = 0; i < n_endings; i++)
    if (g_str_has_suffix (word, endings[i]))
      return TRUE;

  return FALSE;
}

gboolean
esp_is_modifier (EspLanguage language, const char *word, gboolean adjectives)
{
  if (language != ESP_LANGUAGE_ENGLISH || strlen (word) < SHORTEST_WITH_ENDING
      || ends_in_any (word, noun_endings, G_N_ELEMENTS (noun_endings)))
    return FALSE;

  return ends_in_any (word, adverb_endings, G_N_ELEMENTS (adverb_endings))
         || (adjectives && ends_in_any (word, adjective_endings, G_N_ELEMENTS (adjective_endings)));
}

gboolean
esp_is_particle (gunichar character)
{
  return g_utf8_strchr ("的了是在和与與及或也就都很把被这這那我你您他她它们們吗嗎呢吧个個请請", -1,
                        character)
         != NULL;
}
