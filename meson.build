project(
  'pmns',
  'c',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>= 0.61',
  default_options: [
    'buildtype=debugoptimized',
    'c_std=gnu2x', # C23, as meson spells it before 1.4
    'warning_level=2',
    'b_staticpic=true',
  ],
)

if host_machine.cpu_family() != 'x86_64'
  error('pmns runs on x86-64 only')
endif

cc = meson.get_compiler('c')
if not cc.version().version_compare(cc.get_id() == 'clang' ? '>= 22' : '>= 16')
  error('pmns needs GCC 16 or clang 22, or later: name one in CC, in a new build folder')
endif

# The proofs count roundings, so the compiler must neither fuse nor reorder arithmetic.
# Kernels view one block of memory as words, doubles and vectors.
add_project_arguments(
  '-ffp-contract=off',
  '-fno-fast-math',
  '-fno-strict-aliasing',
  '-fvisibility=hidden',
  '-D_GNU_SOURCE',
  '-DPMNS_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wno-psabi', '-Wno-pass-failed'),
  language: 'c',
)
if get_option('secrecy_test')
  add_project_arguments('-DPMNS_SECRECY_TEST', language: 'c')
endif

root_include = include_directories('.')
gmp = dependency('gmp')
threads = dependency('threads')
libcrypto = dependency('libcrypto', version: '>= 3.0')

# Everything below the provider.  Each folder adds its files to core_sources, or to
# backend_sources if they include kernels/vector/vector.h and are compiled once per back end.
core_sources = []
backend_sources = []
subdir('kernels')
subdir('certs')
subdir('paramgen')
subdir('fpga-offload')

avx512_flags = ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma']
backend_flags = {
  'portable': [],
  'avx2': ['-mavx2', '-mfma'],
  'avx512': avx512_flags,
  'ifma': avx512_flags + ['-mavx512ifma'],
}
# Tracking the variables of straight-line products would take most of the build's time.
line_tables_only = get_option('debug') ? ['-g1'] : []
# Instrumenting those products takes minutes, so a sanitized build can link another build's.  The
# portable back end compiles the same arithmetic from loops, and is always instrumented.
borrowed_products = []
backend_libraries = []
foreach name, flags : backend_flags
  borrows = get_option('products_from') != '' and name != 'portable'
  sources = []
  foreach source : backend_sources
    path = borrows ? '@0@'.format(source) : ''
    if not (path.contains('quad/backend.c') or path.contains('spectral/products.c'))
      sources += source
    endif
  endforeach
  if borrows
    borrowed_products += cc.find_library('pmns-' + name, dirs: get_option('products_from'))
  endif
  backend_libraries += static_library(
    'pmns-' + name,
    sources,
    c_args: flags + line_tables_only + ['-DPMNS_BACKEND_' + name.to_upper()],
    include_directories: root_include,
  )
endforeach

core_library = static_library(
  'pmns-core',
  core_sources,
  link_whole: backend_libraries,
  include_directories: root_include,
  dependencies: [gmp, threads],
)
core = declare_dependency(
  link_with: core_library,
  include_directories: root_include,
  dependencies: [gmp, threads, borrowed_products],
)

if not get_option('secrecy_test')
  subdir('provider')
  subdir('cli')
  subdir('bench')
endif
subdir('tests')
