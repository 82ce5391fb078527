// Corridors: a clump marches in ranks over rows of positions that lie along its base route.
//
// A member in the ranks reserves a position in the next row, heads for it, and keeps its distance from
// whoever reserved it before. It needs no sight lines, gates or stream rules. Wherever those are needed it
// falls out, walks the base route like any unit, and falls in again later.
#ifndef SIM_CORRIDOR_CORRIDORS_H
#define SIM_CORRIDOR_CORRIDORS_H

#include "sim/orders/plan.h"

enum { SHUT = UINT8_MAX }; // Corridors.pressures: no position, or one from which no way leads on

enum { SQUEEZED_OUT = 1, OBSTRUCTED = 2 }; // Corridors.marks

STATE_BEGIN
typedef struct Row {
    Vec at, way;       // its middle, and the direction of the march
    float left;        // to the end of the base route; negative past it
    uint32_t leg;      // of the base route
    uint32_t measured; // the revision for which its ground is known,
    uint32_t laid;     // and for which its positions are
    uint32_t open;     // positions; 0 in too sharp a bend, and in the air
    uint32_t loose;    // where ranks break, or queue for such a row: the queue's rows from here back; else 0
} Row;

typedef struct Corridor {
    uint32_t clump_serial; // 0 while it has no rows
    Span rows;
    uint32_t first_position;
    int32_t flank; // lanes run from -flank to flank
    float radius, pitch;
    uint32_t bent_rows; // whose offsets are known
    uint32_t last_leg;
    uint32_t ends_straight; // the last leg is long enough to keep lanes until the places are near
    uint32_t revision, map_revision, standing_revision, revised_tick;
    uint32_t used_tick;
} Corridor;

// A unit's part in its corridor.
typedef struct File {
    uint32_t clump_serial;
    uint32_t row;         // of the position that it has reserved; out of the ranks, about where it is
    int16_t lane, home;   // `home` is the lane that it spreads out to again
    uint32_t ahead;       // the unit that reserved the position before it, or NONE
    uint32_t falls_in_at; // a tick
} File;
STATE_END

typedef struct Corridors {
    Orders *orders;
    ARRAY(Corridor) list; // by clump
    ARRAY(File) files;    // by unit
    ARRAY(Row) rows;
    // By position:
    Indices holders;      // the unit that reserved it last, or NONE
    ARRAY(float) offsets; // to the right of its row's middle
    ARRAY(uint8_t) marks;
    ARRAY(uint8_t) pressures; // how much lies in the way ahead of it; or SHUT
    Keys order;               // scratch
} Corridors;

#define CORRIDOR_PARTS(LIST, SCRATCH)                                                                        \
    LIST(corridors.list)                                                                                     \
    LIST(corridors.files)                                                                                    \
    LIST(corridors.rows)                                                                                     \
    LIST(corridors.holders)                                                                                  \
    LIST(corridors.offsets) LIST(corridors.marks) LIST(corridors.pressures) SCRATCH(corridors.order)

// Steers the members in the ranks that are due, and has others fall in or out. It comes before steering.
void corridors_drive(Corridors *corridors);

// The corridor in whose ranks the unit marches, or NULL.
const Corridor *corridors_of_unit(const Corridors *corridors, uint32_t unit);

// ---- rows.c

// The corridor of a clump, made if need be. NULL for want of memory.
Corridor *corridor_open(Corridors *corridors, uint32_t clump);

// Drops the rows of corridors that are no longer used, and notes changes of the ground.
void corridors_review(Corridors *corridors);

// ---- lanes.c

// Works out the offsets of the first rows, if they are not known yet.
void corridor_bend_lanes(Corridors *corridors, Corridor *corridor, uint32_t rows);
int32_t corridor_lane_near(const Corridors *corridors, const Corridor *corridor, uint32_t row, float lateral);

// Which rocks its lanes bend around.
Stepper corridor_stepper(const Corridors *corridors, const Corridor *corridor);

// ---- positions.c

// Lays the positions of a row, and of some after it.
void corridor_lay(Corridors *corridors, Corridor *corridor, uint32_t row);

static inline const Clump *corridor_clump(const Corridors *corridors, const Corridor *corridor) {
    return &corridors->orders->clumps.at[corridor - corridors->list.at];
}

static inline Row *corridor_row(const Corridors *corridors, const Corridor *corridor, uint32_t row) {
    return &corridors->rows.at[corridor->rows.first + row];
}

static inline uint32_t corridor_lanes(const Corridor *corridor) {
    return (uint32_t)(2 * corridor->flank + 1);
}

static inline uint32_t corridor_position(const Corridor *corridor, uint32_t row, int32_t lane) {
    return corridor->first_position + row * corridor_lanes(corridor) + (uint32_t)(lane + corridor->flank);
}

static inline Vec row_point(const Corridors *corridors, const Corridor *corridor, uint32_t index,
                            int32_t lane) {
    const Row *row = corridor_row(corridors, corridor, index);
    return add_scaled(row->at, right_of(row->way),
                      corridors->offsets.at[corridor_position(corridor, index, lane)]);
}

#endif
