#include "suggest/esp-ranking.h"

#include "store/esp-marks.h"
#include "store/esp-notes.h"
#include "suggest/esp-combiner.h"
#include "suggest/esp-inquiry.h"
#include "suggest/esp-reasons.h"
#include "text/esp-keyword.h"

#include <string.h>

/* A keyword that did not contend gets at most this part of the last contender's confidence. */
#define OUTSIDER_SHARE 0.1

static gboolean
entails_any (const char *keyword, const GPtrArray *ancestors)
{
  for (guint i = 0; i < ancestors->len; i++)
    if (esp_keyword_entails (keyword, ancestors->pdata[i]))
      return TRUE;

  return FALSE;
}

/* For each keyword, whether the object has it or has rejected it, be it by nesting. */
static gboolean *
find_decided (EspStore *store, const EspLabels *labels, guint32 id)
{
  g_autoptr (GPtrArray) rejected =
      esp_marks_get_for_object (store, id, ESP_MARK_REJECTED, ESP_MARKS_EXACT);
  g_autoptr (GPtrArray) given =
      esp_marks_get_for_object (store, id, ESP_MARK_GIVEN, ESP_MARKS_EXACT);
  gboolean *decided = g_new0 (gboolean, labels->keywords->len + 1);

  for (guint keyword = 0; keyword < labels->keywords->len; keyword++)
    {
      decided[keyword] = entails_any (labels->keywords->pdata[keyword], rejected);
      for (guint i = 0; i < given->len && !decided[keyword]; i++)
        decided[keyword] = esp_keyword_entails (given->pdata[i], labels->keywords->pdata[keyword]);
    }

  return decided;
}

static int
compare_suggestions (gconstpointer one_place, gconstpointer other_place)
{
  const EspSuggestion *one = *(EspSuggestion *const *) one_place;
  const EspSuggestion *other = *(EspSuggestion *const *) other_place;

  if (one->confidence != other->confidence)
    return one->confidence > other->confidence ? -1 : 1;

  return strcmp (one->keyword, other->keyword);
}

static void
add_suggestions (GPtrArray *suggestions, const EspInquiry *inquiry, float *promise)
{
  const GPtrArray *keywords = inquiry->labels->keywords;
  double confidences[ESP_CONTENDERS_MAX];
  double least = 1;
  float last_promise = 1;

  esp_combine (inquiry->contenders, inquiry->n_contenders, confidences);
  for (guint i = 0; i < inquiry->n_contenders; i++)
    {
      guint keyword = inquiry->contenders[i].keyword;

      g_ptr_array_add (suggestions, esp_suggestion_new (keywords->pdata[keyword], confidences[i]));
      least = MIN (least, confidences[i]);
      last_promise = promise[keyword];
      promise[keyword] = 0;
    }

  for (guint keyword = 0; keyword < keywords->len; keyword++)
    if (promise[keyword] > 0)
      g_ptr_array_add (suggestions, esp_suggestion_new (keywords->pdata[keyword],
                                                        OUTSIDER_SHARE * least * promise[keyword]
                                                            / last_promise));
}

static void
remove_silent (EspStore *store, GPtrArray *suggestions)
{
  g_autoptr (GPtrArray) notes = esp_notes_list (store, ESP_NOTE_SILENT);

  for (guint i = suggestions->len; notes->len > 0 && i-- > 0;)
    {
      g_autofree char *folded =
          esp_keyword_fold (((EspSuggestion *) suggestions->pdata[i])->keyword);

      for (guint j = 0; j < notes->len; j++)
        if (g_str_equal (((EspNote *) notes->pdata[j])->name, folded))
          g_ptr_array_remove_index_fast (suggestions, i);
    }
}

/* Sets @inquiry, unless there is nothing to ask. */
static GPtrArray *
rank (EspStore *store, guint32 id, const EspIdSet *evidence, EspRankFlags flags,
      EspInquiry **inquiry)
{
  GPtrArray *suggestions = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_suggestion_free);
  const EspLabels *labels = esp_labels_get (store);
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (guint));
  EspQuestion question = { id, evidence, evidence, own };
  g_autofree gboolean *decided = NULL;
  g_autofree float *promise = NULL;
  guint keyword;

  if (labels->keywords->len == 0)
    return suggestions;

  if (evidence == NULL)
    question.evidence = esp_marks_get_described (store);
  if ((flags & ESP_RANK_BLIND) == 0)
    {
      question.barred = decided = find_decided (store, labels, id);
      for (guint32 set = esp_labels_get_set (labels, id); esp_labels_next (labels, &set, &keyword);)
        g_array_append_val (own, keyword);
    }

  *inquiry = esp_inquiry_new (store, &question, &promise);
  if (*inquiry != NULL)
    add_suggestions (suggestions, *inquiry, promise);
  if ((flags & ESP_RANK_SILENT_TOO) == 0)
    remove_silent (store, suggestions);
  g_ptr_array_sort (suggestions, compare_suggestions);

  return suggestions;
}

GPtrArray *
esp_rank_keywords (EspStore *store, guint32 id, const EspIdSet *evidence, EspRankFlags flags)
{
  g_autoptr (EspInquiry) inquiry = NULL;

  return rank (store, id, evidence, flags, &inquiry);
}

GPtrArray *
esp_suggest_keywords (EspStore *store, guint32 id, guint limit)
{
  g_autoptr (EspInquiry) inquiry = NULL;
  GPtrArray *suggestions = rank (store, id, NULL, ESP_RANK_DEFAULT, &inquiry);
  guint n_kept = 0;

  while (n_kept < suggestions->len
         && (limit > 0 ? n_kept < limit
                       : ((EspSuggestion *) suggestions->pdata[n_kept])->confidence
                             >= ESP_CONFIDENCE_SHOWN))
    n_kept++;

  g_ptr_array_set_size (suggestions, (int) n_kept);
  if (n_kept > 0)
    esp_reasons_explain (store, id, inquiry, suggestions);

  return suggestions;
}
