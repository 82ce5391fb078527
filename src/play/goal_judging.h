// What the files that judge a level share.
#ifndef PLAY_GOAL_JUDGING_H
#define PLAY_GOAL_JUDGING_H

#include "play/goals.h"

// A walk over the units of some groups, or if those are not given, the player's.
typedef struct unit_walk {
    const session *play;
    const goal_names *groups;
    uint32_t group, next;
    muster_unit_id id;
    muster_unit_info unit;
} unit_walk;

unit_walk unit_walk_of(const session *play, const goal_names *groups);
bool unit_walk_next(unit_walk *walk);

bool goals_step_holds(const session *play, const goal_step *step);

// These take the deaths of the last step. A level may still be won on the tick that wipes the player out.
void goals_count_deaths(const session *play, goal_standing *standing);
goal_loss goals_judge_losses(const session *play, goal_standing *standing);
bool goals_is_wiped_out(const session *play);

// Too many of them have left the world alive.
bool goals_lacks_victims(const session *play, const goal_defeat *defeat);

// Whether it is certain that no play can win from here. If so, the standing says why.
bool goals_find_loss(const session *play, goal_standing *standing);

// What the script may yet do to the units and the walls.
typedef struct script_outlook {
    bool has_more;
    bool spawns, removes;
    bool carries; // it takes units where they could not walk, or changes how they walk
    bool opens, builds;
    bool freezes;
} script_outlook;

script_outlook script_outlook_from(const scenario *plan, uint32_t tick);

#endif
