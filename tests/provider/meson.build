module_folder = meson.project_build_root() / 'provider'
openssl_prefix = libcrypto.get_variable(pkgconfig: 'prefix', default_value: '/usr')
openssl = find_program(openssl_prefix / 'bin/openssl', 'openssl')

evp_support = static_library(
  'evp-support',
  'contexts.c',
  'evp_dh.c',
  'evp_ec.c',
  'evp_rsa.c',
  'records.c',
  'stack_probe.c',
  '../integer/rsa_key.c',
  c_args: '-DMODULE_FOLDER="@0@"'.format(module_folder),
  dependencies: [harness, libcrypto],
)

# Tests of one part of the provider, linked with it.
foreach name : ['cache', 'ec_tables', 'selection', 'setup']
  test(
    name,
    executable(
      name + '_test',
      name + '_test.c',
      link_with: evp_support,
      dependencies: [harness, glue],
    ),
    suite: 'provider',
    timeout: 300,
  )
endforeach

# Tests through EVP, which load the module as an application does.
evp_tests = ['ec_bad_input', 'ec_nonce', 'ec_operations', 'ec_vectors']
foreach name : evp_tests + ['dh', 'lifecycle', 'loading', 'odd_keys', 'operations', 'vectors']
  test(
    name,
    executable(
      name + '_test',
      name + '_test.c',
      link_with: evp_support,
      dependencies: [harness, libcrypto],
    ),
    depends: module,
    suite: 'provider',
    timeout: 600,
  )
endforeach

foreach name : ['command', 'kernels', 'openssl', 'structure']
  test(
    name,
    find_program(name + '_test.sh'),
    env: {
      'MODULE': module.full_path(),
      'PMNS': command.full_path(),
      'OPENSSL': openssl.full_path(),
      'SOURCE': meson.project_source_root(),
    },
    depends: [module, command],
    protocol: 'tap',
    suite: 'provider',
    timeout: 300,
  )
endforeach
