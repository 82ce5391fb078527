// Recording a run, and checking a replay as it plays.
#include "files/grow.h"
#include "muster_inspect.h"
#include "play/session_state.h"

#include <stdlib.h>
#include <string.h>

// Part of the file format. It is a sum, so that the order of the rows does not matter.
static uint16_t fingerprint_of(const muster_world *world) {
    muster_bodies bodies = muster_inspect_bodies(world);
    uint64_t sum = 0;
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (!bodies.id[row].serial) continue;
        uint32_t x, y;
        memcpy(&x, &bodies.position[row].x, sizeof x);
        memcpy(&y, &bodies.position[row].y, sizeof y);
        uint64_t who = (uint64_t)bodies.id[row].serial << 8 | bodies.state[row];
        uint64_t mixed = (((uint64_t)x << 32 | y) + who * 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U;
        sum += (mixed ^ mixed >> 32) * 0x94D049BB133111EBU;
    }
    return (uint16_t)(sum >> 48);
}

// ---- Recording ----------------------------------------------------------------------------------------

bool recorder_prepare(recorder *record, const muster_command *command, const char *name) {
    if (!record->is_on) return true;
    scenario_event *script =
        grow_array(record->script, &record->event_capacity, (size_t)record->event_count + 1, sizeof *script);
    if (!script) return false;
    record->script = script;
    if (script_event_from(&script[record->event_count], command, name)) return true;
    script_event_free(&script[record->event_count]);
    return false;
}

void recorder_settle(recorder *record, bool was_applied, uint32_t tick, uint32_t door, bool counts_as_order) {
    if (!record->is_on) return;
    scenario_event *event = &record->script[record->event_count];
    event->tick = tick;
    event->entry = record->event_count;
    event->door = door;
    event->counts_as_order = counts_as_order;
    if (was_applied)
        record->event_count++;
    else
        script_event_free(event);
}

bool recorder_note_tick(recorder *record, const muster_world *world) {
    if (!record->is_on) return true;
    replay_checks *checks = &record->checks;
    uint32_t tick = muster_tick(world);
    uint16_t *fingerprints = grow_array(checks->fingerprints, &record->fingerprint_capacity, (size_t)tick + 1,
                                        sizeof *fingerprints);
    if (fingerprints) checks->fingerprints = fingerprints;
    replay_hash *hashes =
        grow_array(checks->hashes, &record->hash_capacity, (size_t)checks->hash_count + 1, sizeof *hashes);
    if (hashes) checks->hashes = hashes;
    record->is_on = fingerprints && hashes; // a record with a gap is none
    if (!record->is_on) return false;
    if (tick == 0) checks->mesh_hash = muster_inspect_mesh_hash(world);
    checks->simulation = MUSTER_SIMULATION_VERSION;
    checks->ticks = tick;
    checks->fingerprint_count = tick + 1;
    fingerprints[tick] = fingerprint_of(world);
    if (tick % REPLAY_HASH_EVERY_TICKS == 0)
        hashes[checks->hash_count++] = (replay_hash){tick, muster_hash(world)};
    return true;
}

void recorder_cut(recorder *record, uint32_t event_count, uint32_t tick) {
    while (record->event_count > event_count) script_event_free(&record->script[--record->event_count]);
    record->checks.ticks = tick;
    record->checks.fingerprint_count = tick + 1;
    record->checks.hash_count = tick / REPLAY_HASH_EVERY_TICKS + 1;
}

void recorder_free(recorder *record) {
    for (uint32_t i = 0; i < record->event_count; i++) script_event_free(&record->script[i]);
    free(record->script);
    replay_free(&record->checks);
    *record = (recorder){0};
}

// ---- Checking -----------------------------------------------------------------------------------------

static void diverge(replay_watch *watch, const scenario *plan, const problem *place) {
    const char *cause =
        plan->replay.simulation != MUSTER_SIMULATION_VERSION ? "another version of the simulation recorded it"
        : watch->has_other_mesh
            ? "its navmesh is another, so its map was edited or another build of Recast recorded it"
            : "it was edited, or another build recorded it";
    problem_set(&watch->divergence, "%s: the replay diverges %s; %s", plan->path, place->text, cause);
    watch->has_diverged = true;
}

// Another version may hold the same run in other bytes, so its hashes say nothing.
void replay_watch_tick(replay_watch *watch, const scenario *plan, const muster_world *world) {
    if (!watch->is_on || watch->has_diverged) return;
    const replay_checks *checks = &plan->replay;
    uint32_t tick = muster_tick(world), next = watch->next_hash;
    if (tick == 0) watch->has_other_mesh = muster_inspect_mesh_hash(world) != checks->mesh_hash;
    problem place;
    if (tick < checks->fingerprint_count && checks->fingerprints[tick] != fingerprint_of(world)) {
        problem_set(&place, "at tick %u, where the bodies first differ", tick);
        diverge(watch, plan, &place);
    } else if (next < checks->hash_count && checks->hashes[next].tick == tick) {
        watch->next_hash++;
        if (checks->simulation != MUSTER_SIMULATION_VERSION ||
            checks->hashes[next].hash == muster_hash(world))
            return;
        problem_set(&place, "at tick %u, where the state's hash first differs", tick);
        if (next > 0)
            problem_set(&place, "%s (it was the same at tick %u)", place.text, checks->hashes[next - 1].tick);
        diverge(watch, plan, &place);
    }
}

bool session_is_replaying(const session *play) {
    return play->watch.is_on && muster_tick(play->world) < play->plan->replay.ticks;
}

const problem *session_divergence(const session *play) {
    return play->watch.has_diverged ? &play->watch.divergence : NULL;
}

void session_take_over(session *play) {
    if (!play->plan->replay.given) return;
    play->watch.is_on = false;
    play->next_event = play->plan->event_count;
}
