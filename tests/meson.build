test_environment = environment({
  'ESPALIER_MODULE_DIR': meson.project_build_root() / 'src' / 'readers',
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'TZ': 'UTC',
})

test_support = declare_dependency(
  link_with: static_library('espalier-fixture', 'support/esp-fixture.c', dependencies: core),
  include_directories: include_directories('support'),
  dependencies: [core, gio],
)

# Each is a GLib test program, LAYER/test-NAME.c, that needs no display.
core_tests = [
  # text
  'text/test-tokenizer',

  # readers: mail
  'readers/test-folder',
  'readers/test-mbox',
  'readers/test-rich-text',

  # readers: documents
  'readers/test-child',

  # store and logic
  'logic/test-formula',
  'store/test-crew',
  'store/test-index',
  'store/test-journal',
  'store/test-keys',

  # concepts
  'concepts/test-induction',

  # lattice
  'concepts/test-lattice',

  # suggest
  'suggest/test-kernel',
  'suggest/test-ranking',

  # words
  'text/test-language',
  'text/test-passages',
  'words/test-relation',

  # archive
  'archive/test-browsing',
]

foreach name : core_tests
  test(name,
    executable(name.underscorify(), name + '.c', dependencies: test_support),
    env: test_environment,
    protocol: 'tap',
    suite: 'core',
    timeout: 300,
  )
endforeach

# Each is a unittest file, cli/test_NAME.py, whose cases derive from support.cli.CliCase.
cli_tests = [
  # archive
  'queries',
  'usage',
  'safety',
  'sync',

  # mail
  'mail_files',
  'mail_labels',
  'mail_text',

  # documents
  'documents',
  'moving',

  # suggest
  'suggest',

  # concepts
  'audit',
  'concepts',
  'rules',

  # lattice
  'lattice',

  # words
  'words',

  # shipping
  'completion',
  'docs',
  'sample',
]

# Each is a unittest file, window/test_NAME.py, whose cases derive from support.window.WindowCase.
window_tests = [
  # window
  'access',
  'finding',
  'long_list',
  'main_job',
  'network',
  'review',
  'sources',

  # mail
  'reader',

  # documents
  'documents',

  # suggest

  # concepts
  'consistency',
  'rules',

  # lattice
  'lattice',

  # words
  'words',

  # shipping
  'search_provider',
  'translations',
]

shared_module('failing-writes', 'support/failing-writes.c',
  name_prefix: '',
  override_options: ['b_sanitize=none'],
)

run_cases = find_program('support/run-cases')
with_display = find_program('support/with-display')
programs_environment = {'ESPALIER_BUILD_DIR': meson.project_build_root()}

foreach name : cli_tests
  test('cli/' + name, run_cases,
    args: files('cli/test_@0@.py'.format(name)),
    env: programs_environment,
    protocol: 'tap',
    suite: 'cli',
    timeout: 900,
  )
endforeach

foreach name : window_tests
  test('window/' + name, with_display,
    args: [run_cases.full_path(), files('window/test_@0@.py'.format(name))],
    env: programs_environment,
    priority: 1,
    protocol: 'tap',
    suite: 'window',
    timeout: 1800,
  )
endforeach

if get_option('fuzzers')
  subdir('fuzz')
endif
