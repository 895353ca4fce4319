core_sources += files(
  'esp-associative.c',
  'esp-hypotheses.c',
  'esp-incidence.c',
  'esp-induction.c',
)
