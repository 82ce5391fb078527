// Scans a unit's route for portals now and then, and measures its way to the mouth on every tick.
#include "sim/traffic/approach.h"

#include "sim/base/keys.h"
#include "sim/orders/path.h"
#include "sim/units/update_rate.h"

#define HORIZON_RADII 80.0f // how far ahead a lone unit looks; a crowd looks as far again as it is deep
#define FARTHEST_RADII 400.0f
#define WAY_OUT_RADII 20.0f      // how far past the gate its way out is taken
#define NARROWER_SHARE 0.6f      // a gate this much narrower takes over from a roomy one before it
#define WAITING_ROOM_RADII 25.0f // gates nearer together than this are passed in one go
#define ROOMY_RADII 7.0f
#define LINK_FIRST_RADII 3.0f
#define DOORSTEP_RADII 6.0f
#define ALONG_ROUTE 0.5f // cosine
#define CLEAR_RADII 1.0f // past the far mouth by this much, a unit is done with the gate

enum { SCAN_PERIOD = 32, LEAST_CROWD = 4, MOST_CORNERS = 12, MOST_CROSSINGS = 24 };

typedef struct Lookout {
    const Gates *gates;
    float radius;
    PushPriority push;
    Stepper stepper;
    bool queues;
    uint32_t corner_count, crossing_count;
    uint32_t takeoff; // the waypoint at which the corners end, if a jump starts there; or NONE
    Vec corners[MOST_CORNERS];
    float walked[MOST_CORNERS];
    uint64_t crossings[MOST_CROSSINGS]; // by distance: twice the portal, plus the side
} Lookout;

Mouth mouth_of(const Gates *gates, uint32_t gate, uint32_t side) {
    const Portal *portal = &gates->portals.at[gates->list.at[gate].mouth[side]];
    return (Mouth){portal_middle(portal), scale(portal->forward, side ? -1.0f : 1.0f),
                   portal_width(portal) / 2};
}

static bool add_corner(Lookout *lookout, Vec at, float horizon) {
    uint32_t last = lookout->corner_count - 1;
    Vec leg = at_most(sub(at, lookout->corners[last]), horizon - lookout->walked[last]);
    if (is_zero(leg)) return lookout->walked[last] < horizon;
    lookout->corners[last + 1] = add(lookout->corners[last], leg);
    lookout->walked[last + 1] = lookout->walked[last] + length(leg);
    return ++lookout->corner_count < MOST_CORNERS && lookout->walked[last + 1] < horizon - 1;
}

static void list_corners(Lookout *lookout, const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    float horizon = lesser(HORIZON_RADII * lookout->radius + 3 * orders_of(orders, unit)->spread,
                           FARTHEST_RADII * lookout->radius);
    PathCursor path = units->path.at[unit];
    lookout->corners[0] = units->position.at[unit];
    lookout->walked[0] = 0;
    lookout->corner_count = 1;
    bool more = add_corner(lookout, path.aim, horizon);
    lookout->takeoff = NONE;
    while (more && add_corner(lookout, path_leg_end(&orders->routes, &path, units->goal.at[unit]), horizon)) {
        if (routes_jump_at(&orders->routes, path.waypoint)) lookout->takeoff = path.waypoint;
        more = lookout->takeoff == NONE && path_advance(&orders->routes, &path);
    }
}

// A crowd that flows around rocks does not queue for the roomy gaps between them.
static bool matters(const Lookout *lookout, const Gate *gate) {
    return lookout->queues && gate_fits(gate, lookout->radius) &&
           !(gate->width > ROOMY_RADII * lookout->radius && obstacle_suits(&gate->jamb, lookout->stepper));
}

static void list_crossings(Lookout *lookout) {
    const Gates *gates = lookout->gates;
    lookout->crossing_count = 0;
    for (uint32_t leg = 0; leg + 1 < lookout->corner_count; leg++) {
        Vec from = lookout->corners[leg], to = lookout->corners[leg + 1];
        BoxWalk walk;
        box_walk_segment(&walk, &gates->tree, from, to, 0);
        for (uint32_t index; box_walk_next(&walk, &index);) {
            const Portal *portal = &gates->portals.at[index];
            if (!segments_cross(from, to, portal->a, portal->b) ||
                !matters(lookout, &gates->list.at[portal->gate]))
                continue;
            float share = dot(sub(portal->a, from), portal->forward) / dot(sub(to, from), portal->forward);
            uint64_t key = key_of(lookout->walked[leg] + clamp(share, 0, 1) * distance(from, to),
                                  2 * index + (uint32_t)portal_side(portal, from, to));
            for (uint32_t i = 0; i < lookout->crossing_count; i++)
                if (key < lookout->crossings[i]) SWAP(uint64_t, key, lookout->crossings[i]);
            if (lookout->crossing_count < MOST_CROSSINGS) lookout->crossings[lookout->crossing_count++] = key;
        }
    }
}

static const Gate *gate_crossed(const Lookout *lookout, uint64_t crossing) {
    return &lookout->gates->list.at[lookout->gates->portals.at[key_index(crossing) / 2].gate];
}

// The first gate, unless it is roomy and the real bottleneck comes after it.
static uint64_t choose_crossing(const Lookout *lookout) {
    uint64_t chosen = lookout->crossings[0];
    for (uint32_t i = 1; i < lookout->crossing_count; i++) {
        float width = gate_crossed(lookout, chosen)->width;
        if (width > ROOMY_RADII * lookout->radius &&
            gate_crossed(lookout, lookout->crossings[i])->width < NARROWER_SHARE * width)
            chosen = lookout->crossings[i];
    }
    return chosen;
}

static Vec point_along(const Lookout *lookout, float walked) {
    for (uint32_t i = 1; i < lookout->corner_count; i++)
        if (lookout->walked[i] > walked)
            return mix(lookout->corners[i - 1], lookout->corners[i],
                       (walked - lookout->walked[i - 1]) / (lookout->walked[i] - lookout->walked[i - 1]));
    return lookout->corners[lookout->corner_count - 1];
}

static bool is_past(Mouth mouth, Vec at, float by) {
    Vec offset = sub(at, mouth.middle);
    return dot(offset, mouth.inward) > by &&
           fabsf(cross(mouth.inward, offset)) < mouth.half_width + greater(by, 0);
}

static bool is_in_run(const Passage *passage, uint32_t step) {
    for (uint32_t i = 0; i < passage->run_length; i++)
        if (passage->run[i] == step) return true;
    return false;
}

// A few units can pass each other between two gates; a crowd that waits there fills the room.
static void list_run(const Lookout *lookout, uint64_t first, bool crowd, Passage *passage) {
    float start = key_value(first), end = start;
    passage->run_length = 0;
    for (uint32_t i = 0; i < lookout->crossing_count && passage->run_length < LONGEST_RUN; i++) {
        uint64_t crossing = lookout->crossings[i];
        const Portal *portal = &lookout->gates->portals.at[key_index(crossing) / 2];
        uint32_t side = key_index(crossing) % 2, step = 2 * portal->gate + side;
        const Gate *gate = gate_crossed(lookout, crossing);
        if (crossing < first || gate->width > ROOMY_RADII * lookout->radius) continue;
        bool known = portal->gate == passage->gate || is_in_run(passage, step);
        if (!known && (!crowd || key_value(crossing) > end + WAITING_ROOM_RADII * lookout->radius)) break;
        if (!known) passage->run[passage->run_length++] = step;
        end = greater(end, key_value(crossing) + (side ? portal->offset : gate->length - portal->offset));
    }
    passage->run_distance = end - start;
}

// Progress is counted along the route, so a short cut that leads away from that would pass for a stall.
static bool may_head_for(const Nav *nav, const Lookout *lookout, Mouth mouth, float by_route) {
    Vec at = lookout->corners[0], way = sub(mouth.middle, at);
    bool along_route = length(way) < mouth.half_width + DOORSTEP_RADII * lookout->radius ||
                       dot(normalized(way), direction(at, lookout->corners[1])) > ALONG_ROUTE;
    return along_route && dot(way, mouth.inward) > 0 && length(way) < by_route + 2 * mouth.half_width &&
           nav_open(nav, lookout->push, at, add_scaled(mouth.middle, mouth.inward, -lookout->radius),
                    lookout->radius);
}

static void enter_passage(const Orders *orders, uint32_t unit, const Lookout *lookout, uint64_t crossing,
                          Passage *passage) {
    uint32_t portal = key_index(crossing) / 2, side = key_index(crossing) % 2,
             index = lookout->gates->portals.at[portal].gate;
    const Gate *gate = &lookout->gates->list.at[index];
    Mouth mouth = mouth_of(lookout->gates, index, side), exit = mouth_of(lookout->gates, index, !side);
    if (passage->gate != index || passage->side != side) {
        passage->admitted =
            passage->admitted && passage->gate != NONE && is_in_run(passage, 2 * index + side);
        passage->waits_since = 0;
    }
    passage->gate = index;
    passage->side = (uint8_t)side;
    list_run(lookout, crossing, orders_of(orders, unit)->members >= LEAST_CROWD, passage);
    float to_exit = key_value(crossing) + fabsf(lookout->gates->portals.at[gate->mouth[!side]].offset -
                                                lookout->gates->portals.at[portal].offset);
    Vec out = sub(point_along(lookout, to_exit + WAY_OUT_RADII * lookout->radius), exit.middle);
    passage->way_out =
        lookout->walked[lookout->corner_count - 1] > to_exit + lookout->radius ? normalized(out) : vec(0, 0);
    passage->via = lookout->corners[1];
    passage->beyond = key_value(crossing) - lookout->walked[1];
    if (portal != gate->mouth[side] || gate->beyond[side] == BEYOND_DEAD_END)
        passage->phase = PHASE_INSIDE;
    else if (passage->beyond <= 0 || may_head_for(orders->nav, lookout, mouth, key_value(crossing)))
        passage->phase = PHASE_IN_SIGHT;
    else
        passage->phase = PHASE_FAR;
}

static void enter_link(const Orders *orders, uint32_t unit, const Lookout *lookout, Passage *passage) {
    const Waypoint *waypoints = orders->routes.waypoints.at, *takeoff = &waypoints[lookout->takeoff],
                   *landing = &waypoints[takeoff->next];
    uint32_t gate = lookout->gates->first_link + takeoff->jump / 2, last = lookout->corner_count - 1;
    if (passage->gate != gate || passage->side != takeoff->jump % 2)
        passage->waits_since = passage->admitted = 0;
    passage->gate = gate;
    passage->side = takeoff->jump % 2;
    passage->run_length = 0;
    passage->run_distance = lookout->gates->list.at[gate].length;
    passage->way_out = direction(landing->at, waypoints[landing->next].at);
    passage->via = lookout->corners[last > 0];
    passage->beyond = lookout->walked[last] - lookout->walked[last > 0];
    passage->phase =
        path_takes_off(&orders->routes, &orders->units->path.at[unit]) ? PHASE_IN_SIGHT : PHASE_FAR;
}

// Its route crosses no portal of the gate any more, but its body is still in the far mouth.
static bool is_leaving(const Gates *gates, const Passage *passage, Vec at, float radius) {
    if (passage->gate == NONE || passage->phase != PHASE_INSIDE) return false;
    Mouth exit = mouth_of(gates, passage->gate, !passage->side);
    float out = -dot(sub(at, exit.middle), exit.inward);
    return out >= 0 && out < CLEAR_RADII * radius && distance(at, exit.middle) < exit.half_width + radius;
}

static void scan(const Orders *orders, uint32_t unit, Passage *passage) {
    Lookout lookout;
    lookout.gates = &orders->nav->gates;
    lookout.radius = orders->units->radius.at[unit];
    lookout.push = units_push_priority(orders->units, unit);
    lookout.queues = orders->settings->gate_queues != 0;
    lookout.stepper = path_stepper(orders, unit);
    passage->scanned_aim = orders->units->path.at[unit].aim;
    list_corners(&lookout, orders, unit);
    list_crossings(&lookout);
    uint64_t crossing = lookout.crossing_count ? choose_crossing(&lookout) : 0;
    // A link takes one at a time, so it is the bottleneck beyond any roomy gate.
    bool by_link =
        lookout.takeoff != NONE &&
        (!lookout.crossing_count || gate_crossed(&lookout, crossing)->width > ROOMY_RADII * lookout.radius ||
         lookout.walked[lookout.corner_count - 1] < LINK_FIRST_RADII * lookout.radius);
    if (by_link)
        enter_link(orders, unit, &lookout, passage);
    else if (lookout.crossing_count)
        enter_passage(orders, unit, &lookout, crossing, passage);
    else
        passage->gate = NONE;
}

// False once the unit has left by the far mouth.
static bool measure(const Gates *gates, Passage *passage, Vec at, float radius) {
    if (passage->phase == PHASE_FAR || gates_is_link(gates, passage->gate)) {
        passage->distance = distance(at, passage->via) + passage->beyond;
        return true;
    }
    Mouth mouth = mouth_of(gates, passage->gate, passage->side),
          exit = mouth_of(gates, passage->gate, !passage->side);
    Vec across = scale(right_of(mouth.inward), greater(mouth.half_width - 1.5f * radius, 0));
    float away = sqrtf(segment_distance_squared(at, sub(mouth.middle, across), add(mouth.middle, across)));
    if (passage->phase == PHASE_IN_SIGHT && is_past(mouth, at, 0) && away < 4 * radius)
        passage->phase = PHASE_INSIDE;
    passage->distance = passage->phase == PHASE_INSIDE ? -away : away;
    exit.inward = scale(exit.inward, -1);
    return passage->phase != PHASE_INSIDE || !is_past(exit, at, CLEAR_RADII * radius) ||
           distance(at, exit.middle) > exit.half_width + 4 * radius;
}

void approach_update(const Orders *orders, uint32_t unit, Passage *passage) {
    const Units *units = orders->units;
    const Gates *gates = &orders->nav->gates;
    bool at_link = path_takes_off(&orders->routes, &units->path.at[unit]);
    if (!gates->list.count || units->path.at[unit].in_ranks ||
        (is_zero(units->preferred.at[unit]) && !at_link) || units_frozen(units, unit) ||
        units->progress.at[unit].cornered_by != NONE ||
        units->journey.at[unit].formation_status == FORMATION_STANDING ||
        units->state.at[unit] == MUSTER_PLANNING) {
        passage->gate = NONE;
        passage->scanned_aim = vec(0, 0);
        return;
    }
    Vec at = units->position.at[unit];
    float radius = units->radius.at[unit];
    bool due = update_rate_chore_is_due(units, units->update_rate.at[unit].steered_at, unit,
                                        update_rate_relaxed(units, SCAN_PERIOD, 2)) ||
               !is_zero(sub(passage->scanned_aim, units->path.at[unit].aim));
    if (due &&
        (!is_leaving(gates, passage, at, radius) || path_takes_off(&orders->routes, &units->path.at[unit])))
        scan(orders, unit, passage);
    if (passage->gate == NONE || measure(gates, passage, at, radius)) return;
    scan(orders, unit, passage);
    if (passage->gate != NONE) measure(gates, passage, at, radius);
}

void approach_measure(const Orders *orders, uint32_t unit, Passage *passage) {
    const Units *units = orders->units;
    if (!measure(&orders->nav->gates, passage, units->position.at[unit], units->radius.at[unit]))
        units_alert(units, unit);
}
