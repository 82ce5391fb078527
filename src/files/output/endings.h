// How the journeys of one order ended.
#ifndef FILES_OUTPUT_ENDINGS_H
#define FILES_OUTPUT_ENDINGS_H

#include "muster.h"

// Arrived, cancelled, and then each cause of failure.
enum {
    ENDING_KIND_ARRIVED,
    ENDING_KIND_CANCELLED,
    ENDING_KIND_COUNT = 2 + (MUSTER_FAILURE_COUNT - MUSTER_FAILURE_UNREACHABLE)
};

typedef struct ending_counts {
    uint32_t of_kind[ENDING_KIND_COUNT];
} ending_counts;

void endings_count(ending_counts *counts, const muster_event *journey_ended);
const char *ending_kind_name(int kind);

#endif
