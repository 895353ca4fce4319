project('espalier', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'io.github.espalier.Espalier'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')
pkglibdir = get_option('libdir') / meson.project_name()

# The programs find their private files from where they stand, so any prefix works.
up_from_bindir = ''
foreach part : get_option('bindir').split('/')
  up_from_bindir += '../'
endforeach

config = configuration_data()
config.set_quoted('ESP_APPLICATION_ID', application_id)
config.set_quoted('ESP_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('ESP_PKGLIBDIR_FROM_BINDIR', up_from_bindir + pkglibdir)
config.set_quoted('ESP_DATADIR_FROM_BINDIR', up_from_bindir + get_option('datadir'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Espalier"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-ffunction-sections',
  ),
  language: 'c',
)
add_project_link_arguments(cc.get_supported_link_arguments('-Wl,--gc-sections'), language: 'c')

if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all', language: 'c')
endif

glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
libm = cc.find_library('m')
includes = include_directories('.', 'src')

subdir('src')
subdir('data')
subdir('po')

if get_option('tests')
  subdir('tests')
  subdir('tools')
endif
subdir('bench')
