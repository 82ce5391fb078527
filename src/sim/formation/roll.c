// Takes the roll: who is in its slot, who lags, who is excused, and who is overdue.
#include "sim/formation/marching.h"

#define CLEARED_RADII 2.0f
#define FACING 0.9999f // cosine

enum { HEMMED_TICKS = 120, EXCUSED_TICKS = 240 };

// Waiting cannot help a member that standing ranks hem in, its own or another formation's: only their
// going on frees it.
static bool is_excused(Formations *formations, const Formation *formation, uint32_t unit, float away) {
    const Units *units = formations->orders->units;
    const Progress *progress = &units->progress.at[unit];
    Post *post = &formations->posts.at[unit];
    float extent = distance(formation->footprint.low, formation->footprint.high) + 4 * formation->radius +
                   formation->travelled - formation_rear(formation);
    if (units_frozen(units, unit) || formation->finished) return false;
    uint32_t other = progress->waits_for;
    bool by_ranks =
        other == NONE || (formations_of_unit(formations, other) &&
                          (state_is_active(units->state.at[other]) || units_yields(units, other, unit)));
    if (by_ranks && away > formations->orders->settings->formed_distance &&
        distance(units->position.at[unit], formation->pose.at) < extent &&
        units->now.tick > post->closing_tick + HEMMED_TICKS)
        post->excused_until = units->now.tick + EXCUSED_TICKS;
    return units->now.tick < post->excused_until;
}

// Members may shove each other about for ever, each of them getting on. Only their sum shows that.
static bool is_deadlocked(const Formations *formations, Formation *formation, float away_in_all) {
    const Units *units = formations->orders->units;
    float left =
        away_in_all + (float)formations->members.count *
                          (track_length(formation) - formation->travelled - formation->column.overrun);
    // A radius each, but no more than one straggler gains at a third of its speed.
    float least_gain = lesser(formation->radius * (float)formations->members.count,
                              formation->slowest * FRUITLESS_TICKS * TICK_SECONDS / 3);
    if (left < formation->least_left - least_gain || formation->rerouting) {
        formation->least_left = formation->rerouting ? FAR_AWAY : left;
        formation->gained_tick = units->now.tick;
    }
    return units->now.tick - formation->gained_tick >
           FRUITLESS_TICKS + ticks_of(units->settings->straggler_timeout);
}

Roll roll_take(Formations *formations, Formation *formation, Vec way) {
    const Units *units = formations->orders->units;
    const Settings *settings = formations->orders->settings;
    Roll roll = {.laggard = NONE, .overdue = NONE, .all_cleared = true, .all_face = true};
    uint32_t farthest = NONE;
    float away_in_all = 0;
    formation->in_slot = formation->cleared = formation->unserved_ticks = 0;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        if (!formation_has_slot(formations, unit)) continue;
        float away = units_route_left(units, unit),
              lead =
                  lead_of(formations, formation, unit, way_of(formation, &formations->posts.at[unit], way));
        bool cleared =
            sees_slot(units, unit) && units->state.at[unit] != MUSTER_JUMPING &&
            away <= distance(units->goal.at[unit], formation->gate_exit) + CLEARED_RADII * formation->radius;
        cleared |= units->state.at[unit] == MUSTER_ARRIVED; // whatever is left of its route
        formation->in_slot +=
            away <= settings->formed_distance && !slot_is_falling_in(formation, &formations->posts.at[unit]);
        formation->cleared += cleared;
        if (formation->state == MUSTER_FORMATION_RELEASED) formations->posts.at[unit].is_through = cleared;
        if (!formation_requires(formations, unit)) continue;
        bool excused = is_excused(formations, formation, unit, away);
        bool waits_ahead = formations->posts.at[unit].joins_at > formation->travelled;
        roll.all_cleared &= cleared || excused || waits_ahead;
        roll.all_face &= !state_is_active(units->state.at[unit]) || units_frozen(units, unit) ||
                         dot(units->heading.at[unit], formation->end.heading) > FACING;
        if (away > greater(roll.farthest, settings->group_arrival_distance)) farthest = unit;
        away_in_all += away;
        roll.farthest = greater(roll.farthest, away);
        roll.fastest = greater(roll.fastest, length_squared(units->velocity.at[unit]));
        float lag = excused || formations->posts.at[unit].way_round.is_taken || waits_ahead ||
                            slot_is_home(formation, &formations->posts.at[unit])
                        ? 0
                        : sqrtf(greater(squared(away) - squared(lead), 0));
        if (lag > roll.lag) roll.laggard = unit;
        roll.lag = greater(roll.lag, lag);
        uint32_t unserved = ticks_unserved(formations, unit);
        if (units->state.at[unit] == MUSTER_ARRIVED || away <= settings->group_arrival_distance || excused ||
            unserved <= formation->unserved_ticks)
            continue;
        formation->unserved_ticks = unserved;
        if (unserved >= ticks_of(settings->straggler_timeout)) roll.overdue = unit;
    }
    if (is_deadlocked(formations, formation, away_in_all) && roll.overdue == NONE) {
        roll.overdue = farthest;
        // To leave one behind is no gain. If it does not help, the next follows soon.
        formation->least_left -= roll.farthest;
        formation->gained_tick += STUCK_TICKS;
    }
    roll.fastest = sqrtf(roll.fastest);
    formation->waits_for = roll.lag > settings->pace_soft_band ? roll.laggard : NONE;
    return roll;
}
