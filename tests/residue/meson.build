observed_calls = []
foreach name : [
  'DH_meth_set_bn_mod_exp',
  'EC_KEY_METHOD_set_compute_key',
  'EC_KEY_METHOD_set_keygen',
  'EC_KEY_METHOD_set_sign',
  'RSA_meth_set_finish',
  'RSA_meth_set_mod_exp',
  'RSA_meth_set_priv_enc',
  'free',
  'malloc',
  'pmns_cache_recount',
  'pmns_evaluator_new',
  'pmns_sha512',
  'pmns_spectral_ring_new',
  'pmns_vault_clear',
  'pmns_vault_free',
  'pmns_wipe_traces',
]
  observed_calls += '-Wl,--wrap=' + name
endforeach

# Bound at once, as the module is.
test(
  'residue',
  executable(
    'residue_test',
    'ledger.c',
    'residue_test.c',
    'watch_heap.c',
    'watch_methods.c',
    link_args: [observed_calls, '-Wl,-z,now'],
    dependencies: builtin,
  ),
  suite: 'stress',
  timeout: 900,
)
