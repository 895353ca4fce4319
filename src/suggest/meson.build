core_sources += files(
  'esp-features.c',
  'esp-published.c',
  'esp-suggestion.c',
)
