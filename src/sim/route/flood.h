// Offers spots around an origin, nearest on foot first: rings of a hexagonal lattice, fitted to the ground.
// The caller decides which to take, and checks them against each other, since fitted ones may lie close.
#ifndef SIM_ROUTE_FLOOD_H
#define SIM_ROUTE_FLOOD_H

#include "sim/route/search.h"

STATE_BEGIN
typedef struct FloodAim {
    uint32_t size_class;
    Spot origin;
    float pitch;
    int32_t rings;     // negative: no limit
    float widest_gate; // spots in or beyond gates up to this wide come later,
    float gate_price;  // as if they were this much farther
    Vec axis;          // set by flood_start
} FloodAim;

typedef struct Candidate {
    Vec at;
    uint32_t polygon;
    uint32_t measured; // until then its key is only a lower bound
} Candidate;
STATE_END

typedef struct Flood {
    FloodAim aim;
    Search search;
    ARRAY(Candidate) candidates;
    Keys order;
} Flood;

typedef enum FloodResult { FLOOD_FOUND, FLOOD_OUT_OF_BUDGET, FLOOD_DRY } FloodResult;

bool flood_start(Flood *flood, const Nav *nav, FloodAim aim);
FloodResult flood_next(Flood *flood, const Nav *nav, int64_t *budget, Spot *spot);
bool flood_renumber(Flood *flood, const Nav *nav, const Former *former); // like search_renumber
void flood_free(Flood *flood, Memory *memory);

#endif
