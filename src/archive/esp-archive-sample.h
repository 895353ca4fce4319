/* The sample: two years of one invented person's mail, in an archive apart from the owner's. */

#pragma once

#include "archive/esp-archive.h"

/* Where the sample's archive is, or would be. Free the result. */
char *esp_archive_get_sample_path (void);

/* Opens the sample as it was last left. The first call makes it, with its latest mail in To Review,
 * which takes a moment. */
EspArchive *esp_archive_open_sample (GCancellable *cancellable, GError **error);
