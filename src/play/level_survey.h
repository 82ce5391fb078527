// What the files of the level lint share: the cast of units, and what is known of each region.
#ifndef PLAY_LEVEL_SURVEY_H
#define PLAY_LEVEL_SURVEY_H

#include "play/goal_judging.h"
#include "play/level_lint.h"

#define NEVER UINT32_MAX

// A unit as it is placed, or all of a block that the script spawns.
typedef struct actor {
    muster_vec at;
    muster_type_id type;
    muster_type_def body;
    uint32_t count, group;
    uint32_t block;         // an index into `units`, or the count of them more than one into the script
    uint32_t born, removed; // ticks
    float spread;           // how far from `at` one of them may be
    bool is_players;
    bool is_moved; // by the script, or by a fight
    bool is_armed, is_mortal;
} actor;

typedef struct surveyed_region {
    const goal_region *region;
    uint32_t step, index;
    uint32_t needed;
    bool is_faulty;                            // it has a finding that makes any other idle
    bool needs_door;                           // it is out of reach with the walls as they start
    uint32_t opens_at;                         // the first tick on which it is in reach, or NEVER
    const scenario_event *opened_by, *shut_by; // the latter for good; either may be NULL
} surveyed_region;

typedef struct level_survey {
    const scenario *plan;
    session *play; // never played: it only has its walls changed
    level_findings *found;
    script_outlook script;
    actor *actors;
    uint32_t actor_count;
    surveyed_region *regions; // of every step, in order
    uint32_t region_count;
} level_survey;

// A time, by the straight line, which nothing can beat, and by the route, which is only nearly right.
typedef struct walk_time {
    float certain, likely; // seconds
} walk_time;

bool actor_is_for(const actor *unit, const goal_region *region);

// How many of its units can get to a region, with the walls as they are.
uint32_t level_count_in_reach(const level_survey *level, const goal_region *region);

// When enough of the region's units can be at a shape. With `only_cut_off`, those that can get to the region
// with the walls as they are count as there already.
walk_time level_time_to(const level_survey *level, const surveyed_region *goal, const muster_shape *shape,
                        bool only_cut_off);

level_finding finding_at(level_fault fault, bool is_certain, const char *format, ...) PRINTF_LIKE(3, 4);
level_finding finding_placed(level_finding about, muster_vec place);
level_finding finding_of_region(level_fault fault, bool is_certain, const surveyed_region *goal);
problem region_title(const surveyed_region *goal); // "\"Camp\"", or "region 1 of step 2"
double seconds_of(uint32_t ticks);

// In this order. The ways leave every door open, and the hazards spoil the world.
void level_check_cast(level_survey *level);
void level_check_battle(const level_survey *level);
void level_check_ways(level_survey *level);
void level_check_limits(const level_survey *level);
void level_check_hazards(level_survey *level);

#endif
