#include "config.h"

#include "readers/esp-ocr.h"

#include <glib/gi18n-lib.h>

#include "readers/esp-child.h"
#include "readers/esp-pages.h"

/* Tesseract is trained at 300 dots an inch. Past the longer side below, a photograph costs much
 * more time and gives no more words. */
#define PIXELS_PER_POINT (300.0 / 72)
#define SIDE_MAX 4000

/* Points or pixels. A smaller page holds no word. */
#define SIDE_MIN 20

/* A page whose words are less sure than this on average, out of 100, is a photograph in which
 * Tesseract sees letters everywhere. */
#define CONFIDENCE_MIN 50

/* A TIFF is given the time of this many pages. */
#define TIFF_PAGES 10

/* The columns of Tesseract's table of words. */
enum
{
  COLUMN_LEVEL = 0,
  COLUMN_CONFIDENCE = 10,
  COLUMN_TEXT = 11,
  N_COLUMNS
};

gboolean
esp_ocr_is_available (void)
{
  g_autofree char *program = g_find_program_in_path ("tesseract");

  return program != NULL;
}

/* @input may be NULL. */
static gboolean
run_tesseract (const char **argv, GBytes *input, guint n_pages, GString *output,
               GCancellable *cancellable, GError **error)
{
  g_autofree char *program = g_find_program_in_path ("tesseract");
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "OMP_THREAD_LIMIT", "1", TRUE);
  g_autoptr (EspChild) child = NULL;

  argv[0] = program != NULL ? program : "tesseract";
  child = esp_child_new (argv, (const char *const *) environment, ESP_PAGES_MEMORY_MAX, error);
  if (child == NULL)
    return FALSE;

  esp_child_lower_priority (child);
  esp_child_allow (child, (double) ESP_OCR_PAGE_SECONDS * n_pages);

  return (input == NULL
          || esp_child_send (child, g_bytes_get_data (input, NULL), g_bytes_get_size (input),
                             cancellable, error))
         && esp_child_finish (child, output, cancellable, error);
}

/* Every language that is installed, as "deu+eng": which to install is the owner's choice. */
static char *
list_languages (GError **error)
{
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GString) languages = g_string_new (NULL);
  g_auto (GStrv) lines = NULL;

  run_tesseract ((const char *[]){ NULL, "--list-langs", NULL }, NULL, 1, output, NULL, NULL);
  lines = g_strsplit (output->str, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    if (g_ascii_islower (**line) && strpbrk (*line, " /") == NULL && !g_str_equal (*line, "osd")
        && !g_str_equal (*line, "equ"))
      g_string_append_printf (languages, "%s%s", languages->len > 0 ? "+" : "", *line);

  if (languages->len > 0)
    return g_strdup (languages->str);

  g_set_error_literal (error, ESP_ERROR, ESP_ERROR_FAILED,
                       _ ("Tesseract has no language installed, so scans cannot be read."));

  return NULL;
}

/* A row a block, paragraph, line or word, which are the levels 2 to 5. */
static void
append_words (GString *text, const char *table)
{
  g_auto (GStrv) rows = g_strsplit (table, "\n", -1);
  gsize start = text->len;
  const char *gap = "";
  double confidence = 0;
  guint n_words = 0;

  for (char **row = rows; *row != NULL; row++)
    {
      g_auto (GStrv) columns = g_strsplit (*row, "\t", N_COLUMNS);
      int level = g_strv_length (columns) == N_COLUMNS ? *columns[COLUMN_LEVEL] - '0' : 0;

      if (level == 3 || (level == 4 && *gap == ' '))
        gap = level == 3 ? "\n\n" : "\n";
      if (level != 5 || *g_strstrip (columns[COLUMN_TEXT]) == '\0')
        continue;

      g_string_append_printf (text, "%s%s", gap, columns[COLUMN_TEXT]);
      confidence += g_ascii_strtod (columns[COLUMN_CONFIDENCE], NULL);
      n_words++;
      gap = " ";
    }

  if (confidence < (double) CONFIDENCE_MIN * n_words)
    g_string_truncate (text, start);
}

/* @picture must be one: Tesseract takes any other input for a list of files and URLs to open. */
static gboolean
recognise (GString *text, GBytes *picture, guint n_pages, GCancellable *cancellable, GError **error)
{
  static char *languages;
  G_LOCK_DEFINE_STATIC (languages);
  const char *argv[] = { NULL, "stdin", "stdout", "-l", NULL, "-c", "tessedit_create_tsv=1", NULL };
  g_autoptr (GString) table = g_string_new (NULL);

  G_LOCK (languages);
  if (languages == NULL)
    languages = list_languages (error);
  argv[4] = languages;
  G_UNLOCK (languages);

  if (argv[4] == NULL || !run_tesseract (argv, picture, n_pages, table, cancellable, error))
    return FALSE;

  append_words (text, table->str);

  return TRUE;
}

/* As a PGM file; NULL if it is blank. */
static GBytes *
make_grey (const EspRaster *raster)
{
  g_autoptr (GString) file = g_string_new (NULL);
  const guint8 *pixels = g_bytes_get_data (raster->pixels, NULL);
  gsize n_pixels = (gsize) raster->width * raster->height;
  char *grey;

  g_string_printf (file, "P5 %u %u 255\n", raster->width, raster->height);
  g_string_set_size (file, file->len + n_pixels);
  grey = file->str + file->len - n_pixels;
  for (gsize i = 0; i < n_pixels; i++)
    {
      guint32 pixel;

      memcpy (&pixel, pixels + 4 * i, sizeof pixel);
      grey[i] =
          (char) (((pixel >> 16 & 0xFF) * 5 + (pixel >> 8 & 0xFF) * 9 + (pixel & 0xFF) * 2) / 16);
    }

  return memcmp (grey, grey + 1, n_pixels - 1) != 0
             ? g_string_free_to_bytes (g_steal_pointer (&file))
             : NULL;
}

static gboolean
recognise_page (GString *text, EspPages *pages, guint page, const EspPageSize *size, double scale,
                GCancellable *cancellable, GError **error)
{
  double width = size->width * MIN (scale, SIDE_MAX / MAX (size->width, size->height));
  g_autoptr (EspRaster) raster = NULL;
  g_autoptr (GBytes) picture = NULL;

  if (MIN (size->width, size->height) < SIDE_MIN)
    return TRUE;

  raster = esp_pages_render (pages, page, size, (guint) width, cancellable, error);
  if (raster == NULL)
    return FALSE;
  picture = make_grey (raster);

  return picture == NULL || recognise (text, picture, 1, cancellable, error);
}

static gboolean
read_pages (GString *text, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspPages) pages = esp_pages_open (bytes, cancellable, error);
  g_autoptr (GArray) sizes = pages != NULL ? esp_pages_measure (pages, cancellable, error) : NULL;
  double scale = g_strcmp0 (esp_pages_detect (bytes), "pdf") == 0 ? PIXELS_PER_POINT : 1;

  for (guint i = 0, n_scans = 0; sizes != NULL && i < sizes->len; i++)
    {
      gboolean scanned;
      g_autofree char *own = esp_pages_read_text (pages, i, &scanned, cancellable, error);
      gsize start = text->len;

      if (own == NULL)
        return FALSE;

      if ((scanned || *g_strstrip (own) == '\0') && n_scans++ < ESP_OCR_PAGES_MAX
          && !recognise_page (text, pages, i, &g_array_index (sizes, EspPageSize, i), scale,
                              cancellable, error))
        return FALSE;

      /* A page's own few words are drawn on it, so OCR has mostly seen them too. */
      if (*own != '\0' && strstr (text->str + start, g_strstrip (own)) == NULL)
        g_string_append_printf (text, "\n\n%s", own);
    }

  return sizes != NULL;
}

/* Tesseract reads a TIFF itself, since only its first page can be rendered here. */
static gboolean
is_tiff (GBytes *bytes)
{
  const char *data = g_bytes_get_data (bytes, NULL);

  return g_bytes_get_size (bytes) > 16
         && (memcmp (data, "II*\0", 4) == 0 || memcmp (data, "MM\0*", 4) == 0);
}

char *
esp_ocr_read (GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean read = is_tiff (bytes) ? recognise (text, bytes, TIFF_PAGES, cancellable, error)
                                  : read_pages (text, bytes, cancellable, error);

  return read ? g_strstrip (g_utf8_make_valid (text->str, text->len)) : NULL;
}
