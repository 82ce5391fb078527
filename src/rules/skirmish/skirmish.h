// A skirmish: two sides hold points on the map to earn score and reinforcements, under a fog of war.
//
// Points. Units on the ground raise their flag on a point that no enemy stands on. Six or more take 8 s, and
// fewer take longer, up to 24 s for one. An enemy's flag must first come down, which takes as long and makes
// the point nobody's. A point stays owned when it is left, and sees the ground around it.
//
// Score. All the points together yield 4 a second, in equal shares. The first side to 1,000 wins.
//
// Funds. A side starts with the price of one standard company. It earns one more in 40 s, and all the points
// together yield two more in that time. MUSTER_DO_HOST with PURPOSE_RECRUIT, `team` and `block.type` buys a
// company. It enters at the side's start at once, and attack-moves to the rally point, which PURPOSE_RALLY
// sets. A side that has saved for three companies recruits by itself what its army is shortest of. An army
// has at most 200 units.
//
// Rout. A side loses if it has nobody left, or if for 15 s it owns no point and its army is worth less than a
// third of the enemy's. After ten minutes the higher score wins, and then the army that is worth more.
#ifndef RULES_SKIRMISH_SKIRMISH_H
#define RULES_SKIRMISH_SKIRMISH_H

#include "rules/match/match.h"
#include "rules/skirmish/view.h"

enum {
    SKIRMISH_USUAL_SCORE = 1000,
    SKIRMISH_USUAL_SECONDS = 600,
    SKIRMISH_USUAL_ARMY_LIMIT = 200,
    SKIRMISH_USUAL_COMPANIES = 5, // in a starting army
    SKIRMISH_USUAL_RADIUS = 110,  // of a point
};

typedef struct skirmish_side_def {
    uint32_t team;
    muster_vec start;
    commander *computer; // or NULL. The skirmish destroys it, even if it cannot be made itself
} skirmish_side_def;

typedef struct skirmish_point_def {
    muster_vec at;
    float radius;
} skirmish_point_def;

// A type that can be recruited. A standard company costs as much as twelve of the cheapest type, and a
// company of any other has as many as that buys, to the nearest one.
typedef struct recruit_def {
    muster_type_id type;
    uint32_t cost;    // of one unit, above 0
    const char *name; // borrowed
} recruit_def;

typedef struct skirmish_def {
    muster_vec map_size;
    skirmish_side_def sides[SKIRMISH_SIDES]; // the first is the player's
    skirmish_point_def points[SKIRMISH_MOST_POINTS];
    uint32_t point_count;
    recruit_def recruits[SKIRMISH_MOST_OFFERS];
    uint32_t recruit_count;
    uint32_t winning_score, seconds, army_limit, companies;
} skirmish_def;

#endif
