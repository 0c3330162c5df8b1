/* Stands in for kernels/schedule/graph.c, and prints each traced operation at once.  The quad
 * kernel's own order already interleaves its chains, and knows how many registers they need. */
#ifndef PMNS_CERTS_QUAD_PRINTER_H
#define PMNS_CERTS_QUAD_PRINTER_H

#include "kernels/quad/lanes.h"

/* Forgets every value, for a new function. */
void pmns_printer_reset(void);

/* How many instructions the function takes so far, about. */
int pmns_printed_operations(void);

const char *pmns_printed_name(vec x);

#endif
