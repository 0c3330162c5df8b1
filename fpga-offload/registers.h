/* What the host and the FPGA design agree on: registers, card memory and the format of a job.
 * docs/fpga-core.md explains them.  rtl/pmns_registers.sv is generated from the plain numbers here,
 * by scripts/fpga-check. */
#ifndef PMNS_FPGA_OFFLOAD_REGISTERS_H
#define PMNS_FPGA_OFFLOAD_REGISTERS_H

/* The card's registers, as offsets in the `user` node.  All are read-only.  Any offset that is not
 * listed reads as 0, no read has a side effect, and none gives 0xFFFFFFFF. */
#define PMNS_FPGA_REG_MAGIC 0x00
#define PMNS_FPGA_REG_VERSION 0x04
#define PMNS_FPGA_REG_DEGREE 0x08 /* N */
#define PMNS_FPGA_REG_ROWS 0x0C   /* the most words that a coefficient may have */
#define PMNS_FPGA_REG_CORES 0x10
#define PMNS_FPGA_REG_CLOCK_KHZ 0x14
#define PMNS_FPGA_REG_TIMEOUT 0x18 /* the cycles for which a core waits for its owner */
#define PMNS_FPGA_REG_CLOCK 0x1C   /* cycles since the reset, modulo 2^31 */

#define PMNS_FPGA_MAGIC 0x504D4E53 /* "PMNS" */
#define PMNS_FPGA_VERSION 1

/* Each core's registers, as offsets from PMNS_FPGA_CORE_REGISTERS(core). */
#define PMNS_FPGA_CORE_BASE 0x1000
#define PMNS_FPGA_CORE_STRIDE 0x40
#define PMNS_FPGA_CORE_STATE 0x00
#define PMNS_FPGA_CORE_OWNER 0x04   /* a tag written here claims a free core; reads as the tag */
#define PMNS_FPGA_CORE_KEY 0x08     /* write-only, and takes one write for each claim */
#define PMNS_FPGA_CORE_START 0x0C   /* the key, written here, starts the job */
#define PMNS_FPGA_CORE_RELEASE 0x10 /* the key or the tag erases it, and clears its interrupt */
#define PMNS_FPGA_CORE_CYCLES 0x14  /* that the last job took, from START to DONE */
#define PMNS_FPGA_CORE_REGISTERS(core) (PMNS_FPGA_CORE_BASE + PMNS_FPGA_CORE_STRIDE * (core))

/* Tags and keys are random, and neither 0 nor 0xFFFFFFFF: the card ignores those two. */
#define PMNS_FPGA_STATE_FREE 1
#define PMNS_FPGA_STATE_CLAIMED 2 /* takes inputs; times out */
#define PMNS_FPGA_STATE_RUNNING 3
#define PMNS_FPGA_STATE_DONE 4    /* holds results and nothing else; times out */
#define PMNS_FPGA_STATE_REFUSED 5 /* the job was out of range, and is erased; times out */
#define PMNS_FPGA_STATE_ERASING 6 /* has no owner, and will be free in microseconds */

/* DONE and REFUSED raise the interrupt `events_K`, where K is the core modulo this. */
#define PMNS_FPGA_INTERRUPTS 16

#define PMNS_FPGA_MAX_CORES 64
#define PMNS_FPGA_MAX_DEGREE 7
#define PMNS_FPGA_MIN_WORDS 3
#define PMNS_FPGA_MAX_LAMBDA 255 /* in magnitude */
#define PMNS_FPGA_WORD_BITS 17

/* A job runs in both of a core's lanes.  They share its kind, words and count, and nothing else. */
#define PMNS_FPGA_LANES 2

/* Card memory is made of blocks, each of eight little-endian 32-bit fields.  Block j of a
 * polynomial has bits 17j to 17j + 16 of coefficient k, in two's complement, in field k.  The card
 * ignores a field's higher bits, and returns them as 0.  The last field is the seal: the key in a
 * block that is written, or the card drops it; the tag in a block of a result.  Everything else,
 * and a result that has been read before, reads as zeros. */
#define PMNS_FPGA_BLOCK_BYTES 32
#define PMNS_FPGA_SEAL_FIELD 7
#define PMNS_FPGA_ELEMENT_BLOCKS 64
#define PMNS_FPGA_CORE_ELEMENTS 64
#define PMNS_FPGA_ELEMENT_BYTES (PMNS_FPGA_ELEMENT_BLOCKS * PMNS_FPGA_BLOCK_BYTES)
#define PMNS_FPGA_ADDRESS(core, element, lane)                                                     \
    (((PMNS_FPGA_CORE_ELEMENTS * (core) + (element)) * PMNS_FPGA_LANES + (lane)) *                 \
     PMNS_FPGA_ELEMENT_BYTES)

/* The elements of each lane.  What is not written is 0. */
#define PMNS_FPGA_ELEMENT_HEADER 0
#define PMNS_FPGA_ELEMENT_MODULUS 1 /* M */
#define PMNS_FPGA_ELEMENT_EXPONENT 2
#define PMNS_FPGA_ELEMENT_OPERANDS 4
#define PMNS_FPGA_ELEMENT_RESULTS 48
#define PMNS_FPGA_MAX_BATCH 16
#define PMNS_FPGA_LEFT(i) (PMNS_FPGA_ELEMENT_OPERANDS + 2 * (i))
#define PMNS_FPGA_RIGHT(i) (PMNS_FPGA_LEFT(i) + 1)
#define PMNS_FPGA_RESULT(i) (PMNS_FPGA_ELEMENT_RESULTS + (i))

/* The blocks of the header. */
#define PMNS_FPGA_HEADER_JOB 0     /* read from lane 0 only */
#define PMNS_FPGA_HEADER_LAMBDA 1  /* field 0, as an int32_t */
#define PMNS_FPGA_HEADER_INVERSE 2 /* -1/M modulo E and 2^17 */

/* The fields of the job's block. */
#define PMNS_FPGA_JOB_KIND 0
#define PMNS_FPGA_JOB_WORDS 1 /* s, from PMNS_FPGA_MIN_WORDS to the rows: phi is 2^(17 s) */
#define PMNS_FPGA_JOB_COUNT 2 /* of products, or of the exponent's digits; at least 1 */

/* RESULT(i) = LEFT(i) RIGHT(i) / phi, for each i below the count. */
#define PMNS_FPGA_KIND_MULTIPLY 1
/* RESULT(0) = base^exponent, all in Montgomery form.  The base goes in LEFT(0) and RIGHT(1), and
 * the element 1 in LEFT(1) and RIGHT(0). */
#define PMNS_FPGA_KIND_POWER 2

/* Digit d of the exponent, from the low end, is byte d % 16 of block d / 16. */
#define PMNS_FPGA_DIGIT_BITS 5
#define PMNS_FPGA_BLOCK_DIGITS 16
#define PMNS_FPGA_MAX_DIGITS 1024

/* A power takes this many products in each lane.  One in both lanes takes at least this many
 * cycles, and just that for N = 5 and s >= 13.  A job takes up to 6000 more, mostly to erase. */
#define PMNS_FPGA_POWER_PRODUCTS(digits) (6 * (digits) + 25)
#define PMNS_FPGA_FRAME_CYCLES(degree, words) (2 * ((2 * (words) + 1) * (degree) + 2))

#endif
