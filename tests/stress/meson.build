# The provider, linked in.
builtin = declare_dependency(
  link_with: [
    static_library(
      'builtin',
      'builtin.c',
      '../../provider/provider.c',
      dependencies: [harness, glue],
    ),
    evp_support,
  ],
  dependencies: [harness, glue],
)

test(
  'threads',
  executable(
    'threads_test',
    'threads_test.c',
    'workload.c',
    link_args: '-Wl,--wrap=pmns_cache_recount',
    dependencies: builtin,
  ),
  suite: 'stress',
  timeout: 900,
)

test(
  'allocation',
  executable(
    'allocation_test',
    'allocation_test.c',
    'failing_heap.c',
    'workload.c',
    link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=asprintf,--wrap=free',
    dependencies: builtin,
  ),
  suite: 'stress',
  timeout: 900,
)
