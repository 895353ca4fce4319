#include "suggest/esp-reasons.h"

#include "store/esp-marks.h"
#include "text/esp-keyword.h"
#include "text/esp-language.h"

#include <math.h>
#include <string.h>

#define PARTS_MAX 3

/* The features that are tried together, and how many of them start a search. More find a better
 * reason now and then, and each costs intersections. */
#define SHORTLIST_SIZE 20
#define STARTS 5

/* A reason is worth its precision, less these for what a person would not readily say. */
#define COST_OF_PART 0.05f
#define COST_OF_KEYWORD 0.03f
#define COST_OF_SUBJECT_WORD 0.02f
#define COST_OF_RECIPIENT 0.06f
#define COST_OF_NAME_WORD 0.12f
#define COST_OF_BODY_WORD 0.2f
#define COST_OF_KIND 0.3f
#define COST_OF_DULL_WORD 0.6f

/* What a name or a word costs besides, if every object has it: the owner's own address. */
#define COST_OF_UBIQUITY 0.5f

/* A sender, a list or a subject's word pays that by this power of its share of the objects. Higher
 * spares a busy sender longer, and with it the "scan" that names every file. */
#define UBIQUITY_POWER 4

/* What each doubling of the agreeing objects adds. */
#define WORTH_OF_SUPPORT 0.025f

/* A second reason is given if it is worth this much. */
#define SECOND_WORTH_MIN 0.6f

/* One feature of the object. */
typedef struct
{
  const EspClue *clue; /* NULL if it is not an index term. */
  EspFormula *formula; /* These two are made when first needed. */
  EspIdSet *extent;    /* Among the described objects other than this one. */
  float cost;
  gboolean spent; /* In an earlier reason for the same keyword. */
} Atom;

typedef struct
{
  Atom *parts[PARTS_MAX];
  guint n_parts;
  guint matches, agree;
  float cost, worth;
} Conjunction;

typedef struct
{
  EspStore *store;
  guint32 id;
  const EspClues *clues;
  EspIdSet *others;
  GArray *atoms;
} Search;

static void
atom_clear (gpointer data)
{
  Atom *atom = data;

  g_clear_pointer (&atom->formula, esp_formula_unref);
  esp_id_set_free (atom->extent);
}

static gboolean
is_dull (const char *word)
{
  /* Of subjects, addresses and links, and the ends of file names, which may stand as titles. */
  static const char *const debris[] = { "fwd", "com",  "org", "net", "www",  "http", "https", "pdf",
                                        "txt", "docx", "odt", "rtf", "html", "epub", NULL };

  return strlen (word) < 3 || g_ascii_isdigit (word[0]) || esp_is_stop_word (word)
         || g_strv_contains (debris, word);
}

static float
get_cost (const EspClue *clue)
{
  EspField field = esp_term_get_field (clue->term);
  g_autofree char *text = esp_term_dup_text (clue->term);

  if (field == ESP_FIELD_KIND)
    return COST_OF_KIND;
  if (esp_term_is_value (clue->term))
    return field == ESP_FIELD_FROM || field == ESP_FIELD_LIST ? 0 : COST_OF_RECIPIENT;
  if (is_dull (text))
    return COST_OF_DULL_WORD;
  if (field == ESP_FIELD_SUBJECT || field == ESP_FIELD_FILENAME)
    return COST_OF_SUBJECT_WORD;

  /* A word that the text dwells on is less of an accident. */
  return field == ESP_FIELD_BODY ? COST_OF_BODY_WORD * (1.25f - MIN (clue->weight, 2.5f) / 4)
                                 : COST_OF_NAME_WORD;
}

/* Takes @formula. */
static void
add_formula (Search *self, EspFormula *formula, float cost)
{
  Atom atom = { NULL, formula, esp_formula_evaluate (formula, self->store, self->others), cost };

  g_array_append_val (self->atoms, atom);
}

static gboolean
has_thread (const EspInquiry *inquiry)
{
  for (guint i = 0; i < inquiry->pool->n_members; i++)
    if (esp_profile_is_linked (inquiry->profile, inquiry->pool->profiles[i]))
      return TRUE;

  return FALSE;
}

static void
gather_atoms (Search *self, const EspInquiry *inquiry)
{
  guint keyword;

  for (guint i = 0; i < self->clues->clues->len; i++)
    {
      const EspClue *clue = &g_array_index (self->clues->clues, EspClue, i);

      if (clue->held && clue->end > clue->start)
        {
          Atom atom = { .clue = clue, .cost = get_cost (clue) };
          float share = (float) clue->frequency / (float) self->clues->n_background;

          if (atom.cost <= COST_OF_SUBJECT_WORD)
            share = powf (share, UBIQUITY_POWER);
          atom.cost += COST_OF_UBIQUITY * share;
          g_array_append_val (self->atoms, atom);
        }
    }

  if (has_thread (inquiry))
    add_formula (self, esp_formula_new_thread (self->id), 0);
  for (guint32 set = esp_labels_get_set (inquiry->labels, self->id);
       esp_labels_next (inquiry->labels, &set, &keyword);)
    add_formula (self, esp_formula_new_keyword (inquiry->labels->keywords->pdata[keyword]),
                 COST_OF_KEYWORD);
}

static guint32
get_posting (const EspClues *clues, guint place)
{
  return g_array_index (clues->matches, EspMatching,
                        g_array_index (clues->postings, guint32, place))
      .id;
}

static const EspIdSet *
get_extent (const Search *self, Atom *atom)
{
  if (atom->extent == NULL)
    {
      guint n_ids = atom->clue->end - atom->clue->start;
      g_autofree guint32 *ids = g_new (guint32, n_ids);

      for (guint i = 0; i < n_ids; i++)
        ids[i] = get_posting (self->clues, atom->clue->start + i);
      atom->extent = esp_id_set_new_from_array (ids, n_ids);
    }

  return atom->extent;
}

static Conjunction
extend (Conjunction start, Atom *atom, float cost, guint matches, guint agree)
{
  start.cost += cost + (start.n_parts > 0 ? COST_OF_PART : 0);
  start.parts[start.n_parts++] = atom;
  start.matches = matches;
  start.agree = agree;
  start.worth = agree == 0 ? -G_MAXFLOAT
                           : (float) agree / ((float) matches + 1)
                                 + WORTH_OF_SUPPORT * log2f ((float) agree) - start.cost;

  return start;
}

/* The keyword's own name is the most natural of reasons, wherever it stands. */
static gboolean
names_keyword (const Atom *atom, const char *folded_keyword)
{
  g_autofree char *word = NULL;

  if (atom->cost <= COST_OF_SUBJECT_WORD || atom->cost >= COST_OF_DULL_WORD || atom->clue == NULL)
    return FALSE;

  word = esp_term_dup_text (atom->clue->term);

  return strstr (folded_keyword, word) != NULL;
}

/* For each match, whether it is among @holders. Both ascend. */
static guint8 *
find_holding (const GArray *matches, const EspIdSet *holders)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (holders);
  guint8 *holds = g_malloc0 (matches->len + 1);

  for (guint i = 0, j = 0; i < matches->len && j < ids->len;)
    {
      guint32 match = g_array_index (matches, EspMatching, i).id;
      guint32 holder = g_array_index (ids, guint32, j);

      holds[i] = match == holder;
      i += match <= holder;
      j += holder <= match;
    }

  return holds;
}

/* A Conjunction for each atom alone. */
static GArray *
weigh_atoms (const Search *self, const char *keyword, const EspIdSet *holders)
{
  const EspClues *clues = self->clues;
  GArray *singles = g_array_sized_new (FALSE, FALSE, sizeof (Conjunction), self->atoms->len);
  g_autofree char *folded = esp_keyword_fold (keyword);
  g_autofree guint8 *holds = find_holding (clues->matches, holders);

  for (guint i = 0; i < self->atoms->len; i++)
    {
      Atom *atom = &g_array_index (self->atoms, Atom, i);
      guint matches = 0, agree = 0;
      Conjunction single;

      if (atom->clue == NULL)
        {
          matches = esp_id_set_count (atom->extent);
          agree = roaring_bitmap_and_cardinality (atom->extent, holders);
        }
      else
        for (guint place = atom->clue->start; place < atom->clue->end; place++, matches++)
          agree += holds[g_array_index (clues->postings, guint32, place)];

      atom->spent = FALSE;
      single = extend ((Conjunction){ 0 }, atom,
                       names_keyword (atom, folded) ? COST_OF_PART : atom->cost, matches, agree);
      if (agree > 0)
        g_array_append_val (singles, single);
    }

  return singles;
}

/* The singles that are good alone or wide enough to be narrowed, as pointers, best first. */
static GPtrArray *
make_shortlist (const GArray *singles)
{
  g_autofree float *promise = g_new (float, singles->len + 1);
  g_autoptr (GArray) best = NULL;
  GPtrArray *shortlist = g_ptr_array_new ();

  for (guint i = 0; i < singles->len; i++)
    {
      const Conjunction *single = &g_array_index (singles, Conjunction, i);

      promise[i] = single->worth + 0.1f * log2f ((float) MIN (single->agree, 16)) - single->cost;
    }

  best = esp_scores_select (promise, singles->len, SHORTLIST_SIZE);
  for (guint i = 0; i < best->len; i++)
    g_ptr_array_add (shortlist,
                     &g_array_index (singles, Conjunction, g_array_index (best, guint32, i)));

  return shortlist;
}

/* Adds the best part to @start for as long as that makes it worth more. */
static Conjunction
narrow (const Search *self, Conjunction start, const GPtrArray *shortlist, const EspIdSet *holders)
{
  g_autoptr (EspIdSet) extent = roaring_bitmap_copy (get_extent (self, start.parts[0]));

  while (start.n_parts < PARTS_MAX && start.agree < start.matches)
    {
      g_autoptr (EspIdSet) agreeing = roaring_bitmap_and (extent, holders);
      Conjunction best = start;

      for (guint i = 0; i < shortlist->len; i++)
        {
          const Conjunction *single = shortlist->pdata[i];
          Atom *atom = single->parts[0];
          guint agree = MIN (start.agree, single->agree);
          Conjunction longer;

          /* Nothing is counted for a part that would lose even with no exception. */
          if (atom->spent || extend (start, atom, single->cost, agree, agree).worth <= best.worth)
            continue;
          agree = roaring_bitmap_and_cardinality (agreeing, get_extent (self, atom));
          if (extend (start, atom, single->cost, agree, agree).worth <= best.worth)
            continue;

          longer = extend (start, atom, single->cost,
                           roaring_bitmap_and_cardinality (extent, atom->extent), agree);
          if (longer.worth > best.worth)
            best = longer;
        }

      if (best.n_parts == start.n_parts)
        break;
      start = best;
      roaring_bitmap_and_inplace (extent, get_extent (self, start.parts[start.n_parts - 1]));
    }

  return start;
}

static Conjunction
find_best (const Search *self, const GArray *singles, const GPtrArray *shortlist,
           const EspIdSet *holders)
{
  Conjunction best = { .worth = -G_MAXFLOAT };

  for (guint i = 0; i < singles->len + MIN (shortlist->len, STARTS); i++)
    {
      Conjunction tried = i < singles->len ? g_array_index (singles, Conjunction, i)
                                           : *(Conjunction *) shortlist->pdata[i - singles->len];

      if (tried.parts[0]->spent)
        continue;
      if (i >= singles->len)
        tried = narrow (self, tried, shortlist, holders);
      if (tried.worth > best.worth)
        best = tried;
    }

  return best;
}

static void
add_reason (EspSuggestion *suggestion, const Conjunction *conjunction)
{
  EspFormula *parts[PARTS_MAX];
  g_autoptr (EspFormula) query = NULL;

  for (guint i = 0; i < conjunction->n_parts; i++)
    {
      Atom *atom = conjunction->parts[i];

      if (atom->formula == NULL)
        atom->formula = esp_formula_new_term (atom->clue->term);
      atom->spent = TRUE;
      parts[i] = atom->formula;
    }

  query = esp_formula_new_and (parts, conjunction->n_parts);
  g_ptr_array_add (suggestion->reasons,
                   esp_reason_new (query, conjunction->matches, conjunction->agree));
}

/* Keeps a second reason from saying the first again in other words: "from alice" after "from
 * alice@rennes.fr", or the body's "hotel" after the subject's. */
static void
spend_repetitions (const GArray *singles, const Conjunction *first)
{
  for (guint part = 0; part < first->n_parts; part++)
    for (guint i = 0; i < singles->len && first->parts[part]->clue != NULL; i++)
      {
        const char *said = first->parts[part]->clue->term;
        Atom *atom = g_array_index (singles, Conjunction, i).parts[0];

        if (atom->clue != NULL
            && (esp_term_get_field (atom->clue->term) == esp_term_get_field (said)
                || strncmp (atom->clue->term, said, strlen (said) - 1) == 0))
          atom->spent = TRUE;
      }
}

static void
explain (const Search *self, EspSuggestion *suggestion)
{
  const EspIdSet *holders =
      esp_marks_get (self->store, ESP_MARK_GIVEN, suggestion->keyword, ESP_MARKS_NESTED);
  g_autoptr (GArray) singles = weigh_atoms (self, suggestion->keyword, holders);
  g_autoptr (GPtrArray) shortlist = make_shortlist (singles);
  Conjunction best = find_best (self, singles, shortlist, holders);

  if (best.n_parts == 0)
    return;

  add_reason (suggestion, &best);
  spend_repetitions (singles, &best);
  best = find_best (self, singles, shortlist, holders);
  if (best.worth >= SECOND_WORTH_MIN)
    add_reason (suggestion, &best);
}

void
esp_reasons_explain (EspStore *store, guint32 id, const EspInquiry *inquiry, GPtrArray *suggestions)
{
  g_autoptr (EspIdSet) others = roaring_bitmap_copy (esp_marks_get_described (store));
  g_autoptr (GArray) atoms = g_array_new (FALSE, FALSE, sizeof (Atom));
  Search search = { store, id, inquiry->clues, others, atoms };

  if (suggestions->len == 0)
    return;

  roaring_bitmap_remove (others, id);
  g_array_set_clear_func (atoms, atom_clear);
  gather_atoms (&search, inquiry);
  for (guint i = 0; i < suggestions->len && !esp_store_stopped (store); i++)
    explain (&search, suggestions->pdata[i]);
}
