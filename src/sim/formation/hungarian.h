// The assignment of least total cost, by the Hungarian method. It takes cubic time, a row at a time.
#ifndef SIM_FORMATION_HUNGARIAN_H
#define SIM_FORMATION_HUNGARIAN_H

#include "sim/base/array.h"

enum { HUNGARIAN_MOST = MUSTER_MAX_SLOTS };

typedef double (*PairCost)(const void *context, uint32_t row, uint32_t column);

STATE_BEGIN
// What is kept from one row to the next, for the row and the column of one number.
typedef struct Booth {
    double row_price, column_price;
    uint32_t column; // of the row, or NONE
    uint32_t owner;  // of the column, or NONE
} Booth;
STATE_END

// There are no fewer columns than rows, and at most HUNGARIAN_MOST.
typedef struct Market {
    Booth *booths; // one for each column
    uint32_t columns;
    PairCost cost;
    const void *context;
} Market;

void hungarian_open(const Market *market);

// Gives the next row a column, moving earlier rows so that the total stays least. Returns how many costs it
// weighed, which is at most (row + 1) * columns.
uint32_t hungarian_seat(const Market *market, uint32_t row);

#endif
