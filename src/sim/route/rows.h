// The rows of positions that lie across a corridor's ribbon, a pitch apart and as wide as its ground.
#ifndef SIM_ROUTE_ROWS_H
#define SIM_ROUTE_ROWS_H

#include "sim/route/ribbons.h"

static inline float rows_pitch(const Ribbon *ribbon) {
    return (PITCH_RADII + 3 * SLACK_RADII) * ribbon->radius;
}

// For want of memory the ribbon has none.
void rows_lay(Ribbons *ribbons, Memory *memory, Ribbon *ribbon);

static inline Position *rows_position(const Ribbons *ribbons, const Ribbon *ribbon, uint32_t row,
                                      uint32_t file) {
    return &ribbons->positions.at[ribbon->first_position + row * ribbon->files + file];
}

// Works out a Position.shift.
float rows_shift(const Walls *walls, const Ribbon *ribbon, const Row *row, uint32_t file);

static inline Vec row_point(const Row *row, uint32_t file, float shift) {
    return add_scaled(row->first, row->across, (float)file * row->spacing + shift);
}

// After the walls have changed.
void rows_forget_shifts(Ribbons *ribbons);

#endif
