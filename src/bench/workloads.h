// The benchmark's workloads: a map, crowds and orders for any number of units. All travel is along x.
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "play/session.h"

typedef enum workload_kind {
    WORKLOAD_MARCH,
    WORKLOAD_CROSS,
    WORKLOAD_GATES,
    WORKLOAD_CORRIDOR,
    WORKLOAD_MELEE,
    WORKLOAD_STREAMS,
    WORKLOAD_TWO_WAY,
    WORKLOAD_BATTLE,
    WORKLOAD_REST,
    WORKLOAD_ORDER,
    WORKLOAD_COUNT,
} workload_kind;

enum { WORKLOAD_LEAST_UNITS = 100, WORKLOAD_MOST_UNITS = 100000 };

static const char *const WORKLOAD_NAMES[WORKLOAD_COUNT] = {
    "march", "cross", "gates", "corridor", "melee", "streams", "two_way", "battle", "rest", "order"};

// 0 up to 1, and the same on every system.
float workload_next_share(uint32_t *seed);

// The map alone. The caller gives it to scenario_free. NULL on failure.
scenario *workload_map(workload_kind kind, uint32_t units, problem *error);

bool workload_spawn(session *play, workload_kind kind, uint32_t units, problem *error);
bool workload_order(session *play, workload_kind kind, uint32_t units, problem *error);

// 1 if that group is sent east, -1 if west, or 0.
float workload_direction(workload_kind kind, uint32_t group);

// How long after its orders are planned it does what its name says, or in a hurry only just begins to.
uint32_t workload_lead_ticks(workload_kind kind, bool in_a_hurry);

#endif
