/* Saying a formula in plain words. */

#include "config.h"

#include "logic/esp-formula-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The text with an ellipsis at each open end. */
static char *
show_text (const EspFormula *self)
{
  gboolean open_start = self->match == ESP_MATCH_ENDS || self->match == ESP_MATCH_CONTAINS;
  gboolean open_end = self->match == ESP_MATCH_BEGINS || self->match == ESP_MATCH_CONTAINS;

  return g_strconcat (open_start ? "…" : "", self->text, open_end ? "…" : "", NULL);
}

static char *
describe_kind (const char *kind)
{
  g_autofree char *capitals = g_utf8_strup (kind, -1);

  if (g_str_equal (kind, "mail"))
    return g_strdup (_ ("messages"));
  if (g_str_equal (kind, "link"))
    return g_strdup (_ ("links"));
  if (g_str_equal (kind, "image"))
    return g_strdup (_ ("images"));
  if (g_str_equal (kind, "text"))
    return g_strdup (_ ("text files"));
  if (g_str_equal (kind, "file"))
    return g_strdup (_ ("other files"));

  /* Translators: a format, such as PDF. */
  return g_strdup_printf (_ ("%s files"), capitals);
}

static char *
describe_text (const EspFormula *self)
{
  g_autofree char *text = show_text (self);
  gboolean words = self->type == ESP_FORMULA_WORDS;

  switch (self->field)
    {
    case ESP_FIELD_FROM:
    case ESP_FIELD_FROM_NAME:
      return g_strdup_printf (_ ("from %s"), text);
    case ESP_FIELD_TO:
    case ESP_FIELD_TO_NAME:
      return g_strdup_printf (_ ("to %s"), text);
    case ESP_FIELD_CC:
    case ESP_FIELD_CC_NAME:
      return g_strdup_printf (_ ("copied to %s"), text);
    case ESP_FIELD_SUBJECT:
      return g_strdup_printf (words ? _ ("subject has “%s”") : _ ("subject is “%s”"), text);
    case ESP_FIELD_LIST:
      return g_strdup_printf (_ ("list %s"), text);
    case ESP_FIELD_BODY:
      return g_strdup_printf (_ ("text has “%s”"), text);
    case ESP_FIELD_FILENAME:
      return g_strdup_printf (words ? _ ("file name has “%s”") : _ ("file name is “%s”"), text);
    case ESP_FIELD_FOLDER:
      return g_strdup_printf (_ ("in folder %s"), text);
    case ESP_FIELD_KIND:
      return describe_kind (text);
    case ESP_FIELD_LACK:
      return g_strdup_printf (_ ("no text: %s"), text);
    default:
      return g_strdup_printf (_ ("“%s”"), text);
    }
}

static const char *
describe_presence (EspField field)
{
  switch (field)
    {
    case ESP_FIELD_FROM:
    case ESP_FIELD_FROM_NAME:
      return _ ("has a sender");
    case ESP_FIELD_TO:
    case ESP_FIELD_TO_NAME:
      return _ ("has a recipient");
    case ESP_FIELD_CC:
    case ESP_FIELD_CC_NAME:
      return _ ("copied to someone");
    case ESP_FIELD_SUBJECT:
      return _ ("has a subject");
    case ESP_FIELD_LIST:
      return _ ("from a mailing list");
    case ESP_FIELD_BODY:
      return _ ("has text");
    case ESP_FIELD_FILENAME:
      return _ ("has a file name");
    case ESP_FIELD_FOLDER:
      return _ ("in a folder");
    case ESP_FIELD_LACK:
      return _ ("text unreadable");
    default:
      return _ ("everything");
    }
}

/* A year, a month, a day or an hour as the locale writes it; 30d and the like give their day. */
static char *
show_period (const char *written, gint64 moment)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (moment);
  gboolean numeric = strspn (written, "0123456789-/") == strlen (written);
  gboolean has_hour = g_ascii_isdigit (*written) && strchr (written, 'T') != NULL;
  g_autofree char *format = NULL;

  if (time == NULL || (numeric && strlen (written) == 4))
    return g_strdup (written);
  if (numeric && strlen (written) < 8)
    /* Translators: a month and a year, as for g_date_time_format(). */
    return g_date_time_format (time, _ ("%OB %Y")); /* xgettext:no-c-format */

  /* Translators: a day, as for g_date_time_format(). */
  format = g_strconcat (_ ("%-d %b %Y"), has_hour ? " %H:%M" : "", NULL); /* xgettext:no-c-format */

  return g_date_time_format (time, format);
}

static char *
describe_range (const EspFormula *self)
{
  g_auto (GStrv) ends = g_strsplit (self->text, "..", 2);
  const char *end = ends[1] != NULL ? ends[1] : ends[0];
  gboolean is_date = self->type == ESP_FORMULA_DATE;
  g_autofree char *first = is_date ? show_period (ends[0], self->low) : g_strdup (ends[0]);
  g_autofree char *last = is_date ? show_period (end, self->high) : g_strdup (end);

  if (*ends[0] == '\0' && *end == '\0')
    return g_strdup (is_date ? _ ("has a date") : _ ("everything"));
  if (*end == '\0')
    return g_strdup_printf (is_date ? _ ("since %s") : _ ("%s or more"), first);
  if (*ends[0] == '\0')
    return g_strdup_printf (is_date ? _ ("until %s") : _ ("%s or less"), last);

  return g_str_equal (first, last) ? g_strdup (first)
                                   : g_strdup_printf (_ ("%s to %s"), first, last);
}

static char *
describe_atom (const EspFormula *self)
{
  switch (self->type)
    {
    case ESP_FORMULA_WORDS:
    case ESP_FORMULA_VALUE:
      return describe_text (self);
    case ESP_FORMULA_PRESENT:
      return g_strdup (describe_presence (self->field));
    case ESP_FORMULA_KEYWORD:
      return g_strdup (*self->text != '\0' ? self->text : _ ("any keyword"));
    case ESP_FORMULA_REJECTED:
      return g_strdup_printf (_ ("rejected %s"),
                              *self->text != '\0' ? self->text : _ ("any keyword"));
    case ESP_FORMULA_DATE:
    case ESP_FORMULA_SIZE:
      return describe_range (self);
    case ESP_FORMULA_THREAD:
    case ESP_FORMULA_IDENTITY_THREAD:
      return g_strdup (_ ("same conversation"));
    case ESP_FORMULA_ATTACHMENT:
      return g_strdup (_ ("has an attachment"));
    case ESP_FORMULA_DESCRIBED:
      return g_strdup (_ ("reviewed"));
    case ESP_FORMULA_NEW:
      return g_strdup (_ ("to review"));
    case ESP_FORMULA_RULE:
      return g_strdup_printf (_ ("set by rule %s"), self->text);
    case ESP_FORMULA_MISSING:
      return g_strdup (_ ("missing"));
    default:
      return g_strdup_printf (_ ("item %s"), self->text);
    }
}

static char *
describe_part (const EspFormula *part)
{
  g_autofree char *words = esp_formula_describe (part);

  return part->n_parts > 1 ? g_strdup_printf ("(%s)", words) : g_steal_pointer (&words);
}

char *
esp_formula_describe (const EspFormula *self)
{
  g_autofree char *words = NULL;

  if (self->type > ESP_FORMULA_NOT)
    return describe_atom (self);
  if (self->n_parts == 0)
    return g_strdup (self->type == ESP_FORMULA_AND ? _ ("everything") : _ ("nothing"));

  if (self->type == ESP_FORMULA_NOT && self->parts[0]->type == ESP_FORMULA_KEYWORD
      && *self->parts[0]->text == '\0')
    return g_strdup (_ ("without keywords"));

  words = describe_part (self->parts[0]);
  if (self->type == ESP_FORMULA_NOT)
    return g_strdup_printf (_ ("not %s"), words);

  for (guint i = 1; i < self->n_parts; i++)
    {
      g_autofree char *before = words;
      g_autofree char *next = describe_part (self->parts[i]);

      words = g_strdup_printf (self->type == ESP_FORMULA_AND ? _ ("%s and %s") : _ ("%s or %s"),
                               before, next);
    }

  return g_steal_pointer (&words);
}
