/* Stop words: the articles, pronouns, prepositions, conjunctions and auxiliaries of each language.
 * The lists are short on purpose, since long ones swallow real keywords such as "bill". */

#include "text/esp-language.h"

#include "text/esp-tokenizer.h"

#include <string.h>

/* More words make a surer guess and a slower one. */
#define WORDS_TO_GUESS_FROM 200

/* A word's flags have one bit for each language, and this one. */
#define STOPS_EVERYWHERE (1U << ESP_N_LANGUAGES)

typedef struct
{
  const char *plain;
  const char *ambiguous; /* These mean something in another of the languages. */
} StopList;

static const StopList stop_lists[ESP_N_LANGUAGES] = {
  [ESP_LANGUAGE_ENGLISH] = {
    "a about above across after again against all almost along already also although always am "
    "among an and another any anybody anyone anything are aren around as at be because been before "
    "behind being below beside besides between beyond both but by can cannot could couldn d did "
    "didn do does doesn doing don done down during each either else enough etc even ever every "
    "everybody everyone everything few for from further had hadn has hasn have haven having he "
    "hence her here hers herself him himself his how however i if in into is isn it its itself "
    "just least less ll m many may me might more moreover most much must my myself neither never "
    "no nobody none nor not nothing now of off often on once one only onto or other others "
    "otherwise ought our ours ourselves out over own per perhaps quite rather re s same several "
    "shall she should shouldn since so some somebody someone something sometimes still such t than "
    "that the their theirs them themselves then there thereby therefore these they this those "
    "though through throughout thus till to too toward towards under unless until up upon us ve "
    "very via was wasn we were weren what whatever when whenever where whereas wherever whether "
    "which while who whom whose why will with within without won would wouldn yes yet you your "
    "yours yourself",
    "",
  },
  [ESP_LANGUAGE_FRENCH] = {
    "a afin ai ainsi alors après as assez au aucun aucune auquel aura aurait aussi autre autres aux "
    "avaient avais avait avant avec avez avoir avons ayant beaucoup bien c ça ce ceci cela celle "
    "celles celui cependant ces cet cette ceux chaque chez ci comme contre d dans de déjà depuis "
    "des dès donc dont du elle elles en entre es est et étaient étais était étant êtes être eu eux "
    "faire fait il ils j je jusqu l la là laquelle le lequel les lesquels leur leurs lors lorsque "
    "lui m ma mais me même mêmes mes moi moins mon n ne ni nos notre nous on ont ou où parce parmi "
    "pas peu peut peuvent pourquoi puis qu quand que quel quelle quelles quelque quelques quels "
    "qui quoi rien s sa sans se selon sera serait seront ses si soit sommes sont sous suis sur t "
    "ta te tes toi toujours tous tout toute toutes très trop tu un une vers voici voilà vos votre "
    "vous y",
    "car comment encore été par pendant plus pour son ton",
  },
  [ESP_LANGUAGE_GERMAN] = {
    "ab aber alle allem allen aller alles als also am an andere anderen anderer anderes auch auf "
    "aus bei beim bereits bis bist da dabei dafür daher damit dann daran darauf darüber das dass "
    "davon dazu dein deine dem denen denn der deren des dessen dich diese diesem diesen dieser "
    "dieses dir doch dort du durch ein eine einem einen einer eines einige er es etwa etwas euch "
    "euer für ganz gegen gewesen habe haben hatte hatten hier hin ich ihm ihn ihnen ihr ihre ihrem "
    "ihren ihrer ihres im immer in ins ist ja jede jedem jeden jeder jedes jedoch jetzt kann kein "
    "keine keinen keiner können konnte mehr mein meine meinem meinen meiner mich mir muss müssen "
    "nach nicht nichts noch nun nur ob oder ohne schon sehr sei seine seinem seinen seiner seit "
    "selbst sich sie sind so soll sollen sollte sondern sowie über um und uns unser unsere unseren "
    "unserer unter viel viele vom von vor während wann wäre waren warum was wegen weil weiter "
    "welche welcher wenn wer werde werden wie wieder will wir wird wo wollen worden wurde wurden "
    "zu zum zur zwar zwischen",
    "bin den die dies hat mal man mit sein war",
  },
  [ESP_LANGUAGE_ARABIC] = {
    "أثناء أحد إذ إذا إذن أصبح أصبحت أكثر ألا إلا التي الذي الذين اللذين اللاتي اللواتي إلى إلي إليه "
    "إليها إليهم أم أما أمام أن أنا أنت أنتم أننا أنني أنه أنها أنهم إنما أو أولئك أي أية أيضا أين "
    "بأن بأنه بأنها بحيث بذلك بعد بعدما بعض بعضها بكل بل بما به بها بهذا بهذه بهم بين بينما بينها "
    "بينهم تحت تكن تكون تلك تم ثم جدا جميع حتى حول حيث حين خلال دون ذات ذاك ذلك ذو ذي رغم سوف سوى "
    "ضد ضمن عبر عدة على علي عليه عليها عليهم علينا عن عند عندما عنه عنها غير فإذا فإن فإنه فإنها فقد "
    "فقط فلا فهو فهي فوق في فى ففي فيما فيه فيها فيهم قبل قد كان كانت كانوا كأن كذلك كل كلا كلما "
    "كلها كم كما كي كيف لا لأن لأنه لأنها لدى لديه لديها لذا لذلك لقد لك لكل لكن لكنه لكنها لكي لم "
    "لما لن لنا له لها لهذا لهذه لهم لو لي ليس ليست ما ماذا متى مثل مع معه معها مما من منذ منه منها "
    "منهم نحن نحو نفس نفسه نفسها هذا هذه هكذا هل هم هما هن هنا هناك هو هي هؤلاء و يا يتم يكن يكون "
    "يمكن",
    "",
  },
};

static void
add_words (GHashTable *table, const char *words, guint flags)
{
  EspTokenizer tokenizer;

  esp_tokenizer_init (&tokenizer, words, -1);
  while (esp_tokenizer_next (&tokenizer))
    {
      guint known = GPOINTER_TO_UINT (g_hash_table_lookup (table, tokenizer.word));

      g_hash_table_insert (table, g_strdup (tokenizer.word), GUINT_TO_POINTER (known | flags));
    }
}

static GHashTable *
get_table (void)
{
  static GHashTable *table;

  if (g_once_init_enter (&table))
    {
      GHashTable *words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

      for (guint i = 0; i < ESP_N_LANGUAGES; i++)
        {
          add_words (words, stop_lists[i].plain, 1U << i | STOPS_EVERYWHERE);
          add_words (words, stop_lists[i].ambiguous, 1U << i);
        }
      g_once_init_leave (&table, words);
    }

  return table;
}

static guint
get_flags (const char *word)
{
  static const char arabic_and[] = "و";
  guint flags = GPOINTER_TO_UINT (g_hash_table_lookup (get_table (), word));

  /* Arabic joins "and" to the next word. */
  if (flags == 0 && strncmp (word, arabic_and, strlen (arabic_and)) == 0)
    return GPOINTER_TO_UINT (g_hash_table_lookup (get_table (), word + strlen (arabic_and)));

  return flags;
}

EspLanguage
esp_language_guess (const char *text, gssize length)
{
  guint votes[ESP_N_LANGUAGES] = { 0 };
  EspLanguage best = ESP_LANGUAGE_ENGLISH;
  EspTokenizer tokenizer;

  esp_tokenizer_init (&tokenizer, text, length);
  for (guint seen = 0; seen < WORDS_TO_GUESS_FROM && esp_tokenizer_next (&tokenizer); seen++)
    {
      /* A lone letter is as likely an initial or an item of a list. */
      guint flags = tokenizer.length > 1 ? get_flags (tokenizer.word) : 0;

      for (guint i = 0; i < ESP_N_LANGUAGES; i++)
        votes[i] += (flags >> i) & 1;
    }

  for (guint i = 0; i < ESP_N_LANGUAGES; i++)
    if (votes[i] > votes[best])
      best = i;

  return best;
}

gboolean
esp_language_stops (EspLanguage language, const char *word)
{
  return (get_flags (word) & 1U << language) != 0;
}

gboolean
esp_is_stop_word (const char *word)
{
  return (get_flags (word) & STOPS_EVERYWHERE) != 0;
}
