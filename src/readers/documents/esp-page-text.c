#include "readers/documents/esp-page-text.h"

#include <dlfcn.h>
#include <math.h>

/* A page is a scan if it has fewer bytes of text than a scanner's stamp or a page number make, and
 * pictures cover this much of it. */
#define STAMP_BYTES 80
#define SCAN_COVER 0.5

/* In heights of a character: the gap that parts two words, and two paragraphs. */
#define WORD_GAP 0.5
#define PARAGRAPH_GAP 0.7

/* Poppler puts this before each run of right-to-left text. */
#define RIGHT_TO_LEFT "\xE2\x80\xAB"

static gboolean reading_text;

/* Poppler builds colour transforms anew for each page, even to read text, and for files with a
 * colour profile that is nine tenths of the work. It has no switch for that, but does without a
 * profile that it cannot open, so this stands in front of Little CMS's function. */
void *cmsOpenProfileFromMem (const void *bytes, guint32 length);

void *
cmsOpenProfileFromMem (const void *bytes, guint32 length)
{
  void *(*open_profile) (const void *, guint32) = dlsym (RTLD_NEXT, __func__);

  return reading_text || open_profile == NULL ? NULL : open_profile (bytes, length);
}

static gboolean
is_covered_by_pictures (PopplerPage *page)
{
  GList *pictures = poppler_page_get_image_mapping (page);
  double width, height, covered = 0;

  for (const GList *link = pictures; link != NULL; link = link->next)
    {
      const PopplerRectangle *area = &((PopplerImageMapping *) link->data)->area;

      covered += fabs ((area->x2 - area->x1) * (area->y2 - area->y1));
    }
  poppler_page_free_image_mapping (pictures);
  poppler_page_get_size (page, &width, &height);

  return covered >= SCAN_COVER * width * height;
}

static void
append_line (GString *text, char *line)
{
  if (line != NULL && *line != '\0')
    g_string_append_printf (text, "\n%s", line);
  g_free (line);
}

/* What was typed into a form, and comments, are no part of the page's own text. */
static void
append_annotations (GString *text, PopplerPage *page)
{
  GList *fields = poppler_page_get_form_field_mapping (page);
  GList *annotations = poppler_page_get_annot_mapping (page);

  for (const GList *link = g_list_last (fields); link != NULL; link = link->prev)
    {
      PopplerFormField *field = ((PopplerFormFieldMapping *) link->data)->field;
      PopplerFormFieldType type = poppler_form_field_get_field_type (field);

      if (type == POPPLER_FORM_FIELD_TEXT && !poppler_form_field_text_is_password (field))
        append_line (text, poppler_form_field_text_get_text (field));
      else if (type == POPPLER_FORM_FIELD_CHOICE)
        for (int i = 0; i < poppler_form_field_choice_get_n_items (field); i++)
          if (poppler_form_field_choice_is_item_selected (field, i))
            append_line (text, poppler_form_field_choice_get_item (field, i));
    }

  for (const GList *link = g_list_last (annotations); link != NULL; link = link->prev)
    {
      PopplerAnnot *annotation = ((PopplerAnnotMapping *) link->data)->annot;

      if (POPPLER_IS_ANNOT_MARKUP (annotation))
        append_line (text, poppler_annot_get_contents (annotation));
    }

  poppler_page_free_form_field_mapping (fields);
  poppler_page_free_annot_mapping (annotations);
}

/* Joins "exam-" and "ple" across a line end. */
static void
append_unbroken (GString *text, const char *lines)
{
  const char *start = lines, *hyphen;

  for (; (hyphen = strstr (lines, "-\n")) != NULL; lines = hyphen + 2)
    {
      gboolean broken = hyphen > start
                        && g_unichar_isalpha (g_utf8_get_char (g_utf8_prev_char (hyphen)))
                        && g_unichar_islower (g_utf8_get_char (hyphen + 2));

      g_string_append_len (text, lines, hyphen - lines + (broken ? 0 : 2));
    }
  g_string_append (text, lines);
}

/* Poppler runs the cells of a table's row together, and parts paragraphs no more than lines. */
static char *
restore_gaps (const char *plain, const PopplerRectangle *boxes)
{
  GString *text = g_string_sized_new (strlen (plain));
  const PopplerRectangle *last = NULL;
  gboolean parted = FALSE, new_line = FALSE;

  for (const char *at = plain; *at != '\0'; at = g_utf8_next_char (at), boxes++)
    {
      gboolean blank = *at == ' ' || *at == '\n';

      if (!blank && last != NULL)
        {
          double size = MAX (fabs (last->y2 - last->y1), fabs (last->x2 - last->x1));
          double across = MAX (boxes->x1 - last->x2, last->x1 - boxes->x2);
          double down = boxes->y1 - last->y2;

          if (new_line && down > PARAGRAPH_GAP * size)
            g_string_append_c (text, '\n');
          else if (!parted && MAX (across, down) > WORD_GAP * size)
            g_string_append_c (text, ' ');
        }

      g_string_append_len (text, at, g_utf8_next_char (at) - at);
      last = blank ? last : boxes;
      parted = blank;
      new_line = *at == '\n';
    }

  return g_string_free (text, FALSE);
}

/* Poppler gives text as a selection from one corner to another, and on a right-to-left page only
 * the other diagonal takes in all of it. */
static char *
select_all (PopplerPage *page)
{
  PopplerRectangle area = { -1, -1 }, mirrored;
  g_autofree PopplerRectangle *boxes = NULL;
  g_autofree char *plain = NULL;
  g_autofree char *other = NULL;
  guint n_boxes = 0;

  poppler_page_get_size (page, &area.x2, &area.y2);
  mirrored = (PopplerRectangle){ ++area.x2, -1, -1, ++area.y2 };
  plain = poppler_page_get_text_for_area (page, &area);
  if (plain == NULL)
    return g_strdup ("");

  if (strlen (plain) < STAMP_BYTES || strstr (plain, RIGHT_TO_LEFT) != NULL)
    other = poppler_page_get_text_for_area (page, &mirrored);
  if (other != NULL && strlen (other) > strlen (plain))
    return g_steal_pointer (&other);

  /* Direction marks have no boxes, so the two then fail to match. */
  if (g_utf8_validate (plain, -1, NULL)
      && poppler_page_get_text_layout_for_area (page, &area, &boxes, &n_boxes)
      && n_boxes == g_utf8_strlen (plain, -1))
    return restore_gaps (plain, boxes);

  return g_steal_pointer (&plain);
}

char *
esp_page_text_read (PopplerPage *page, gboolean *scanned)
{
  GString *text = g_string_new (NULL);
  g_autofree char *lines = NULL;
  g_autofree char *valid = NULL;

  reading_text = TRUE;
  lines = select_all (page);
  valid = g_utf8_make_valid (lines, -1);
  append_unbroken (text, valid);
  *scanned = text->len < STAMP_BYTES && is_covered_by_pictures (page);
  append_annotations (text, page);
  reading_text = FALSE;

  return g_string_free (text, FALSE);
}
