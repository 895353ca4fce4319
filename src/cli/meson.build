cli_sources = files(
  'esp-call.c',
  'esp-commands.c',
  'esp-output.c',
  'main.c',

  # Sources, searching and keywords
  'esp-command-keywords.c',
  'esp-command-search.c',
  'esp-command-sources.c',

  # Suggestions
  'esp-command-suggest.c',

  # Concepts, rules and consistency
  'esp-command-audit.c',
  'esp-command-concepts.c',
  'esp-command-rule.c',
  'esp-plot.c',

  # The lattice
  'esp-command-lattice.c',
  'esp-command-related.c',

  # Words
  'esp-command-words.c',

  # Moving in and out
  'esp-command-dump.c',
  'esp-command-export.c',

  # Care
  'esp-command-care.c',

  # The sample
  'esp-command-sample.c',
)

espalier_cli = executable('espalier-cli', cli_sources, dependencies: core, install: true)
