core_sources += files(
  'esp-entailment.c',
  'esp-extent.c',
  'esp-formula.c',
  'esp-parser.c',
  'esp-printer.c',
  'esp-range.c',
  'esp-spans.c',
  'esp-wording.c',
)
