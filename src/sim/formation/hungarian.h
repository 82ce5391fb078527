// The assignment of least total cost, by the Hungarian method. It takes cubic time.
#ifndef SIM_FORMATION_HUNGARIAN_H
#define SIM_FORMATION_HUNGARIAN_H

#include "muster.h"

enum { HUNGARIAN_MOST = MUSTER_MAX_SLOTS };

typedef double (*PairCost)(const void *context, uint32_t row, uint32_t column);

// Gives each of `rows` rows its own column. There are no fewer columns than rows, and at most HUNGARIAN_MOST.
void hungarian_solve(uint32_t rows, uint32_t columns, PairCost cost, const void *context,
                     uint32_t *column_of_row);

#endif
