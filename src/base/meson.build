core_sources += files(
  'esp-error.c',
  'esp-paths.c',
  'esp-sort.c',
)
