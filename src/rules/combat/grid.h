// Finds fighters by where they are. The world's own queries would look at every friend on the way.
#ifndef RULES_COMBAT_GRID_H
#define RULES_COMBAT_GRID_H

#include "rules/combat/state.h"

#define GRID_NOBODY UINT32_MAX // as a team to pass over

typedef struct grid_search grid_search;

// It comes to the bodies whose surfaces are within `range` of a point, roughly the nearest first.
struct grid_search {
    muster_vec at;
    float range; // `visit` may lower it, and ends the search with a negative one
    uint32_t passed_team;
    void (*visit)(grid_search *search, const grid_body *body, float distance);
};

void grid_refresh(battle *fight); // before any search of a tick. For want of memory it is empty
void grid_search_run(const grid *places, grid_search *search);
void grid_free(grid *places);

#endif
