/* One job's stay on one core: claim, load, start, wait, read, release.  The card settles who owns a
 * core, and takes it back from an owner that has died, so nothing here locks. */
#ifndef PMNS_FPGA_OFFLOAD_CORE_H
#define PMNS_FPGA_OFFLOAD_CORE_H

#include "fpga-offload/card.h"

/* False with the trouble untouched is no fault: all cores were taken and the caller is not patient,
 * or the system has no random numbers. */
bool pmns_core_run(pmns_card_job *job, const pmns_card_shape *shape, bool patient,
                   pmns_trouble *trouble);

#endif
