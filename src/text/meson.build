core_sources += files(
  'esp-cues.c',
  'esp-keyword.c',
  'esp-language.c',
  'esp-passages.c',
  'esp-sentences.c',
  'esp-stem.c',
  'esp-tokenizer.c',
)
