// Who may keep a velocity without thinking, and for how long. The way ahead is checked once against the walls
// and the sleepers, and on every tick against the units that are awake.
#ifndef SIM_AVOID_COASTING_H
#define SIM_AVOID_COASTING_H

#include "sim/avoid/avoidance.h"

// For how many ticks its way is clear and calm.
uint32_t coasting_find_ticks(Surroundings around, const Move *move);

// After a unit has taken its step. Returns for how many more ticks it may keep its velocity.
static inline uint32_t coasting_grant(Surroundings around, const Move *move) {
    const Units *units = around.batch->units;
    uint32_t ticks = units->now.longest_stride == 1 ? 0 : coasting_find_ticks(around, move);
    units->update_rate.at[surroundings_self(around).unit].coasts_until =
        (uint8_t)(units->now.tick + 1 + ticks);
    return ticks;
}

// Stops those who might run into a unit that has come to rest since their way was checked.
void coasting_mind_sleepers(const Crowd *crowd, Units *units);

#endif
