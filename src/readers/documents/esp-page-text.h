/* The text of one page of a PDF, in the child process. */

#pragma once

#include <poppler.h>

/* @scanned is set if the page is a picture with next to no text. Free the result. */
char *esp_page_text_read (PopplerPage *page, gboolean *scanned);
