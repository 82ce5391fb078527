// Decides when a stalled unit may go on.
#include "sim/motion/motion.h"

enum { RESUME_PERIOD = 8, MOST_SECOND_TRIES = 6, STRAGGLERS_ONE_IN = 10, LONGEST_CHAIN = 32 };

static bool cause_is_gone(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Progress *progress = &units->progress.at[unit];
    if (units_frozen(units, unit)) return false;
    if (units->journey.at[unit].reason == MUSTER_REASON_FROZEN) return true;
    if (units_shut_out(units, unit)) return false; // only a new route helps
    uint32_t holder = progress->waits_for;
    return holder != NONE &&
           (!units->id.at[holder].serial ||
            distance(units->position.at[holder], progress->cause_at) > units->radius.at[unit] / 2);
}

// Standing bodies have changed, and the one that held it up would now make way.
static bool holder_relents(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Journey *journey = &units->journey.at[unit];
    uint32_t holder = units->progress.at[unit].waits_for;
    return holder != NONE && journey->reason == MUSTER_REASON_WAY_HELD && !journey->path_blocked &&
           !units_frozen(units, unit) &&
           units->path.at[unit].standing_revision != orders->nav->state.standing_revision &&
           !units_fixed(units, holder) && units->state.at[holder] != MUSTER_STALLED &&
           units_yields(units, holder, unit);
}

// Those that it waits for end in a ring, or in one that is not stalled itself: nothing lasting holds them up.
static bool waits_in_vain(const Units *units, uint32_t unit) {
    for (uint32_t i = 0; i < LONGEST_CHAIN && unit != NONE; i++, unit = units->progress.at[unit].waits_for) {
        const Journey *journey = &units->journey.at[unit];
        if (units->state.at[unit] != MUSTER_STALLED) return !units_fixed(units, unit);
        if (journey->shares_goal || journey->path_blocked ||
            (journey->reason != MUSTER_REASON_JAMMED && journey->reason != MUSTER_REASON_BEHIND_STALLED))
            return false;
    }
    return true;
}

// A crowd can wear out the patience of a few, and then leave them on open ground. They try again at growing
// intervals, but only while their order is under way, so that a scene at rest stays at rest.
static bool is_due_second_try(const Units *units, uint32_t unit) {
    const Journey *journey = &units->journey.at[unit];
    const uint32_t *in_state = units->tallies.at[journey->order].in_state;
    uint32_t under_way = in_state[MUSTER_MOVING] + in_state[MUSTER_QUEUED];
    return journey->order != NO_ORDER && under_way &&
           in_state[MUSTER_STALLED] * STRAGGLERS_ONE_IN <= under_way + in_state[MUSTER_ARRIVED] &&
           units->now.tick - units->progress.at[unit].served_tick >=
               ticks_of(units->settings->patience) +
                   ((uint32_t)MUSTER_TICKS_PER_SECOND << journey->second_tries) &&
           !units_frozen(units, unit) && waits_in_vain(units, unit);
}

void motion_resume_stalled(Orders *orders) {
    Units *units = orders->units;
    if (!units->now.in_state[MUSTER_STALLED]) return;
    for (uint32_t unit = units->now.tick % RESUME_PERIOD; unit < units->slots.counts.rows;
         unit += RESUME_PERIOD) {
        if (units->state.at[unit] != MUSTER_STALLED) continue;
        Journey *journey = &units->journey.at[unit];
        bool resumes = cause_is_gone(orders, unit);
        if (!resumes && journey->second_tries < MOST_SECOND_TRIES &&
            (holder_relents(orders, unit) || is_due_second_try(units, unit))) {
            journey->second_tries++;
            resumes = true;
        }
        bool may_have_opened =
            (journey->path_blocked || journey->reason == MUSTER_REASON_WAY_HELD) &&
            units->now.tick >= journey->routed_tick + ticks_of(orders->settings->repath_cooldown);
        if (resumes) motion_disturb(orders, unit, MUSTER_REASON_RESUMED);
        if ((resumes || may_have_opened) &&
            units->path.at[unit].standing_revision != orders->nav->state.standing_revision)
            orders_request(orders, unit, NEED_ROUTE);
    }
}
