// How far a formation has come through its life cycle, as the row of steps that the player sees.
#ifndef GAME_MODEL_LIFE_CYCLE_H
#define GAME_MODEL_LIFE_CYCLE_H

#include "muster.h"

typedef enum life_step {
    STEP_VALIDATING,
    STEP_FORMING,
    STEP_MOVING,
    STEP_RELEASED,
    STEP_REFORMING,
    STEP_MOVING_AGAIN,
    STEP_END, // arrived or failed
    STEP_COUNT,
} life_step;

// Zeroed, it is validating.
typedef struct life_cycle {
    muster_formation_state state;
    life_step step;
    uint32_t passed; // a bit for each earlier step that it went through
    uint32_t releases;
    uint32_t files; // that it is narrowed to now, or 0
} life_cycle;

// Going back, as at a second gate or on a patrol's next leg, puts out the steps after the new one.
void life_cycle_enter(life_cycle *life, muster_formation_state state);

muster_formation_state life_cycle_state_at(const life_cycle *life, life_step step);

// The member that holds the formation up, or null. Whoever merely comes last through a gate is no straggler.
muster_unit_id formation_straggler(const muster_formation_info *formation);

#endif
