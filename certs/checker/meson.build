# These read text and use mpz, so they stay out of core_sources and out of the provider.
checker_sources = files(
  'babai_kind.c',
  'certificate.c',
  'fields.c',
  'formula_weight.c',
  'montgomery_kind.c',
  'print.c',
  'quad_bounds.c',
  'quad_kind.c',
  'setting.c',
  'spectral_kind.c',
)

# What they call in the core.  The core holds the catalogue, so the tool that makes the catalogue
# cannot link with it.
checker_core_sources = files(
  '../../kernels/base/cpu.c',
  '../../kernels/base/pair.c',
  '../../kernels/base/vault.c',
  '../../kernels/integer/evaluate.c',
  '../../kernels/integer/limbs.c',
  '../../kernels/integer/montgomery.c',
  '../../kernels/spectral/spectrum.c',
)

tabulate = executable(
  'tabulate',
  'tabulate.c',
  checker_sources,
  checker_core_sources,
  bound_sources,
  c_args: ['-ffp-contract=off', '-fno-strict-aliasing', '-D_GNU_SOURCE', '-UPMNS_SECRECY_TEST'],
  include_directories: root_include,
  link_with: native_formulas,
  dependencies: dependency('gmp', native: true),
  native: true,
)

# Its users also link with the core.
checker_library = static_library(
  'pmns-checker',
  checker_sources,
  include_directories: root_include,
  dependencies: gmp,
  build_by_default: false,
)
