core_sources += files(
  'esp-error.c',
  'esp-heap.c',
  'esp-paths.c',
  'esp-sort.c',
)
