/* Each reads one request from the input, and aborts unless pmns answers as libcrypto does. */
#ifndef PMNS_FUZZ_TARGETS_H
#define PMNS_FUZZ_TARGETS_H

#include <stddef.h>

void fuzz_rsa(void);
void fuzz_dh(void);
void fuzz_ec(void);

/* Sets the kernel for moduli of this size: `usual`, or now and then one of the papers'. */
void fuzz_choose_kernel(const char *usual, size_t bits);

#endif
