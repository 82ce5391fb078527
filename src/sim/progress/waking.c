// Wakes units at rest: to make way, or because what stalled them is gone.
#include "sim/progress/progress.h"

// `cause` is NONE for a command.
static void wake(Orders *orders, uint32_t unit, uint32_t cause, muster_reason reason) {
    Units *units = orders->units;
    muster_state state = units->state.at[unit];
    if (state != MUSTER_STALLED) {
        units->journey.at[unit].rest_state = (uint8_t)state;
        units->journey.at[unit].rest_reason = units->journey.at[unit].reason;
        units->path.at[unit] = path_straight(units->goal.at[unit], units->goal.at[unit]);
    }
    if (cause == NONE)
        units_reset_progress(units, unit);
    else
        units_pass_on_progress(units, unit, cause);
    units_set_state(units, unit, state == MUSTER_STALLED ? MUSTER_MOVING : MUSTER_YIELDING, reason);
}

void progress_disturb(Orders *orders, uint32_t unit, muster_reason reason) {
    if (!state_is_active(orders->units->state.at[unit])) wake(orders, unit, NONE, reason);
}

static void wake_for(Orders *orders, uint32_t unit, uint32_t cause, muster_reason reason) {
    if (progress_has_time(orders->units, cause)) wake(orders, unit, cause, reason);
}

void progress_wake(Orders *orders, uint32_t waker, uint32_t sleeper) {
    wake_for(orders, sleeper, waker, MUSTER_REASON_MAKING_WAY);
}

// Standing bodies have changed, and the one that held it up would now make way.
static bool holder_relents(const Orders *orders, uint32_t unit, uint32_t holder) {
    const Units *units = orders->units;
    return units->journey.at[unit].reason == MUSTER_REASON_WAY_HELD &&
           path_is_older_than(&units->path.at[unit], orders->nav->state.standing_revision) &&
           !units_fixed(units, holder) && units->state.at[holder] != MUSTER_STALLED &&
           units_yields(units, holder, unit);
}

static void resume_if_free(Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Progress *progress = &units->progress.at[unit];
    uint32_t cause = units_shut_out(units, unit) ? NONE : progress->waits_for; // then only a new route helps
    if (units->journey.at[unit].reason == MUSTER_REASON_FROZEN ||
        (cause != NONE && !units->id.at[cause].serial))
        progress_disturb(orders, unit, MUSTER_REASON_RESUMED);
    else if (cause != NONE &&
             (distance(units->position.at[cause], progress->cause_at) > units->radius.at[unit] / 2 ||
              holder_relents(orders, unit, cause)))
        wake_for(orders, unit, cause, MUSTER_REASON_RESUMED);
}

void progress_resume_stalled(Orders *orders) {
    const Units *units = orders->units;
    if (!units->now.in_state[MUSTER_STALLED]) return;
    for (uint32_t unit = units->now.tick % (2 * QUICK_TICKS); unit < units->slots.counts.rows;
         unit += 2 * QUICK_TICKS) {
        if (units->state.at[unit] != MUSTER_STALLED || units_frozen(units, unit)) continue;
        const Journey *journey = &units->journey.at[unit];
        bool may_have_opened =
            (journey->path_blocked || journey->reason == MUSTER_REASON_WAY_HELD) &&
            units->now.tick >= journey->routed_tick + ticks_of(units_cooldown(units, unit));
        resume_if_free(orders, unit);
        if ((units->state.at[unit] != MUSTER_STALLED || may_have_opened) &&
            path_is_older_than(&units->path.at[unit], orders->nav->state.standing_revision))
            orders_request(orders, unit, NEED_ROUTE);
    }
}
