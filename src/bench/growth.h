// How costs grow: each count that a host controls is played at one and at ten times its size.
#ifndef BENCH_GROWTH_H
#define BENCH_GROWTH_H

#include "files/text/problem.h"
#include "muster.h"

#include <stdio.h>

enum { GROWTH_FACTOR = 10 };

// A world under load. After a refusal its commands do nothing.
typedef struct rig {
    muster_world *world;
    uint32_t count;
    muster_unit_id *ids; // 1, 2, 3 and so on, for every unit that a load may have
    muster_error refusal;
    uint64_t steps; // of planning, so far
} rig;

// Its work is in proportion to the count.
typedef struct load {
    const char *name;
    uint32_t count;                         // the smaller
    void (*prepare)(rig *), (*play)(rig *); // only the second is timed. The first makes the world
} load;

extern const load LOADS[];
extern const uint32_t LOAD_COUNT;

enum { MOST_LOADS = 64 };

typedef struct growth_row {
    const load *load;
    double ms[2];      // of processor time, at each size
    uint64_t steps[2]; // of planning
} growth_row;

// NULL if there is none.
const load *growth_find(const char *name);

bool growth_measure(const load *chosen, growth_row *row, problem *error);

void growth_print_heading(FILE *stream);
void growth_print_row(FILE *stream, const growth_row *row);
void growth_write_json(FILE *stream, const growth_row *rows, uint32_t count);

// ---- For the loads

void rig_open(rig *on, muster_world_def def);
muster_outcome rig_apply(rig *on, muster_command command);
void rig_step(rig *on, uint32_t ticks);

#endif
