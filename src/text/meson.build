core_sources += files(
  'esp-tokenizer.c',
)
