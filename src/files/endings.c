// How the journeys of one order ended.
#include "files/endings.h"

enum { KIND_ARRIVED, KIND_CANCELLED };

void endings_count(ending_counts *counts, const muster_event *journey_ended) {
    int kind = KIND_CANCELLED + (int)journey_ended->failure;
    counts->of_kind[journey_ended->ending == MUSTER_ENDING_ARRIVED ? KIND_ARRIVED : kind]++;
}

const char *ending_kind_name(int kind) {
    if (kind > KIND_CANCELLED) return muster_failure_name(kind - KIND_CANCELLED);
    return muster_ending_name(kind == KIND_ARRIVED ? MUSTER_ENDING_ARRIVED : MUSTER_ENDING_CANCELLED);
}
