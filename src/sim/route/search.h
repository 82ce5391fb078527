// A resumable shortest-path search over a navmesh, outward from one origin, which any number of walkers
// share.
//
// Its nodes lie on the edges between polygons and in rings around standing bodies. Passing through a standing
// body is allowed at a price above any detour, so a plugged door still has a route.
#ifndef SIM_ROUTE_SEARCH_H
#define SIM_ROUTE_SEARCH_H

#include "sim/field/field.h"
#include "sim/nav/nav.h"

#define PLUG_PRICE 200000.0f

STATE_BEGIN
typedef struct Visit {
    Vec at;
    float cost;
    float toll; // the part of the cost that is a wait at a gate
    uint32_t node;
    uint32_t parent;   // a visit; NONE at the origin, which is visit 0
    uint32_t waypoint; // where a route that was drawn through here heads next, or NONE
    uint32_t polygon[2];
    uint16_t closed;
    uint16_t jumps; // the way to its parent is a link
} Visit;

typedef struct SearchAim {
    uint32_t size_class;
    Spot origin;
    Box toward;       // the search leans toward this box; one that covers the map spreads evenly
    uint32_t walker;  // it serves walkers, who mind standing bodies and costs, and take links
    uint32_t profile; // of their costs
    PushPriority push;
} SearchAim;
STATE_END

typedef struct Search {
    SearchAim aim;
    ARRAY(Visit) visits;
    Keys open;
    Indices visit_of; // by a node's slot. Never cleared: an entry counts only if its visit names that node
} Search;

// What a search works with. None of it may change while the search lasts, but for the toll's prices.
typedef struct Seeker {
    Search *search;
    const Nav *nav;
    const Toll *toll;   // may be NULL
    int64_t *budget;    // work is taken from it
    const Field *field; // whose parked crowds cost; may be NULL
} Seeker;

// Whose parked crowds cost.
static inline uint32_t seeker_layer(const Seeker *seeker) {
    return seeker->search->aim.push.layers.first;
}

static inline const Walls *seeker_walls(const Seeker *seeker) {
    return nav_walls(seeker->nav, seeker->search->aim.size_class);
}

bool search_start(const Seeker *seeker, SearchAim aim);
bool search_reindex(Search *search, const Nav *nav); // after its visits were restored
// Carries a search over a change of the map. False if the change touches the ground that it has covered.
bool search_follow_map(Search *search, const Nav *nav);
void search_free(Search *search, Memory *memory);

// Settles the next node and returns its visit, or NONE when there is none left.
uint32_t search_step(const Seeker *seeker);

// No way that is yet to be found costs less than this.
float search_frontier(const Search *search);

// The best settled visit for a spot to head for, and the whole cost from there. NONE if there is none yet.
uint32_t search_best_from(const Seeker *seeker, Spot spot, float *cost);

typedef enum Reached { REACHED, NOT_YET, NEVER } Reached;

// Searches on, as far as the budget allows, until the best way from a spot to the origin is known.
Reached search_reach(const Seeker *seeker, Spot spot, uint32_t *visit, float *cost);

// Whether this is the first settled visit to touch the polygon.
bool search_opens(const Seeker *seeker, uint32_t visit, uint32_t polygon);

#endif
