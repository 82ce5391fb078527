// One list for all units, so that a rewound run still has its past.
#include "game/model/state_log.h"

#include "files/text/grow.h"

#include <stdlib.h>
#include <string.h>

static logged_change describe(const muster_world *world, const muster_event *event) {
    logged_change change = {muster_tick(world), event->unit, .gate = -1, .state = (uint8_t)event->to,
                            .reason = (uint8_t)event->reason};
    bool is_kept = event->to == MUSTER_QUEUED || event->to == MUSTER_STALLED || event->to == MUSTER_BLOCKED;
    muster_mind mind;
    if (!is_kept || muster_inspect_mind(world, event->unit, &mind) != MUSTER_OK) return change;
    change.waits_for = mind.waits_for;
    if (event->reason == MUSTER_REASON_GATE_QUEUE || event->reason == MUSTER_REASON_GATE_OTHER_SIDE) {
        change.gate = mind.gate;
        change.ahead = (uint16_t)(mind.ahead < UINT16_MAX ? mind.ahead : UINT16_MAX);
    }
    return change;
}

// Where memory is short, the log is only shorter.
static bool make_room(state_log *log) {
    logged_change *grown = log->count < STATE_LOG_MOST
                               ? grow_array(log->changes, &log->capacity, log->count + 1, sizeof *grown)
                               : NULL;
    if (grown) {
        log->changes = grown;
    } else if (log->count > 0) {
        uint32_t kept = log->count / 2;
        memmove(log->changes, log->changes + log->count - kept, kept * sizeof *log->changes);
        log->count = kept;
    }
    return log->count < log->capacity;
}

void state_log_observe(state_log *log, const muster_world *world) {
    if (muster_tick(world) <= log->last_tick) return;
    log->last_tick = muster_tick(world);
    uint32_t count = 0;
    const muster_event *events = muster_events(world, &count);
    for (uint32_t i = 0; i < count; i++)
        if (events[i].kind == MUSTER_EVENT_STATE && make_room(log))
            log->changes[log->count++] = describe(world, &events[i]);
}

void state_log_forget_after(state_log *log, uint32_t tick) {
    while (log->count > 0 && log->changes[log->count - 1].tick > tick) log->count--;
    if (log->last_tick > tick) log->last_tick = tick;
}

void state_log_free(state_log *log) {
    free(log->changes);
    *log = (state_log){0};
}

int state_log_recall(const state_log *log, muster_unit_id unit, uint32_t tick, logged_change *changes,
                     int capacity) {
    int found = 0;
    for (uint32_t i = log->count; i-- > 0 && found < capacity;)
        if (log->changes[i].unit.serial == unit.serial && log->changes[i].tick <= tick)
            changes[found++] = log->changes[i];
    return found;
}
