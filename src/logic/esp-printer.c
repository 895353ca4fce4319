/* Writing a formula as a query. */

#include "logic/esp-formula-private.h"

#include <string.h>

static gboolean
can_stand_bare (const char *text)
{
  if (*text == '\0' || *text == '-'
      || g_strv_contains ((const char *[]){ "AND", "OR", "NOT", NULL }, text))
    return FALSE;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (!g_unichar_isalnum (g_utf8_get_char (text)) && !g_unichar_ismark (g_utf8_get_char (text))
        && strchr ("@.-_+/", *text) == NULL)
      return FALSE;

  return TRUE;
}

static void
print_text (GString *out, const char *text, EspMatch match, gboolean quoted)
{
  quoted = quoted || !can_stand_bare (text);

  g_string_append (out, quoted ? "\"" : "");
  g_string_append (out, match == ESP_MATCH_ENDS || match == ESP_MATCH_CONTAINS ? "*" : "");
  for (; *text != '\0'; text++)
    {
      if (strchr ("\"\\*", *text) != NULL)
        g_string_append_c (out, '\\');
      g_string_append_c (out, *text);
    }
  g_string_append (out, match == ESP_MATCH_BEGINS || match == ESP_MATCH_CONTAINS ? "*" : "");
  g_string_append (out, quoted ? "\"" : "");
}

static void
print_words (GString *out, const EspFormula *self)
{
  g_autofree char *text = g_strdup (self->text);

  if (self->field != ESP_FIELD_ANY)
    g_string_append_printf (out, "%s:", esp_field_get_name (self->field));

  /* With its at sign it would be read back as a whole address. */
  if (esp_field_has_people (self->field) && *text != '@')
    g_strdelimit (text, "@", ' ');
  print_text (out, text, self->match, FALSE);
}

static void
print_value (GString *out, const EspFormula *self)
{
  const char *at = strchr (self->text, '@');
  gboolean plain = self->match == ESP_MATCH_IS && can_stand_bare (self->text)
                   && (esp_field_has_people (self->field)
                           ? at != NULL && at > self->text && at[1] != '\0'
                           : self->field == ESP_FIELD_KIND || self->field == ESP_FIELD_LACK);

  g_string_append (out, esp_field_get_name (self->field));
  g_string_append (out, self->low == ESP_ADDRESS_ONLY ? "-address" : "");
  g_string_append_c (out, plain ? ':' : '=');
  print_text (out, self->text, self->match, !plain);
}

static void
print_atom (GString *out, const EspFormula *self)
{
  static const char *const prefixes[] = {
    [ESP_FORMULA_KEYWORD] = "keyword:",
    [ESP_FORMULA_REJECTED] = "rejected:",
    [ESP_FORMULA_DATE] = "date:",
    [ESP_FORMULA_SIZE] = "size:",
    [ESP_FORMULA_ID] = "id:",
    [ESP_FORMULA_THREAD] = "thread:",
    [ESP_FORMULA_RULE] = "rule:",
    [ESP_FORMULA_IDENTITY] = "identity:",
    [ESP_FORMULA_IDENTITY_THREAD] = "thread:identity:",
    [ESP_FORMULA_MESSAGE_ID] = "mid:",
    [ESP_FORMULA_ATTACHMENT] = "has:attachment",
    [ESP_FORMULA_DESCRIBED] = "is:described",
    [ESP_FORMULA_NEW] = "is:new",
    [ESP_FORMULA_MISSING] = "is:missing",
  };

  g_string_append (out, prefixes[self->type]);
  if (self->type <= ESP_FORMULA_REJECTED && *self->text == '\0')
    g_string_append_c (out, '*');
  else if (self->type <= ESP_FORMULA_MESSAGE_ID)
    print_text (out, self->text, ESP_MATCH_IS, FALSE);
}

static void print (GString *out, const EspFormula *self);

static void
print_part (GString *out, const EspFormula *part, gboolean bracketed)
{
  g_string_append (out, bracketed ? "(" : "");
  print (out, part);
  g_string_append (out, bracketed ? ")" : "");
}

static void
print (GString *out, const EspFormula *self)
{
  switch (self->type)
    {
    case ESP_FORMULA_AND:
    case ESP_FORMULA_OR:
      if (self->n_parts == 0)
        g_string_append (out, self->type == ESP_FORMULA_AND ? "*" : "-*");
      for (guint i = 0; i < self->n_parts; i++)
        {
          if (i > 0)
            g_string_append (out, self->type == ESP_FORMULA_AND ? " " : " OR ");
          print_part (out, self->parts[i], self->parts[i]->type == ESP_FORMULA_OR);
        }
      break;
    case ESP_FORMULA_NOT:
      g_string_append_c (out, '-');
      print_part (out, self->parts[0], self->parts[0]->n_parts > 1);
      break;
    case ESP_FORMULA_WORDS:
      print_words (out, self);
      break;
    case ESP_FORMULA_VALUE:
      print_value (out, self);
      break;
    case ESP_FORMULA_PRESENT:
      g_string_append_printf (out, "%s:*", esp_field_get_name (self->field));
      break;
    default:
      print_atom (out, self);
    }
}

char *
esp_formula_to_string (const EspFormula *self)
{
  GString *out = g_string_new (NULL);

  print (out, self);

  return g_string_free (out, FALSE);
}
