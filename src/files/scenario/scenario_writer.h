// Writing what was played as a file that stands alone, and that reads back bit for bit.
#ifndef FILES_SCENARIO_SCENARIO_WRITER_H
#define FILES_SCENARIO_SCENARIO_WRITER_H

#include "files/json/json_writer.h"
#include "files/scenario/scenario.h"

enum { SCENARIO_TIME_DECIMALS = 3 }; // enough to tell ticks apart

typedef struct played_scenario {
    const scenario *plan; // gives the map and the world as placed, but not the script
    word_list groups;     // by tag
    word_list types;      // by serial; the first stands for the default type
    const scenario_event *script;
    uint32_t event_count;
    uint32_t ticks;
    const replay_checks *checks;   // for a replay; or NULL,
    const scenario_expect *expect; // and then the counts, the time and the orders' results to expect
} played_scenario;

// It fails only for what a file cannot hold. The caller finds a failed write in the stream.
bool scenario_write(FILE *stream, const played_scenario *played, problem *error);

// The scenario as it was loaded, script and goals included, but needing no other file. False for want of
// memory.
bool scenario_write_alone(FILE *stream, const scenario *plan);

// The members of things that both the scenario's head and its script hold.
void scenario_write_setting(json_writer *out, const char *key, int setting, double value);
void scenario_write_type(json_writer *out, const scenario *plan, const muster_type_def *type,
                         const type_traits *traits);
void scenario_write_block(json_writer *out, const played_scenario *played, const muster_block *block);
bool scenario_write_script(json_writer *out, const char *key, const played_scenario *played, problem *error);

#endif
