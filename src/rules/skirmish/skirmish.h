// A skirmish: two sides hold points on the map to earn score and reinforcements, under a fog of war.
//
// Points. Units on the ground raise their flag on a point that no enemy stands on. Six or more take 8 s, and
// fewer take longer, up to 24 s for one. An enemy's flag must first come down, which takes as long and makes
// the point nobody's. A point stays owned when it is left, and sees the ground around it.
//
// Score. All the points together yield 4 a second, in equal shares. The first side to 1,200 wins.
//
// Funds. A side starts with the price of one standard company. It earns one more in 30 s, and all the points
// together yield one more in that time. MUSTER_DO_HOST with PURPOSE_RECRUIT, `team` and `block.type` buys a
// company. It enters at the side's start at once, and attack-moves to the rally point, which PURPOSE_RALLY
// sets. A side that has saved for three companies recruits by itself what its army is shortest of. An army
// has at most 200 units.
//
// Rout. A side that owns no point loses if it has nobody left, or if for 15 s its army is worth less than a
// fifth of the enemy's. After ten minutes the higher score wins, and then the army that is worth more.
#ifndef RULES_SKIRMISH_SKIRMISH_H
#define RULES_SKIRMISH_SKIRMISH_H

#include "rules/match/match.h"
#include "rules/skirmish/view.h"
#include "rules/skirmish/vision.h"

enum {
    SKIRMISH_USUAL_SCORE = 1200,
    SKIRMISH_USUAL_SECONDS = 600,
    SKIRMISH_USUAL_ARMY_LIMIT = 200,
    SKIRMISH_USUAL_COMPANIES = 5, // in a starting army
    SKIRMISH_USUAL_RADIUS = 110,  // of a point
};

typedef struct skirmish_side_def {
    uint32_t team;
    muster_vec start;
    computer_player *computer; // or NULL. The skirmish destroys it, even if it cannot be made itself
} skirmish_side_def;

typedef struct skirmish_point_def {
    muster_vec at;
    float radius;
} skirmish_point_def;

// A type that can be recruited. A standard company costs as much as twelve of the cheapest type, and a
// company of any other has as many as that buys, to the nearest one.
typedef struct recruit_def {
    muster_type_id type;
    uint32_t cost;                 // of one unit, above 0
    const char *name;              // borrowed
    uint32_t tags[SKIRMISH_SIDES]; // that each side's units of it get
} recruit_def;

typedef struct skirmish_def {
    muster_vec map_size;
    skirmish_side_def sides[SKIRMISH_SIDES]; // the first is the player's
    skirmish_point_def points[SKIRMISH_MOST_POINTS];
    uint32_t point_count;
    recruit_def recruits[SKIRMISH_MOST_OFFERS];
    uint32_t recruit_count;
    uint32_t winning_score, seconds, army_limit, companies;
    wall_screens screens;
} skirmish_def;

typedef struct skirmish skirmish;

// NULL for want of memory. It needs at least one point and one recruit.
match *skirmish_create(const skirmish_def *def, match_host host);

// ---- Readings, by the index of a side. They know no fog: a computer player gets only its view -----------

const skirmish *skirmish_of(const match *any); // NULL for NULL, and for another kind of match

#define SKIRMISH_NOBODY ((uint32_t)SKIRMISH_SIDES)

typedef struct point_info {
    muster_vec at;
    float radius;
    uint32_t owner, leader; // sides, or SKIRMISH_NOBODY
    float progress;         // of the leader's flag, from 0 to 1
    uint32_t present[SKIRMISH_SIDES];
} point_info;

typedef struct side_info {
    uint32_t team;
    muster_vec start, rally;
    uint32_t score, points;
    uint32_t funds, income, most_funds; // the income is for a minute
    uint32_t units, room;
    uint32_t bought, levied; // companies that it has recruited, and that came because its funds were full
    uint32_t ticks_to_rout;  // 0 unless it is on the way to one
} side_info;

// Each side's score at even times from the start. Once the game is over, the last sample is the final score.
typedef struct score_course {
    const uint32_t *scores[SKIRMISH_SIDES];
    uint32_t count, sample_ticks;
} score_course;

score_course skirmish_course(const skirmish *game);
const skirmish_def *skirmish_terms(const skirmish *game);
uint32_t skirmish_ticks_left(const skirmish *game);
point_info skirmish_point(const skirmish *game, uint32_t point);
side_info skirmish_side(const skirmish *game, uint32_t side);
const company_offer *skirmish_offers(const skirmish *game, uint32_t *count);
const vision *skirmish_vision(const skirmish *game, uint32_t side);

#endif
