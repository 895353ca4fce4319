core_sources += files(
  'esp-archive-sample.c',
)

# What lists, sidebars and search fields need.
core_sources += files(
  'esp-archive-sample.c',
  'esp-archive-overview.c',
  'esp-archive-results.c',
  'esp-archive-review.c',
  'esp-mail-stores.c',
  'esp-query-edit.c',
)
