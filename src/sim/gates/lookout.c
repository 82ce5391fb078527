// Scans a unit's route for gates, and measures its way to the mouth.
#include "sim/gates/queue.h"
#include "sim/orders/path.h"

enum { MOST_CORNERS = 16, MOST_CROSSINGS = 24 };

typedef struct Lookout {
    const Orders *orders;
    const Gates *gates;
    Walker walker;
    float radius;
    uint32_t corner_count, crossing_count;
    uint32_t takeoff; // the waypoint at which the corners end, if a jump starts there; or NONE
    Vec corners[MOST_CORNERS];
    float walked[MOST_CORNERS];
    uint64_t crossings[MOST_CROSSINGS]; // by distance: twice the portal, plus the side
} Lookout;

static bool add_corner(Lookout *lookout, Vec at, float horizon) {
    uint32_t last = lookout->corner_count - 1;
    // A ribbon's line has many slight bends in a narrow place.
    if (last > 1 && segment_distance_squared(lookout->corners[last], lookout->corners[last - 1], at) <
                        squared(SLACK_RADII * lookout->radius))
        lookout->corner_count = last--;
    Vec leg = at_most(sub(at, lookout->corners[last]), horizon - lookout->walked[last]);
    if (is_zero(leg)) return lookout->walked[last] < horizon;
    lookout->corners[last + 1] = add(lookout->corners[last], leg);
    lookout->walked[last + 1] = lookout->walked[last] + length(leg);
    return ++lookout->corner_count < MOST_CORNERS && lookout->walked[last + 1] < horizon - 1;
}

// A crowd looks as far again as it is deep.
static void list_corners(Lookout *lookout, uint32_t unit) {
    const Units *units = lookout->orders->units;
    const Routes *routes = &lookout->orders->routes;
    PathCursor path = units->path.at[unit];
    const Ribbon *ribbon = ribbons_of(&lookout->orders->ribbons, &path);
    float depth = ribbon ? 3 * crowd_width((float)ribbon->members, lookout->radius) : 0;
    float horizon = HORIZON_RADII * lookout->radius + lesser(depth, 2 * HORIZON_RADII * lookout->radius);
    lookout->corners[0] = units->position.at[unit];
    lookout->walked[0] = 0;
    lookout->corner_count = 1;
    lookout->takeoff = NONE;
    bool more = add_corner(lookout, path.aim, horizon);
    while (more && add_corner(lookout, path_leg_end(routes, &path, units->goal.at[unit]), horizon)) {
        if (routes_jump_at(routes, path.waypoint)) lookout->takeoff = path.waypoint;
        more = lookout->takeoff == NONE && path_advance(routes, &path);
    }
}

// The number of a portal depends on the past, so it must not break a tie.
static bool comes_first(uint64_t crossing, uint64_t other) {
    return key_whole(crossing) < key_whole(other);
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
                !(portal->views & lookout->walker.walls->view) ||
                !gate_fits(&gates->list.at[portal->gate], lookout->radius) ||
                !gate_matters(&gates->list.at[portal->gate], lookout->walker.stepper))
                continue;
            float share = dot(sub(portal->a, from), portal->forward) / dot(sub(to, from), portal->forward);
            uint64_t key = key_of(lookout->walked[leg] + clamp(share, 0, 1) * distance(from, to),
                                  2 * index + (uint32_t)portal_side(portal, from, to));
            for (uint32_t i = 0; i < lookout->crossing_count; i++)
                if (comes_first(key, lookout->crossings[i])) SWAP(uint64_t, key, lookout->crossings[i]);
            if (lookout->crossing_count < MOST_CROSSINGS) lookout->crossings[lookout->crossing_count++] = key;
        }
    }
}

static const Gate *gate_crossed(const Lookout *lookout, uint64_t crossing) {
    return &lookout->gates->list.at[lookout->gates->portals.at[key_index(crossing) / 2].gate];
}

static bool is_roomy(const Lookout *lookout, uint64_t crossing) {
    return gate_crossed(lookout, crossing)->width > ROOMY_RADII * lookout->radius;
}

// The first gate, unless it is roomy and the real bottleneck comes after it.
static uint64_t choose_crossing(const Lookout *lookout) {
    uint64_t chosen = lookout->crossings[0];
    for (uint32_t i = 1; i < lookout->crossing_count && is_roomy(lookout, chosen); i++)
        if (SPREADING * gate_crossed(lookout, lookout->crossings[i])->width <
            gate_crossed(lookout, chosen)->width)
            chosen = lookout->crossings[i];
    return chosen;
}

static Vec point_along(const Lookout *lookout, float walked) {
    for (uint32_t i = 1; i < lookout->corner_count; i++)
        if (lookout->walked[i] > walked)
            return mix(lookout->corners[i - 1], lookout->corners[i],
                       (walked - lookout->walked[i - 1]) / (lookout->walked[i] - lookout->walked[i - 1]));
    return lookout->corners[lookout->corner_count - 1];
}

static bool run_has(const Ticket *ticket, uint32_t mouth) {
    for (uint32_t i = 0; i < ticket->run_length; i++)
        if (ticket->run[i] == mouth) return true;
    return false;
}

// A turn that it was given for a run holds for the rest of that run.
static void begin_run(Ticket *ticket, uint32_t mouth) {
    if (!ticket->run_length || ticket->run[0] != mouth)
        *ticket = (Ticket){.unit = ticket->unit,
                           .admitted = ticket->admitted && run_has(ticket, mouth),
                           .route_left = ticket->route_left,
                           .traits = ticket->traits,
                           .pace = FAR_AWAY,
                           .waits_for = NONE};
    ticket->run[0] = mouth;
    ticket->run_length = 1;
}

// A few units can pass each other between two gates; a crowd that waits there fills the room.
static void list_run(const Lookout *lookout, uint64_t first, bool crowd, Ticket *ticket) {
    float start = key_value(first), end = start;
    for (uint32_t i = 0; i < lookout->crossing_count && ticket->run_length < LONGEST_RUN; i++) {
        uint64_t crossing = lookout->crossings[i];
        const Portal *portal = &lookout->gates->portals.at[key_index(crossing) / 2];
        uint32_t side = key_index(crossing) % 2, mouth = 2 * portal->gate + side;
        if (comes_first(crossing, first) || is_roomy(lookout, crossing)) continue;
        if (!run_has(ticket, mouth)) {
            if (!crowd || key_value(crossing) > end + LOOK_RADII * lookout->radius) break;
            ticket->run[ticket->run_length++] = mouth;
        }
        end = greater(end,
                      key_value(crossing) +
                          (side ? portal->offset : gate_crossed(lookout, crossing)->length - portal->offset));
    }
    ticket->run_distance = end - start;
}

static bool sees_mouth(const Lookout *lookout, Mouth mouth, float by_route) {
    Vec at = lookout->corners[0], way = sub(mouth.middle, at);
    return dot(way, mouth.inward) > 0 && length(way) < by_route + 2 * mouth.half_width &&
           walker_sees(&lookout->walker, at, add_scaled(mouth.middle, mouth.inward, -lookout->radius),
                       lookout->radius / 2);
}

static void enter_gate(const Lookout *lookout, uint64_t crossing, Ticket *ticket) {
    const Gates *gates = lookout->gates;
    uint32_t portal = key_index(crossing) / 2, side = key_index(crossing) % 2,
             number = 2 * gates->portals.at[portal].gate + side;
    const Gate *gate = &gates->list.at[number / 2];
    begin_run(ticket, number);
    list_run(lookout, crossing,
             orders_of(lookout->orders, ticket->unit)->members >= LEAST_CROWD ||
                 lookout->orders->units->path.at[ticket->unit].ribbon,
             ticket);
    float to_exit = key_value(crossing) +
                    fabsf(gates->portals.at[gate->mouth[!side]].offset - gates->portals.at[portal].offset);
    Vec out = sub(point_along(lookout, to_exit + LOOK_RADII * lookout->radius),
                  gates_mouth(gates, number ^ 1).middle);
    ticket->way_out =
        lookout->walked[lookout->corner_count - 1] > to_exit + lookout->radius ? normalized(out) : vec(0, 0);
    ticket->via = lookout->corners[1];
    ticket->beyond = key_value(crossing) - lookout->walked[1];
    if (portal != gate->mouth[side] || gate->beyond[side] == BEYOND_DEAD_END)
        ticket->phase = PHASE_INSIDE;
    else
        ticket->phase =
            ticket->beyond <= 0 || sees_mouth(lookout, gates_mouth(gates, number), key_value(crossing))
                ? PHASE_IN_SIGHT
                : PHASE_FAR;
}

static void enter_link(const Lookout *lookout, Ticket *ticket) {
    const Routes *routes = &lookout->orders->routes;
    const Waypoint *waypoints = routes->waypoints.at, *takeoff = &waypoints[lookout->takeoff],
                   *landing = &waypoints[takeoff->next];
    uint32_t last = lookout->corner_count - 1;
    begin_run(ticket, 2 * lookout->gates->first_link + takeoff->jump);
    ticket->run_distance = lookout->gates->list.at[ticket->run[0] / 2].length;
    ticket->way_out = direction(landing->at, waypoints[landing->next].at);
    ticket->via = lookout->corners[last > 0];
    ticket->beyond = lookout->walked[last] - lookout->walked[last > 0];
    ticket->phase =
        path_takes_off(routes, &lookout->orders->units->path.at[ticket->unit]) ? PHASE_IN_SIGHT : PHASE_FAR;
}

// Its route crosses no portal of the gate any more, but its body is still in the far mouth.
static bool is_leaving(const Gates *gates, const Ticket *ticket, Vec at, float radius) {
    if (!ticket->run_length || ticket->phase != PHASE_INSIDE) return false;
    Mouth exit = gates_mouth(gates, ticket->run[0] ^ 1);
    float out = -dot(sub(at, exit.middle), exit.inward);
    return out >= 0 && out < radius && distance(at, exit.middle) < exit.half_width + radius;
}

static void look_ahead(Lookout *lookout, const Orders *orders, uint32_t unit) {
    lookout->orders = orders;
    lookout->gates = &orders->nav->gates;
    lookout->walker = orders_walker(orders, unit);
    lookout->radius = orders->units->radius.at[unit];
    lookout->crossing_count = 0;
    list_corners(lookout, unit);
    if (orders->settings->gate_queues != 0) list_crossings(lookout);
}

bool lookout_finds_gate(const Orders *orders, uint32_t unit) {
    Lookout lookout;
    look_ahead(&lookout, orders, unit);
    return lookout.crossing_count || lookout.takeoff != NONE;
}

bool lookout_scan(const Orders *orders, uint32_t unit, Ticket *ticket) {
    const Units *units = orders->units;
    if (is_leaving(&orders->nav->gates, ticket, units->position.at[unit], units->radius.at[unit]) &&
        !path_takes_off(&orders->routes, &units->path.at[unit]))
        return true;
    Lookout lookout;
    look_ahead(&lookout, orders, unit);
    uint64_t crossing = lookout.crossing_count ? choose_crossing(&lookout) : 0;
    // A link takes one at a time, so it is the bottleneck beyond any roomy gate.
    if (lookout.takeoff != NONE && (!lookout.crossing_count || is_roomy(&lookout, crossing) ||
                                    lookout.walked[lookout.corner_count - 1] < NEAR_RADII * lookout.radius))
        enter_link(&lookout, ticket);
    else if (lookout.crossing_count)
        enter_gate(&lookout, crossing, ticket);
    else
        return false;
    return true;
}

static bool is_past(Mouth mouth, Vec at, float by) {
    Vec offset = sub(at, mouth.middle);
    return dot(offset, mouth.inward) > by &&
           fabsf(cross(mouth.inward, offset)) < mouth.half_width + greater(by, 0);
}

bool lookout_measure(const Orders *orders, Ticket *ticket, KnownMouth *known) {
    const Gates *gates = &orders->nav->gates;
    Vec at = orders->units->position.at[ticket->unit];
    float radius = orders->units->radius.at[ticket->unit];
    if (ticket->phase == PHASE_FAR || gates_is_link(gates, ticket->run[0] / 2)) {
        ticket->distance = distance(at, ticket->via) + ticket->beyond;
        return true;
    }
    if (known->number != ticket->run[0])
        *known = (KnownMouth){ticket->run[0], gates_mouth(gates, ticket->run[0])};
    Mouth mouth = known->mouth;
    Vec across = scale(right_of(mouth.inward), greater(mouth.half_width - 1.5f * radius, 0));
    float away = sqrtf(segment_distance_squared(at, sub(mouth.middle, across), add(mouth.middle, across)));
    if (away < NEAR_RADII * radius && is_past(mouth, at, 0)) ticket->phase = PHASE_INSIDE;
    ticket->distance = ticket->phase == PHASE_INSIDE ? -away : away;
    if (ticket->phase != PHASE_INSIDE) return true;
    Mouth exit = gates_mouth(gates, ticket->run[0] ^ 1);
    exit.inward = scale(exit.inward, -1);
    return !is_past(exit, at, radius) || distance(at, exit.middle) > exit.half_width + NEAR_RADII * radius;
}
