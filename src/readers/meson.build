core_sources += files(
  'esp-accounts.c',
  'esp-child.c',
  'esp-disk-file.c',
  'esp-document-file.c',
  'esp-folder.c',
  'esp-headers.c',
  'esp-input.c',
  'esp-labels.c',
  'esp-lack.c',
  'esp-lines.c',
  'esp-mbox.c',
  'esp-ocr.c',
  'esp-packed.c',
  'esp-pages.c',
  'esp-piece.c',
  'esp-record.c',
  'esp-rich-text.c',
  'esp-side-files.c',
  'esp-side-labels.c',
  'esp-sniff.c',
  'esp-state-names.c',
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

nettle = dependency('nettle', include_type: 'system')

# What the modules share: esp-charset.h, esp-html.h and esp-identity.h.
decoding_dependencies = [
  reader_base,
  dependency('libxml-2.0', include_type: 'system'),
  nettle,
  dependency('uchardet', include_type: 'system'),
]
reader_decoding = declare_dependency(
  link_with: static_library('espalier-decoding',
    'esp-charset-detection.c',
    'esp-charset.c',
    'esp-html-entities.c',
    'esp-html-page.c',
    'esp-html-tags.c',
    'esp-html.c',
    'esp-text-flow.c',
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
  dependencies: [glib.partial_dependency(compile_args: true, includes: true), cc.find_library('stemmer')],
  link_args: ['-Wl,--no-as-needed', '-lc'], # It calls nothing in libc, but packagers expect the link.
  kwargs: module_options,
)

gmime = dependency('gmime-3.0', include_type: 'system')
libarchive = dependency('libarchive', include_type: 'system')
mail_sources = files(
  'mail/esp-body.c',
  'mail/esp-encoded-words.c',
  'mail/esp-header-text.c',
  'mail/esp-mail-identity.c',
  'mail/esp-mail-module.c',
  'mail/esp-part.c',
  'mail/esp-plain-text.c',
  'mail/esp-signed-data.c',
  'mail/esp-transfer.c',
)
deferred_module = shared_module('espalier-deferred', 'mail/esp-deferred-module.c',
  dependencies: reader_decoding,
  kwargs: module_options,
)

shared_module('espalier-mail', mail_sources, 'esp-charset.c', 'mail/esp-deferred.c',
  link_depends: deferred_module,
  dependencies: [reader_base, gmime, nettle],
  kwargs: module_options,
)


shared_module('espalier-unpack', 'mail/esp-unpack-module.c',
  dependencies: [reader_base, libarchive],
  kwargs: module_options,
)
shared_module('espalier-tagspaces', 'mail/esp-tagspaces-module.c',
  dependencies: [reader_base, dependency('json-glib-1.0', include_type: 'system')],
  kwargs: module_options,
)

rtf_sources = files(
  'documents/esp-draft.c',
  'documents/esp-rtf-words.c',
  'documents/esp-rtf.c',
)

shared_module('espalier-documents',
  'documents/esp-bookmarks.c',
  'documents/esp-documents-module.c',
  'documents/esp-epub.c',
  'documents/esp-feed.c',
  'documents/esp-links.c',
  'documents/esp-markdown.c',
  'documents/esp-markup.c',
  'documents/esp-office.c',
  'documents/esp-opendocument.c',
  'documents/esp-package.c',
  'documents/esp-pdf.c',
  'documents/esp-workbook.c',
  'documents/esp-xml.c',
  'documents/esp-zip.c',
  rtf_sources,
  dependencies: [reader_decoding, libarchive],
  kwargs: module_options,
)

executable('espalier-pages', 'documents/espalier-pages.c', 'documents/esp-page-text.c',
  export_dynamic: true,
  dependencies: [
    reader_base,
    gio,
    dependency('gdk-pixbuf-2.0', include_type: 'system'),
    dependency('poppler-glib', include_type: 'system'),
  ],
  install: true,
  install_dir: pkglibdir,
)
