# scripts/bench also compiles workers against AWS-LC and libsecp256k1, which no build here needs.
worker = declare_dependency(
  link_with: static_library('worker', 'counters.c', 'worker.c', include_directories: root_include),
  include_directories: root_include,
)

workers = [
  executable('bn-product', 'bn_product.c', dependencies: [worker, libcrypto]),
  executable('evp-operation', 'evp_operation.c', 'evp_keys.c', dependencies: [worker, libcrypto]),
  executable('evp-use', 'evp_use.c', 'evp_keys.c', dependencies: [worker, libcrypto, threads]),
  executable('gmp-product', 'gmp_product.c', 'operands.c', dependencies: [worker, gmp]),
  executable('ring-product', 'ring_product.c', 'operands.c', dependencies: [worker, glue]),
]
