bench_support = declare_dependency(
  link_with: static_library(
    'bench-support',
    'support.c',
    c_args: '-DMODULE_FOLDER="@0@"'.format(meson.project_build_root() / 'provider'),
    include_directories: root_include,
    dependencies: libcrypto,
  ),
  include_directories: root_include,
  dependencies: libcrypto,
)

subdir('timing')
subdir('workers')

bench_programs = workers + [
  executable('curves', 'curves.c', dependencies: bench_support),
  executable('dh-exchange', 'dh_exchange.c', dependencies: bench_support),
  executable('fresh-keys', 'fresh_keys.c', dependencies: bench_support),
  executable('many-keys', 'many_keys.c', dependencies: bench_support),
  executable(
    'find-prime',
    'find_prime.c',
    '../tests/support/numbers.c',
    dependencies: [bench_support, core],
  ),
]
alias_target('bench-programs', bench_programs, module, command)
