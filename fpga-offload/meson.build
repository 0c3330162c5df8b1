core_sources += files('card.c', 'core.c', 'health.c', 'job.c', 'system.c', 'xdma.c')
core_sources += files('dh_engine.c', 'rsa_engine.c')

subdir('sim')
