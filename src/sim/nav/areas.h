// Ground that costs. An area divides the speed of a body whose centre is in it, and multiplies the length of
// a route. Where areas overlap, the last counts. Types with the same costs of their own share a profile.
#ifndef SIM_NAV_AREAS_H
#define SIM_NAV_AREAS_H

#include "sim/nav/walls.h"

enum { PLAIN_PROFILE = 0 }; // the areas' own costs

typedef struct Areas {
    Walls outlines;
    ARRAY(muster_cost) list;  // by outline
    ARRAY(muster_cost) costs; // of every profile, each sorted by kind
    Indices profile_ends;     // in `costs`, from profile 1 on
    Keys by_hash;             // the profiles, sorted by a hash of their costs
} Areas;

muster_status areas_build(Areas *areas, Memory *memory, const muster_world_def *def, muster_error *error);
void areas_free(Areas *areas, Memory *memory);

// Finds the profile of these costs, or adds it.
muster_status areas_profile(Areas *areas, Memory *memory, const muster_cost *costs, uint32_t count,
                            uint32_t *profile, muster_error *error);

// `area` may be NONE.
float areas_cost(const Areas *areas, uint32_t profile, uint32_t area);

static inline float areas_cost_at(const Areas *areas, uint32_t profile, Vec point) {
    return areas->list.count ? areas_cost(areas, profile, walls_last_at(&areas->outlines, point)) : 1;
}

// What a straight walk costs beyond its length.
float areas_surcharge(const Areas *areas, uint32_t profile, Vec from, Vec to);

// Its whole cost, by the dearer of two lines `margin` to either side.
float areas_weigh(const Areas *areas, uint32_t profile, Vec from, Vec to, float margin);

#endif
