core_sources += files(
  'esp-associative.c',
  'esp-hypotheses.c',
  'esp-incidence.c',
  'esp-induction.c',
)

# Contexts, diagrams and their pictures.
core_sources += files(
  'esp-burmeister.c',
  'esp-caption.c',
  'esp-census.c',
  'esp-choice.c',
  'esp-context.c',
  'esp-diagram.c',
  'esp-group.c',
  'esp-layers.c',
  'esp-layout.c',
  'esp-parting.c',
  'esp-picture-export.c',
  'esp-picture.c',
)
