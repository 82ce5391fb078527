// One entry of a script, as read from a file or noted while playing.
#ifndef FILES_SCENARIO_SCRIPT_EVENT_H
#define FILES_SCENARIO_SCRIPT_EVENT_H

#include "files/scenario/host_verbs.h"
#include "files/scenario/type_traits.h"

static const char *const SCRIPT_THEN_WORDS[MUSTER_THEN_COUNT] = {"stay", "remove"};

// Units by their serials, both ends included.
typedef struct unit_range {
    uint32_t first, last;
} unit_range;

// Units by their groups and their numbers. Which of them there are is seen when the tick comes.
typedef struct unit_choice {
    uint32_t *groups;
    unit_range *ranges;
    uint32_t group_count, range_count;
} unit_choice;

// What the definition of a type has that its command cannot hold. Its own settings are commands of their own.
typedef struct new_type {
    const char *name;
    const type_traits *traits;
} new_type;

// It owns its lists, its name, its traits, and those of its command.
typedef struct scenario_event {
    uint32_t tick;          // it acts in the step from this tick to the next
    uint32_t entry;         // its index in the file's script or solution, for messages
    muster_command command; // has no units and no targets
    unit_choice members, targets;
    // If it was read: for the wall that it approaches or each that it shuttles to, one more than an index
    // into `doors`, or 0 where the command has the wall.
    uint32_t *named_walls;
    uint32_t with;  // one more than the group that is joined or followed, or 0 if the command has the unit
    uint32_t door;  // for the verbs of walls: one more than an index into `doors`, or 0
    bool has_shape; // false for an add_wall that only shuts its door again
    char *name;     // of the type that it defines, if it was noted while playing
    type_traits *traits;  // likewise
    uint32_t type;        // if it was read, the scenario has that type, at this index
    uint32_t type_keys;   // for a change of type: those that it gives, as in type_change
    bool counts_as_order; // in a record or a replay: it spent one of the player's orders
} scenario_event;

// Copies the command and all that it points to, but for a layout's slots. `type` may be NULL.
// False for want of memory; the event must be freed even then.
bool script_event_from(scenario_event *event, const muster_command *command, const new_type *type);
void script_event_free(scenario_event *event);

// NULL if the order may be a formation's. One that names no mode may be played with `--mode formation`.
const char *script_why_no_formation(const muster_command *command);

// How many entries of a sorted script act before this tick.
uint32_t script_count_before(const scenario_event *script, uint32_t count, uint32_t tick);

#endif
