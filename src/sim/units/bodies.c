// Makes the grid of awake bodies.
#include "sim/units/bodies.h"

bool bodies_refresh(AwakeBodies *awake, const Units *units) {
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
