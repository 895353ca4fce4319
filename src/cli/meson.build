cli_sources = files(
  'esp-call.c',
  'esp-command-audit.c',
  'esp-command-care.c',
  'esp-command-concepts.c',
  'esp-command-dump.c',
  'esp-command-evaluate.c',
  'esp-command-export.c',
  'esp-command-keywords.c',
  'esp-command-lattice.c',
  'esp-command-related.c',
  'esp-command-rule.c',
  'esp-command-sample.c',
  'esp-command-search.c',
  'esp-command-sources.c',
  'esp-command-suggest.c',
  'esp-command-words.c',
  'esp-commands.c',
  'esp-output.c',
  'main.c',
)

espalier_cli = executable('espalier-cli', cli_sources, dependencies: core, install: true)
