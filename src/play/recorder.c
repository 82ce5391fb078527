// Recording a run: its commands, and the checks that a replay of it will be held to.
#include "play/recorder.h"

#include "files/text/grow.h"
#include "muster_inspect.h"

#include <stdlib.h>
#include <string.h>

// A wound shows on its very tick, though it moves nobody.
static uint64_t fingerprint_of_wounds(const battle *fight) {
    uint32_t count = 0;
    const team_tally *teams = battle_is_armed(fight) ? battle_teams(fight, &count) : NULL;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t health;
        memcpy(&health, &teams[i].health, sizeof health);
        sum = (sum + health) * 0x9E3779B97F4A7C15U;
    }
    return sum;
}

// Part of the file format. It is a sum, so that the order of the rows does not matter.
uint16_t recorder_fingerprint(const session *play) {
    muster_bodies bodies = muster_inspect_bodies(session_world(play));
    uint64_t sum = fingerprint_of_wounds(session_battle(play));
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

bool recorder_prepare(recorder *record, const muster_command *command, const new_type *type) {
    if (!record->is_on) return true;
    scenario_event *script =
        grow_array(record->script, &record->event_capacity, (size_t)record->event_count + 1, sizeof *script);
    if (!script) return false;
    record->script = script;
    if (script_event_from(&script[record->event_count], command, type)) return true;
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

bool recorder_note_tick(recorder *record, const session *play) {
    if (!record->is_on) return true;
    const muster_world *world = session_world(play);
    replay_checks *checks = &record->checks;
    uint32_t tick = muster_tick(world);
    if (record->is_resumed) {
        checks->ticks = tick;
        return true;
    }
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
    fingerprints[tick] = recorder_fingerprint(play);
    if (tick % REPLAY_HASH_EVERY_TICKS == 0)
        hashes[checks->hash_count++] = (replay_hash){tick, session_hash(play)};
    return true;
}

void recorder_cut(recorder *record, uint32_t event_count, uint32_t tick) {
    while (record->event_count > event_count) script_event_free(&record->script[--record->event_count]);
    record->checks.ticks = tick;
    if (record->is_resumed) return;
    record->checks.fingerprint_count = tick + 1;
    record->checks.hash_count = tick / REPLAY_HASH_EVERY_TICKS + 1;
}

void recorder_free(recorder *record) {
    for (uint32_t i = 0; i < record->event_count; i++) script_event_free(&record->script[i]);
    free(record->script);
    replay_free(&record->checks);
    *record = (recorder){0};
}
