// Schedules the units' updates.
#include "sim/units/update_rate.h"

#define REACH_RADII 0.5f // how far beyond its body a unit looks, and
#define REACH_TICKS 2.0f // as many steps again

enum { ROWS_TOGETHER = 8 }; // so that those who are due on one tick share lines of the cache

static void list_due(Units *units) {
    units_prune_awake(units);
    uint32_t count = 0, *due = units->due.at;
    bool all = units->now.longest_stride == 1;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        due[count] = units->awake.at[i];
        count += all | update_rate_has_come(units, units->update_rate.at[due[count]].steers_at);
    }
    units->due.count = count;
}

void update_rate_begin_tick(Units *units) {
    units_prune_awake(units);
    float awake = (float)units->awake.count, few = units->settings->full_rate_units;
    units->now.longest_stride = awake <= few ? 1 : awake <= 2 * few ? LONGEST_STRIDE / 2 : LONGEST_STRIDE;
    list_due(units);
}

void update_rate_follow_states(Units *units) {
    if (units->now.awake_changed) list_due(units);
}

void update_rate_start(Units *units, uint32_t unit) {
    units->update_rate.at[unit].steered_at = units->update_rate.at[unit].moved_at =
        (uint8_t)(units->now.tick - 1);
    units_alert(units, unit);
    update_rate_measure_reach(units, unit);
}

void update_rate_steer_within(const Units *units, uint32_t unit, uint32_t ticks) {
    uint32_t stride = units->now.longest_stride, now = units->now.tick;
    while (stride > 1 && stride > ticks) stride /= 2;
    units->update_rate.at[unit].steered_at = (uint8_t)now;
    units->update_rate.at[unit].steers_at =
        (uint8_t)(now + stride - ((now + unit / ROWS_TOGETHER) & (stride - 1)));
    units_stop_coasting(units, unit);
}

void update_rate_measure_reach(const Units *units, uint32_t unit) {
    const muster_type_def *type = &units_type(units, unit)->def;
    float step = update_rate_longest_step(units, unit);
    float ahead = step < FAR_AWAY ? REACH_TICKS * step : REACH_TICKS * type->speed * TICK_SECONDS;
    if (units->journey.at[unit].knocked_until > units->now.tick) // that may be faster than walking
        ahead = greater(ahead, REACH_TICKS * length(units->regulated.at[unit]) * TICK_SECONDS);
    units->update_rate.at[unit].reach = (1 + REACH_RADII) * type->radius + ahead;
}
