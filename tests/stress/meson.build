# The provider, linked in, and uses of it.
builtin = declare_dependency(
  link_with: [
    static_library(
      'builtin',
      'builtin.c',
      'workload.c',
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
    link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=asprintf,--wrap=free',
    dependencies: builtin,
  ),
  suite: 'stress',
  priority: 1, # the longest, so it starts first
  timeout: 900,
)
