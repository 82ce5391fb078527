// Finding, on any map, where a match can be played: starts and points, or a keep and entrances.
//
// All sites lie in the largest piece of ground. Distances are those of the walk, weighted by the areas'
// costs. On a very large map the sites keep to one part of it, so that a match takes minutes. No navmesh is
// baked.
#ifndef RULES_SITES_SITES_H
#define RULES_SITES_SITES_H

#include "muster.h"

enum { SITES_MOST_POINTS = 5, SITES_MOST_ENTRANCES = 3 };

typedef enum sites_verdict {
    SITES_FOUND,
    SITES_TOO_SMALL,   // nowhere is far enough from anywhere else
    SITES_TOO_CRAMPED, // there is no room for an army, or for building
    SITES_UNFAIR,      // there are not three points that suit both sides equally
    SITES_NO_MEMORY,
} sites_verdict;

// The first point is as far from one start as from the other. The rest come in pairs, of which one is to the
// first start what the other is to the second.
typedef struct skirmish_sites {
    muster_vec starts[2]; // the western one first
    muster_vec points[SITES_MOST_POINTS];
    uint32_t point_count; // 3 or 5
} skirmish_sites;

typedef struct defence_sites {
    muster_vec keep;
    muster_vec entrances[SITES_MOST_ENTRANCES];
    uint32_t entrance_count;
} defence_sites;

// `body_radius` is that of the largest unit that has to reach them all. The map must be a valid one.
sites_verdict sites_for_skirmish(const muster_world_def *map, float body_radius, skirmish_sites *sites);
sites_verdict sites_for_defence(const muster_world_def *map, float body_radius, defence_sites *sites);

// Two roomy places near the middle of the ground, for armies that are to meet in a few seconds.
sites_verdict sites_for_battle(const muster_world_def *map, float body_radius, muster_vec starts[2]);

#endif
