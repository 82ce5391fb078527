// Splits a crowd over several ways by their capacity, so that its last member is through soonest. Where
// another crowd wants the same doors from the other side, each takes those on its own right.
#ifndef SIM_ROUTE_BRANCHES_H
#define SIM_ROUTE_BRANCHES_H

#include "sim/route/tolls.h"

enum { BRANCH_MOUTHS = 12 };

STATE_BEGIN
typedef struct Branch {
    uint32_t waypoint; // of its thin route
    float length;
    float side;                     // the more, the farther to the right it runs
    float count;                    // of the crowd that takes it
    uint32_t mouths[BRANCH_MOUTHS]; // its narrowest, from the narrowest on; or NONE
    float away[BRANCH_MOUTHS];
} Branch;

typedef struct Branches {
    uint32_t count;
    float finish; // the walk and the wait of the last member, as a distance
    Branch list[MOST_BRANCHES];
} Branches;
STATE_END

// What the functions below work with. The payer is the whole crowd.
typedef struct Splitter {
    Branches *branches;
    const Routes *routes;
    Payer payer;
} Splitter;

// Shares the crowd out again with one more route. False, and no change, unless that is sooner by enough to
// matter.
bool branches_offer(const Splitter *splitter, uint32_t waypoint);

// Whether the crowd waits long enough anywhere for another route to be worth a search.
bool branches_want_more(const Splitter *splitter);

// A Toll's price for that search. `context` is a Splitter.
float branches_price(const void *context, uint32_t gate, int side);

// Gives the doors their directions, and leaves the branches that are taken, from left to right.
void branches_settle(const Splitter *splitter);

#endif
