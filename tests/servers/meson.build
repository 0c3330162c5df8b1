# The openssl command as an operator uses it.  The Python files here are scripts/test-servers's.
hosts = [
  shared_module('empty-provider', 'empty_provider.c', name_prefix: '', dependencies: libcrypto),
  shared_module('hurried', 'hurried.c', name_prefix: ''),
  shared_module('untested-release', 'untested_release.c', name_prefix: ''),
]

# The module with a libcrypto of its own inside, where there is one to link.
libcrypto_archive = libcrypto.get_variable(pkgconfig: 'libdir', default_value: '') / 'libcrypto.a'
if import('fs').is_file(libcrypto_archive) and get_option('b_sanitize') == 'none'
  hosts += shared_module(
    'other-libcrypto',
    '../../provider/provider.c',
    name_prefix: '',
    objects: glue_library.extract_all_objects(recursive: false),
    dependencies: [core, libcrypto.partial_dependency(compile_args: true, includes: true)],
    link_args: [libcrypto_archive, '-Wl,--exclude-libs,ALL'],
  )
endif

foreach name : ['everyday', 'refusal', 'tls']
  test(
    name,
    find_program(name + '_test.sh'),
    env: {
      'MODULE': module.full_path(),
      'PMNS': command.full_path(),
      'OPENSSL': openssl.full_path(),
      'HOSTS': meson.current_build_dir(),
    },
    depends: [module, command] + hosts,
    protocol: 'tap',
    suite: 'provider',
    timeout: 900,
  )
endforeach
