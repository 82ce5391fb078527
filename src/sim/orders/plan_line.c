// Offers places spread evenly along a drawn line. Those that it has no room for stand in further ranks, on
// the side that the members come from.
#include "sim/base/keys.h"
#include "sim/orders/plan.h"

#define NUDGE_PITCHES 0.5f
#define BEND_ALLOWANCE 1.02f // on a bend, neighbours are nearer than the line between them is long

enum { MOST_TRIES = 13 };

typedef struct Station {
    Vec at, way;
} Station;

// `*leg` only moves on, so a walk along the whole line costs its length once.
static Station station_at(const Waypoint *waypoints, uint32_t *leg, float left) {
    while (waypoints[*leg].next != NONE && waypoints[waypoints[*leg].next].next != NONE &&
           waypoints[waypoints[*leg].next].left > left)
        *leg = waypoints[*leg].next;
    const Waypoint *from = &waypoints[*leg];
    if (from->next == NONE) return (Station){from->at, vec(1, 0)};
    Vec way = direction(from->at, waypoints[from->next].at);
    return (Station){add_scaled(from->at, way, from->left - left), way};
}

static Station station_nearest(const Waypoint *waypoints, uint32_t first, Vec point) {
    Station best = {waypoints[first].at, vec(1, 0)};
    for (const Waypoint *from = &waypoints[first]; from->next != NONE; from = &waypoints[from->next]) {
        Vec to = waypoints[from->next].at, at = nearest_on_segment(point, from->at, to);
        if (distance_squared(at, point) <= distance_squared(best.at, point))
            best = (Station){at, direction(from->at, to)};
    }
    return best;
}

static bool add_station(Work *work, Vec at, Vec back) {
    return array_push(work->orders->memory, &work->plan->stations, at) &&
           array_push(work->orders->memory, &work->plan->stations, back);
}

// Sorts all the members along the line's chord, so that parties of different sizes do not cross. Returns 1
// if they stand to its right, and -1 if to its left.
static float line_up(Work *work, const Waypoint *line) {
    Plan *plan = work->plan;
    Vec chord = sub(routes_end(&work->orders->routes, work_order(work)->line), line->at);
    float side = 0;
    for (uint32_t i = 0; i < plan->members.count; i++) {
        Vec from = sub(plan->members.at[i].leg.from, line->at);
        plan->keys.at[i] = key_of(dot(from, chord), i);
        side += cross(chord, from);
    }
    keys_sort_all(work->orders->memory, &plan->keys);
    return side < 0 ? -1 : 1;
}

// The first rank is as full as it can be, and each further one stands in the gaps of the one before.
static bool spread_party(Work *work, uint32_t first) {
    Plan *plan = work->plan;
    const Party *party = work_party(work);
    const Waypoint *waypoints = work->orders->routes.waypoints.at;
    uint32_t count = plan->members.count;
    if (!array_reset(work->orders->memory, &plan->keys, count, 0)) return false;
    float length = waypoints[first].left, side = line_up(work, &waypoints[first]),
          pitch = work_pitch(work, plan->parties.at);
    uint32_t files = (uint32_t)lesser(1 + length / (pitch * BEND_ALLOWANCE), (float)count),
             ranks = (count + files - 1) / files;
    float step = files > 1 ? length / (float)(files - 1) : 0;
    for (uint32_t i = 0, file = 0, leg = first, last_rank = count - (ranks - 1) * files; file < files; file++)
        for (uint32_t rank = 0; rank < ranks; rank++) {
            if (rank == ranks - 1 && file - (files - last_rank) / 2 >= last_rank) continue;
            if (key_index(plan->keys.at[i++]) - party->first >= party->count) continue;
            Station station =
                station_at(waypoints, &leg, files > 1 ? length - step * (float)file : length / 2);
            Vec back = scale(right_of(station.way), side),
                at = add_scaled(station.at, station.way, rank % 2 ? step / 2 : 0);
            if (!add_station(work, add_scaled(at, back, (float)rank * pitch), back)) return false;
        }
    work->budget -= count;
    return true;
}

bool line_begin(Work *work) {
    Plan *plan = work->plan;
    const Order *order = work_order(work);
    const Party *party = work_party(work);
    plan->stations.count = plan->now.cursor = plan->now.tries = 0;
    if (!order->assigned || !order->planned) return spread_party(work, order->line);
    // Those who have lost their places look for others where they were going.
    for (const Member *member = &plan->members.at[party->first];
         member < &plan->members.at[party->first + party->count]; member++) {
        Station station = station_nearest(work->orders->routes.waypoints.at, order->line, member->leg.goal);
        if (!add_station(work, station.at,
                         scale(right_of(station.way),
                               cross(station.way, sub(member->leg.from, station.at)) < 0 ? -1 : 1)))
            return false;
    }
    return true;
}

// A station that is taken is tried a little back, then a little forward, and so on.
FloodResult line_next(Work *work, Vec *at) {
    const Plan *plan = work->plan;
    while (work->budget > 0) {
        if (plan->now.cursor >= plan->stations.count) return FLOOD_DRY;
        const Vec *station = &plan->stations.at[plan->now.cursor];
        uint32_t nudges = (plan->now.tries + 1) / 2;
        *at = add_scaled(station[0], station[1],
                         (float)nudges * (plan->now.tries % 2 ? 1.0f : -1.0f) * NUDGE_PITCHES *
                             work_pitch(work, work_party(work)));
        bool crosses_wall = nudges && !walls_contain(work_walls(work), station[0]) &&
                            !walls_passable(work_walls(work), station[0], *at, 0);
        if (plan_ground_at(work, *at) != NONE && !crosses_wall) return FLOOD_FOUND;
        plan_note(work, *at, MUSTER_FINDING_NO_GROUND);
        line_note(work, false);
    }
    return FLOOD_OUT_OF_BUDGET;
}

void line_note(Work *work, bool taken) {
    PlanState *now = &work->plan->now;
    if (!taken && ++now->tries < MOST_TRIES) return;
    now->cursor += 2;
    now->tries = 0;
}
