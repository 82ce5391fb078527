// Keeping snapshots and marks, going back to them, and branching.
#include "files/text/grow.h"
#include "play/session_state.h"

#include <stdlib.h>

enum {
    FEWEST_TICKS_BETWEEN = 30,
    UNITS_FOR_A_TICK_BETWEEN = 200, // a large crowd's snapshot holds up a frame, so it is taken more seldom
    STALL_MARK_TICKS = 30,
};

// ---- Keeping ------------------------------------------------------------------------------------------

static void add_mark(timeline *past, timeline_mark mark) {
    uint32_t apart = mark.kind == MARK_STALL ? STALL_MARK_TICKS : 1;
    for (uint32_t i = past->mark_count; i > 0 && mark.tick - past->marks[i - 1].tick < apart; i--) {
        if (past->marks[i - 1].kind == mark.kind) return;
    }
    timeline_mark *marks =
        grow_array(past->marks, &past->mark_capacity, (size_t)past->mark_count + 1, sizeof *marks);
    if (!marks) return;
    past->marks = marks;
    marks[past->mark_count++] = mark;
}

void timeline_note_command(session *play, const muster_command *command, const muster_outcome *outcome) {
    bool changes_map = command->verb == MUSTER_DO_ADD_WALL || command->verb == MUSTER_DO_REMOVE_WALL;
    if (play->past.most_bytes && (changes_map || outcome->order.serial))
        add_mark(&play->past,
                 (timeline_mark){muster_tick(play->world), changes_map ? MARK_MAP_CHANGE : MARK_ORDER,
                                 .order = outcome->order});
}

// What befalls a match's own orders is not the player's affair, and a fog of war may hide it.
static void mark_events(session *play) {
    timeline *past = &play->past;
    const muster_world *world = play->world;
    uint32_t count, tick = muster_tick(world);
    const muster_event *events = muster_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        const muster_event *event = &events[i];
        uint32_t index;
        if (play->contest && !session_order_find(play, event->order, &index)) continue;
        if (event->kind == MUSTER_EVENT_STATE && event->to == MUSTER_STALLED)
            add_mark(past, (timeline_mark){tick, MARK_STALL, event->order, event->unit});
        if (event->kind == MUSTER_EVENT_FORMATION && event->formation_state == MUSTER_FORMATION_RELEASED)
            add_mark(past, (timeline_mark){tick, MARK_RELEASE, .order = event->order});
    }
}

static void drop_stop(timeline *past, const timeline_stop *stop) {
    past->bytes -= stop->bytes;
    session_snapshot_free(stop->snapshot);
}

// The first always stays, so the whole run can be reached.
static void drop_every_other(timeline *past) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < past->stop_count; i++) {
        if (i % 2)
            drop_stop(past, &past->stops[i]);
        else
            past->stops[kept++] = past->stops[i];
    }
    past->stop_count = kept;
    if (past->ticks_between < UINT32_MAX / 2) past->ticks_between *= 2;
}

static bool is_stop_due(const session *play) {
    const timeline *past = &play->past;
    if (past->stop_count == 0) return true;
    uint32_t since = muster_tick(play->world) - past->stops[past->stop_count - 1].tick;
    return since >= past->ticks_between && since >= muster_unit_count(play->world) / UNITS_FOR_A_TICK_BETWEEN;
}

void timeline_note_tick(session *play) {
    timeline *past = &play->past;
    if (!past->most_bytes || !play->record.is_on) return;
    if (!past->ticks_between) past->ticks_between = FEWEST_TICKS_BETWEEN;
    mark_events(play);
    if (!is_stop_due(play)) return;
    timeline_stop stop = {muster_tick(play->world), session_snapshot_size(play), NULL};
    while (past->bytes + stop.bytes > past->most_bytes && past->stop_count > 1) drop_every_other(past);
    if (past->bytes + stop.bytes > past->most_bytes || !is_stop_due(play)) return;
    timeline_stop *stops =
        grow_array(past->stops, &past->stop_capacity, (size_t)past->stop_count + 1, sizeof *stops);
    if (!stops) return;
    past->stops = stops;
    stop.snapshot = session_snapshot_take(play);
    if (!stop.snapshot) return;
    stops[past->stop_count++] = stop;
    past->bytes += stop.bytes;
}

void timeline_free(timeline *past) {
    for (uint32_t i = 0; i < past->stop_count; i++) drop_stop(past, &past->stops[i]);
    free(past->stops);
    free(past->marks);
    *past = (timeline){0};
}

// ---- Going back ---------------------------------------------------------------------------------------

timeline_span timeline_read(const session *play) {
    const timeline *past = &play->past;
    uint32_t tick = muster_tick(play->world);
    if (past->stop_count == 0 || !play->record.is_on) return (timeline_span){tick, tick, 0, 0};
    return (timeline_span){past->stops[0].tick, play->record.checks.ticks, past->stop_count, past->bytes};
}

bool timeline_is_past(const session *play) {
    return play->past.is_past;
}

const timeline_mark *timeline_marks(const session *play, uint32_t *count) {
    *count = play->past.mark_count;
    return play->past.marks;
}

bool timeline_apply_due(session *play, problem *error) {
    const recorder *record = &play->record;
    uint32_t tick = muster_tick(play->world), *next = &play->past.next_recorded;
    while (*next < record->event_count && record->script[*next].tick <= tick) {
        if (!script_apply_recorded(play, &record->script[(*next)++], error))
            return FAIL(error, "%s: tick %u: %s", play->plan->path, tick, error->text);
    }
    return true;
}

// The last tick is the present again, with the commands that it had been given.
bool timeline_catch_up(session *play, problem *error) {
    if (muster_tick(play->world) < play->record.checks.ticks) return true;
    if (!timeline_apply_due(play, error)) return false;
    play->past.is_past = false;
    return true;
}

static uint32_t clamp_to_span(const session *play, uint32_t tick) {
    timeline_span span = timeline_read(play);
    return tick < span.first ? span.first : tick > span.last ? span.last : tick;
}

static bool restore(session *play, const timeline_stop *stop, problem *error) {
    timeline *past = &play->past;
    past->is_past = true;
    past->is_torn = !session_snapshot_restore(play, stop->snapshot, error);
    if (past->is_torn)
        return FAIL(error, "%s: going back to tick %u: %s", play->plan->path, stop->tick, error->text);
    past->next_recorded = script_count_before(play->record.script, play->record.event_count, stop->tick);
    return true;
}

bool timeline_jump(session *play, uint32_t tick, problem *error) {
    timeline *past = &play->past;
    uint32_t now = muster_tick(play->world);
    tick = clamp_to_span(play, tick);
    if (timeline_read(play).snapshots == 0) return true;
    const timeline_stop *stop = &past->stops[past->stop_count - 1];
    while (stop->tick > tick) stop--;
    if (!past->is_torn && stop->tick <= now && now <= tick) return true;
    play->was_rewound |= tick < now && !play->is_being_filmed;
    return restore(play, stop, error) && timeline_catch_up(play, error);
}

void timeline_set_filming(session *play, bool is_on) {
    play->is_being_filmed = is_on;
}

bool timeline_seek(session *play, uint32_t tick, problem *error) {
    tick = clamp_to_span(play, tick);
    bool going = timeline_jump(play, tick, error);
    while (going && muster_tick(play->world) < tick) going = session_step(play, error);
    return going;
}

// ---- Branching ----------------------------------------------------------------------------------------

// A command's mark has the tick before its step, and an event's the tick after.
static bool is_to_come(const timeline_mark *mark, uint32_t tick) {
    return mark->kind == MARK_ORDER || mark->kind == MARK_MAP_CHANGE ? mark->tick >= tick : mark->tick > tick;
}

static void forget_future(session *play) {
    timeline *past = &play->past;
    past->is_past = false;
    uint32_t tick = muster_tick(play->world);
    while (past->stops[past->stop_count - 1].tick > tick) drop_stop(past, &past->stops[--past->stop_count]);
    while (past->mark_count && is_to_come(&past->marks[past->mark_count - 1], tick)) past->mark_count--;
    recorder_cut(&play->record, past->next_recorded, tick);
    const scenario *plan = play->plan;
    for (uint32_t i = 0; i < plan->type_names.count; i++) {
        if (play->types[i].serial >= play->names.type_count) play->types[i].serial = 0;
    }
    play->next_event = script_count_before(plan->script, plan->event_count, tick);
    play->next_of_solution = script_count_before(plan->goals.solution, plan->goals.solution_count, tick);
    play->track.next = track_count_before(&play->track, tick);
    play->watch.is_on = false;
}

void timeline_reopen(session *play) {
    if (!play->past.is_past) return;
    play->was_rewound = true; // even if it was a film that left it there
    forget_future(play);
}

bool timeline_start_over(session *play, problem *error) {
    if (timeline_read(play).snapshots == 0) return FAIL(error, "the start of this run is not kept");
    if (!restore(play, &play->past.stops[0], error)) return false;
    forget_future(play);
    return true;
}

void timeline_branch(session *play) {
    if (play->past.is_past) {
        timeline_reopen(play);
        session_take_over(play);
    }
    track_drop_rest(&play->track);
}
