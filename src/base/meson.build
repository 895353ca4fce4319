core_sources += files(
  'esp-error.c',
  'esp-heap.c',
  'esp-module.c',
  'esp-paths.c',
  'esp-sort.c',
)
