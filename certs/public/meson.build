# Each kernel's certificates, KERNEL/NAME.cert, become the rows in KERNEL.inc.
catalogues = {
  'quad': [
    'secp224r1',
    'prime256v1',
    'secp384r1',
    'secp521r1',
    'secp256k1',
    'brainpoolP256r1',
    'brainpoolP384r1',
    'brainpoolP512r1',
    'prime256v1-dense',
  ],
  'spectral': [
    'ffdhe2048',
    'ffdhe3072',
    'ffdhe4096',
    'ffdhe6144',
    'ffdhe8192',
    'modp_1536',
    'modp_2048',
    'modp_3072',
    'modp_4096',
    'modp_6144',
    'modp_8192',
    'dh_1024_160',
    'dh_2048_224',
    'dh_2048_256',
  ],
  'sequential': ['ffdhe2048'],
  'toeplitz': ['ffdhe2048', 'ffdhe3072', 'ffdhe4096', 'ffdhe6144', 'ffdhe8192'],
  'avx512': ['ffdhe2048', 'ffdhe3072', 'ffdhe4096'],
  'wide128': ['ffdhe8192'],
}

public_certificates = []
catalogue_rows = {}
foreach kernel, names : catalogues
  certificates = []
  foreach name : names
    certificates += files(kernel / name + '.cert')
  endforeach
  public_certificates += certificates
  rows = custom_target(
    input: certificates,
    output: kernel + '.inc',
    command: [tabulate, kernel, '@INPUT@'],
    capture: true,
  )
  core_sources += rows
  catalogue_rows += {kernel: rows}
endforeach
