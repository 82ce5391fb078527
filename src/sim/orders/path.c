// Follows a route by line of sight.
#include "sim/orders/path.h"
#include "sim/orders/orbit.h"

#define SIGHT_ALLOWANCE 0.25f
#define OBSTACLE_SPREADS 0.35f
#define LARGEST_OBSTACLE_RADII 20.0f
#define OBSTACLE_BERTH_RADII 3.0f
#define ON_THE_LEG 0.1f
#define COST_SLACK 0.5f
#define GRAZE_RADII 0.3f // a line this near a corner is still walked: the body slides around it

enum {
    MOST_LEGS_A_LOOK = 4,
    MOST_TAIL_LOOKS = 4,
    HALVINGS = 4,
    STEPPING_TICKS = 30,
    CLUMP_STEPPING_TICKS = 100,
    MOST_LEGS_WEIGHED = 24
};

typedef struct Looker {
    const Nav *nav;
    const Routes *routes;
    PathCursor *path;
    Vec at, goal;
    float radius;
    Stepper stepper;
    uint32_t profile;
    PushPriority push;
    bool path_blocked;
} Looker;

// Whether the straight way to a point costs no more than the way back onto the route, and along it.
static bool is_no_dearer(const Looker *looker, Vec point) {
    const Areas *areas = &looker->nav->areas;
    float surcharge = areas_surcharge(areas, looker->profile, looker->at, point);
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
    if (nav->areas.list.count && !is_no_dearer(looker, point)) return false;
    float radius = looker->radius + SIGHT_ALLOWANCE;
    if (looker->stepper.largest == 0) return nav_open(nav, looker->push, looker->at, point, radius);
    return small_obstacles_passable(&nav->small_obstacles, &nav->walls,
                                    (Stepper){radius, looker->stepper.largest, radius, false}, looker->at,
                                    point) &&
           standing_in_the_way(&nav->standing, looker->push, looker->at, point, radius) == NONE;
}

static bool may_cut_to(const Looker *looker, Vec point) {
    const Gates *gates = &looker->nav->gates;
    uint32_t shunned = looker->path->shunned_gate;
    return sees(looker, point) &&
           (shunned >= gates->list.count || !gates_crossed(gates, shunned, looker->at, point));
}

float path_largest_obstacle(const Order *order, float radius) {
    float largest = lesser(OBSTACLE_SPREADS * order->spread, LARGEST_OBSTACLE_RADII * radius);
    return largest > 4 * radius ? largest : 0;
}

// One that stepping around has not got on goes back to true lines of sight.
Stepper path_stepper(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    float radius = units->radius.at[unit];
    // A base route leads through the rocks, so giving up on that costs a search.
    uint32_t ticks = units->path.at[unit].clump == NO_CLUMP ? STEPPING_TICKS : CLUMP_STEPPING_TICKS;
    bool steps = !units->journey.at[unit].formation_status &&
                 units->now.tick < units->progress.at[unit].served_tick + ticks;
    return (Stepper){radius, steps ? path_largest_obstacle(orders_of(orders, unit), radius) : 0, radius,
                     false};
}

static Looker looker_of(const Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    return (Looker){orders->nav,
                    &orders->routes,
                    &units->path.at[unit],
                    units_footing(units, unit),
                    units->goal.at[unit],
                    units->radius.at[unit],
                    path_stepper(orders, unit),
                    units_type(units, unit)->profile,
                    units_push_priority(units, unit),
                    units->journey.at[unit].path_blocked};
}

bool path_may_cut(const Orders *orders, uint32_t unit, Vec to) {
    Looker looker = looker_of(orders, unit);
    return may_cut_to(&looker, to);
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
        at = routes->waypoints.at[first->last].at;
    }
    path->beyond += distance(at, goal);
}

// The shared route leads to the click, but the unit need only come within sight of its own way from there.
static bool cut_to_own_end(const Looker *looker) {
    PathCursor *path = looker->path;
    if (may_cut_to(looker, looker->goal)) {
        path->waypoint = path->tail = NONE;
        return true;
    }
    uint32_t seen = NONE, waypoint = path->tail;
    for (int looks = 0; waypoint != NONE && looks < MOST_TAIL_LOOKS; looks++) {
        if (may_cut_to(looker, looker->routes->waypoints.at[waypoint].at)) seen = waypoint;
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
        if (!may_cut_to(looker, path_leg_end(looker->routes, &ahead, looker->goal))) break;
        *looker->path = ahead;
    }
    return legs > 0;
}

// A leg may lead through a small obstacle.
static bool can_walk_to(const Looker *looker, Vec point) {
    return sees(looker, point) &&
           walls_clearance(&looker->nav->walls, point, looker->radius) >= looker->radius / 2;
}

// Moves a share of a leg past any small obstacle that the leg leads through there, or a crowd would gather
// before it.
static float past_obstacle(const Looker *looker, Vec from, Vec end, float share) {
    Stepper wide = looker->stepper;
    wide.radius *= OBSTACLE_BERTH_RADII;
    const SmallObstacle *obstacle =
        wide.largest == 0 ? NULL
                          : small_obstacles_near(&looker->nav->small_obstacles, &looker->nav->walls, wide,
                                                 mix(from, end, share));
    if (!obstacle) return share;
    Vec past = add_scaled(obstacle->at, direction(from, end), obstacle->radius + wide.radius);
    return greater(share, share_along(past, from, end));
}

// For a unit that has been pushed out of sight of its leg's end: the farthest point of the leg that it sees.
static bool rejoin_leg(const Looker *looker, Vec end) {
    Vec from = looker->path->from;
    float seen = share_along(looker->at, from, end), hidden = 1,
          past = past_obstacle(looker, from, end, seen);
    if (past > seen && can_walk_to(looker, mix(from, end, past))) {
        seen = past;
    } else if (!can_walk_to(looker, mix(from, end, seen))) {
        hidden = seen;
        seen = share_along(looker->path->aim, from, end);
        if (seen > hidden && can_walk_to(looker, mix(from, end, seen)))
            hidden = 1;
        else if (can_walk_to(looker, from))
            seen = 0;
        else
            return false;
    }
    // The answer is usually just past the corner that hides the end, so the strides start small.
    float stride = 4 * looker->radius / greater(distance(from, end), looker->radius);
    for (;;) {
        float next = past_obstacle(looker, from, end, seen + stride);
        if (next >= hidden || !can_walk_to(looker, mix(from, end, next))) break;
        seen = next;
        stride *= 2;
    }
    hidden = lesser(hidden, seen + stride);
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (seen + hidden) / 2;
        *(can_walk_to(looker, mix(from, end, middle)) ? &seen : &hidden) = middle;
    }
    looker->path->aim = mix(from, end, seen);
    return distance(looker->path->aim, looker->at) > looker->radius;
}

// A unit that has been carried past a waypoint does not go back for it.
static void drop_passed_waypoints(const Looker *looker) {
    PathCursor ahead = *looker->path;
    for (int legs = 0; legs < MOST_LEGS_A_LOOK && !routes_jump_at(looker->routes, ahead.waypoint) &&
                       path_advance(looker->routes, &ahead);
         legs++) {
        Vec end = path_leg_end(looker->routes, &ahead, looker->goal);
        float share = share_along(looker->at, ahead.from, end);
        if (share == 0 || !may_cut_to(looker, mix(ahead.from, end, share))) return;
        *looker->path = ahead;
    }
}

static bool choose_aim(const Looker *looker) {
    PathCursor *path = looker->path;
    bool in_sight = cut_to_own_end(looker) || cut_along_route(looker);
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
        path->standing_revision != nav->state.standing_revision &&
        standing_in_the_way(&nav->standing, looker->push, looker->at, end, looker->radius) != NONE;
    if (rejoin_leg(looker, end)) return !newly_held;
    path->aim = end;
    float graze = GRAZE_RADII * looker->radius;
    bool trapped = !looker->path_blocked &&
                   standing_in_the_way(&nav->standing, looker->push, looker->at, end, 2 * graze) != NONE;
    return !newly_held && !trapped && walls_passable(&nav->walls, looker->at, end, graze);
}

// Progress is measured by the route left, so a change in how that is counted must not pass for any.
static void remeasure(const Orders *orders, uint32_t unit, float left_before) {
    Units *units = orders->units;
    path_measure(&orders->routes, &units->path.at[unit], units->goal.at[unit]);
    units->progress.at[unit].best_left += units_route_left(units, unit) - left_before;
}

// True if it has to, and the ground lets it.
static bool go_round_ring(const Orders *orders, uint32_t unit, const Looker *looker) {
    Vec aim;
    if (orders_of(orders, unit)->range == 0 || !orbit_aim(orders, unit, &aim) || !may_cut_to(looker, aim) ||
        !walls_fit(&looker->nav->walls, aim, looker->radius) || !orbit_is_open(orders, unit, aim))
        return false;
    looker->path->from = looker->at;
    looker->path->aim = aim;
    looker->path->waypoint = looker->path->tail = NONE;
    return true;
}

bool path_look(const Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Looker looker = looker_of(orders, unit);
    float left = units_route_left(units, unit);
    bool found = go_round_ring(orders, unit, &looker) || choose_aim(&looker);
    remeasure(orders, unit, left);
    return found;
}

void path_next_leg(const Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    PathCursor *path = &units->path.at[unit];
    float left = units_route_left(units, unit);
    path_advance(&orders->routes, path);
    path->aim = path_leg_end(&orders->routes, path, units->goal.at[unit]);
    remeasure(orders, unit, left);
}

void path_begin(Orders *orders, uint32_t unit, const Leg *leg) {
    Units *units = orders->units;
    PathCursor *path = &units->path.at[unit];
    units_alert(units, unit);
    path->from = leg->from;
    path->waypoint = leg->waypoint;
    path->tail = leg->tail;
    path->clump = (uint16_t)leg->clump;
    path->in_ranks = path->strangers_near = false;
    path->standing_revision = leg->standing_revision;
    path->aim = path_leg_end(&orders->routes, path, leg->goal);
    path_look(orders, unit);
}

Vec path_unrolled(const Routes *routes, uint32_t waypoint, Vec at) {
    if (waypoint == NONE || routes->waypoints.at[waypoint].next == NONE) return at;
    const Waypoint *first = &routes->waypoints.at[waypoint];
    return add_scaled(routes->waypoints.at[first->last].at, first->approach,
                      -distance(at, first->at) - first->left);
}
