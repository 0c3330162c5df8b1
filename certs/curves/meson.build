write_curves = executable(
  'write-curves',
  'write_curves.c',
  '../checker/formula_weight.c',
  '../checker/print.c',
  '../../kernels/base/cpu.c',
  '../../kernels/base/vault.c',
  '../../kernels/integer/limbs.c',
  '../../kernels/integer/montgomery.c',
  curve_sources,
  quad_sources,
  quad_backend_sources,
  c_args: [
    '-ffp-contract=off',
    '-fno-strict-aliasing',
    '-Wno-psabi',
    '-DPMNS_BACKEND_PORTABLE',
    '-UPMNS_SECRECY_TEST',
  ],
  include_directories: root_include,
  link_with: native_formulas,
  dependencies: dependency('gmp', native: true),
  native: true,
)

core_sources += files('builtin.c')
core_sources += custom_target(output: 'curves.inc', command: write_curves, capture: true)
