# The benchmark's driver needs Python; the product and its other tests do not.
python = find_program('python3', version: '>= 3.14', required: false)
if python.found()
  test(
    'bench',
    python,
    args: [files('bench_test.py'), '-v'],
    env: {
      'PYTHONPATH': meson.project_source_root() / 'bench',
      'PMNS_BUILD_DIR': meson.project_build_root(),
    },
    depends: [bench_programs, module, command],
    suite: 'bench',
    timeout: 300,
  )
endif
