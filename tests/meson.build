if get_option('secrecy_test')
  subdir('secrecy')
  subdir_done()
endif

check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

# A test program defines pmns_test_suite() and links with this, which supplies main().
harness = declare_dependency(
  link_with: static_library(
    'harness',
    'support/harness.c',
    'support/numbers.c',
    dependencies: [core, check],
  ),
  dependencies: [core, check],
)

subdir('avx512')
subdir('dh')
subdir('integer')
subdir('kernels')
subdir('lattice')
subdir('spectral')
subdir('provider')
subdir('servers')
subdir('certs')
subdir('curves')
subdir('bench')
subdir('stress')
subdir('residue')
subdir('fuzz')
subdir('fpga')
