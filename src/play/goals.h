// How the player is doing against a scenario's goals. The session judges after every step, and until the
// outcome is known, session_apply and session_door_set refuse what the goals do not allow.
#ifndef PLAY_GOALS_H
#define PLAY_GOALS_H

#include "play/session.h"

// Saved games hold the numbers of these two.
typedef enum goal_outcome {
    GOALS_OPEN,
    GOALS_WON,
    GOALS_OUT_OF_TIME,
    GOALS_CAUGHT,
    GOALS_UNWINNABLE,
    GOALS_DEFEATED,
} goal_outcome;

// Why a level was ended as soon as it could no longer be won. The first two end it as out of time,
// and the last three as a defeat.
typedef enum goal_loss {
    LOSS_NONE,
    LOSS_NO_TIME_TO_HOLD,
    LOSS_NO_TIME_TO_WALK,
    LOSS_UNITS_GONE,
    LOSS_NO_ORDERS,
    LOSS_WAY_SHUT,
    LOSS_ENEMIES_GONE,
    LOSS_WARD_FELL,
    LOSS_TOO_MANY_LOSSES,
    LOSS_WIPED_OUT,
    LOSS_COUNT,
} goal_loss;

// It stays as it is once the outcome is known. Always open in a scenario with no goals.
typedef struct goal_standing {
    goal_outcome outcome;
    uint32_t step;       // the one to meet now; the count of them once won
    uint32_t held_ticks; // for which that step has held
    uint32_t tick;       // of the outcome, or the present one
    uint32_t orders;     // that the player gave
    uint32_t stars;      // 0 unless won
    muster_order_id latest_order;
    muster_unit_id caught; // and by which of the hazards
    uint32_t hazard;
    uint32_t used; // bit u: the player has made that goal_use during this step
    goal_loss loss;
    uint32_t lost_step;   // that can no longer be met; it may be a later one than `step`
    uint32_t lost_region; // one more than the index of that step's region at fault, or 0
    uint32_t lost_ward;
    uint32_t losses;                       // of the player's units
    uint32_t defeated[GOALS_MOST_DEFEATS]; // by a goal_defeat's tally
} goal_standing;

goal_standing goals_read(const session *play);
bool goals_are_open(const session *play); // it has some, and their outcome is not known yet

// The stars that a win with these figures earns.
uint32_t goals_stars_for(const scenario_goals *goals, uint32_t ticks, uint32_t orders, uint32_t losses);

// How many of the region's units are in it now. `needed` is how many must be.
uint32_t goals_region_count(const session *play, const goal_region *region, uint32_t *needed);

// It must be clear, and an enemy is in it.
bool goals_region_is_contested(const session *play, const goal_region *region);

// How many of the defeat's `count` have fallen.
uint32_t goals_defeat_count(const session *play, const goal_defeat *defeat);

// The present step asks the player to last until a time that has not come.
bool goals_await_time(const session *play);

bool goals_may_command(const session *play, uint32_t group);
bool goals_may_work_door(const session *play, uint32_t door);

const char *goal_outcome_name(goal_outcome outcome); // as a report spells it

// For a level that is lost: a heading, such as "Out of time", and the region that it was lost on, or NULL.
const char *goals_loss_title(const session *play);
const goal_region *goals_lost_region(const session *play);

// Such as "won, 3 stars, 27.4 s, 3 orders" or "caught by Guards at 12.0 s".
problem goals_summary(const session *play);

#endif
