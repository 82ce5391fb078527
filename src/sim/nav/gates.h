// Doors, bridges and corridors, found from the walls.
//
// A portal is a line between two walls where the ground is locally narrowest. A gate is a run of portals of
// about one width with no room to spread between them. Gates are shared by all size classes, since bodies of
// every size meet in the same door; gate_fits says which of them matter to a radius. A portal is there only
// for the views that have the walls on both its sides, and none between.
#ifndef SIM_NAV_GATES_H
#define SIM_NAV_GATES_H

#include "sim/nav/links.h"
#include "sim/nav/small_obstacles.h"
#include "sim/nav/walls.h"

#define WIDEST_GATE_RADII 20.0f   // that units queue for
#define WIDEST_PORTAL_RADII 40.0f // that a search minds

typedef struct Portal {
    Vec a, b;    // b is to the right, looking forward
    Vec forward; // from the gate's mouth 0 toward its mouth 1
    uint32_t gate;
    uint32_t next;  // the following portal of its gate, or NONE
    float offset;   // along the gate, from mouth 0
    uint64_t views; // see Walls.view
} Portal;

typedef enum Beyond { BEYOND_OPEN, BEYOND_CROSSING, BEYOND_DEAD_END } Beyond;

typedef struct Gate {
    uint32_t mouth[2]; // portals; the same one if the gate has no length
    Beyond beyond[2];
    float width, length;
    SmallObstacle jamb;     // the smallest small obstacle beside it; its radius is FAR_AWAY if there is none
    uint32_t seed;          // the portal that it was grown from
    uint32_t stopped_at[2]; // portals that it would have taken, had they been free; or NONE
} Gate;

// A portal as one wall's corner sees it, before twins are dropped.
typedef struct Sighting {
    Vec a, b, forward;
    float width;
    Box looked; // if it is a seed, all the ground on which its gate depends; else empty
    uint64_t views;
    uint64_t rank; // by wall and corner. Unlike its index, it does not depend on the past
} Sighting;

// A gate keeps its number for as long as it lasts, so the numbers depend on the past, and `seeds` is state.
typedef struct Gates {
    ARRAY(Portal) portals;
    ARRAY(Sighting) sightings; // by portal
    Indices vacant_portals;
    ARRAY(Gate) list;
    Keys seeds;      // by gate: the rank of its seed
    Keys vacant;     // a heap of numbers
    Keys ended;      // by the last change, sorted
    BoxTree tree;    // of portals, but for those of links
    BoxTree shelved; // until the walls first change, `tree` is packed whole, which is quicker to walk
    BoxTree sighting_tree;
    uint32_t first_link, link_count; // these gates stand for the links, so that crowds queue for those too
} Gates;

// Whom gates are found for.
typedef struct Outlook {
    const Walls *all;
    Walls *const *seen; // by size class
    uint32_t size_count;
    float least_radius, largest_radius;
    bool has_changed;              // the map, ever
    const struct Lookahead *ahead; // that suits all this, or NULL
} Outlook;

// Into empty gates. After a failure of either there are none.
bool gates_find(Gates *gates, Memory *memory, Outlook outlook, const Links *links);
// After these walls have come or gone; one that went has no edges.
bool gates_follow(Gates *gates, Memory *memory, Outlook outlook, const WallList *edits);
bool gates_has_ended(const Gates *gates, uint32_t gate); // in that; another may have its number

// Gives gates that were just found the numbers of a snapshot. False also if they are not the same gates.
bool gates_renumber(Gates *gates, Memory *memory, const Keys *seeds);
void gates_free(Gates *gates, Memory *memory);

// For a walk of Gates.tree: the next portal that is there for those who see these walls.
static inline bool gates_walk_next(const Gates *gates, const Walls *walls, BoxWalk *walk, uint32_t *portal) {
    while (box_walk_next(walk, portal))
        if (gates->portals.at[*portal].views & walls->view) return true;
    return false;
}

static inline Vec portal_middle(const Portal *portal) {
    return mix(portal->a, portal->b, 0.5f);
}
static inline float portal_width(const Portal *portal) {
    return distance(portal->a, portal->b);
}

static inline bool gate_fits(const Gate *gate, float radius) {
    return gate->width >= 2 * radius && gate->width <= WIDEST_GATE_RADII * radius;
}

static inline bool gates_is_link(const Gates *gates, uint32_t gate) {
    return gate - gates->first_link < gates->link_count;
}

// The end of a gate, as those who enter by it see it. Mouths are numbered by twice the gate, plus the side.
typedef struct Mouth {
    Vec middle, inward;
    float half_width;
} Mouth;

static inline Mouth gates_mouth(const Gates *gates, uint32_t mouth) {
    const Portal *portal = &gates->portals.at[gates->list.at[mouth / 2].mouth[mouth % 2]];
    return (Mouth){portal_middle(portal), scale(portal->forward, mouth % 2 ? -1.0f : 1.0f),
                   portal_width(portal) / 2};
}

static inline bool gate_is_dead_end(const Gate *gate) {
    return gate->beyond[0] == BEYOND_DEAD_END || gate->beyond[1] == BEYOND_DEAD_END;
}

// The mouth by which one who crosses this portal came in.
static inline int portal_side(const Portal *portal, Vec from, Vec to) {
    return dot(sub(to, from), portal->forward) < 0;
}

// What a search pays for entering a gate by one of its mouths. Those who wait at one gate are spaced out for
// the next, so a way costs only the dearest of its tolls.
typedef struct Toll {
    float (*price)(const void *context, uint32_t gate, int side);
    const void *context;
} Toll;

float gates_toll(const Gates *gates, const Walls *walls, const Toll *toll, Vec from, Vec to);

#endif
