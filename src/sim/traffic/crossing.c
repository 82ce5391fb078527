// Where two streams cross, the one nearer the major axis goes, and the other stops short of it. A unit that
// is already in the way goes on. The axes swap every so often, like traffic lights, so that nobody starves.
#include "sim/traffic/streams.h"

#define LEAST_SINE 0.55f   // of the angle between two units that cross
#define COHERENCE 0.95f    // of those who cross, one way or the other; a knot of all directions is no stream
#define STOP_RADII 4.0f    // short of the other's path
#define WALKING_SHARE 0.3f // of its wanted speed; nobody waits for a stream that is itself stopped
#define STOPPING 4.0f      // speed for each unit of distance to the stop

enum { PHASE_TICKS = 900, CELLS_AHEAD = 7, ROWS_AHEAD = 12, CELLS_ASIDE = 8, LEAST_STREAM = 6 };

// Neither lies along the map's axes or its diagonals, where streams would tie.
static const Vec MAJOR_AXES[2] = {{0.96f, 0.28f}, {-0.28f, 0.96f}};

typedef struct Crossers {
    uint32_t count, nearest;
    Vec axis;   // the sum of their directions, with the angles doubled so that opposite ones agree
    float room; // the walk to the nearest one's path
} Crossers;

static void note_crosser(const View *view, uint32_t other, Vec major, Crossers *crossers) {
    const Units *units = view->streams->units;
    Vec wanted = units->preferred.at[other], way = normalized(wanted),
        offset = sub(units->position.at[other], view->at);
    float sine = cross(view->ahead, way), reach = view->radius + units->radius.at[other];
    const Passage *own = &view->streams->traffic->passages.at[view->unit],
                  *its = &view->streams->traffic->passages.at[other];
    bool merging = own->gate != NONE && own->gate == its->gate && own->side == its->side;
    if (merging || fabsf(sine) < LEAST_SINE || fabsf(dot(way, major)) < fabsf(dot(view->ahead, major)))
        return;
    float own_walk = cross(offset, way) / sine, its_walk = cross(offset, view->ahead) / sine;
    if (its_walk < -reach || its_walk > units_route_left(units, other) || own_walk < -reach ||
        own_walk > lesser(view->route_left, CELLS_AHEAD * view->streams->cell) ||
        dot(units->velocity.at[other], wanted) < WALKING_SHARE * length_squared(wanted))
        return;
    crossers->count++;
    crossers->axis = add(crossers->axis, vec(squared(way.x) - squared(way.y), 2 * way.x * way.y));
    reach /= fabsf(sine);
    if (own_walk - reach >= crossers->room) return;
    crossers->room = own_walk - reach;
    crossers->nearest = other;
}

void crossing_decide(const View *view, Passage *passage) {
    const Streams *streams = view->streams;
    Vec major = MAJOR_AXES[streams->units->now.tick / PHASE_TICKS % 2];
    uint32_t needed = passage->stops_for == NONE ? LEAST_STREAM : 1;
    passage->stops_for = NONE;
    if ((!streams_may_walk(view, view->at, view->at, view->right) &&
         !streams_may_walk(view, view->at, view->at, scale(view->right, -1))))
        return;
    Crossers crossers = {.room = FAR_AWAY};
    for (int row = -1; row < ROWS_AHEAD; row++)
        for (int column = -CELLS_ASIDE; column <= CELLS_ASIDE; column++) {
            Vec offset = add(scale(view->ahead, (float)row), scale(view->right, (float)column));
            uint32_t other = streams_walker(streams, add_scaled(view->at, offset, streams->cell));
            if (other != NONE &&
                streams->units->journey.at[other].order != streams->units->journey.at[view->unit].order)
                note_crosser(view, other, major, &crossers);
        }
    if (crossers.count < needed || crossers.room < 0 ||
        length(crossers.axis) < COHERENCE * (float)crossers.count ||
        !walls_passable(&streams->orders->nav->walls, view->at,
                        add_scaled(view->at, view->ahead, crossers.room), 0))
        return;
    passage->stops_for = crossers.nearest;
    passage->stop_at = view->route_left - crossers.room + STOP_RADII * view->radius;
}

void crossing_apply(Units *units, uint32_t unit, const Passage *passage) {
    if (passage->stops_for == NONE) return;
    float allowed = greater(STOPPING * (units_route_left(units, unit) - passage->stop_at), 0);
    if (allowed >= length(units->regulated.at[unit])) return;
    units->regulated.at[unit] = at_most(units->regulated.at[unit], allowed);
    Progress *progress = &units->progress.at[unit];
    progress->traffic_reason = MUSTER_REASON_CROSSING;
    progress->waits_for = passage->stops_for;
    progress->served_tick = units->now.tick; // it stops only for those who walk
}
