core_sources += files(
  'esp-cover.c',
  'esp-pair-heap.c',
  'esp-relation.c',
)
