executable('dump-signals', 'dump-signals.c', dependencies: core, build_by_default: false)
