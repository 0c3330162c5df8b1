/* The time that the process has put into set-up and not won back yet.  Capping it bounds what is
 * lost on keys that are set up and then hardly used.  Takes no lock. */
#ifndef PMNS_PROVIDER_DEBT_H
#define PMNS_PROVIDER_DEBT_H

#include "provider/clock.h"

#define PMNS_DEBT_CAP PMNS_SECOND

/* Adds to the debt unless it has reached the cap. */
bool pmns_debt_borrow(pmns_nanoseconds amount);

/* Adds to the debt regardless: a set-up that has begun is worth finishing. */
void pmns_debt_add(pmns_nanoseconds amount);

/* Gains are not saved up: with no debt this only reads. */
void pmns_debt_repay(pmns_nanoseconds amount);

#endif
