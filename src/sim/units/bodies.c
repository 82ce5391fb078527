// Makes the grid of awake bodies.
#include "sim/units/bodies.h"

enum { FEW_CHANGED = 1024 };

bool bodies_refresh(AwakeBodies *awake, const Units *units) {
    awake->used_tick = units->now.tick;
    if (!awake->fresh) disc_grid_clear(&awake->grid);
    if (!disc_grid_reserve(&awake->grid, units->memory, units->slots.counts.rows)) return false;
    for (uint32_t i = 0; !awake->fresh && i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        if (state_is_awake(units->state.at[unit]))
            disc_grid_put(&awake->grid, unit, units->position.at[unit], units->radius.at[unit],
                          units_body_layer(units, unit));
    }
    awake->fresh = true;
    return true;
}

// A refusal here costs only time, so it is no failure of the command.
void bodies_follow(AwakeBodies *awake, const Units *units, const Indices *changed) {
    Memory memory = *units->memory;
    // To follow that many costs about as much as a new grid, which may never be asked for.
    if (changed->count > FEW_CHANGED + units->slots.counts.rows / 4) awake->fresh = false;
    if (changed->count)
        awake->fresh = awake->fresh && disc_grid_reserve(&awake->grid, &memory, units->slots.counts.rows);
    for (uint32_t i = 0; awake->fresh && i < changed->count; i++) {
        uint32_t unit = changed->at[i];
        if (state_is_awake(units->state.at[unit]))
            disc_grid_put(&awake->grid, unit, units->position.at[unit], units->radius.at[unit],
                          units_body_layer(units, unit));
        else
            disc_grid_take(&awake->grid, unit);
    }
}

void bodies_rest(AwakeBodies *awake, const Units *units) {
    if (units->now.tick - awake->used_tick < SCRATCH_IDLE_TICKS) return;
    awake->fresh = false;
    disc_grid_release(&awake->grid, units->memory);
}
