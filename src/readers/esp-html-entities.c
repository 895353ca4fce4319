#include "readers/esp-html-entities.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  const char *name, *text; /* The text is the shorter. */
} Entity;

/* Sorted by name, each with its semicolon but the one that browsers know without it. */
static const Entity entities[] = {
  { "NewLine;", "\n" },    { "Tab;", "\t" },        { "ZeroWidthSpace;", "\u200b" },
  { "ast;", "*" },         { "bsol;", "\\" },       { "bullet;", "\u2022" },
  { "centerdot;", "·" },   { "check;", "\u2713" },  { "checkmark;", "\u2713" },
  { "colon;", ":" },       { "comma;", "," },       { "commat;", "@" },
  { "copysr;", "\u2117" }, { "cross;", "\u2717" },  { "dash;", "\u2010" },
  { "dollar;", "$" },      { "emsp13;", "\u2004" }, { "equals;", "=" },
  { "excl;", "!" },        { "grave;", "`" },       { "hairsp;", "\u200a" },
  { "half;", "½" },        { "hyphen;", "\u2010" }, { "lbrace;", "{" },
  { "lbrack;", "[" },      { "lcub;", "{" },        { "lowbar;", "_" },
  { "lpar;", "(" },        { "lsqb;", "[" },        { "nbsp", "\u00a0" },
  { "num;", "#" },         { "numero;", "\u2116" }, { "numsp;", "\u2007" },
  { "percnt;", "%" },      { "period;", "." },      { "phone;", "\u260e" },
  { "plus;", "+" },        { "quest;", "?" },       { "rbrace;", "}" },
  { "rbrack;", "]" },      { "rcub;", "}" },        { "rpar;", ")" },
  { "rsqb;", "]" },        { "semi;", ";" },        { "sol;", "/" },
  { "star;", "\u2606" },   { "starf;", "\u2605" },  { "verbar;", "|" },
  { "vert;", "|" },
};

static int
compare_name (const void *text, const void *data)
{
  const Entity *entity = data;

  return strncmp (text, entity->name, strlen (entity->name));
}

void
esp_html_entities_replace (GString *html)
{
  const char *copied = html->str;
  char *kept = html->str;

  for (const char *at = html->str; (at = strchr (at, '&')) != NULL; at++)
    {
      const Entity *entity =
          bsearch (at + 1, entities, G_N_ELEMENTS (entities), sizeof *entities, compare_name);

      if (entity == NULL)
        continue;

      memmove (kept, copied, at - copied);
      kept = mempcpy (kept + (at - copied), entity->text, strlen (entity->text));
      at += strlen (entity->name);
      at += *at != ';' && at[1] == ';';
      copied = at + 1;
    }
  g_string_erase (html, kept - html->str, copied - kept);
}
