core_sources += files('spectral.c', 'spectrum.c', 'tables.c')
backend_sources += files('backend.c', 'products.c')

# The lanes of each vector back end, and whether it multiplies 52-bit integers.
foreach name, traits : {'avx2': [4, 0], 'avx512': [8, 0], 'ifma': [8, 1]}
  writer = executable(
    'write-products-' + name,
    'write_products.c',
    '../schedule/graph.c',
    '../schedule/order.c',
    c_args: ['-DPMNS_TRACED_LANES=@0@'.format(traits[0]), '-DPMNS_TRACED_MADD52=@0@'.format(traits[1])],
    include_directories: root_include,
    native: true,
  )
  backend_sources += custom_target(output: 'products_@0@.inc'.format(name), command: writer, capture: true)
endforeach
