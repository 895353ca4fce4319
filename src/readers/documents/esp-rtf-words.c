#include "readers/documents/esp-rtf-words.h"

#include <stdlib.h>

#include "readers/documents/esp-draft.h"

#define MAC_ROMAN 10000
#define UTF_8 65001

/* In byte order. */
static const EspRtfWord words[] = {
  { "\n", ESP_RTF_PARAGRAPH },
  { "\r", ESP_RTF_PARAGRAPH },
  { "_", ESP_RTF_CHARACTER, 0x002D },
  { "aftnsep", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "aftnsepc", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "annotation", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "ansicpg", ESP_RTF_CODE_PAGE },
  { "author", ESP_RTF_PLACE, ESP_RTF_AUTHOR },
  { "bin", ESP_RTF_BINARY },
  { "bullet", ESP_RTF_CHARACTER, 0x2022 },
  { "cell", ESP_RTF_GAP, ESP_GAP_TAB },
  { "colortbl", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "column", ESP_RTF_GAP, ESP_GAP_PARAGRAPH },
  { "cpg", ESP_RTF_FONT_CODE_PAGE },
  { "creatim", ESP_RTF_PLACE, ESP_RTF_CREATED },
  { "deff", ESP_RTF_DEFAULT_FONT },
  { "dy", ESP_RTF_TIME, 2 },
  { "emdash", ESP_RTF_CHARACTER, 0x2014 },
  { "emspace", ESP_RTF_GAP, ESP_GAP_SPACE },
  { "endash", ESP_RTF_CHARACTER, 0x2013 },
  { "enspace", ESP_RTF_GAP, ESP_GAP_SPACE },
  { "f", ESP_RTF_FONT },
  { "fcharset", ESP_RTF_CHARSET },
  { "filetbl", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "fldinst", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "fonttbl", ESP_RTF_PLACE, ESP_RTF_FONTS },
  { "footer", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "footerf", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "footerl", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "footerr", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "footnote", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "ftnsep", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "ftnsepc", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "header", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "headerf", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "headerl", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "headerr", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "hr", ESP_RTF_TIME, 3 },
  { "info", ESP_RTF_PLACE, ESP_RTF_INFO },
  { "intbl", ESP_RTF_IN_TABLE, TRUE },
  { "ldblquote", ESP_RTF_CHARACTER, 0x201C },
  { "line", ESP_RTF_GAP, ESP_GAP_LINE },
  { "listoverridetable", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "listtable", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "listtext", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "lquote", ESP_RTF_CHARACTER, 0x2018 },
  { "mac", ESP_RTF_CODE_PAGE, MAC_ROMAN },
  { "min", ESP_RTF_TIME, 4 },
  { "mo", ESP_RTF_TIME, 1 },
  { "nestcell", ESP_RTF_GAP, ESP_GAP_TAB },
  { "nestrow", ESP_RTF_GAP, ESP_GAP_LINE },
  { "nonesttables", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "nonshppict", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "objdata", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "page", ESP_RTF_GAP, ESP_GAP_PARAGRAPH },
  { "par", ESP_RTF_PARAGRAPH },
  { "pard", ESP_RTF_IN_TABLE, FALSE },
  { "pc", ESP_RTF_CODE_PAGE, 437 },
  { "pca", ESP_RTF_CODE_PAGE, 850 },
  { "pict", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "plain", ESP_RTF_PLAIN },
  { "pntext", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "pntxta", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "pntxtb", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "qmspace", ESP_RTF_GAP, ESP_GAP_SPACE },
  { "rdblquote", ESP_RTF_CHARACTER, 0x201D },
  { "revtbl", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "row", ESP_RTF_GAP, ESP_GAP_LINE },
  { "rquote", ESP_RTF_CHARACTER, 0x2019 },
  { "sect", ESP_RTF_GAP, ESP_GAP_PARAGRAPH },
  { "shpinst", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "shprslt", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "shptxt", ESP_RTF_PLACE, ESP_RTF_NOTE },
  { "sp", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "stylesheet", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "tab", ESP_RTF_GAP, ESP_GAP_TAB },
  { "tc", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "title", ESP_RTF_PLACE, ESP_RTF_TITLE },
  { "txe", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "u", ESP_RTF_UNICODE },
  { "uc", ESP_RTF_STAND_INS },
  { "xe", ESP_RTF_PLACE, ESP_RTF_SKIPPED },
  { "yr", ESP_RTF_TIME, 0 },
  { "zwj", ESP_RTF_CHARACTER, 0x200D },
  { "zwnj", ESP_RTF_CHARACTER, 0x200C },
  { "~", ESP_RTF_CHARACTER, 0x00A0 },
};

static int
compare_word (const void *name, const void *word)
{
  return strcmp (name, ((const EspRtfWord *) word)->name);
}

const EspRtfWord *
esp_rtf_find_word (const char *name)
{
  return bsearch (name, words, G_N_ELEMENTS (words), sizeof *words, compare_word);
}

int
esp_rtf_get_code_page (int charset)
{
  static const int code_pages[][2] = {
    { 77, MAC_ROMAN }, { 128, 932 },  { 129, 949 },  { 130, 1361 }, { 134, 936 },  { 136, 950 },
    { 161, 1253 },     { 162, 1254 }, { 163, 1258 }, { 177, 1255 }, { 178, 1256 }, { 186, 1257 },
    { 204, 1251 },     { 222, 874 },  { 238, 1250 }, { 254, 437 },  { 255, 850 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (code_pages); i++)
    if (code_pages[i][0] == charset)
      return code_pages[i][1];

  return 0;
}

char *
esp_rtf_name_code_page (int code_page)
{
  if (code_page == MAC_ROMAN)
    return g_strdup ("MACINTOSH");

  return code_page == UTF_8 ? g_strdup ("UTF-8") : g_strdup_printf ("CP%d", code_page);
}
