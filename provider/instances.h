/* What the rest of the provider may ask provider.c about the loads that it keeps. */
#ifndef PMNS_PROVIDER_INSTANCES_H
#define PMNS_PROVIDER_INSTANCES_H

#include "provider/ec/import.h"

/* For a load that has succeeded.  Takes no lock. */
pmns_ec_home *pmns_ec_home_of(const void *provider_context);

#endif
