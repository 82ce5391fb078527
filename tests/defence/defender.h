// Plays Hold the line with no window.
#ifndef TESTS_DEFENCE_DEFENDER_H
#define TESTS_DEFENCE_DEFENDER_H

#include "rules/defence/defence.h"
#include "support/playing.h"

enum { SECOND = MUSTER_TICKS_PER_SECOND };

// A straight row of cells of 40, with a tower's type or NULL for walls.
typedef struct row {
    const char *tower;
    int column, line, across, down;
} row;

const defence *siege_of(const session *play);
defence_standing standing_of(const session *play);

muster_command building(const session *play, row cells);
muster_command demolition(row cells);
muster_command wave_call(void);

// NULL if it was done, and otherwise the refusal, which lasts until the next call.
const char *refusal_for(session *play, muster_command command);
void must_do(session *play, muster_command command);

// Sends a group there, facing west.
void post(session *play, const char *group, muster_vec at);

#endif
