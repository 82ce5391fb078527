// What one corner of a wall sees: lines to the nearest point of another edge, whose circle holds no wall.
#ifndef SIM_NAV_CORNERS_H
#define SIM_NAV_CORNERS_H

#include "sim/nav/gates.h"

enum { MOST_NEARBY = 192 }; // edges; among more, a corner looks less far

typedef struct Corner {
    Vec at, arriving, leaving; // a circle has no directions
    float radius;
} Corner;

typedef struct Looking {
    float narrowest, widest;
    float first_reach; // what did for the last corner. It saves time, and changes no result
} Looking;

Looking looking_for(float least_radius, float largest_radius);

// Returns how many it sees, in no order.
uint32_t corner_look(Looking *looking, const Walls *walls, Corner corner, Sighting seen[MOST_NEARBY]);

static inline Corner corner_of(const Walls *walls, const Wall *wall, uint32_t number) {
    const Edge *edges = &walls->edges.at[wall->first_edge], *edge = &edges[number],
               *before = &edges[(number ? number : wall->edge_count) - 1];
    return (Corner){edge->a, direction(before->a, before->b), direction(edge->a, edge->b), edge->radius};
}

// Only such a corner can see a portal.
static inline bool corner_juts(const Corner *corner) {
    return corner->radius != 0 || cross(corner->arriving, corner->leaving) > 0;
}

#endif
