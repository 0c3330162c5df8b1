command = executable(
  'pmns',
  'check.c',
  'config.c',
  'main.c',
  'openssl_cnf.c',
  'removable.c',
  'status.c',
  c_args: '-DPMNS_INSTALLED_MODULE="@0@"'.format(module_dir / 'pmns.so'),
  link_with: checker_library,
  dependencies: glue,
  install: true,
)

install_man('../man/pmns.1', '../man/pmns.7')
