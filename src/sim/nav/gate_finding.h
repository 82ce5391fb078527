// The stages in which gates are found, afresh or after a change of the walls. Both ways give the same gates.
#ifndef SIM_NAV_GATE_FINDING_H
#define SIM_NAV_GATE_FINDING_H

#include "sim/base/box_cells.h"
#include "sim/base/keys.h"
#include "sim/nav/gates.h"

// A gate that was taken apart, and may come out the same again.
typedef struct FormerGate {
    uint32_t number;
    Portal mouths[2];
} FormerGate;

typedef struct GateWork {
    Gates *gates;
    Memory *memory;
    Outlook outlook;
    Indices lost;    // sightings that have gone
    Indices altered; // portals whose views have changed
    ARRAY(FormerGate) former;
    uint32_t first_grown; // new gates are appended to the list from here
} GateWork;

// portals.c. With no `edits`, it looks everywhere.
bool portals_find(GateWork *work, const WallList *edits);
bool portals_pack(Gates *gates, Memory *memory); // see Gates.shelved
void portals_index_sightings(Gates *gates);

// joining.c
bool portals_join(GateWork *work, const WallList *edits);

static inline Vec sighting_middle(const Sighting *sighting) {
    return mix(sighting->a, sighting->b, 0.5f);
}

static inline Portal portal_as_seen(const Sighting *sighting, uint64_t views) {
    return (Portal){sighting->a, sighting->b, sighting->forward, NONE, NONE, 0, views};
}

// A gate is found with the walls of the first view that has it.
static inline const Walls *outlook_walls(const Outlook *outlook, uint64_t views) {
    return outlook->seen[__builtin_ctzll(views)];
}

#endif
