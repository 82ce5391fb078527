// Follows a lane of a ribbon. The unit's `waypoint` is kept on the ribbon's middle line, so that whatever
// reads a route reads this one too, and so that the unit has a thin route to fall back on.
#include "sim/orders/path.h"

enum { EXIT_LOOKS = 8 };

bool walker_sees(const Walker *walker, Vec from, Vec to, float radius) {
    Stepper stepper = {radius, walker->stepper.largest, walker->stepper.body, false};
    return (stepper.largest > 0 ? small_obstacles_passable(walker->walls, stepper, from, to)
                                : walls_passable(walker->walls, from, to, radius)) &&
           !unit_walls_block(walker, from, to, radius);
}

// One that is pressed against a doorpost is level with the door, and not through it.
static uint32_t first_ahead(const Section *sections, uint32_t count, uint32_t section, Vec at, float radius) {
    while (section < count &&
           section_past(&sections[section], at) >
               clamp(2 * section_outside(&sections[section], at) - 2 * radius, -radius, 3 * radius))
        section++;
    return section;
}

void lane_pass_sections(const Orders *orders, uint32_t unit) {
    PathCursor *path = &orders->units->path.at[unit];
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
    path->section = (uint16_t)first_ahead(ribbon_sections(&orders->ribbons, ribbon), ribbon->sections.count,
                                          path->section, orders->units->position.at[unit],
                                          orders->units->radius.at[unit]);
}

typedef struct Strider {
    const Orders *orders;
    const Ribbon *ribbon;
    const Section *sections;
    PathCursor *path;
    Walker walker;
    Vec at, goal;
    Lane lane;
} Strider;

// The body slides round a corner that its way only grazes.
static bool sees_ahead(const Strider *strider, Vec point) {
    float radius = strider->walker.stepper.body;
    Vec way = sub(point, strider->at);
    bool is_far = length_squared(way) > squared(LOOK_RADII * radius);
    return walker_sees(&strider->walker, strider->at,
                       is_far ? add(strider->at, at_most(way, LOOK_RADII * radius)) : point, radius / 2);
}

// It leads to the unit's own way on, and leaves out the sections that lie beyond that.
static void lay_lane(Strider *strider) {
    const Waypoint *waypoints = strider->orders->routes.waypoints.at;
    const PathCursor *path = strider->path;
    const Ribbon *ribbon = strider->ribbon;
    const Section *sections = strider->sections;
    uint32_t onward = waypoints[ribbon->end].next != NONE ? ribbon->end : path->tail,
             count = ribbon->sections.count;
    Vec end = onward == NONE ? strider->goal : waypoints[onward].at;
    float body = strider->walker.stepper.body;
    while (count > 1 && sections[count - 2].left <= path->exit) count--;
    const Section *last = &sections[count - 1];
    while (count && section_past(&sections[count - 1], end) < body &&
           sections[count - 1].left < path->exit + ribbon->spread + body)
        count--;
    strider->lane = (Lane){sections,
                           count,
                           path->lane,
                           path->width,
                           end,
                           section_aside(last, end),
                           last->left - section_past(last, end),
                           PITCH_RADII * ribbon->radius};
}

static void aim_at(const Strider *strider, uint32_t section, Vec aim, uint32_t waypoint) {
    PathCursor *path = strider->path;
    path->section = (uint16_t)section;
    path->from = strider->at;
    path->aim = aim;
    path->waypoint = waypoint;
}

static uint32_t waypoint_after(const Strider *strider, uint32_t section) {
    return strider->ribbon->waypoint - strider->sections[section].leg;
}

static bool walk_to(const Strider *strider, uint32_t section) {
    const Ribbon *ribbon = strider->ribbon;
    const Lane *lane = &strider->lane;
    PathCursor *path = strider->path;
    Vec aim;
    uint32_t turn = lane_next_turn(lane, section, strider->at, &aim);
    if (!sees_ahead(strider, aim)) return false;
    bool jumps = strider->orders->routes.waypoints.at[ribbon->end].next != NONE;
    aim_at(strider, section, aim,
           turn < lane->count            ? waypoint_after(strider, turn)
           : jumps || path->tail != NONE ? ribbon->end
                                         : NONE);
    // Near the end the sections may hook round behind its place, and it does not go back for them.
    if (turn == lane->count && distance(strider->at, aim) < LOOK_RADII * strider->walker.stepper.body)
        path->section = (uint16_t)(section = ribbon->sections.count);
    // Past its exit it needs the ribbon only to know what it flows around.
    if (section < lane->count || (ribbon->largest_obstacle > 0 &&
                                  distance(strider->at, aim) > NEAR_RADII * strider->walker.stepper.body))
        return true;
    if (!jumps) path->waypoint = path->tail;
    if (!jumps) path->tail = NONE;
    path->ribbon = NO_RIBBON;
    return true;
}

// It goes back to a section that it has passed on the outside only if it cannot see the way on.
static bool walk_from(const Strider *strider, uint32_t section) {
    uint32_t count = strider->ribbon->sections.count;
    uint32_t owed = first_ahead(strider->sections, count, section, strider->at, strider->walker.stepper.body),
             ahead = owed;
    while (ahead < count && section_past(&strider->sections[ahead], strider->at) > 0) ahead++;
    return walk_to(strider, ahead) || (ahead != owed && walk_to(strider, owed));
}

// In place, since a copy of fields that were just written stalls the processor.
static void make_strider(Strider *strider, const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    strider->orders = orders;
    strider->path = &units->path.at[unit];
    strider->ribbon = ribbons_of(&orders->ribbons, strider->path);
    strider->sections = ribbon_sections(&orders->ribbons, strider->ribbon);
    strider->walker = orders_walker(orders, unit);
    strider->at = units->position.at[unit];
    strider->goal = units->goal.at[unit];
    lay_lane(strider);
}

uint32_t lane_read(const Orders *orders, uint32_t unit, Vec *points, uint32_t capacity) {
    Strider strider;
    make_strider(&strider, orders, unit);
    PathCursor onward = *strider.path;
    uint32_t count = 0;
    for (uint32_t section = onward.section; count < capacity; section++) {
        section =
            lane_next_turn(&strider.lane, section, count ? points[count - 1] : strider.at, &points[count]);
        count++;
        if (section >= strider.lane.count) break;
    }
    bool jumps = orders->routes.waypoints.at[strider.ribbon->end].next != NONE;
    onward.waypoint = jumps ? strider.ribbon->end : onward.tail;
    if (!jumps) onward.tail = NONE;
    while (count < capacity && path_advance(&orders->routes, &onward))
        points[count++] = path_leg_end(&orders->routes, &onward, strider.goal);
    return count;
}

bool lane_look(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    Strider strider;
    make_strider(&strider, orders, unit);
    PathCursor *path = strider.path;
    const Ribbon *ribbon = strider.ribbon;
    if (path->section != OFF_RIBBON && units_goes_in_circles(units, unit)) {
        path->ribbon = NO_RIBBON;
        return false;
    }
    // One that flowing around has not got on goes by true lines of sight.
    if (units_ticks_stuck(units, unit) > 2 * STUCK_TICKS) strider.walker.stepper.largest = 0;
    if (path->section != OFF_RIBBON && walk_from(&strider, path->section)) return true;
    uint32_t nearest = ribbon_nearest_section(&orders->ribbons, ribbon, strider.at);
    Vec joint = section_nearest(&strider.sections[nearest], strider.at);
    bool may_join = path->section == OFF_RIBBON ? sees_ahead(&strider, joint) : nearest < path->section;
    if (may_join && walk_from(&strider, nearest)) return true;
    if (path->section == OFF_RIBBON) return false;
    if (path->section < ribbon->sections.count) {
        const Section *next = &strider.sections[path->section];
        joint = section_nearest(next, strider.at);
        aim_at(&strider, path->section, joint, waypoint_after(&strider, path->section));
        if (distance(joint, strider.at) > strider.walker.stepper.body && sees_ahead(&strider, joint))
            return true;
        path->from = next->at;
    }
    path->ribbon = NO_RIBBON;
    return false;
}

// The first of a few sections before the ribbon's end that sees a point, and the nearest. False if none does.
static bool find_lookouts(const Walker *walker, const Section *sections, const Ribbon *ribbon, Vec point,
                          const Section *found[2]) {
    float zone = SPREADING * ribbon->spread, next = zone;
    found[0] = found[1] = NULL;
    for (const Section *section = sections, *last = sections + ribbon->sections.count - 1; section <= last;
         section++) {
        if (section < last && section[1].left > next) continue;
        next = section->left - zone / EXIT_LOOKS;
        if (!found[0] && walker_sees(walker, section->at, point, walker->stepper.body / 2))
            found[0] = found[1] = section;
        if (found[0] && distance_squared(section->at, point) < distance_squared(found[1]->at, point))
            found[1] = section;
    }
    if (found[1] != found[0] && !walker_sees(walker, found[1]->at, point, walker->stepper.body / 2))
        found[1] = found[0];
    return found[0];
}

bool lane_find_exit(const Orders *orders, uint32_t unit, const Ribbon *ribbon) {
    const Waypoint *waypoints = orders->routes.waypoints.at;
    const Section *sections = ribbon_sections(&orders->ribbons, ribbon), *found[2];
    PathCursor *path = &orders->units->path.at[unit];
    Walker walker = orders_walker(orders, unit);
    walker.stepper.largest = ribbon->largest_obstacle;
    Vec goal = orders->units->goal.at[unit], point = goal, end = routes_end(&orders->routes, ribbon->end);
    if (waypoints[ribbon->end].next != NONE) {
        path->exit = 0;
        Vec approach = routes_approach(&orders->routes, ribbon->end);
        path->depth = rotated(sub(goal, end), vec(approach.x, -approach.y));
        return walker_sees(&walker, end, path->tail == NONE ? goal : waypoints[path->tail].at,
                           walker.stepper.body / 2);
    }
    // From the goal back along its tail, to the first point that the ribbon sees.
    uint32_t tail = NONE;
    while (!find_lookouts(&walker, sections, ribbon, point, found)) {
        if (tail == path->tail) return false;
        uint32_t before = path->tail;
        while (waypoints[before].next != tail) before = waypoints[before].next;
        point = waypoints[tail = before].at;
    }
    float rest = tail == NONE ? 0 : waypoints[tail].left + distance(routes_end(&orders->routes, tail), goal);
    path->tail = tail;
    path->exit = found[1]->left;
    path->depth = vec(distance(found[0]->at, point) + rest - found[0]->left, section_aside(found[1], point));
    return true;
}

Vec lane_depth(const Orders *orders, uint32_t unit) {
    const PathCursor *path = &orders->units->path.at[unit];
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
    const Section *section =
        ribbon_sections(&orders->ribbons, ribbon) +
        (path->section < ribbon->sections.count ? path->section : ribbon->sections.count - 1);
    Vec at = orders->units->position.at[unit];
    float aside = (path->lane + (float)ribbon->branch) * crowd_width((float)ribbon->members, ribbon->radius);
    return vec(path->beyond == 0 ? path->depth.x - distance(at, path->aim)
                                 : section_past(section, at) - section->left,
               aside);
}
