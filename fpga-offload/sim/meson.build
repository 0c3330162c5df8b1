# scripts/fpga-sim asks for these, and builds model.cpp with Verilator.
dl = cc.find_library('dl', required: false)
sim_support = declare_dependency(
  link_with: static_library(
    'sim-support',
    'faults.c',
    'mailbox.c',
    include_directories: root_include,
    build_by_default: false,
  ),
  include_directories: root_include,
  dependencies: [threads, dl],
)

executable(
  'card-sim',
  'main.c',
  'simulator.c',
  '../health.c',
  dependencies: sim_support,
  build_by_default: false,
)

# now: a signal handler may make the first call.
shared_module(
  'shim',
  'driver.c',
  'shim.c',
  name_prefix: '',
  dependencies: sim_support,
  link_args: '-Wl,-z,now',
  build_by_default: false,
)
