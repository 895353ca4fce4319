executable('lattice-latency', 'lattice-latency.c', dependencies: core, build_by_default: false)
