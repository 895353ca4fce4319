/* RTF: groups in braces, control words after backslashes, and text in the code page of its font. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "readers/documents/esp-formats.h"
#include "readers/documents/esp-rtf-words.h"
#include "readers/esp-charset.h"

#define WORD_MAX 32
#define DIGITS_MAX 9
#define DEFAULT_CODE_PAGE 1252

/* What a group inherits from the one around it. */
typedef struct
{
  EspRtfPlace place;
  int code_page; /* Of its font, or 0 for the document's. */
  int stand_ins; /* Characters that follow each \u for readers without Unicode. */
  gboolean in_table;
} Group;

typedef struct
{
  const char *at, *end;
  EspDraft *draft;
  Group groups[ESP_RTF_DEPTH_MAX + 1];
  Group *group;

  int code_page;
  int default_font, font; /* The second is the one being defined. */
  GHashTable *fonts;      /* Number to code page. */

  GString *bytes; /* Not yet decoded, since a character may take several. */
  int to_skip;
  gunichar high_surrogate;
  gboolean optional; /* After \*: the group is skipped unless its word is known. */

  GString *title, *author;
  int created[ESP_RTF_N_TIME_PARTS];
} Rtf;

static void
write_text (Rtf *self, const char *text, gssize length)
{
  if (self->group->place == ESP_RTF_TITLE)
    g_string_append_len (self->title, text, length);
  else if (self->group->place == ESP_RTF_AUTHOR)
    g_string_append_len (self->author, text, length);
  else if (self->group->place <= ESP_RTF_NOTE)
    esp_draft_append (self->draft, text, length);
}

static int
get_code_page (const Rtf *self)
{
  int of_default =
      GPOINTER_TO_INT (g_hash_table_lookup (self->fonts, GINT_TO_POINTER (self->default_font)));

  if (self->group->code_page != 0)
    return self->group->code_page;

  return of_default != 0 ? of_default : self->code_page;
}

static void
flush_bytes (Rtf *self)
{
  if (self->bytes->len == 0)
    return;

  if (g_str_is_ascii (self->bytes->str))
    write_text (self, self->bytes->str, self->bytes->len);
  else
    {
      g_autofree char *charset = esp_rtf_name_code_page (get_code_page (self));
      g_autofree char *text = esp_charset_decode (self->bytes->str, self->bytes->len, charset);

      write_text (self, text, -1);
    }

  g_string_truncate (self->bytes, 0);
}

static void
take_byte (Rtf *self, char byte)
{
  if (self->to_skip > 0)
    self->to_skip--;
  else if (byte != '\0' && self->group->place <= ESP_RTF_AUTHOR)
    g_string_append_c (self->bytes, byte);
}

static void
take_character (Rtf *self, gunichar character)
{
  gunichar high = self->high_surrogate;
  char utf8[6];

  self->high_surrogate = character >= 0xD800 && character < 0xDC00 ? character : 0;
  if (high != 0 && character >= 0xDC00 && character < 0xE000)
    character = 0x10000 + ((high - 0xD800) << 10) + (character - 0xDC00);

  if (character != 0 && g_unichar_validate (character))
    write_text (self, utf8, g_unichar_to_utf8 (character, utf8));
}

static void
take_gap (Rtf *self, EspGap gap)
{
  if (self->group->place <= ESP_RTF_NOTE)
    esp_draft_add_gap (self->draft, gap);
  else
    write_text (self, " ", 1);
}

static void
enter_place (Rtf *self, EspRtfPlace place)
{
  EspRtfPlace outer = self->group->place;
  gboolean property = place >= ESP_RTF_TITLE && place <= ESP_RTF_CREATED;

  if (outer != ESP_RTF_SKIPPED)
    self->group->place = property && outer != ESP_RTF_INFO ? ESP_RTF_SKIPPED : place;
  esp_draft_set_aside (self->draft, self->group->place == ESP_RTF_NOTE);
}

static void
take_font_word (Rtf *self, const EspRtfWord *word, int number)
{
  gboolean defining = self->group->place == ESP_RTF_FONTS;
  int code_page = word->action == ESP_RTF_CHARSET ? esp_rtf_get_code_page (number) : number;

  if (word->action == ESP_RTF_FONT && defining)
    self->font = number;
  else if (word->action == ESP_RTF_FONT)
    {
      code_page = GPOINTER_TO_INT (g_hash_table_lookup (self->fonts, GINT_TO_POINTER (number)));
      self->group->code_page = code_page != 0 ? code_page : self->code_page;
    }
  else if (defining)
    g_hash_table_insert (self->fonts, GINT_TO_POINTER (self->font), GINT_TO_POINTER (code_page));
}

static void
obey (Rtf *self, const EspRtfWord *word, int number)
{
  switch (word->action)
    {
    case ESP_RTF_PLACE:
      enter_place (self, word->value);
      break;
    case ESP_RTF_GAP:
      take_gap (self, word->value);
      break;
    case ESP_RTF_PARAGRAPH:
      take_gap (self, self->group->in_table ? ESP_GAP_SPACE : ESP_GAP_PARAGRAPH);
      break;
    case ESP_RTF_IN_TABLE:
      self->group->in_table = word->value;
      break;
    case ESP_RTF_CHARACTER:
      take_character (self, word->value);
      break;
    case ESP_RTF_UNICODE:
      take_character (self, number < 0 ? number + 0x10000 : number);
      self->to_skip = self->group->stand_ins;
      break;
    case ESP_RTF_STAND_INS:
      self->group->stand_ins = number;
      break;
    case ESP_RTF_CODE_PAGE:
      self->code_page = word->value != 0 ? word->value : number;
      break;
    case ESP_RTF_DEFAULT_FONT:
      self->default_font = number;
      break;
    case ESP_RTF_PLAIN:
      self->group->code_page = 0;
      break;
    case ESP_RTF_FONT:
    case ESP_RTF_CHARSET:
    case ESP_RTF_FONT_CODE_PAGE:
      take_font_word (self, word, number);
      break;
    case ESP_RTF_TIME:
      if (self->group->place == ESP_RTF_CREATED)
        self->created[word->value] = number;
      break;
    case ESP_RTF_BINARY:
      self->at += CLAMP (number, 0, self->end - self->at);
      break;
    }
}

static int
read_number (Rtf *self)
{
  gboolean negative = self->end - self->at > 1 && *self->at == '-' && g_ascii_isdigit (self->at[1]);
  int number = 0, digits = 0;

  for (self->at += negative; self->at < self->end && g_ascii_isdigit (*self->at); self->at++)
    if (digits++ < DIGITS_MAX)
      number = number * 10 + (*self->at - '0');

  return negative ? -number : number;
}

/* Letters with their number and their closing space, or one other character. */
static void
read_control_word (Rtf *self)
{
  char name[WORD_MAX + 1] = { *self->at++ };
  gboolean optional = self->optional;
  const EspRtfWord *word;
  int number = 0;

  if (g_ascii_isalpha (name[0]))
    {
      for (gsize length = 1; self->at < self->end && g_ascii_isalpha (*self->at); self->at++)
        if (length < WORD_MAX)
          name[length++] = *self->at;
      number = read_number (self);
      self->at += self->at < self->end && *self->at == ' ';
    }

  flush_bytes (self);
  self->to_skip = 0;
  self->optional = name[0] == '*';
  word = esp_rtf_find_word (name);

  if (optional && (word == NULL || word->action != ESP_RTF_PLACE))
    enter_place (self, ESP_RTF_SKIPPED);
  if (word != NULL && (self->group->place != ESP_RTF_SKIPPED || word->action == ESP_RTF_BINARY))
    obey (self, word, number);
}

static void
read_escape (Rtf *self)
{
  const char *at = self->at;

  if (*at == '\\' || *at == '{' || *at == '}')
    take_byte (self, *self->at++);
  else if (*at == '\'' && self->end - at > 2 && g_ascii_isxdigit (at[1])
           && g_ascii_isxdigit (at[2]))
    {
      take_byte (self, (char) (g_ascii_xdigit_value (at[1]) << 4 | g_ascii_xdigit_value (at[2])));
      self->at += 3;
    }
  else
    read_control_word (self);
}

static gboolean
read_brace (Rtf *self, char brace, GError **error)
{
  flush_bytes (self);
  self->to_skip = 0;
  self->optional = FALSE;

  if (brace == '{' && self->group == self->groups + ESP_RTF_DEPTH_MAX)
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT,
                   _ ("is nested deeper than the limit of %d groups"), ESP_RTF_DEPTH_MAX);
      return FALSE;
    }

  if (brace == '{')
    {
      self->group[1] = self->group[0];
      self->group++;
    }
  else if (self->group > self->groups)
    self->group--;

  if (self->group->place <= ESP_RTF_NOTE)
    esp_draft_set_aside (self->draft, self->group->place == ESP_RTF_NOTE);

  return TRUE;
}

static void
offer_properties (Rtf *self)
{
  const int *part = self->created;
  g_autoptr (GDateTime) created =
      g_date_time_new_local (part[0], part[1], part[2], part[3], part[4], 0);

  esp_draft_offer_title (self->draft, self->title->str);
  esp_draft_add_author (self->draft, self->author->str);
  if (created != NULL)
    esp_draft_offer_date (self->draft, g_date_time_to_unix (created));
}

gboolean
esp_rtf_read (GBytes *bytes, EspDraft *draft, GError **error)
{
  g_autoptr (GHashTable) fonts = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) pending = g_string_new (NULL);
  g_autoptr (GString) title = g_string_new (NULL);
  g_autoptr (GString) author = g_string_new (NULL);
  Rtf self = {
    .at = g_bytes_get_data (bytes, NULL),
    .draft = draft,
    .groups = { { .place = ESP_RTF_BODY, .stand_ins = 1 } },
    .code_page = DEFAULT_CODE_PAGE,
    .fonts = fonts,
    .bytes = pending,
    .title = title,
    .author = author,
  };

  self.group = self.groups;
  self.end = self.at + g_bytes_get_size (bytes);
  while (self.at < self.end && pending->len < ESP_DRAFT_TEXT_MAX)
    {
      char byte = *self.at++;

      if (byte == '{' || byte == '}')
        {
          if (!read_brace (&self, byte, error))
            return FALSE;
        }
      else if (byte == '\\' && self.at < self.end)
        read_escape (&self);
      else if (byte != '\r' && byte != '\n')
        take_byte (&self, byte);
    }

  flush_bytes (&self);
  offer_properties (&self);

  return TRUE;
}
