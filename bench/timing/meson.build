executable(
  'timing',
  'curve_cases.c',
  'evp_cases.c',
  'main.c',
  'rsa_input_case.c',
  'rsa_key_cases.c',
  'welch.c',
  '../../tests/integer/rsa_key.c',
  '../../tests/support/numbers.c',
  link_args: '-Wl,--wrap=malloc,--wrap=free',
  dependencies: [bench_support, core, cc.find_library('m')],
)
