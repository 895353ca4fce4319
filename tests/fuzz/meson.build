# Each is fuzz-NAME.c, with what it links. To run one:
#
#   CC=clang meson setup _build-fuzz -Dfuzzers=true -Db_sanitize=address,undefined -Db_lundef=false
#   ninja -C _build-fuzz tests/fuzz/fuzz-mbox
#   _build-fuzz/tests/fuzz/fuzz-mbox -max_total_time=600 -dict=tests/fuzz/mail.dict
fuzzers = {
  'context': [core],
  'dump': [core],
  'labels': [reader_base],
  'mbox': [declare_dependency(sources: mail_sources), reader_decoding, gmime],
  'rtf': [declare_dependency(sources: rtf_sources), reader_decoding],
  'query': [core],
}

foreach name, dependencies : fuzzers
  executable('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    dependencies: dependencies,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
