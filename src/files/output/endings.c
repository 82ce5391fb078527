// How the journeys of one order ended.
#include "files/output/endings.h"

void endings_count(ending_counts *counts, const muster_event *journey_ended) {
    int kind = ENDING_KIND_CANCELLED + (int)journey_ended->failure;
    counts->of_kind[journey_ended->ending == MUSTER_ENDING_ARRIVED ? ENDING_KIND_ARRIVED : kind]++;
}

const char *ending_kind_name(int kind) {
    if (kind > ENDING_KIND_CANCELLED) return muster_failure_name(kind - ENDING_KIND_CANCELLED);
    return muster_ending_name(kind == ENDING_KIND_ARRIVED ? MUSTER_ENDING_ARRIVED : MUSTER_ENDING_CANCELLED);
}
