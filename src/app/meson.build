app_dependencies = [
  core,
  gio,
  dependency('gio-unix-2.0', include_type: 'system'),
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

app_sources = files(
  # The frame
  'esp-app-dialogs.c',
  'esp-application.c',
  'esp-chooser.c',
  'esp-format.c',
  'esp-menu-names.c',
  'esp-pane.c',
  'esp-session-edits.c',
  'esp-session.c',
  'esp-settings.c',
  'esp-task.c',
  'esp-trouble-window.c',
  'esp-widgets.c',
  'esp-window-keys.c',
  'esp-window-memory.c',
  'esp-window-parts.c',
  'esp-window.c',
  'esp-wrap-box.c',

  # Searching, listing and tagging
  'esp-completions.c',
  'esp-histogram.c',
  'esp-item-header.c',
  'esp-item-list.c',
  'esp-item-model.c',
  'esp-item-row.c',
  'esp-keyword-actions.c',
  'esp-keyword-entry.c',
  'esp-list-header.c',
  'esp-offer-bar.c',
  'esp-query-actions.c',
  'esp-row-feeder.c',
  'esp-search-bar.c',
  'esp-selection-actions.c',
  'esp-sidebar-row.c',
  'esp-sidebar.c',
  'esp-suggestion-panel.c',
  'esp-suggestion-row.c',
  'esp-tick-list.c',
  'esp-tick-page.c',

  # Sources
  'esp-importer-bar.c',
  'esp-importer.c',
  'esp-sources-page.c',
  'esp-store-offers.c',
  'esp-watcher.c',
  'esp-welcome.c',

  # The reader
  'esp-attachment-bar.c',
  'esp-finder.c',
  'esp-launch.c',
  'esp-item-toolbar.c',
  'esp-pictures.c',
  'esp-print.c',
  'esp-reader.c',
  'esp-script.c',
  'esp-text-tags.c',
  'esp-transcript-links.c',
  'esp-transcript.c',
  'esp-typesetter.c',

  # Documents and export
  'esp-export-actions.c',
  'esp-export-dialog.c',
  'esp-page-strip.c',
  'esp-pages-tab.c',
  'esp-pages-view.c',
  'esp-scan-reader.c',

  # The lattice
  'esp-alternatives.c',
  'esp-context-window.c',
  'esp-lattice-camera.c',
  'esp-lattice-export.c',
  'esp-lattice-keys.c',
  'esp-lattice-menu.c',
  'esp-lattice-more.c',
  'esp-lattice-node.c',
  'esp-lattice-pane.c',
  'esp-lattice-pointer.c',
  'esp-lattice-view.c',
  'esp-related-tab.c',

  # Words
  'esp-hidden-words.c',
  'esp-outline-pane.c',
  'esp-sentence-list.c',
  'esp-word-offers.c',
  'esp-word-row.c',
  'esp-word-tree.c',
  'esp-words-pane.c',

  # Rules, consistency and learning
  'esp-audit-page.c',
  'esp-chart.c',
  'esp-concepts-view.c',
  'esp-gauge.c',
  'esp-keyword-page.c',
  'esp-keywords-row.c',
  'esp-learning-page.c',
  'esp-row-group.c',
  'esp-rule-editor.c',
  'esp-rules-page.c',

  # The desktop
  'esp-search-provider.c',
)

app_sources += gnome.compile_resources('esp-resources',
  meson.project_source_root() / 'ui' / 'espalier.gresource.xml',
  source_dir: [meson.project_source_root() / 'ui', meson.project_source_root() / 'data'],
  c_name: 'esp',
)

schema = files('../../data' / application_id + '.gschema.xml')
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
gnome.post_install(glib_compile_schemas: true)
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'),
    '--strict',
    '--targetdir=@OUTDIR@',
    meson.project_source_root() / 'data',
  ],
  build_by_default: true,
)

# Linked whole, since nothing refers to the resources by name.
app = declare_dependency(
  link_whole: static_library('espalier-app', app_sources, dependencies: app_dependencies),
  dependencies: app_dependencies,
  sources: compiled_schema,
)

main_sources = files('main.c')
if get_option('b_sanitize').contains('address')
  main_sources += files('../../tests/support/early-allocations.c')
endif

espalier = executable('espalier', main_sources, dependencies: app, install: true)
