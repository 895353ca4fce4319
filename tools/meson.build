executable('dump-signals', 'dump-signals.c', 'shift-habits.c', dependencies: core, build_by_default: false)
