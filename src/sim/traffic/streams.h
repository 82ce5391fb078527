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
    float cell;    // the size of one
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

// On some ticks, lets each unit look around and decide anew.
void streams_decide(Traffic *traffic, const Orders *orders);

// The walker in the cell of a point, or NONE.
uint32_t streams_walker(const Streams *streams, Vec point);
Kind streams_kind(const View *view, Vec point, uint32_t *walker);

// Follows a stream sideways from one of its members, to a number of cells on each side.
Extent streams_measure(const View *view, uint32_t member, Kind kind, int most_cells);

// Quick tests that are never wrong when they say no: does anyone near the segment walk about that way, or
// more slowly than that?
bool streams_may_walk(const Streams *streams, Vec from, Vec to, Vec way);
bool streams_may_be_slower(const Streams *streams, Vec from, Vec to, float speed);

// Each rule decides now and then, and is applied on every tick. All write only the one unit.
void corners_decide(const View *view, Passage *passage);
void corners_apply(const Orders *orders, uint32_t unit, Passage *passage);
void passing_decide(const View *view, Passage *passage);
void passing_apply(Units *units, uint32_t unit, const Passage *passage);
void crossing_decide(const View *view, Passage *passage);
void crossing_apply(Units *units, uint32_t unit, const Passage *passage);

#endif
