/* Tallying the features of a sample, and naming them shortly. */

#include "archive/esp-poll.h"

#include <glib/gi18n.h>

#include "archive/esp-owner.h"
#include "store/esp-objects.h"
#include "text/esp-language.h"
#include "text/esp-tokenizer.h"
#include "words/esp-filler.h"

/* Recipients read from one message: past these it is a circular, and says little of each. */
#define RECIPIENTS_MAX 12

/* Periods are too long to tell anything while one holds more than this share. */
#define ONE_PERIOD_SHARE 0.5

#define YEARS_IN_PERIOD 5
#define HOURS_IN_PERIOD 6
#define WORD_LETTERS_MIN 3

struct _EspPoll
{
  EspStore *store;
  GHashTable *tallies[ESP_N_TOPICS]; /* From an index term, or a date query, to its count. */
  GHashTable *names;                 /* From a folded address to what it is called. */
  GHashTable *addresses;             /* And back; "" for a name that several have. */
  GHashTable *headers;               /* From headers to the last object that had them. */
  GArray *twins;
  guint n_dated;
};

/* Takes @key. */
static void
tally (EspPoll *self, EspTopic topic, char *key)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->tallies[topic], key));

  g_hash_table_insert (self->tallies[topic], key, GUINT_TO_POINTER (count + 1));
}

static void
learn_name (EspPoll *self, const char *address, const char *given)
{
  const char *other;
  char *name;

  if (g_hash_table_contains (self->names, address))
    return;

  name = given != NULL && strchr (given, '@') == NULL ? g_strdup (given)
                                                      : g_strndup (address, strcspn (address, "@"));
  other = g_hash_table_lookup (self->addresses, name);
  g_hash_table_insert (self->addresses, g_strdup (name), g_strdup (other == NULL ? address : ""));
  g_hash_table_insert (self->names, g_strdup (address), name);
}

static void
read_people (EspPoll *self, const GPtrArray *people, EspField field, GString *headers)
{
  for (guint i = 0; i < MIN (people->len, RECIPIENTS_MAX); i++)
    {
      const EspPerson *person = people->pdata[i];
      g_autofree char *value =
          esp_text_fold (person->address != NULL ? person->address : person->name);

      g_string_append_printf (headers, "%c%s\n", field, value);
      if (*value == '\0' || esp_owner_has_address (self->store, value))
        continue;

      learn_name (self, value, person->name);
      tally (self, field == ESP_FIELD_FROM ? ESP_TOPIC_SENDERS : ESP_TOPIC_RECIPIENTS,
             esp_term_new_value (field, value));
    }
}

static void
read_subject (EspPoll *self, const char *subject)
{
  EspLanguage language = esp_language_guess (subject, -1);
  EspTokenizer words;

  esp_tokenizer_init (&words, subject, -1);
  while (esp_tokenizer_next (&words))
    if ((words.unspaced ? !words.open : g_utf8_strlen (words.word, -1) >= WORD_LETTERS_MIN)
        && !g_ascii_isdigit (*words.word) && !esp_is_stop_word (words.word)
        && !esp_is_filler (language, words.word) && !esp_owner_has_word (self->store, words.word))
      tally (self, ESP_TOPIC_SUBJECT_WORDS, esp_term_new_word (ESP_FIELD_SUBJECT, words.word));
}

static void
read_date (EspPoll *self, gint64 seconds)
{
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_local (seconds);
  int year, month, day, period, quarter, week, week_end, hour;

  if (date == NULL)
    return;

  g_date_time_get_ymd (date, &year, &month, &day);
  period = year - year % YEARS_IN_PERIOD;
  quarter = month - (month - 1) % 3;

  /* A month's fourth week runs to its end, so that weeks nest in months. */
  week = MIN (day - (day - 1) % 7, 22);
  week_end = week < 22 ? week + 6 : g_date_get_days_in_month (month, year);

  hour = g_date_time_get_hour (date) / HOURS_IN_PERIOD * HOURS_IN_PERIOD;

  self->n_dated++;
  tally (self, ESP_TOPIC_PERIODS,
         g_strdup_printf ("date:%04d..%04d", period, period + YEARS_IN_PERIOD - 1));
  tally (self, ESP_TOPIC_YEARS, g_strdup_printf ("date:%04d", year));
  tally (self, ESP_TOPIC_QUARTERS,
         g_strdup_printf ("date:%04d-%02d..%04d-%02d", year, quarter, year, quarter + 2));
  tally (self, ESP_TOPIC_MONTHS, g_strdup_printf ("date:%04d-%02d", year, month));
  tally (self, ESP_TOPIC_WEEKS,
         g_strdup_printf ("date:%04d-%02d-%02d..%04d-%02d-%02d", year, month, week, year, month,
                          week_end));
  tally (self, ESP_TOPIC_DAYS, g_strdup_printf ("date:%04d-%02d-%02d", year, month, day));
  tally (self, ESP_TOPIC_HOURS,
         g_strdup_printf ("date:%04d-%02d-%02dT%02d..%04d-%02d-%02dT%02d", year, month, day, hour,
                          year, month, day, hour + HOURS_IN_PERIOD - 1));
}

static void
read_record (EspPoll *self, guint32 id, const EspRecord *record)
{
  GString *headers = g_string_new (record->title);
  guint32 twin;

  read_people (self, record->from, ESP_FIELD_FROM, headers);
  read_people (self, record->to, ESP_FIELD_TO, headers);
  read_people (self, record->cc, ESP_FIELD_TO, headers);
  if (record->list != NULL)
    {
      g_autofree char *list = esp_text_fold (record->list);

      tally (self, ESP_TOPIC_SENDERS, esp_term_new_value (ESP_FIELD_LIST, list));
    }
  if (record->title != NULL)
    read_subject (self, record->title);
  if (record->kind != NULL)
    tally (self, ESP_TOPIC_KINDS, esp_term_new_value (ESP_FIELD_KIND, record->kind));
  if (record->date != ESP_NO_DATE)
    read_date (self, record->date);

  twin = GPOINTER_TO_UINT (g_hash_table_lookup (self->headers, headers->str));
  if (twin != 0)
    g_array_append_vals (self->twins, (guint32[]){ twin, id }, 2);
  g_hash_table_insert (self->headers, g_string_free (headers, FALSE), GUINT_TO_POINTER (id));
}

static GHashTable *
table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

EspPoll *
esp_poll_new (EspStore *store, const EspIdSet *objects, guint most)
{
  g_autoptr (GArray) ids = esp_id_set_sample (objects, most);
  EspPoll *self = g_new0 (EspPoll, 1);

  self->store = store;
  for (guint i = 0; i < ESP_N_TOPICS; i++)
    self->tallies[i] = table_new (NULL);
  self->names = table_new (g_free);
  self->addresses = table_new (g_free);
  self->headers = table_new (NULL);
  self->twins = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < ids->len && !esp_store_stopped (store); i++)
    {
      g_autoptr (EspRecord) record = esp_objects_load (store, g_array_index (ids, guint32, i));

      if (record != NULL)
        read_record (self, g_array_index (ids, guint32, i), record);
    }

  return self;
}

void
esp_poll_free (EspPoll *self)
{
  for (guint i = 0; i < ESP_N_TOPICS; i++)
    g_hash_table_unref (self->tallies[i]);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->addresses);
  g_hash_table_unref (self->headers);
  g_array_unref (self->twins);
  g_free (self);
}

static int
compare_keys (gconstpointer one, gconstpointer other, gpointer tallies)
{
  int difference = GPOINTER_TO_INT (g_hash_table_lookup (tallies, other))
                   - GPOINTER_TO_INT (g_hash_table_lookup (tallies, one));

  return difference != 0 ? difference : strcmp (one, other);
}

/* Commonest first. The keys belong to the poll. */
static GList *
list_keys (const EspPoll *self, EspTopic topic)
{
  return g_list_sort_with_data (g_hash_table_get_keys (self->tallies[topic]), compare_keys,
                                self->tallies[topic]);
}

GPtrArray *
esp_poll_list (const EspPoll *self, EspTopic topic, guint most)
{
  GPtrArray *formulas = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);
  g_autoptr (GList) keys = list_keys (self, topic);

  for (const GList *key = keys; key != NULL && formulas->len < most; key = key->next)
    {
      EspFormula *formula = topic < ESP_TOPIC_PERIODS ? esp_formula_new_term (key->data)
                                                      : esp_formula_parse (key->data, NULL, NULL);

      if (formula != NULL)
        g_ptr_array_add (formulas, formula);
    }

  return formulas;
}

EspTopic
esp_poll_get_telling_periods (const EspPoll *self)
{
  EspTopic topic = ESP_TOPIC_PERIODS;

  for (; topic < ESP_TOPIC_HOURS; topic++)
    {
      g_autoptr (GList) keys = list_keys (self, topic);

      if (keys == NULL
          || GPOINTER_TO_UINT (g_hash_table_lookup (self->tallies[topic], keys->data))
                 <= self->n_dated * ONE_PERIOD_SHARE)
        break;
    }

  return topic;
}

const GArray *
esp_poll_get_twins (const EspPoll *self)
{
  return self->twins;
}

static char *
label_person (const EspPoll *self, const EspFormula *formula)
{
  g_autofree char *address = esp_text_fold (formula->text);
  const char *name = g_hash_table_lookup (self->names, address);

  if (name == NULL || *(const char *) g_hash_table_lookup (self->addresses, name) == '\0')
    name = formula->text;

  return g_strdup_printf (formula->field == ESP_FIELD_FROM ? _ ("from %s") : _ ("to %s"), name);
}

/* A range whose two ends are given alike, without what they have in common. Else NULL. */
static char *
label_period (const EspFormula *formula)
{
  g_auto (GStrv) ends = g_strsplit (formula->text, "..", 2);
  g_autoptr (GDateTime) first = g_date_time_new_from_unix_local (formula->low);
  g_autoptr (GDateTime) last = g_date_time_new_from_unix_local (formula->high);
  gsize length = ends[0] != NULL ? strlen (ends[0]) : 0;
  /* Translators: strftime formats for a year, a month and a day, then for the start of a range of
   * years, of months in one year and of days in one month. */
  const char *formats[] = { "%Y", _ ("%b %Y"), _ ("%-d %b %Y"), "%Y", _ ("%b"), _ ("%-d") };
  guint unit = (length - strlen ("2024")) / strlen ("-03");
  g_autofree char *start = NULL, *end = NULL;

  if (first != NULL && last != NULL && unit == 3 && ends[1] != NULL
      && strncmp (ends[0], ends[1], strlen ("2024-03-09T")) == 0)
    {
      start = g_date_time_format (first, _ ("%-d %b %Y"));
      return g_strdup_printf ("%s %02d:00–%02d:59", start, g_date_time_get_hour (first),
                              g_date_time_get_hour (last));
    }
  if (first == NULL || last == NULL || unit > 2 || strspn (ends[0], "0123456789-") != length)
    return NULL;
  if (ends[1] == NULL)
    return g_date_time_format (first, formats[unit]);
  if (strlen (ends[1]) != length || (unit > 0 && strncmp (ends[0], ends[1], length - 2) != 0))
    return NULL;

  start = g_date_time_format (first, formats[unit + 3]);
  end = g_date_time_format (last, formats[unit]);

  return g_strconcat (start, "–", end, NULL);
}

static EspFamily
get_family (const EspFormula *formula)
{
  if (formula->type == ESP_FORMULA_KEYWORD)
    return ESP_FAMILY_KEYWORD;
  if (formula->type == ESP_FORMULA_DATE)
    return ESP_FAMILY_DATE;
  if (formula->type == ESP_FORMULA_ATTACHMENT || formula->field == ESP_FIELD_KIND)
    return ESP_FAMILY_KIND;
  if (formula->type == ESP_FORMULA_NOT && formula->parts[0]->type == ESP_FORMULA_OR)
    return ESP_FAMILY_REST;
  if (formula->type != ESP_FORMULA_WORDS && formula->type != ESP_FORMULA_VALUE)
    return ESP_FAMILY_OTHER;

  return formula->field != ESP_FIELD_ANY && strchr ("ftclFT", formula->field) != NULL
             ? ESP_FAMILY_PERSON
             : ESP_FAMILY_WORD;
}

char *
esp_poll_label (const EspPoll *self, const EspFormula *formula, EspFamily *family)
{
  gboolean exact = formula->match == ESP_MATCH_IS;
  char *label = NULL;

  *family = get_family (formula);
  if (*family == ESP_FAMILY_KEYWORD && *formula->text != '\0')
    label = g_strdup (formula->text);
  else if (*family == ESP_FAMILY_DATE)
    label = label_period (formula);
  else if (*family == ESP_FAMILY_REST && formula->parts[0]->n_parts > 2)
    label = g_strdup (_ ("the rest"));
  else if (*family == ESP_FAMILY_WORD && exact && formula->type == ESP_FORMULA_WORDS)
    label = g_strdup_printf (_ ("“%s”"), formula->text);
  else if (formula->type == ESP_FORMULA_VALUE && exact && formula->field == ESP_FIELD_LIST)
    label = g_strdup_printf (_ ("list %.*s"), (int) strcspn (formula->text, "."), formula->text);
  else if (formula->type == ESP_FORMULA_VALUE && exact
           && (formula->field == ESP_FIELD_FROM || formula->field == ESP_FIELD_TO))
    label = label_person (self, formula);

  return label != NULL ? label : esp_formula_describe (formula);
}
