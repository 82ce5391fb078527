// Streams of walkers in the open, and the three rules that keep them from mingling: a stream keeps its width
// around a corner, moves over as a whole for one that it has to pass, and stops for one that crosses.
//
// A stream is whatever walks the same way side by side, whichever orders it follows. It is read a few times a
// second from a grid that names one walker in each cell.
#ifndef SIM_TRAFFIC_STREAMS_H
#define SIM_TRAFFIC_STREAMS_H

#include "sim/traffic/traffic.h"

typedef struct Streams {
    Traffic *traffic;
    const Orders *orders;
    const Units *units;
    uint32_t side; // cells
    uint64_t orders_seen;
    float cells_per_unit;
    float cell; // the size of one
} Streams;

// The streams as one unit sees them.
typedef struct View {
    const Streams *streams;
    uint32_t unit;
    Vec at, ahead, right;
    float radius, speed, route_left;
} View;

typedef enum Kind { KIND_OTHER, KIND_OWN, KIND_ONCOMING, KIND_SLOWER } Kind;

// From the viewer's centre, to the right.
typedef struct Extent {
    float left, right;
} Extent;

bool streams_reserve(Traffic *traffic, Memory *memory, uint32_t rows);

// Fills the grids anew, if that is due.
Streams streams_survey(Traffic *traffic, const Orders *orders);

// Has a unit look around and decide anew, if that is due.
void streams_decide(const Streams *streams, uint32_t unit);

// Both grids wrap around.
static inline uint32_t streams_cell(Vec at, float cells_per_unit, uint32_t side, int right, int down) {
    uint32_t column = (uint32_t)((int32_t)(at.x * cells_per_unit) + right),
             row = (uint32_t)((int32_t)(at.y * cells_per_unit) + down);
    return (row & (side - 1)) * side + (column & (side - 1));
}

// The walker in the cell of a point, or NONE.
static inline uint32_t streams_walker(const Streams *streams, Vec point) {
    uint32_t unit =
        streams->traffic->walkers.at[streams_cell(point, streams->cells_per_unit, streams->side, 0, 0)];
    return unit != NONE &&
                   distance_squared(streams->units->position.at[unit], point) <= 2 * squared(streams->cell)
               ? unit
               : NONE;
}

Kind streams_kind(const View *view, Vec point, uint32_t *walker);

// Follows a stream sideways from one of its members, to a number of cells on each side.
Extent streams_measure(const View *view, uint32_t member, Kind kind, int most_cells);

// Quick tests, seldom wrong when they say no: does a stranger near the segment walk about that way, or more
// slowly than the viewer? Only a patrol meets the members of its own order.
bool streams_may_walk(const View *view, Vec from, Vec to, Vec way);
bool streams_may_be_slower(const View *view, Vec from, Vec to);

// Each rule decides now and then, and is applied on every tick. All write only the one unit.
void corners_decide(const View *view, Passage *passage);
void corners_apply(const Orders *orders, uint32_t unit, Passage *passage);
float rocks_veer(const View *view);
void passing_decide(const View *view, Passage *passage);
void passing_apply(Units *units, uint32_t unit, const Passage *passage);
void crossing_decide(const View *view, Passage *passage);
void crossing_apply(Units *units, uint32_t unit, const Passage *passage);

// Crowds too wide to move over in time pass in bands.
bool bands_decide(const View *view, Passage *passage); // false if the unit is in none

#endif
