model_card = files('model_card.c')

test(
  'card arithmetic',
  executable(
    'arithmetic_test',
    'arithmetic_test.c',
    '../integer/rsa_key.c',
    model_card,
    dependencies: harness,
  ),
  suite: 'fpga',
  timeout: 600,
)

executable('key_share', 'key_share.c', '../support/numbers.c', model_card, dependencies: core)

# ./run uses these two, under the simulator.
executable(
  'seeded_key',
  'seeded_key.c',
  '../integer/rsa_key.c',
  '../support/numbers.c',
  dependencies: core,
)
executable(
  'card_test',
  'choice_tests.c',
  'driver_tests.c',
  'fault_tests.c',
  'rig.c',
  'sharing_tests.c',
  link_with: evp_support,
  dependencies: [harness, libcrypto, sim_support],
  export_dynamic: true,
)
