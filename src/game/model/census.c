// Counts in one pass over the bodies.
#include "game/model/census.h"

#include <string.h>

static void count_row(census *counted, muster_type_id type, uint32_t row) {
    int at = 0;
    while (at < counted->type_count && counted->types[at].type.serial < type.serial) at++;
    if (at == counted->type_count || counted->types[at].type.serial != type.serial) {
        if (counted->type_count == CENSUS_TYPES) return;
        memmove(&counted->types[at + 1], &counted->types[at],
                (size_t)(counted->type_count++ - at) * sizeof *counted->types);
        counted->types[at] = (type_count){type, 0, row};
    }
    counted->types[at].count++;
}

census census_of(const selection *set, const muster_bodies *bodies) {
    census counted = {0};
    for (uint32_t row = 0; row < bodies->count && counted.total < set->count; row++) {
        if (!bodies->id[row].serial || !selection_has(set, bodies->id[row])) continue;
        count_row(&counted, bodies->type[row], row);
        counted.total++;
    }
    return counted;
}
