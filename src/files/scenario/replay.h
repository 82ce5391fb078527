// What makes a scenario a replay: its length, and the checks that show whether a run is still the same.
#ifndef FILES_SCENARIO_REPLAY_H
#define FILES_SCENARIO_REPLAY_H

#include "files/json/json.h"
#include "files/json/json_writer.h"
#include "muster.h"

// A whole hash reads all of the state, which is too slow for every tick. So each tick has a fingerprint of
// the bodies, which finds the very tick, and hashes catch what has not moved a body yet.
enum { REPLAY_HASH_EVERY_TICKS = 300 };

typedef struct replay_hash {
    uint32_t tick;
    uint64_t hash;
} replay_hash;

// Zeroed, it is none.
typedef struct replay_checks {
    bool given;
    uint32_t simulation; // the MUSTER_SIMULATION_VERSION that recorded it
    uint32_t ticks;
    uint64_t mesh_hash;     // at tick 0
    uint16_t *fingerprints; // from tick 0 on
    uint32_t fingerprint_count;
    replay_hash *hashes; // by rising tick
    uint32_t hash_count;
} replay_checks;

// Such a replay is still played, but it is no fault if the run comes out otherwise.
static inline bool replay_is_of_another_version(const replay_checks *checks) {
    return checks->given && checks->simulation != MUSTER_SIMULATION_VERSION;
}

// Reads all of a scenario's `replay` but its names.
bool replay_read(const json_node *node, replay_checks *checks);

// Writes the same members.
void replay_write(json_writer *writer, const replay_checks *checks);
void replay_free(replay_checks *checks);

#endif
