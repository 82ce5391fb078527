// Setting a workload up, and timing both engines on it.
#include "bench/trial.h"

#include "bench/memory_meter.h"
#include "bench/peer.h"
#include "platform/clock.h"
#include "play/overlap.h"
#include "play/step_timer.h"

#include <math.h>
#include <stdlib.h>

enum { OVERLAP_EVERY_TICKS = 20, MOST_PLANNING_TICKS = 3600, LARGE_CROWD = 20000 };

// In ticks.
typedef struct effort {
    uint32_t timed, timed_of_large, peer_lead, peer_timed;
} effort;

static const effort FULL = {180, 180, 30, 150}, QUICK = {60, 12, 2, 8};

typedef struct trial_state {
    const trial *run;
    scenario *plan;
    session *play;
    peer *peers[ENGINE_COUNT];
    memory_meter memory;
    size_t map_bytes;
    overlap_meter overlaps;
    float *forward; // by serial: 1 if the unit's goal is to the east, -1 if to the west, or 0
} trial_state;

double trial_milliseconds(const trial *run) {
    return clock_milliseconds(run->cpu_time ? CLOCK_KIND_PROCESS : CLOCK_KIND_WALL);
}

double bench_row_nanoseconds(const bench_row *row) {
    return row->tick_ms * 1e6 / row->units;
}

// ---- Setting up ---------------------------------------------------------------------------------------

// A unit that comes and goes has the mesh baked, which counts as the map's memory.
static bool bake(trial_state *state, problem *error) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN),
                   remove = muster_command_default(MUSTER_DO_REMOVE);
    muster_outcome outcome;
    remove.units = &outcome.first_unit;
    remove.unit_count = 1;
    if (!session_group_add(state->play, "1", &spawn.block.tag, error) ||
        !session_apply(state->play, &spawn, &outcome, error) ||
        !session_apply(state->play, &remove, NULL, error))
        return false;
    state->map_bytes = state->memory.held;
    state->memory.peak = state->map_bytes;
    return true;
}

static bool set_up(trial_state *state, problem *error) {
    const trial *run = state->run;
    state->plan = workload_map(run->workload, run->units, error);
    if (!state->plan) return false;
    session_options options = {run->threads, .allocator = memory_meter_allocator(&state->memory),
                               .portable = run->portable};
    state->play = session_create(state->plan, &options, error);
    state->forward = calloc((size_t)run->units + 2, sizeof *state->forward);
    return state->play && (state->forward || FAIL_NO_MEMORY(error)) && bake(state, error) &&
           workload_spawn(state->play, run->workload, run->units, error);
}

static bool is_planning(const session *play) {
    return muster_state_count(session_world(play), MUSTER_PLANNING) > 0;
}

static bool set_budget(session *play, bool is_lifted, problem *error) {
    muster_command set = muster_command_default(MUSTER_DO_SET);
    set.setting = muster_setting_find("planning_budget");
    const muster_setting_info *info = muster_setting_describe(set.setting);
    set.value = is_lifted ? info->most : info->initial;
    return session_apply(play, &set, NULL, error);
}

// The orders are planned at once, so that a crowd of any size is equally far when the timing begins.
static bool get_under_way(trial_state *state, problem *error) {
    const trial *run = state->run;
    session *play = state->play;
    if (!set_budget(play, true, error) || !workload_order(play, run->workload, run->units, error))
        return false;
    for (uint32_t tick = 0; is_planning(play); tick++) {
        if (tick == MOST_PLANNING_TICKS) return FAIL(error, "its orders are never planned");
        if (!session_step(play, error)) return false;
    }
    uint32_t lead = workload_lead_ticks(run->workload, run->quick && run->units >= LARGE_CROWD);
    bool going = set_budget(play, false, error);
    for (uint32_t tick = 0; going && tick < lead; tick++) going = session_step(play, error);
    return going;
}

static void note_directions(trial_state *state) {
    const muster_world *world = session_world(state->play);
    for (uint32_t serial = 1; serial <= state->run->units + 1; serial++) {
        muster_unit_info unit;
        if (muster_unit_read(world, (muster_unit_id){serial}, &unit) == MUSTER_OK)
            state->forward[serial] = workload_direction(state->run->workload, unit.tag);
    }
}

// ---- Timing -------------------------------------------------------------------------------------------

static muster_bodies bodies_of(trial_state *state, bench_engine engine) {
    return engine == ENGINE_MUSTER ? muster_inspect_bodies(session_world(state->play))
                                   : peer_bodies(state->peers[engine]);
}

static double mean_advance(trial_state *state, bench_engine engine) {
    muster_bodies bodies = bodies_of(state, engine);
    double sum = 0;
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (bodies.id[row].serial) sum += state->forward[bodies.id[row].serial] * bodies.position[row].x;
    }
    return sum / state->run->units;
}

// `began` is earlier than now for a tick that began with an order.
static bool time_tick(trial_state *state, bench_row *row, double began, problem *error) {
    if (row->engine != ENGINE_MUSTER)
        peer_step(state->peers[row->engine]);
    else if (!session_step(state->play, error))
        return false;
    double took = trial_milliseconds(state->run) - began;
    row->tick_ms += took;
    row->worst_tick_ms = fmax(row->worst_tick_ms, took);
    for (int phase = 0; row->engine == ENGINE_MUSTER && phase < MUSTER_PHASE_COUNT; phase++)
        row->phase_ms[phase] += 1e3 * muster_inspect_phase_seconds(session_world(state->play), phase);
    row->ticks++;
    return true;
}

static bool note_overlap(trial_state *state, bench_row *row, problem *error) {
    muster_bodies bodies = bodies_of(state, row->engine);
    return overlap_measure(&state->overlaps, &bodies, &row->overlap) || FAIL_NO_MEMORY(error);
}

// Times that many more ticks, and turns the row's sums into means.
static bool time_ticks(trial_state *state, bench_row *row, uint32_t ticks, problem *error) {
    double before = mean_advance(state, row->engine);
    for (uint32_t left = ticks; left-- > 0;) {
        if (!time_tick(state, row, trial_milliseconds(state->run), error)) return false;
        if (left % OVERLAP_EVERY_TICKS == 0 && !note_overlap(state, row, error)) return false;
    }
    double full_speed = muster_type_def_default().speed / MUSTER_TICKS_PER_SECOND;
    row->progress = (mean_advance(state, row->engine) - before) / (ticks * full_speed);
    row->tick_ms /= row->ticks;
    for (int phase = 0; phase < MUSTER_PHASE_COUNT; phase++) row->phase_ms[phase] /= row->ticks;
    return true;
}

// From the order itself until it is planned, on the usual budget.
static bool time_planning(trial_state *state, bench_row *row, problem *error) {
    const trial *run = state->run;
    if (!session_step(state->play, error)) return false;
    double began = trial_milliseconds(run);
    if (!workload_order(state->play, run->workload, run->units, error) ||
        !time_tick(state, row, began, error))
        return false;
    while (is_planning(state->play)) {
        if (row->ticks == MOST_PLANNING_TICKS) return FAIL(error, "its order is never planned");
        if (!time_tick(state, row, trial_milliseconds(run), error)) return false;
    }
    return true;
}

static bool time_muster(trial_state *state, const effort *work, bench_row *row, problem *error) {
    const trial *run = state->run;
    if (!time_ticks(state, row, run->units >= LARGE_CROWD ? work->timed_of_large : work->timed, error))
        return false;
    row->held_bytes = ((double)state->memory.held - (double)state->map_bytes) / run->units;
    row->peak_bytes = ((double)state->memory.peak - (double)state->map_bytes) / run->units;
    row->uses_avx2 = muster_inspect_uses_avx2(session_world(state->play));
    return !run->look || run->look(run->context, run, state->play, row, error);
}

// It is timed for whole steps, so that their cost is shared among the right number of ticks.
static bool time_peer(trial_state *state, const effort *work, bench_row *row, problem *error) {
    peer *other = state->peers[row->engine];
    uint32_t period = peer_ticks_per_step(other);
    for (uint32_t tick = 0; tick < work->peer_lead; tick++) peer_step(other);
    return time_ticks(state, row, (work->peer_timed + period - 1) / period * period, error);
}

static peer_style style_of(bench_engine engine) {
    if (engine == ENGINE_DETOUR) return peer_style_demo();
    return engine == ENGINE_DETOUR_TUNED ? peer_style_cheap() : peer_style_cheap_20hz();
}

static bool measure(trial_state *state, bench_row *rows, problem *error) {
    const trial *run = state->run;
    const effort *work = run->quick ? &QUICK : &FULL;
    int engines = run->with_peer ? ENGINE_COUNT : 1;
    for (int engine = 0; engine < engines; engine++)
        rows[engine] = (bench_row){run->workload, run->units, engine ? 1 : run->threads, .engine = engine};
    if (!set_up(state, error) ||
        !(run->workload == WORKLOAD_ORDER ? time_planning(state, rows, error) : get_under_way(state, error)))
        return false;
    note_directions(state);
    for (int engine = 1; engine < engines; engine++) {
        state->peers[engine] = peer_create(state->play, style_of(engine), error);
        if (!state->peers[engine]) return false;
    }
    if (!time_muster(state, work, rows, error)) return false;
    for (int engine = 1; engine < engines; engine++) {
        if (!time_peer(state, work, &rows[engine], error)) return false;
    }
    return true;
}

bool trial_run(const trial *run, bench_row rows[ENGINE_COUNT], problem *error) {
    trial_state state = {.run = run};
    bool done = measure(&state, rows, error);
    for (int engine = 0; engine < ENGINE_COUNT; engine++) peer_destroy(state.peers[engine]);
    overlap_meter_free(&state.overlaps);
    free(state.forward);
    session_destroy(state.play);
    scenario_free(state.plan);
    return done ||
           FAIL(error, "%s with %u units: %s", WORKLOAD_NAMES[run->workload], run->units, error->text);
}
