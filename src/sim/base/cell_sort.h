// A stable counting sort of items by cell, on several threads. It is fastest when they are nearly in order
// already, since each thread then reads and writes only its own part.
#ifndef SIM_BASE_CELL_SORT_H
#define SIM_BASE_CELL_SORT_H

#include "sim/base/workers.h"

typedef struct CellSort {
    const uint32_t *items, *cells; // each item's cell is below `cell_count`
    uint32_t count, cell_count;
    uint32_t *sorted;
    uint32_t *starts; // where each cell's items begin in `sorted`, and after the last cell, `count`
} CellSort;

void cell_sort(const CellSort *sort, Workers *workers);

#endif
