core_dependencies += [
  dependency('sqlite3', version: '>= 3.40'),
  dependency('libzstd'),
  cc.find_library('roaring'),
]

core_sources += files(
  'esp-id-set.c',
)
