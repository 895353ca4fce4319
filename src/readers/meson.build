core_sources += files(
  'esp-lack.c',
  'esp-module.c',
  'esp-record.c',
  'esp-rich-text.c',
)

# The layers so far are a library of their own, which the modules link as well.
reader_base = declare_dependency(
  link_with: static_library('espalier-base', core_sources,
    include_directories: includes,
    dependencies: core_dependencies,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: includes,
  dependencies: [core_dependencies, dependency('dl')],
)
core_sources = []
core_dependencies = [reader_base]

# What the modules share: esp-charset.h, esp-html.h and esp-identity.h.
decoding_dependencies = [
  reader_base,
  dependency('libxml-2.0', include_type: 'system'),
  dependency('nettle', include_type: 'system'),
  dependency('uchardet', include_type: 'system'),
]
reader_decoding = declare_dependency(
  link_with: static_library('espalier-decoding',
    'esp-charset.c',
    dependencies: decoding_dependencies,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: decoding_dependencies,
)

# Each module is shared_module('espalier-NAME', …, kwargs: module_options).
module_options = {
  'gnu_symbol_visibility': 'hidden',
  'install': true,
  'install_dir': pkglibdir,
  'name_prefix': '',
}

shared_module('espalier-stem', '../text/esp-stem-module.c',
  include_directories: includes,
  dependencies: cc.find_library('stemmer'),
  kwargs: module_options,
)
