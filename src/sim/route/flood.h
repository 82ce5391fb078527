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
    int32_t rings;              // negative: no limit
    float widest_gate;          // spots in or beyond gates up to this wide come later,
    float gate_price;           // as if they were this much farther
    Vec axis;                   // set by flood_start
    uint32_t tag, map_revision; // for a caller to know its flood again
} FloodAim;

typedef struct Candidate {
    Vec at;
    uint32_t polygon;
    uint16_t measured; // until then its key is only a lower bound
    uint16_t put_off;
} Candidate;
STATE_END

typedef struct Flood {
    FloodAim aim;
    Search search;
    ARRAY(Candidate) candidates;
    Keys order;
    uint64_t last; // scratch: the key of the spot that was just offered
} Flood;

typedef enum FloodResult { FLOOD_FOUND, FLOOD_OUT_OF_BUDGET, FLOOD_DRY } FloodResult;

bool flood_start(Flood *flood, const Nav *nav, FloodAim aim);
FloodResult flood_next(Flood *flood, const Nav *nav, int64_t *budget, Spot *spot);

// Adds a spot off the lattice, as if it were this far from the origin.
void flood_offer(Flood *flood, Memory *memory, Spot spot, float key);

// Has the spot that was just offered come again, as if it were this much farther.
void flood_put_off(Flood *flood, Memory *memory, float extra);

static inline bool flood_was_put_off(const Flood *flood) {
    return flood->candidates.at[key_index(flood->last)].put_off;
}

// Whether a spot is in sight of the origin, and neither in a gate nor through one.
bool flood_is_open_to(Flood *flood, const Nav *nav, Vec at);

void flood_free(Flood *flood, Memory *memory);

#endif
