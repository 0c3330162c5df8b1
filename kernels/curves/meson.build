curve_sources = files(
  'comb.c',
  'ecdsa.c',
  'endomorphism.c',
  'invert.c',
  'key_table.c',
  'keys.c',
  'ladder.c',
  'work.c',
)
core_sources += curve_sources + files('on_engine.c', 'ring_field.c')

# The formulas are only tables, so the build's tools share one copy.
core_sources += files('formulas.c')
native_formulas = static_library('formulas', 'formulas.c', include_directories: root_include, native: true)
