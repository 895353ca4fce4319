core_sources += files(
  'esp-associative.c',
)
