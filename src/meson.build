# Each layer includes only from those listed before it. The core links GLib but neither GObject nor
# GIO: loading them would cost the command line as much as a whole query.
core_sources = []
core_dependencies = [
  glib,
  gio.partial_dependency(compile_args: true, includes: true),
  libm,
  dependency('threads'),
]

subdir('base')
subdir('text')
subdir('readers')
subdir('store')
subdir('logic')
subdir('concepts')
subdir('suggest')
subdir('words')
subdir('archive')

core = declare_dependency(
  link_with: static_library('espalier', core_sources,
    include_directories: includes,
    dependencies: core_dependencies,
  ),
  include_directories: includes,
  dependencies: core_dependencies,
)

subdir('cli')
subdir('app')
