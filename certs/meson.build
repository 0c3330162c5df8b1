# The constant-time inequalities, which admit secret primes too.
bound_sources = files('babai.c', 'external.c', 'montgomery.c', 'spectral.c', 'wide.c')

subdir('checker')
subdir('public')
subdir('quad')
subdir('curves')

core_sources += [bound_sources, files('catalogue.c', 'lwpfi.c', 'montgomery_catalogue.c', 'rns.c')]
core_sources += files('systolic.c')
