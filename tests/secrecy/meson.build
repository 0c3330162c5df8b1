# scripts/secrecy runs these: they show nothing without a memory checker.
wrapped_gmp = []
foreach name : ['add_n', 'addmul_1', 'cnd_add_n', 'sec_mul', 'sec_sqr', 'sub_n']
  wrapped_gmp += '-Wl,--wrap=__gmpn_' + name
endforeach

executable(
  'secrecy_test',
  'card_cases.c',
  'curve_cases.c',
  'dh_cases.c',
  'gmp_taint.c',
  'main.c',
  'planted_cases.c',
  'ring_cases.c',
  'rsa_cases.c',
  'seal_cases.c',
  'taint.c',
  '../../provider/cache/seal.c',
  '../curves/model.c',
  '../fpga/model_card.c',
  '../integer/rsa_key.c',
  '../kernels/lwpfi_bounds.c',
  '../support/numbers.c',
  link_args: wrapped_gmp,
  dependencies: core,
)

static_library('planted', 'planted_instructions.c', dependencies: core)
