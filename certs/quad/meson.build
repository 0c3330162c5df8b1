# The quad kernel, compiled for each of its certificates.
quad_backend_sources = [files('backend.c'), catalogue_rows['quad']]

backend_sources += quad_backend_sources

# The lanes of each vector back end, and whether it multiplies 52-bit integers.
foreach name, traits : {'avx2': [4, 0], 'avx512': [8, 0], 'ifma': [8, 1]}
  writer = executable(
    'write-quad-products-' + name,
    'compile.c',
    'printer.c',
    'write_products.c',
    '../checker/formula_weight.c',
    catalogue_rows['quad'],
    c_args: ['-DPMNS_TRACED_LANES=@0@'.format(traits[0]), '-DPMNS_TRACED_MADD52=@0@'.format(traits[1])],
    include_directories: root_include,
    link_with: native_formulas,
    native: true,
  )
  backend_sources += custom_target(output: 'products_@0@.inc'.format(name), command: writer, capture: true)
endforeach
