#include "text/esp-cues.h"

#include <string.h>

/* Bytes. Longer lines and paragraphs are somebody's prose, whatever words they hold. */
#define HEADER_NAME_MAX 26
#define CLOSING_MAX 40
#define DIVIDER_MAX 160
#define ATTRIBUTION_MAX 200
#define NOTICE_MAX 2500

/* Fewer digits in a row are more likely a year, a sum or a postal code. */
#define TELEPHONE_DIGITS 7

/* The weight of cues that makes a notice. One sure cue is enough only in a short paragraph. */
#define NOTICE_WEIGHT 2
#define LONG_NOTICE_WEIGHT 3
#define SHORT_NOTICE_MAX 400

/* No cue is shorter. */
#define INDEXED_BYTES 4

/* Each list is in lower case, with '|' before and after every entry. */
static const struct
{
  EspHeaderCue header;
  const char *names;
} headers[] = {
  { ESP_HEADER_CUE_FROM, "|from|de|von|من|" },
  { ESP_HEADER_CUE_TO, "|to|a|à|À|pour|an|إلى|" },
  { ESP_HEADER_CUE_CC, "|cc|copie à|kopie|نسخة|" },
  { ESP_HEADER_CUE_BCC, "|bcc|cci|" },
  { ESP_HEADER_CUE_DATE, "|date|sent|envoyé|gesendet|datum|التاريخ|تاريخ الإرسال|" },
  { ESP_HEADER_CUE_SUBJECT, "|subject|objet|sujet|betreff|الموضوع|" },
  { ESP_HEADER_CUE_OTHER, "|sent by|reply-to|sender|importance|priority|attachments|message-id|"
                          "in-reply-to|references|received|return-path|mime-version|content-type|"
                          "content-transfer-encoding|organization|x-mailer|" },
};

static const char closings[] =
    "|regards|best regards|kind regards|warm regards|kindest regards|with regards|best|"
    "best wishes|all the best|sincerely|sincerely yours|yours|yours sincerely|yours faithfully|"
    "yours truly|very truly yours|cheers|thanks|thanks again|many thanks|thank you|thx|"
    "thanks and regards|take care|love|cordialement|bien cordialement|bien à vous|amicalement|"
    "amitiés|merci|salutations|mit freundlichen grüßen|mit freundlichen grüssen|viele grüße|"
    "liebe grüße|beste grüße|freundliche grüße|herzliche grüße|gruß|grüße|mfg|danke|"
    "مع التحية|تحياتي|مع خالص التحية|وشكرا|";

static const char *const dividers[] = {
  "original message",  "forwarded by",      "forwarded message",       "message d'origine",
  "message original",  "message transféré", "ursprüngliche nachricht", "weitergeleitete nachricht",
  "originalnachricht", "الرسالة الأصلية",   "reply separator",
};

static const char *const attributions[] = { " wrote",   " writes",  " a écrit",
                                            "schrieb ", " schrieb", "كتب" };

static const struct
{
  const char *words;
  guint weight;
} notice_cues[] = {
  { "intended recipient", 2 },
  { "intended only for", 2 },
  { "intended solely for", 2 },
  { "confidential", 1 },
  { "privileged", 1 },
  { "prohibited", 1 },
  { "in error", 1 },
  { "the sender", 1 },
  { "disclaimer", 1 },
  { "liability", 1 },
  { "rights reserved", 2 },
  { "copyright", 1 },
  { "privacy policy", 2 },
  { "unsubscri", 2 },
  { "un/subscri", 2 },
  { "to be removed", 1 },
  { "opt-out", 1 },
  { "mailing list", 1 },
  { "you are receiving this", 2 },
  { "you received this", 2 },
  { "listinfo/", 2 },
  { "is sponsored by", 2 },
  { "is subject to http", 2 },
  { "sent from my ", 2 },
  { "destinataire", 1 },
  { "confidentiel", 1 },
  { "par erreur", 1 },
  { "désabonn", 2 },
  { "désinscri", 2 },
  { "envoyé de mon ", 2 },
  { "vertraulich", 1 },
  { "adressat", 1 },
  { "irrtümlich", 1 },
  { "nicht gestattet", 1 },
  { "abbestellen", 2 },
  { "sitz der gesellschaft", 2 },
  { "registergericht", 2 },
  { "von meinem iphone", 2 },
  { "إلغاء الاشتراك", 2 },
  { "الحقوق محفوظة", 2 },
  { "معلومات سرية", 1 },
  { "عن طريق الخطأ", 1 },
};

/* Copies @text in lower case with each run of white space as one space, and returns its length. */
static gsize
lower (char *copy, const char *text, gsize length)
{
  guchar previous = ' ';
  gsize filled = 0;

  for (gsize i = 0; i < length; i++)
    {
      guchar byte = MAX ((guchar) text[i], ' ');

      copy[filled] = (char) (byte | ((guchar) (byte - 'A') < 26) << 5);
      filled += (byte != ' ') | (previous != ' ');
      previous = byte;
    }
  copy[filled] = '\0';

  return filled;
}

/* Makes "|entry|" of at most CLOSING_MAX bytes of @text, less the punctuation at its end. */
static void
make_entry (char entry[CLOSING_MAX + 3], const char *text, gsize length)
{
  while (length > 0 && (g_ascii_ispunct (text[length - 1]) || text[length - 1] == ' '))
    length--;

  entry[0] = '|';
  lower (entry + 1, text, length);
  g_strlcat (entry, "|", CLOSING_MAX + 3);
}

static gboolean
has_any (const char *text, const char *const *parts, gsize n_parts)
{
  for (gsize i = 0; i < n_parts; i++)
    if (strstr (text, parts[i]) != NULL)
      return TRUE;

  return FALSE;
}

EspHeaderCue
esp_line_get_header (const char *line, gsize length)
{
  const char *colon = memchr (line, ':', MIN (length, HEADER_NAME_MAX));
  char entry[CLOSING_MAX + 3];

  if (colon == NULL)
    return ESP_HEADER_CUE_NONE;

  make_entry (entry, line, colon - line);
  for (gsize i = 0; i < G_N_ELEMENTS (headers); i++)
    if (strstr (headers[i].names, entry) != NULL)
      return headers[i].header;

  return ESP_HEADER_CUE_NONE;
}

gboolean
esp_line_is_divider (const char *line, gsize length)
{
  char copy[DIVIDER_MAX + 1];

  if (length == 0 || length > DIVIDER_MAX
      || (line[0] != '-' && line[0] != '_' && line[length - 1] != ':'))
    return FALSE;

  lower (copy, line, length);

  return has_any (copy, dividers, G_N_ELEMENTS (dividers));
}

gboolean
esp_line_ends_attribution (const char *line, gsize length)
{
  char copy[ATTRIBUTION_MAX + 2] = " ";

  if (length == 0 || length > ATTRIBUTION_MAX || line[length - 1] != ':')
    return FALSE;

  lower (copy + 1, line, length);

  return has_any (copy, attributions, G_N_ELEMENTS (attributions));
}

gboolean
esp_line_starts_attribution (const char *line, gsize length)
{
  return length > 3
         && (memcmp (line, "On ", 3) == 0 || memcmp (line, "Le ", 3) == 0
             || memcmp (line, "Am ", 3) == 0)
         && esp_line_has_time (line, length);
}

gboolean
esp_line_is_closing (const char *line, gsize length)
{
  char entry[CLOSING_MAX + 3];

  if (length > CLOSING_MAX)
    return FALSE;

  make_entry (entry, line, length);

  return strstr (closings, entry) != NULL;
}

gboolean
esp_line_has_time (const char *line, gsize length)
{
  for (gsize i = 1; i + 2 < length; i++)
    if (line[i] == ':' && g_ascii_isdigit (line[i - 1]) && g_ascii_isdigit (line[i + 1])
        && g_ascii_isdigit (line[i + 2]))
      return TRUE;

  return FALSE;
}

gboolean
esp_line_has_contact (const char *line, gsize length)
{
  guint digits = 0;

  for (gsize i = 0; i < length && digits < TELEPHONE_DIGITS; i++)
    if (g_ascii_isdigit (line[i]))
      digits++;
    else if (strchr (" -.()", line[i]) == NULL)
      digits = 0;

  return digits >= TELEPHONE_DIGITS || memchr (line, '@', length) != NULL
         || memmem (line, length, "://", 3) != NULL || memmem (line, length, "www.", 4) != NULL;
}

/* For each of a cue's first bytes and each value of it, the cues that have it there, a bit each.
 * One pass over a paragraph then finds them all. */
typedef struct
{
  guint64 cues[INDEXED_BYTES][256];
} CueIndex;

G_STATIC_ASSERT (G_N_ELEMENTS (notice_cues) <= 64);

static const CueIndex *
get_cue_index (void)
{
  static CueIndex index;
  static gsize filled;

  if (g_once_init_enter (&filled))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (notice_cues); i++)
        for (gsize j = 0; j < INDEXED_BYTES; j++)
          index.cues[j][(guchar) notice_cues[i].words[j]] |= (guint64) 1 << i;
      g_once_init_leave (&filled, TRUE);
    }

  return &index;
}

gboolean
esp_paragraph_is_notice (const char *paragraph, gsize length)
{
  const CueIndex *index = get_cue_index ();
  char copy[NOTICE_MAX + 1];
  guint64 unseen = G_MAXUINT64;
  guint weight = 0;

  if (length > NOTICE_MAX)
    return FALSE;

  for (gsize offset = 0, size = lower (copy, paragraph, length); offset + INDEXED_BYTES <= size;
       offset++)
    {
      guint64 possible = unseen;

#pragma GCC unroll 4
      for (gsize i = 0; i < INDEXED_BYTES; i++)
        possible &= index->cues[i][(guchar) copy[offset + i]];
      for (; possible != 0; possible &= possible - 1)
        {
          int cue = __builtin_ctzll (possible);

          if (strncmp (copy + offset, notice_cues[cue].words, strlen (notice_cues[cue].words)) == 0)
            {
              weight += notice_cues[cue].weight;
              unseen &= ~((guint64) 1 << cue);
            }
        }
    }

  return weight >= (length <= SHORT_NOTICE_MAX ? NOTICE_WEIGHT : LONG_NOTICE_WEIGHT);
}
