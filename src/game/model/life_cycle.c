// Maps a formation's states onto the steps of its life cycle.
#include "game/model/life_cycle.h"

static const muster_formation_state STATES[STEP_COUNT] = {
    MUSTER_FORMATION_VALIDATING, MUSTER_FORMATION_FORMING,   MUSTER_FORMATION_MOVING_FORMED,
    MUSTER_FORMATION_RELEASED,   MUSTER_FORMATION_REFORMING, MUSTER_FORMATION_MOVING_FORMED,
    MUSTER_FORMATION_ARRIVED,
};

static life_step step_for(const life_cycle *life, muster_formation_state state) {
    if (state == MUSTER_FORMATION_MOVING_FORMED && life->step >= STEP_RELEASED && life->step < STEP_END)
        return STEP_MOVING_AGAIN;
    life_step step = STEP_VALIDATING;
    while (step < STEP_END && STATES[step] != state) step++;
    return step;
}

void life_cycle_enter(life_cycle *life, muster_formation_state state) {
    if (state == life->state) return;
    life_step step = step_for(life, state);
    life->passed = (life->passed | 1U << life->step) & ((1U << step) - 1);
    life->releases = step < STEP_MOVING ? 0 : life->releases + (step == STEP_RELEASED);
    life->step = step;
    life->state = state;
}

muster_formation_state life_cycle_state_at(const life_cycle *life, life_step step) {
    return step == life->step ? life->state : STATES[step];
}

muster_unit_id formation_straggler(const muster_formation_info *formation) {
    const float stuck_seconds = 0.5F;
    bool is_late = formation->state == MUSTER_FORMATION_MOVING_FORMED ||
                   formation->seconds_without_progress >= stuck_seconds;
    return is_late ? formation->waits_for : (muster_unit_id){0};
}
