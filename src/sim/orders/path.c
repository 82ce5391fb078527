// Follows a route by line of sight.
#include "sim/orders/path.h"
#include "sim/orders/orbit.h"

#define SIGHT_ALLOWANCE 0.25f
#define ON_THE_LEG 0.1f
#define COST_SLACK 0.5f
#define GRAZE_RADII 0.3f // a line this near a corner is still walked: the body slides around it

enum {
    MOST_LEGS_A_LOOK = 4,
    MOST_TAIL_LOOKS = 4,
    HALVINGS = 4,

    MOST_LEGS_WEIGHED = 24
};

typedef struct Looker {
    const Nav *nav;
    const Walls *walls;
    const Routes *routes;
    PathCursor *path;
    Vec at, goal;
    float radius;

    uint32_t profile;
    PushPriority push;
    bool path_blocked, is_stuck;
} Looker;

// Whether the straight way to a point costs no more than the way back onto the route, and along it.
static bool is_no_dearer(const Looker *looker, Vec point) {
    const Areas *areas = &looker->nav->areas;
    // With a margin, since a line that grazes dear ground is in it after any nudge.
    float surcharge = areas_weigh(areas, looker->profile, looker->at, point, SLACK_RADII * looker->radius) -
                      distance(looker->at, point);
    if (surcharge == 0) return true;
    PathCursor path = *looker->path;
    Vec end = path_leg_end(looker->routes, &path, looker->goal),
        at = nearest_on_segment(looker->at, path.from, end);
    float spare = COST_SLACK + areas_weigh(areas, looker->profile, looker->at, at, 0) - surcharge -
                  distance(looker->at, point);
    for (int legs = 0;
         legs < MOST_LEGS_WEIGHED && segment_distance_squared(point, path.from, end) > squared(ON_THE_LEG);
         legs++) {
        spare += areas_weigh(areas, looker->profile, at, end, 0);
        at = end;
        if (routes_jump_at(looker->routes, path.waypoint) && path_advance(looker->routes, &path)) {
            at = path_leg_end(looker->routes, &path, looker->goal);
            spare += distance(end, at);
        }
        if (!path_advance(looker->routes, &path)) break;
        end = path_leg_end(looker->routes, &path, looker->goal);
    }
    return spare + areas_weigh(areas, looker->profile, at, point, 0) >= 0;
}

static bool sees(const Looker *looker, Vec point) {
    const Nav *nav = looker->nav;
    // A ribbon's middle line may lead into a small obstacle, which no sweep that ends there reports.
    return (!nav->areas.list.count || is_no_dearer(looker, point)) &&
           (!looker->is_stuck || walls_fit(looker->walls, point, looker->radius / 2)) &&
           nav_open(nav, looker->walls, looker->push, looker->at, point, looker->radius + SIGHT_ALLOWANCE);
}

static bool is_firm(const Looker *looker, const PathCursor *path) {
    return path->waypoint != NONE && looker->routes->waypoints.at[path->waypoint].firm;
}

__attribute__((always_inline)) static inline Looker looker_of(const Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    return (Looker){orders->nav,
                    orders_walls(orders, unit),
                    &orders->routes,
                    &units->path.at[unit],
                    units_footing(units, unit),
                    units->goal.at[unit],
                    units->radius.at[unit],

                    units_type(units, unit)->profile,
                    units_push_priority(units, unit),
                    units->journey.at[unit].path_blocked,
                    units_goes_in_circles(units, unit) || units_ticks_stuck(units, unit) > 2 * STUCK_TICKS};
}

bool path_may_cut(const Orders *orders, uint32_t unit, Vec to) {
    Looker looker = looker_of(orders, unit);
    Walker walker = orders_walker(orders, unit);
    return walker.stepper.largest > 0 ? walker_sees(&walker, looker.at, to, looker.radius)
                                      : sees(&looker, to);
}

bool path_advance(const Routes *routes, PathCursor *path) {
    if (path->waypoint == NONE) return false;
    const Waypoint *reached = &routes->waypoints.at[path->waypoint];
    path->from = reached->at;
    path->waypoint = reached->next;
    if (path->waypoint == NONE) SWAP(uint32_t, path->waypoint, path->tail);
    return true;
}

void path_measure(const Routes *routes, PathCursor *path, Vec goal) {
    Vec at = path->aim;
    uint32_t chains[] = {path->waypoint, path->tail};
    path->beyond = 0;
    for (int i = 0; i < 2 && chains[i] != NONE; i++) {
        const Waypoint *first = &routes->waypoints.at[chains[i]];
        path->beyond += distance(at, first->at) + first->left;
        at = routes_end(routes, chains[i]);
    }
    path->beyond += distance(at, goal);
}

// The shared route leads to the click, but the unit need only come within sight of its own way from there.
static bool cut_to_own_end(const Looker *looker) {
    PathCursor *path = looker->path;
    if (sees(looker, looker->goal)) {
        path->waypoint = path->tail = NONE;
        return true;
    }
    uint32_t seen = NONE, waypoint = path->tail;
    for (int looks = 0; waypoint != NONE && looks < MOST_TAIL_LOOKS; looks++) {
        if (sees(looker, looker->routes->waypoints.at[waypoint].at)) seen = waypoint;
        waypoint = looker->routes->waypoints.at[waypoint].next;
    }
    if (seen == NONE) return false;
    path->waypoint = seen;
    path->tail = NONE;
    return true;
}

static bool cut_along_route(const Looker *looker) {
    int legs = 0;
    for (PathCursor ahead = *looker->path;
         legs < MOST_LEGS_A_LOOK && !routes_jump_at(looker->routes, ahead.waypoint) &&
         path_advance(looker->routes, &ahead) && ahead.waypoint != NONE;
         legs++) {
        if (!sees(looker, path_leg_end(looker->routes, &ahead, looker->goal))) break;
        *looker->path = ahead;
    }
    return legs > 0;
}

// For a unit that has been pushed out of sight of its leg's end: the farthest point of the leg that it sees.
static bool rejoin_leg(const Looker *looker, Vec end) {
    Vec from = looker->path->from;
    float seen = share_along(looker->at, from, end), hidden = 1;
    if (!sees(looker, mix(from, end, seen))) {
        hidden = seen;
        seen = share_along(looker->path->aim, from, end);
        if (seen > hidden && sees(looker, mix(from, end, seen)))
            hidden = 1;
        else if (sees(looker, from))
            seen = 0;
        else
            return false;
    }
    // The answer is usually just past the corner that hides the end, so the strides start small.
    float stride = 4 * looker->radius / greater(distance(from, end), looker->radius);
    for (;;) {
        float next = seen + stride;
        if (next >= hidden || !sees(looker, mix(from, end, next))) break;
        seen = next;
        stride *= 2;
    }
    hidden = lesser(hidden, seen + stride);
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (seen + hidden) / 2;
        *(sees(looker, mix(from, end, middle)) ? &seen : &hidden) = middle;
    }
    looker->path->aim = mix(from, end, seen);
    return distance(looker->path->aim, looker->at) > looker->radius &&
           walls_fit(looker->walls, looker->path->aim, looker->radius / 2);
}

// A unit that has been carried past a waypoint does not go back for it.
static void drop_passed_waypoints(const Looker *looker) {
    PathCursor ahead = *looker->path;
    for (int legs = 0; legs < MOST_LEGS_A_LOOK && !routes_jump_at(looker->routes, ahead.waypoint) &&
                       path_advance(looker->routes, &ahead);
         legs++) {
        Vec end = path_leg_end(looker->routes, &ahead, looker->goal);
        float share = share_along(looker->at, ahead.from, end);
        if (share == 0 || !sees(looker, mix(ahead.from, end, share))) return;
        *looker->path = ahead;
    }
}

static bool choose_aim(const Looker *looker) {
    PathCursor *path = looker->path;
    bool in_sight = !is_firm(looker, path) && (cut_to_own_end(looker) || cut_along_route(looker));
    uint32_t waypoint = path->waypoint;
    if (waypoint != NONE) drop_passed_waypoints(looker);
    in_sight &= waypoint == path->waypoint;
    Vec end = path_leg_end(looker->routes, path, looker->goal);
    if (in_sight || (path->waypoint != NONE && sees(looker, end))) {
        path->from = looker->at;
        path->aim = end;
        return true;
    }
    const Nav *nav = looker->nav;
    bool newly_held =
        path_is_older_than(path, nav->state.standing_revision) &&
        standing_in_the_way(&nav->standing, looker->push, looker->at, end, looker->radius) != NONE;
    if (rejoin_leg(looker, end)) return !newly_held;
    path->aim = end;
    float graze = GRAZE_RADII * looker->radius;
    bool trapped = !looker->path_blocked &&
                   standing_in_the_way(&nav->standing, looker->push, looker->at, end, 2 * graze) != NONE;
    // One that sliding has not got on needs a way that is clear for its whole body.
    return !newly_held && !trapped && walls_fit(looker->walls, end, graze) &&
           walls_passable(looker->walls, looker->at, end, looker->is_stuck ? looker->radius - graze : graze);
}

// True if it has to, and the ground lets it.
static bool go_round_ring(const Orders *orders, uint32_t unit, const Looker *looker) {
    Vec aim;
    if ((orders_of(orders, unit)->range == 0 && !orders_of(orders, unit)->goes_round) ||
        !orbit_aim(orders, unit, &aim) || !sees(looker, aim) ||
        !walls_fit(looker->walls, aim, looker->radius) || !orbit_is_open(orders, unit, aim))
        return false;
    looker->path->from = looker->at;
    looker->path->aim = aim;
    looker->path->waypoint = looker->path->tail = NONE;
    looker->path->ribbon = NO_RIBBON;
    return true;
}

// A short step into its lane says nothing about where it is going.
static Vec measure_sight(const Orders *orders, const Looker *looker) {
    const PathCursor *path = looker->path;
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
    Vec end = path_leg_end(looker->routes, path, looker->goal), way = direction(looker->at, path->aim);
    float away = distance(looker->at, path->aim);
    bool runs_on = dot(way, direction(path->aim, end)) > squared(STREAM_COSINE);
    if (ribbon && path->section < ribbon->sections.count && away < LOOK_RADII / 2 * looker->radius) {
        way = section_way(ribbon_sections(&orders->ribbons, ribbon) + path->section);
        runs_on = true;
    }
    return scale(way, greater(away, runs_on ? dot(sub(end, looker->at), way) : 0));
}

bool path_look(const Orders *orders, uint32_t unit) {
    PathCursor *path = &orders->units->path.at[unit];
    uint32_t waypoint = path->waypoint;
    path->in_ranks = path->owes_look = false;
    Looker looker = looker_of(orders, unit);
    bool found = go_round_ring(orders, unit, &looker) ||
                 (path->ribbon != NO_RIBBON && lane_look(orders, unit)) || choose_aim(&looker);
    path_measure(&orders->routes, path, looker.goal);
    path->sight = measure_sight(orders, &looker);
    if (path->waypoint != waypoint)
        path->has_turned |= lane_is_walked(path) ? TURNED_IN_LANE : TURNED_ON_ROUTE;
    return found;
}

void path_next_leg(const Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    PathCursor *path = &units->path.at[unit];
    path_advance(&orders->routes, path);
    path->aim = path_leg_end(&orders->routes, path, units->goal.at[unit]);
    path->has_turned = true;
    path_measure(&orders->routes, path, units->goal.at[unit]);
}

void path_begin(Orders *orders, uint32_t unit, const Leg *leg) {
    Units *units = orders->units;
    PathCursor *path = &units->path.at[unit];
    units_alert(units, unit);
    path->from = leg->from;
    path->waypoint = leg->waypoint;
    path->tail = leg->tail;
    path->ribbon = NO_RIBBON;
    path->in_ranks = false;
    path->has_turned = true;
    units_ask_crowding(units, unit, CROWDING_NEW_ROUTE);
    path->standing_revision = (uint16_t)leg->standing_revision;
    path->aim = path_leg_end(&orders->routes, path, leg->goal);
    path_look(orders, unit);
}

Vec path_point_ahead(const Routes *routes, PathCursor path, Vec at, Vec goal, float walk) {
    for (Vec next = path.aim;; next = path_leg_end(routes, &path, goal)) {
        if (distance(at, next) >= walk) return add(at, at_most(sub(next, at), walk));
        walk -= distance(at, next);
        at = next;
        bool at_leg_end = is_zero(sub(at, path_leg_end(routes, &path, goal)));
        if (at_leg_end && (routes_jump_at(routes, path.waypoint) || !path_advance(routes, &path))) return at;
    }
}

Vec path_unrolled(const Routes *routes, uint32_t waypoint, Vec at) {
    if (waypoint == NONE || routes->waypoints.at[waypoint].next == NONE) return at;
    const Waypoint *first = &routes->waypoints.at[waypoint];
    return add_scaled(routes_end(routes, waypoint), routes_approach(routes, waypoint),
                      -distance(at, first->at) - first->left);
}
