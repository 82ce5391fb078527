// Doors, bridges and corridors, found from the walls.
//
// A portal is a line between two walls where the ground is locally narrowest. A gate is a run of portals of
// about one width with no room to spread between them. Gates are shared by all size classes, since bodies of
// every size meet in the same door; gate_fits says which of them matter to a radius.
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
    uint32_t next; // the following portal of its gate, or NONE
    float offset;  // along the gate, from mouth 0
} Portal;

typedef enum Beyond { BEYOND_OPEN, BEYOND_CROSSING, BEYOND_DEAD_END } Beyond;

typedef struct Gate {
    uint32_t mouth[2]; // portals; the same one if the gate has no length
    Beyond beyond[2];
    float width, length;
    SmallObstacle jamb; // the smallest small obstacle beside it; its radius is FAR_AWAY if there is none
} Gate;

// A portal as one wall's corner sees it, before twins are dropped.
typedef struct Sighting {
    Vec a, b, forward;
    uint32_t wall_serial;
} Sighting;

typedef struct Gates {
    ARRAY(Portal) portals;
    ARRAY(Gate) list;
    ARRAY(Sighting) sightings; // by wall; kept, so that a change of the map need only look near itself
    BoxTree tree;              // of portals, but for those of links
    uint32_t first_link; // the gates from here on stand for the links, so that crowds queue for those too
} Gates;

// The gates for the same radii before the walls changed in these boxes. All zero if there were none.
typedef struct FormerGates {
    const Gates *gates;
    const Box *changed;
    uint32_t changed_count;
} FormerGates;

// On failure there are no gates.
bool gates_find(Gates *gates, Memory *memory, const Walls *walls, const Links *links, float least_radius,
                float largest_radius, FormerGates former);
void gates_free(Gates *gates, Memory *memory);

// The first half of gates_find.
bool portals_find(Gates *gates, Memory *memory, const Walls *walls, float narrowest, float widest,
                  FormerGates former);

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
    return gate >= gates->first_link;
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

// The number that a gate of an earlier map has now, or NONE if it has changed.
uint32_t gates_find_again(const Gates *gates, const Gates *former, uint32_t gate);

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

float gates_toll(const Gates *gates, const Toll *toll, Vec from, Vec to);

#endif
