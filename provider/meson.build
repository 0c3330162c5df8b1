# An archive, so that the command and the unit tests can take the parts they need.
glue_library = static_library(
  'pmns-glue',
  'assumptions/common.c',
  'assumptions/dh.c',
  'assumptions/ec.c',
  'assumptions/rsa.c',
  'bignum.c',
  'borrow.c',
  'clock.c',
  'complain.c',
  'engines.c',
  'fork_gate.c',
  'groups.c',
  'host.c',
  'keymgmt.c',
  'offload.c',
  'once.c',
  'params.c',
  'report.c',
  'selection.c',
  'settings.c',
  'cache/cache.c',
  'cache/debt.c',
  'cache/seal.c',
  'cache/setup.c',
  'dh/card.c',
  'dh/custom.c',
  'dh/family.c',
  'dh/named.c',
  'dh/operands.c',
  'dh/peer.c',
  'dh/power.c',
  'ec/choice.c',
  'ec/der.c',
  'ec/family.c',
  'ec/import.c',
  'ec/keys.c',
  'ec/moved.c',
  'ec/nonce.c',
  'ec/proof.c',
  'ec/race.c',
  'ec/serve.c',
  'ec/tables.c',
  'ec/task.c',
  'rsa/card.c',
  'rsa/family.c',
  'rsa/import.c',
  'rsa/job.c',
  'rsa/key.c',
  'rsa/private.c',
  'rsa/proof.c',
  'rsa/sign.c',
  'rsa/toy_key.c',
  dependencies: [core, libcrypto],
)
glue = declare_dependency(
  link_with: glue_library,
  dependencies: [core, libcrypto, cc.find_library('dl', required: false)],
)

# OpenSSL's own module folder, unless the prefix asks for a private installation.
prefix = get_option('prefix')
module_dir = libcrypto.get_variable(pkgconfig: 'modulesdir', default_value: '')
if module_dir == '' or not (prefix == '/usr/local' or module_dir.startswith(prefix / ''))
  module_dir = prefix / get_option('libdir') / 'ossl-modules'
endif

# nodelete: keys and fork handlers keep pointers to our code after OpenSSL closes the module.
# now: a lazy binding would spill vector registers, with their secrets, onto a small stack.
module = shared_module(
  'pmns',
  'provider.c',
  name_prefix: '',
  dependencies: glue,
  link_args: [
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    '-Wl,-z,nodelete,-z,now',
  ],
  link_depends: 'exports.map',
  install: true,
  install_dir: module_dir,
)
