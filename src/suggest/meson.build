core_sources += files(
  'esp-suggestion.c',
)
