core_sources += files(
  'esp-record.c',
)
