/* XLSX. Cells hold numbers that stand for shared strings or for dates, and both are written out. */

#include <math.h>

#include "readers/documents/esp-package.h"
#include "readers/documents/esp-xml.h"

/* The serial numbers of 1 January 1970 in Excel's two calendars, and of the year 10000. */
#define EPOCH_1900 25569
#define EPOCH_1904 24107
#define SERIAL_END 2958466
#define SECONDS_PER_DAY 86400

typedef enum
{
  CELL_NUMBER,
  CELL_DATE,
  CELL_SHARED,
  CELL_TEXT,
  CELL_TRUTH,
} CellType;

typedef struct
{
  const EspRelations *relations;
  EspDraft *draft;
  GPtrArray *sheets, *sheet_names;
  int epoch;

  GString *strings;          /* The shared strings, each with its NUL. */
  GArray *starts;            /* Of guint32: where each begins. */
  GHashTable *dated_formats; /* The numbers of the workbook's own formats that show a date. */
  GByteArray *dated_styles;  /* For each style, whether it does. */

  CellType type;
  gboolean in_value;
  GString *value;
} Workbook;

static guint
get_number (EspXml *xml, const char *attribute)
{
  g_autofree char *text = esp_xml_dup_attribute (xml, attribute);

  return text != NULL ? (guint) g_ascii_strtoull (text, NULL, 10) : 0;
}

static gboolean
open_workbook (EspXml *xml, const char *name, gpointer data)
{
  Workbook *self = data;
  g_autofree char *id = esp_xml_dup_attribute (xml, ":id");
  g_autofree char *mac = esp_xml_dup_attribute (xml, "date1904");
  const char *sheet = esp_relations_find (self->relations, id);

  if (mac != NULL && (*mac == '1' || *mac == 't'))
    self->epoch = EPOCH_1904;

  if (g_str_equal (name, "sheet") && sheet != NULL)
    {
      g_ptr_array_add (self->sheets, (gpointer) sheet);
      g_ptr_array_add (self->sheet_names, esp_xml_dup_attribute (xml, "name"));
    }

  return TRUE;
}

/* Whether a format has a day, a year or an hour outside its quotes and brackets. */
static gboolean
shows_date (const char *code)
{
  char closer = '\0';

  for (; code != NULL && *code != '\0'; code++)
    if (closer != '\0')
      closer = *code == closer ? '\0' : closer;
    else if (*code == '"' || *code == '[')
      closer = *code == '"' ? '"' : ']';
    else if (*code == '\\' && code[1] != '\0')
      code++;
    else if (strchr ("dyhDYH", *code) != NULL)
      return TRUE;

  return FALSE;
}

static gboolean
open_style (EspXml *xml, const char *name, gpointer data)
{
  Workbook *self = data;
  guint format = get_number (xml, "numFmtId");
  g_autofree char *code = esp_xml_dup_attribute (xml, "formatCode");

  if (shows_date (code) && g_str_equal (esp_xml_get_ancestor (xml, 1), "numFmts"))
    g_hash_table_add (self->dated_formats, GUINT_TO_POINTER (format));

  if (g_str_equal (esp_xml_get_ancestor (xml, 1), "cellXfs"))
    {
      /* Formats 14 to 22 are the built-in dates and times. */
      guint8 dated = (format >= 14 && format <= 22)
                     || g_hash_table_contains (self->dated_formats, GUINT_TO_POINTER (format));

      g_byte_array_append (self->dated_styles, &dated, 1);
    }

  return TRUE;
}

static CellType
get_cell_type (Workbook *self, EspXml *xml)
{
  g_autofree char *type = esp_xml_dup_attribute (xml, "t");
  guint style = get_number (xml, "s");

  if (type == NULL || g_str_equal (type, "n"))
    return style < self->dated_styles->len && self->dated_styles->data[style] ? CELL_DATE
                                                                              : CELL_NUMBER;
  if (g_str_equal (type, "s"))
    return CELL_SHARED;

  return g_str_equal (type, "b") ? CELL_TRUTH : CELL_TEXT;
}

/* For the shared strings and for sheets alike. */
static gboolean
open_cell (EspXml *xml, const char *name, gpointer data)
{
  Workbook *self = data;

  if (g_str_equal (name, "c"))
    self->type = get_cell_type (self, xml);
  self->in_value = g_str_equal (name, "v") || g_str_equal (name, "t");

  return !g_str_equal (name, "rPh") && !esp_draft_is_full (self->draft);
}

static void
take_value (EspXml *xml, const char *text, gsize length, gpointer data)
{
  Workbook *self = data;

  if (self->in_value && self->value->len < ESP_DRAFT_TEXT_MAX)
    g_string_append_len (self->value, text, length);
}

static gboolean
append_date (Workbook *self, double serial)
{
  g_autoptr (GDateTime) time = NULL;
  g_autofree char *text = NULL;

  if (!(serial >= 0 && serial < SERIAL_END))
    return FALSE;

  time = g_date_time_new_from_unix_utc (llround ((serial - self->epoch) * SECONDS_PER_DAY));
  if (time == NULL)
    return FALSE;

  text = g_date_time_format (time, serial < 1 ? "%R" : serial == floor (serial) ? "%F" : "%F %R");
  esp_draft_append (self->draft, text, -1);

  return TRUE;
}

static void
append_cell (Workbook *self)
{
  const char *text = self->value->str;
  double number = self->type != CELL_TEXT ? g_ascii_strtod (text, NULL) : 0;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  esp_draft_add_gap (self->draft, ESP_GAP_TAB);
  if (self->type == CELL_DATE && append_date (self, number))
    return;

  if (self->type == CELL_SHARED)
    text = number >= 0 && number < self->starts->len
               ? self->strings->str + g_array_index (self->starts, guint32, (guint) number)
               : "";
  else if (self->type == CELL_TRUTH)
    text = number != 0 ? "TRUE" : "FALSE";
  else if (self->type != CELL_TEXT && self->value->len > DBL_DIG)
    text = g_ascii_formatd (digits, sizeof digits, "%.15g", number); /* As Excel shows it. */

  esp_draft_append (self->draft, text, -1);
}

static void
close_cell (EspXml *xml, const char *name, gpointer data)
{
  Workbook *self = data;

  self->in_value = FALSE;
  if (g_str_equal (name, "row"))
    esp_draft_add_gap (self->draft, ESP_GAP_LINE);
  else if (g_str_equal (name, "c") && self->value->len > 0)
    append_cell (self);
  else if (g_str_equal (name, "si") && self->strings->len < ESP_DRAFT_TEXT_MAX)
    {
      guint32 start = self->strings->len;

      g_array_append_val (self->starts, start);
      g_string_append_len (self->strings, self->value->str, self->value->len + 1);
    }
  else if (!g_str_equal (name, "si"))
    return;

  g_string_truncate (self->value, 0);
}

static gboolean
read_related (Workbook *self, EspZip *zip, const char *type, const EspXmlHandlers *handlers,
              GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  esp_relations_collect (self->relations, type, parts);

  return parts->len == 0 || esp_xml_parse_member (zip, parts->pdata[0], handlers, self, error);
}

static gboolean
read_sheets (Workbook *self, EspZip *zip, const char *workbook, GError **error)
{
  static const EspXmlHandlers book = { .open = open_workbook };
  static const EspXmlHandlers styles = { .open = open_style };
  static const EspXmlHandlers cells = { open_cell, close_cell, take_value };

  if (!esp_xml_parse_member (zip, workbook, &book, self, error)
      || !read_related (self, zip, "styles", &styles, error)
      || !read_related (self, zip, "sharedStrings", &cells, error)
      || !esp_zip_prefetch (zip, self->sheets, error))
    return FALSE;

  for (guint i = 0; i < self->sheets->len && !esp_draft_is_full (self->draft); i++)
    {
      const char *name = self->sheet_names->pdata[i];

      esp_draft_add_gap (self->draft, ESP_GAP_PARAGRAPH);
      esp_draft_append (self->draft, name != NULL ? name : "", -1);
      esp_draft_add_gap (self->draft, ESP_GAP_PARAGRAPH);
      if (!esp_xml_parse_member (zip, self->sheets->pdata[i], &cells, self, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
esp_workbook_read (EspZip *zip, const char *workbook, const EspRelations *relations,
                   EspDraft *draft, GError **error)
{
  g_autoptr (GPtrArray) sheets = g_ptr_array_new ();
  g_autoptr (GPtrArray) sheet_names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) strings = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) dated_formats = g_hash_table_new (NULL, NULL);
  g_autoptr (GByteArray) dated_styles = g_byte_array_new ();
  Workbook self = {
    .relations = relations,
    .draft = draft,
    .sheets = sheets,
    .sheet_names = sheet_names,
    .epoch = EPOCH_1900,
    .strings = strings,
    .starts = starts,
    .dated_formats = dated_formats,
    .dated_styles = dated_styles,
    .value = value,
  };

  return read_sheets (&self, zip, workbook, error);
}
