// Navmeshes that are baked ahead of need, a piece at a time. They are no state: a size class that takes one
// gets just the mesh that it would have baked.
#ifndef SIM_NAV_PREBAKE_H
#define SIM_NAV_PREBAKE_H

#include "sim/nav/lookahead.h"
#include "sim/nav/mesh.h"
#include "sim/nav/passes.h"

struct Nav;

typedef struct Prebake {
    float radius;
    Passes passes; // its own, since the world's are state
    uint32_t set;  // in those
    Mesh mesh;
    uint32_t lent_to;     // the size class that has the mesh, or NONE. It comes back if that is dropped
    Walls view;           // if it passes some kinds
    bool has_view;        // that is of the present walls
    ARRAY(uint8_t) marks; // by tile
    uint32_t stale_count; // tiles that have yet to be baked from the present walls
    bool is_joined;       // the graph has all the tiles that were baked
    Lookahead ahead;      // for the gates that its first spawn will find
} Prebake;

typedef ARRAY(Prebake) Prebakes;

// Bakes a few more tiles, or joins them, or looks for gates. `fraction` is 1 only once nothing is left to do.
muster_status prebake_advance(struct Nav *nav, float radius, const uint32_t *kinds, uint32_t kind_count,
                              float *fraction, muster_error *error);

// Finishes the one that suits the last size class, and gives it to that. MUSTER_ERROR_NO_NAVMESH if there is
// none, or the walls are too intricate for it.
muster_status prebake_lend(struct Nav *nav, muster_error *error);
void prebake_take_back(struct Nav *nav, uint32_t size_class);

// The walls in this box are no longer what they were.
void prebake_note_change(struct Nav *nav, Box changed);

// Those that are lent become their size classes' own.
void prebake_forget_all(struct Nav *nav);

#endif
