// What would make a level unwinnable, found without playing it.
#ifndef PLAY_LEVEL_LINT_H
#define PLAY_LEVEL_LINT_H

#include "play/session.h"

typedef enum level_fault {
    FAULT_NO_UNITS,
    FAULT_TOO_FEW_UNITS,
    FAULT_NOT_THE_PLAYERS,
    FAULT_UNITS_REMOVED,
    FAULT_OFF_THE_MAP,
    FAULT_NO_GROUND,
    FAULT_OUT_OF_REACH,
    FAULT_NO_ROOM,
    FAULT_TOO_LITTLE_TIME,
    FAULT_DOOR_SHUTS_EARLY,
    FAULT_DOOR_OPENS_LATE,
    FAULT_TOO_FEW_ORDERS,
    FAULT_STARTS_IN_HAZARD,
    FAULT_CROSSES_HAZARD,
    FAULT_FORBIDDEN,
    FAULT_PAR_OUT_OF_REACH,
    FAULT_PARS_OUT_OF_ORDER,
    FAULT_SOLUTION_LOSES,
    FAULT_SOLUTION_MISSES_STARS,
    FAULT_EMPTY_STEP,
    FAULT_UNARMED,
} level_fault;

typedef struct level_finding {
    level_fault fault;
    bool is_certain; // or else it is a risk, which a clever player may get round
    bool has_place;
    muster_vec place;
    char path[64];  // of the thing to change, such as "goals.steps[0].reach[1]"
    char text[400]; // what is wrong, and then how to mend it, in whole sentences
} level_finding;

enum { LEVEL_MOST_FINDINGS = 32 };

typedef struct level_findings {
    level_finding items[LEVEL_MOST_FINDINGS]; // the certain ones first
    uint32_t count;
    uint32_t omitted;
} level_findings;

// It bakes a world of its own, since it has to work the doors; `options` are for that, and may be NULL.
// A scenario with no goals has no findings, and costs nothing. False if the scenario cannot be started.
bool level_lint(const scenario *plan, const session_options *options, level_findings *found, problem *error);

// `about` gives all but the text, which is formatted. One with the same fault and path is not added twice.
void level_findings_add(level_findings *found, level_finding about, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
