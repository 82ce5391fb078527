// A route touches each corner, but a stream cannot. Each unit rounds it as far out as it stands from the
// inner edge of its stream, where there is room. Of two streams that meet there, the one that has the corner
// on its right keeps the inside.
#include "sim/orders/path.h"
#include "sim/traffic/approach.h"
#include "sim/traffic/streams.h"

#define WIDEST_RADII 100.0f
#define FURTHER_SHARE 2.0f // a larger crowd keeps nearly its whole width, or it would jam on the corner
// Up to this width, a stream narrows: the long way round would cost more than the wait.
#define EASY_RADII 16.0f
#define WIDEST_SPREADS 1.0f
#define KEPT_WIDTH 0.9f
#define BETWEEN_RADII 3.0f // from the outermost of one stream to the innermost of the other
#define ONCOMING_LOOK_RADII 60.0f
#define JAMB_RADII 4.0f
#define SAME_CORNER_RADII 12.0f
#define NEAR_RADII 1.5f

enum { FEW_CELLS = 6, ROOM_HALVINGS = 4, LOOK_LINES = 3 };

static float width_of(const Orders *orders, uint32_t unit) {
    float radius = orders->units->radius.at[unit];
    float width = greater(WIDEST_SPREADS * orders_of(orders, unit)->spread - 2 * radius, 0),
          easy = EASY_RADII * radius;
    return lesser(width < easy ? width : easy + FURTHER_SHARE * (width - easy), WIDEST_RADII * radius);
}

static bool find_corner(const View *view, Corner *corner) {
    const Orders *orders = view->streams->orders;
    PathCursor path = orders->units->path.at[view->unit];
    if (path.waypoint == NONE) return false;
    const Waypoint *waypoint = &orders->routes.waypoints.at[path.waypoint];
    if (waypoint->next == NONE || !is_zero(sub(waypoint->at, path.aim))) return false;
    Vec in = direction(view->at, waypoint->at),
        out = direction(waypoint->at, orders->routes.waypoints.at[waypoint->next].at);
    // The wall tells the inside better than the turn does, which depends on where the unit comes from.
    Vec outward = sub(walls_keep_off(&orders->nav->walls, waypoint->at, 2 * view->radius), waypoint->at);
    float turn = is_zero(outward) ? cross(in, out) : cross(outward, add(in, out));
    Vec along = normalized(add(in, out));
    *corner = (Corner){.at = waypoint->at,
                       .outward = scale(right_of(along), turn > 0 ? -1.0f : 1.0f),
                       .onward = out,
                       .turns_right = turn > 0};
    return !is_zero(along);
}

// A gate spreads its queue over its mouth by itself.
static bool is_a_jamb(const View *view, const Passage *passage, Vec corner) {
    for (uint32_t side = 0; side < 2 && passage->gate != NONE; side++) {
        Mouth mouth = mouth_of(&view->streams->orders->nav->gates, passage->gate, side);
        if (distance(corner, mouth.middle) < mouth.half_width + JAMB_RADII * view->radius) return true;
    }
    return false;
}

static float room_at(const View *view, const Corner *corner, float wanted) {
    const Nav *nav = view->streams->orders->nav;
    PushPriority push = units_push_priority(view->streams->units, view->unit);
    float open = 0, shut = wanted + view->radius;
    if (nav_open(nav, push, corner->at, add_scaled(corner->at, corner->outward, shut), 0)) return wanted;
    for (int i = 0; i < ROOM_HALVINGS; i++) {
        float middle = (open + shut) / 2;
        *(nav_open(nav, push, corner->at, add_scaled(corner->at, corner->outward, middle), 0) ? &open
                                                                                              : &shut) =
            middle;
    }
    return greater(open - view->radius, 0);
}

// Someone who walks against a leg that ends or begins at the corner, or NONE.
static uint32_t oncoming_along(const View *view, const Corner *corner, Vec way, float from, float to) {
    const Streams *streams = view->streams;
    View there = *view;
    there.ahead = way;
    Vec start = add_scaled(corner->at, way, from),
        outward = scale(right_of(way), corner->turns_right ? -1.0f : 1.0f);
    if (!streams_may_walk(view, start, add_scaled(corner->at, way, to), scale(way, -1))) return NONE;
    for (int cells = 0; (float)cells * streams->cell < to - from; cells++)
        for (int line = 0; line < LOOK_LINES; line++) {
            Vec offset = add(scale(way, (float)cells), scale(outward, (float)(2 * line)));
            uint32_t met;
            if (streams_kind(&there, add_scaled(start, offset, streams->cell), &met) == KIND_ONCOMING)
                return met;
        }
    return NONE;
}

static float choose_offset(const View *view, Corner *corner) {
    const Orders *orders = view->streams->orders;
    float range = ONCOMING_LOOK_RADII * view->radius;
    uint32_t met = oncoming_along(view, corner, corner->onward, 0, range);
    if (met == NONE)
        met = oncoming_along(view, corner, direction(view->at, corner->at),
                             -lesser(distance(view->at, corner->at), range), 0);
    float own = width_of(orders, view->unit), lane = lesser(corner->lane, own);
    if (met == NONE && lane == 0) return 0;
    float between = met == NONE ? 0 : BETWEEN_RADII * (view->radius + orders->units->radius.at[met]) / 2;
    float both = own + (met == NONE ? 0 : width_of(orders, met)),
          room = room_at(view, corner, both + between);
    float squeeze = both > 0 ? greater(room - between, 0) / both : 0;
    if (met == NONE) return lesser(lane, room);
    return lesser(lane, own * squeeze) +
           (corner->turns_right ? 0 : lesser((both - own) * squeeze + between, room));
}

void corners_decide(const View *view, Passage *passage) {
    Corner *corner = &passage->corner;
    if (!passage->rounds_corner) {
        Corner found;
        if (!find_corner(view, &found) || is_a_jamb(view, passage, found.at)) return;
        float width = width_of(view->streams->orders, view->unit);
        bool is_wide = width > EASY_RADII * view->radius;
        Extent own = streams_measure(view, view->unit, KIND_OWN,
                                     is_wide ? (int)(2 * width / view->streams->cell) : FEW_CELLS);
        found.lane = lesser(KEPT_WIDTH, is_wide ? width / (own.right - own.left) : 1) *
                     greater((found.turns_right ? own.right : -own.left) - view->radius, 0);
        // Its lane is measured once for each corner, which may have several waypoints.
        if (found.turns_right == corner->turns_right &&
            distance(found.at, corner->at) < SAME_CORNER_RADII * view->radius)
            found.lane = corner->lane;
        *corner = found;
    }
    corner->offset = choose_offset(view, corner);
    corner->revision = view->streams->units->journey.at[view->unit].revision;
    Vec aim = add_scaled(corner->at, corner->outward, corner->offset);
    passage->rounds_corner =
        corner->offset > 0 && orders_open(view->streams->orders, view->unit, view->at, aim);
}

void corners_apply(const Orders *orders, uint32_t unit, Passage *passage) {
    if (!passage->rounds_corner) return;
    Units *units = orders->units;
    const Corner *corner = &passage->corner;
    Vec at = units->position.at[unit], wanted = units->preferred.at[unit];
    Vec way = sub(add_scaled(corner->at, corner->outward, corner->offset), at);
    float side = corner->turns_right ? 1.0f : -1.0f, near = NEAR_RADII * units->radius.at[unit];
    // It is done when it is abreast of the corner, or when its route no longer leads inside its own line.
    passage->rounds_corner =
        corner->revision == units->journey.at[unit].revision &&
        side * dot(way, right_of(corner->outward)) > near && side * cross(way, wanted) > 0 &&
        dot(way, wanted) > -length(way) * length(wanted) / 2 && units_route_left(units, unit) > length(way);
    if (!passage->rounds_corner) return;
    wanted = units->preferred.at[unit] = units->regulated.at[unit] = scale(normalized(way), length(wanted));
    // The way out to its lane may bring it no nearer to its place, and is no stall.
    if (dot(units->velocity.at[unit], wanted) > length_squared(wanted) / 2)
        units->progress.at[unit].served_tick = units->now.tick;
}
