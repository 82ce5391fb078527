// Invariants are asserted where they are relied on, in builds that define MUSTER_CHECKS.
#ifndef SIM_BASE_INVARIANT_H
#define SIM_BASE_INVARIANT_H

#include <assert.h>

#ifdef MUSTER_CHECKS
#define INVARIANT(holds) assert(holds)
#else
#define INVARIANT(holds) ((void)sizeof(holds))
#endif

#endif
