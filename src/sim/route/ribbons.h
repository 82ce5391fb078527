// The ribbons that crowds are walking.
#ifndef SIM_ROUTE_RIBBONS_H
#define SIM_ROUTE_RIBBONS_H

#include "sim/base/workers.h"
#include "sim/route/ribbon.h"
#include "sim/route/routes.h"

STATE_BEGIN
// A row of positions, in corridor mode.
typedef struct Row {
    Vec first, across;
    float spacing, left;
    uint32_t files;   // 0 where ranks break
    uint32_t section; // the next
} Row;

typedef struct Position {
    uint32_t holder; // the unit that reserved it last, or NONE
    float shift;     // around small obstacles; NaN until it is needed, and FAR_AWAY if they leave it no room
} Position;

typedef struct Ribbon {
    uint32_t crowd; // a serial, which the branches of one crowd share; 0 if the row is vacant
    uint32_t kind;  // of the units that may join it
    uint32_t layer;
    uint32_t branch;       // of that crowd, from the left
    uint32_t order_serial; // in corridor mode; else 0
    uint32_t members;      // when it was made
    uint32_t waypoint;     // the end of its first leg. The next leg's is always the one numbered before it
    uint32_t end;          // the waypoint at its end, which may lead on along a link
    uint32_t size_class;   // of the unit that scouted it
    Span sections;
    float radius, largest_obstacle;
    float spread; // how far from its end the members' places lie

    // In corridor mode, its rows of positions:
    Span rows;
    uint32_t rows_behind; // its start
    uint32_t files, first_position;
    // As last counted:
    uint32_t walkers, rear, front; // the last two are sections
    uint32_t staleness;            // a Crowding: why its walkers are to be planned for again
    uint32_t mark;                 // while some are renewed or dropped
} Ribbon;
STATE_END

typedef struct Ribbons {
    ARRAY(Ribbon) list;
    Sections sections;
    ARRAY(Row) rows;
    ARRAY(Position) positions; // by row and file
} Ribbons;

// NULL if the unit has none.
static inline Ribbon *ribbons_of(const Ribbons *ribbons, const PathCursor *path) {
    return path->ribbon == NO_RIBBON ? NULL : &ribbons->list.at[path->ribbon - 1];
}

static inline Section *ribbon_sections(const Ribbons *ribbons, const Ribbon *ribbon) {
    return ribbons->sections.at + ribbon->sections.first;
}

static inline Stepper ribbon_stepper(const Ribbon *ribbon, float radius) {
    return (Stepper){radius, ribbon ? ribbon->largest_obstacle : 0, radius, false};
}

// Makes a ribbon along a fitted line, which ends on the waypoint `made.end`. Returns one more than its row,
// or NO_RIBBON for want of memory.
uint32_t ribbons_add(Ribbons *ribbons, Routes *routes, const Fit *fit, const Points *line, Ribbon made);

uint32_t ribbon_nearest_section(const Ribbons *ribbons, const Ribbon *ribbon, Vec at);

// Counts the walkers of each. Those who are being planned for no longer count.
void ribbons_count(Ribbons *ribbons, const Units *units, Workers *workers);

// Has the walkers of each stale ribbon, and of the others that end where it does, ask to be planned for
// again.
void ribbons_renew_stale(Ribbons *ribbons, const Routes *routes, Units *units);

// Lays a ribbon's walkers into the field, at each gate that they have yet to pass.
void ribbon_expect(const Ribbons *ribbons, const Ribbon *ribbon, const Routes *routes, const Nav *nav,
                   Field *field, uint32_t first_mouth);

// Drops those that no unit has, and closes up the sections.
void ribbons_collect(Ribbons *ribbons, const Units *units, Keys *scratch);

#endif
