datadir = get_option('datadir')
pkgdatadir = datadir / meson.project_name()

subdir('sample')

install_data('icons' / application_id + '.svg',
  install_dir: datadir / 'icons/hicolor/scalable/apps',
)
install_data('icons' / application_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)

desktop_file = i18n.merge_file(
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(application_id + '.search-provider.ini',
  install_dir: datadir / 'gnome-shell/search-providers',
)
configure_file(
  input: application_id + '.service.in',
  output: application_id + '.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: datadir / 'dbus-1/services',
)

install_man('espalier.1')
custom_target(
  input: ['../build-aux/write-manual.py', 'espalier-cli.1.in'],
  output: 'espalier-cli.1',
  command: [import('python').find_installation(), '@INPUT0@', espalier_cli, '@INPUT1@'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

install_data('espalier.bash', 'espalier-cli.bash',
  rename: ['espalier', 'espalier-cli'],
  install_dir: datadir / 'bash-completion/completions',
)

gnome.post_install(
  gtk_update_icon_cache: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
)

validators = {
  'desktop-file-validate': [desktop_file],
  'appstreamcli': ['validate', '--no-net', '--explain', metainfo_file],
}
foreach name, arguments : validators
  validator = find_program(name, required: false)
  if validator.found()
    test(name, validator, args: arguments, suite: 'data')
  endif
endforeach
