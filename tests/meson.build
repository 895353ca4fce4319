test_environment = environment({
  'ESPALIER_MODULE_DIR': meson.project_build_root() / 'src' / 'readers',
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'TZ': 'UTC',
})

test_support = declare_dependency(dependencies: [core, gio])

# Each is a GLib test program, LAYER/test-NAME.c, that needs no display.
core_tests = [
  # text

  # readers: mail

  # readers: documents

  # store and logic

  # concepts
  'concepts/test-induction',

  # lattice

  # suggest

  # words
  'text/test-language',
  'text/test-passages',

  # archive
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
