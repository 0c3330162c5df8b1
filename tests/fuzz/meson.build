# scripts/fuzz-provider runs this.  The provider is linked in, so that an input can pick its kernel.
if cc.get_id() == 'clang' and get_option('b_sanitize').contains('address')
  executable(
    'fuzz-provider',
    'compare.c',
    'dh.c',
    'ec.c',
    'input.c',
    'main.c',
    'rsa.c',
    '../../provider/provider.c',
    link_args: '-fsanitize=fuzzer',
    link_with: evp_support,
    dependencies: [harness, glue],
    build_by_default: false,
  )
endif
