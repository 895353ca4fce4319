executable('lattice-latency', 'lattice-latency.c', dependencies: core, build_by_default: false)
executable('empty-window', 'empty-window.c', dependencies: app_dependencies, build_by_default: false)
shared_module('stalls', 'stalls.c', dependencies: glib, name_prefix: '', build_by_default: false)
