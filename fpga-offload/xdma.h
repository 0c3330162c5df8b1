/* The device nodes of AMD's XDMA driver, for one card in memory-mapped mode.  They stay open, so
 * they outlast chroot and dropped privileges, and a child of fork shares them.  Thread-safe. */
#ifndef PMNS_FPGA_OFFLOAD_XDMA_H
#define PMNS_FPGA_OFFLOAD_XDMA_H

#include <stddef.h>

#include "fpga-offload/health.h"

/* Opens whichever of the register and DMA nodes are not open, or have been closed by the program.
 * `prefix` is such as /dev/xdma0. */
bool pmns_xdma_open(const char *prefix, pmns_trouble *trouble);

/* The same for the first `count` interrupt lines.  Without its node, a line is only never heard. */
void pmns_xdma_open_lines(const char *prefix, unsigned count);

void pmns_xdma_close(void);

/* A register.  All ones, which is how a lost link reads, is a failure. */
bool pmns_xdma_get(uint32_t *value, unsigned offset, pmns_trouble *trouble);
bool pmns_xdma_set(unsigned offset, uint32_t value, pmns_trouble *trouble);

/* Zeroed memory that suits DMA, and that neither a child nor a core dump gets; NULL if there is
 * none.  Freeing wipes it. */
void *pmns_xdma_buffer_new(size_t size);
void pmns_xdma_buffer_free(void *buffer, size_t size);

/* Whole transfers between such memory and the card's.  Neither is tried twice. */
bool pmns_xdma_send(uint64_t address, void *buffer, size_t size, pmns_trouble *trouble);
bool pmns_xdma_receive(void *buffer, uint64_t address, size_t size, pmns_trouble *trouble);

/* Waits for that long, or until the line's interrupt or a signal.  Waking proves nothing: the
 * driver merges interrupts and keeps stale ones. */
void pmns_xdma_await(unsigned line, int64_t nanoseconds);
void pmns_xdma_nap(int64_t nanoseconds);

#endif
