// Maximum-cardinality matching between kinds of members and kinds of places, each kind with a head count.
#ifndef SIM_ORDERS_MATCHING_H
#define SIM_ORDERS_MATCHING_H

#include <stdint.h>

enum { MOST_KINDS = 32 };

typedef struct Matching {
    uint32_t kinds;
    uint32_t members[MOST_KINDS], places[MOST_KINDS]; // still unmatched
    uint32_t usable[MOST_KINDS];            // a bit for each kind of place that these members can use
    uint32_t pairs[MOST_KINDS][MOST_KINDS]; // by kind of member, then of place
} Matching;

// Members get places of their own kind first, and give one up only if that lets one more member have any.
void matching_solve(Matching *matching);

#endif
