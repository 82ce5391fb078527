// Shapes a party's places round a click to suit the way that it comes, so that nobody has to wade through
// those who stand there sooner: other orders' members, or faster ones of its own.
#include "sim/base/angle.h"
#include "sim/base/keys.h"
#include "sim/orders/orbit.h"
#include "sim/orders/path.h"
#include "sim/orders/plan.h"

#define TAKEN_SHARE 0.25f    // of the ground that an order needs; it closes round fewer from both sides
#define SEGMENT_SHARE 0.85f  // of a disc's radius: how far out the middle of a small part of it can lie
#define ROUND_PRICE 0.25f    // of how far behind the click a place lies, for a few who can walk round to it
#define PASSING_SPREADS 4.0f // of an order: the walk that its fast members need to get clear of the rest
#define SIGHT_MARGIN 2.0f    // world units, between a walker and those that it passes

#define OWN_SIDE_DEGREES 160.0f

enum { SIGHT_STEPS = 2, RIM_BEARINGS = 12 };

typedef struct Census {
    const Work *work;
    const DiscGrid *grid;
    float area; // in squared pitches
    Vec from, to;
    float radius, looked, wading;
} Census;

static bool is_on_its_way(const Units *units, uint32_t unit) {
    return units->journey.at[unit].is_open && state_is_active(units->state.at[unit]);
}

// Whether it is bound for the same spot, will be there after the party, and cannot trade places with it.
static bool comes_later(const Work *work, uint32_t unit) {
    const Units *units = work->orders->units;
    const Party *party = work_party(work);
    const Order *own = work_order(work), *its = orders_of(work->orders, unit);
    return is_on_its_way(units, unit) && !units_is_ghostly(units, unit) && its != own &&
           its->largest != own->largest && orders_have_one_spot(own, its) &&
           units_route_left(units, unit) / units->top_speed.at[unit] >
               greater(distance(party->middle, own->to), work->plan->now.side.walk) / party->speed;
}

// A body with a claim is counted by that. One that is on its way to some other spot may well come later, and
// with one that was sent here at the same time the party can trade.
static bool is_other(const Census *census, uint32_t unit) {
    const Orders *orders = census->work->orders;
    const Order *own = work_order(census->work), *its = orders_of(orders, unit);
    bool is_sooner = !is_on_its_way(orders->units, unit) ||
                     (orders_have_one_spot(own, its) && !orders_are_pooled(its, own));
    return is_sooner && (census->grid == &orders->claims || !disc_grid_has(&orders->claims, unit)) &&
           plan_is_outsider(census->work, unit);
}

// Bounded, since each of the pool's orders looks over this much ground.
static float pooled_spread(const Order *order) {
    return lesser(order->spread * sqrtf((float)order->pooled / (float)order->members),
                  order->spread + LOOK_RADII * order->largest);
}

static bool count_other(void *context, uint32_t unit) {
    Census *census = context;
    const Settings *settings = census->work->orders->settings;
    if (is_other(census, unit))
        census->area += squared(2 * census->grid->discs.at[unit].radius +
                                settings_place_gap(settings, settings->arrival_tolerance));
    return squared(PACKED_RADIUS) * census->area >=
           TAKEN_SHARE * squared(pooled_spread(work_order(census->work)));
}

// Each is counted in the stride that it lies beside. One that the party is touching already need only be
// left.
static bool count_in_the_way(void *context, uint32_t unit) {
    Census *census = context;
    const Disc *disc = &census->grid->discs.at[unit];
    float along = dot(sub(disc->at, census->from), direction(census->from, census->to)) - census->looked,
          room = lesser(disc->radius + census->radius, distance(disc->at, census->to) - SIGHT_MARGIN / 2);
    if (along >= 0 && along < NEAR_RADII * census->radius &&
        segment_distance_squared(disc->at, census->from, census->to) < squared(room) &&
        is_other(census, unit))
        census->wading += 2 * disc->radius;
    return false;
}

// A ghost wades through nobody.
static bool find_other(Census *census, Vec at, float radius, bool (*visit)(void *, uint32_t)) {
    const Orders *orders = census->work->orders;
    const DiscGrid *grids[] = {&orders->claims, &orders->units->sleepers};
    for (size_t i = 0; i < COUNT_OF(grids); i++)
        if (disc_grid_find(census->grid = grids[i], work_push(census->work).layers.first, at, radius, visit,
                           census) != NONE)
            return true;
    return false;
}

static bool gathers_freely(const Work *work) {
    return order_is_plain_move(work_order(work)) && work->orders->settings->max_rings < 0;
}

static bool is_taken(const Work *work) {
    return find_other(&(Census){.work = work}, work_party(work)->centre.at, pooled_spread(work_order(work)),
                      count_other);
}

bool gathering_has_side(const Work *work) {
    return gathers_freely(work) && (work->plan->parties.count > 1 || is_taken(work));
}

static float share_of(const Work *work, const Party *party) {
    return lesser(
        (float)party->count * squared(PACKED_RADIUS * work_pitch(work, party) / work_order(work)->spread), 1);
}

// The parties keep the order in which they will come: the first deepest, and each on its own flank. Speed
// tells only on a walk that is long enough to get past the others.
static Vec offset_in_order(const Work *work, const Party *party, Vec way) {
    const Plan *plan = work->plan;
    const Order *order = work_order(work);
    float speed = 0, whole = 0;
    Vec middle = {0, 0};
    for (const Party *other = plan->parties.at; other < plan->parties.at + plan->parties.count; other++) {
        float share = share_of(work, other);
        whole += share;
        speed += (other->speed - speed) * share / whole;
        middle = mix(middle, other->middle, share / whole);
    }
    Vec ahead = direction(middle, order->to), offset = sub(party->middle, middle);
    float walk = greater(plan->now.side.walk, distance(middle, order->to)), gain = party->speed / speed - 1;
    if (gain > 0) walk = greater(walk - PASSING_SPREADS * order->spread, 0);
    float depth = dot(ahead, offset) + walk * gain;
    return at_most(add_scaled(scale(right_of(way), cross(ahead, offset)), way, depth),
                   SEGMENT_SHARE * order->spread * (1 - share_of(work, party) / whole));
}

Spot gathering_origin(const Work *work) {
    const Nav *nav = work->orders->nav;
    const Party *party = work_party(work);
    if (!gathers_freely(work)) return party->centre;
    float radius = work_radius(work, party);
    Vec way = direction(party->approach, party->centre.at),
        offset = work->plan->parties.count > 1 ? offset_in_order(work, party, way) : vec(0, 0);
    // A squad stays a lump at the edge of the others, and does not spread round them.
    if (!work_order(work)->goes_round) offset = add_scaled(offset, way, -party->edge / 2);
    // It draws in from a wall.
    for (; length(offset) >= work_pitch(work, party) / 2; offset = scale(offset, 0.7f)) {
        Vec at = add(party->centre.at, offset);
        if (walls_fit(work_walls(work), at, radius) &&
            nav_open(nav, work_walls(work), work_push(work), party->centre.at, at, radius))
            return nav_snap(nav, party->size_class, at,
                            mesh_region(&nav->meshes[party->size_class], party->centre.polygon));
    }
    return party->centre;
}

static bool is_latecomer(void *context, uint32_t unit) {
    return comes_later(context, unit);
}

static void find_lane(Work *work) {
    const Orders *orders = work->orders;
    Party *party = work_party(work);
    uint32_t unit = disc_grid_find(&orders->claims, work->plan->now.layer, party->centre.at,
                                   work_order(work)->spread, is_latecomer, work);
    if (unit == NONE) return;
    Vec from = path_unrolled(&orders->routes, orders->units->path.at[unit].waypoint,
                             orders->units->position.at[unit]);
    party->lane =
        scale(direction(party->centre.at, from), orders_of(orders, unit)->spread + work_radius(work, party));
}

static bool is_in_lane(const Party *party, Vec at) {
    Vec offset = sub(at, party->centre.at);
    return dot(offset, party->lane) > 0 && fabsf(cross(party->lane, offset)) < length_squared(party->lane);
}

void gathering_find_edge(Work *work) {
    Party *party = work_party(work);
    float radius = work_radius(work, party), away = distance(party->approach, party->centre.at);
    if (gathers_freely(work)) find_lane(work);
    // One that stands all round the spot comes from no side.
    if (!gathers_freely(work) || distance(party->middle, party->centre.at) < party->scatter ||
        !is_taken(work))
        return;
    Vec back = direction(party->centre.at, party->approach);
    party->edge = work_pitch(work, party);
    Order *order = &work->orders->list.at[work->order];
    order->goes_round = order->pooled < LEAST_CROWD && is_zero(sub(party->centre.at, order->to));
    while (party->edge < away &&
           !plan_place_is_free(work, add_scaled(party->centre.at, back, party->edge), 2 * radius, true)) {
        party->edge += radius;
        work->budget -= SIGHT_STEPS;
    }
}

// The widths of the others that stand on a straight walk.
static float wading_on(Work *work, Vec from, Vec to) {
    float radius = work_radius(work, work_party(work)) + SIGHT_MARGIN, stride = NEAR_RADII * radius;
    Census census = {.work = work, .from = from, .to = to, .radius = radius};
    for (; census.looked < distance(from, to); census.looked += stride, work->budget -= SIGHT_STEPS)
        find_other(&census, add_scaled(from, direction(from, to), census.looked + stride / 2),
                   stride / 2 + radius, count_in_the_way);
    return census.wading;
}

// Whether a walk round the click, just outside a place, is clear all the way back to the party.
static bool has_way_round(Work *work, Vec at) {
    const Party *party = work_party(work);
    Vec click = work_order(work)->to, start = sub(party->approach, click);
    float radius = work_radius(work, party),
          orbit = distance(at, click) + orbit_swing(radius, work->plan->now.tolerance);
    Vec next = add_scaled(click, direction(click, at), orbit),
        turn = vec(ORBIT_CHORD.x, copysignf(ORBIT_CHORD.y, cross(sub(at, click), start)));
    bool is_last = false;
    for (int legs = 0; legs < ORBIT_CHORDS + 2; legs++) {
        if (!walls_passable(work_walls(work), at, next, radius) || wading_on(work, at, next) > 0)
            return false;
        if (is_last) return true;
        at = next;
        is_last =
            dot(direction(click, at), normalized(start)) >= lesser(orbit / length(start), ORBIT_CHORD.x);
        next = is_last ? add(at, at_most(sub(party->approach, at), LOOK_RADII * radius))
                       : add(click, rotated(sub(at, click), turn));
    }
    return false;
}

static Vec edge_of_others(const Party *party) {
    return add(party->centre.at, at_most(sub(party->approach, party->centre.at), party->edge));
}

float gathering_price(Work *work, Vec at) {
    const Party *party = work_party(work);
    if (is_in_lane(party, at)) return party->edge + 2 * (work_order(work)->spread + length(party->lane));
    if (party->edge == 0) return 0;
    float beyond = greater(dot(sub(party->centre.at, at), direction(at, party->approach)), 0);
    if (work_order(work)->goes_round && has_way_round(work, at)) return ROUND_PRICE * beyond;
    Vec start = add(
        at, at_most(sub(party->approach, at), party->edge + LOOK_RADII * work_radius(work, party) + beyond));
    const Walls *walls = work_walls(work);
    // Out of a door the party fans out, at the latest where it meets the others.
    if (!walls_passable(walls, at, start, 0)) start = edge_of_others(party);
    float wading = walls_passable(walls, at, start, 0) ? wading_on(work, at, start) : party->edge;
    // It comes after all that the party could fill on its own side.
    float own_side = party->edge + 2 * work_order(work)->spread - distance(at, party->centre.at);
    return beyond + (wading > 0 ? greater(own_side, 0) + wading : 0);
}

// If it left that spot free, whoever sets off from there next would be walled in.
void gathering_offer_own_spots(Work *work) {
    Plan *plan = work->plan;
    const Party *party = work_party(work);
    for (uint32_t i = 0; work_order(work)->goes_round && party->edge > 0 && i < party->count; i++) {
        Vec at = plan->members.at[party->first + i].leg.from;
        float away = distance(at, party->centre.at) - 2 * work_pitch(work, party);
        uint32_t polygon = away < party->edge ? plan_ground_at(work, at) : NONE;
        if (polygon != NONE)
            flood_offer(&plan->flood, work->orders->memory, (Spot){at, polygon},
                        greater(away + work_pitch(work, party), 0));
    }
}

// How far out the others reach in one direction. FAR_AWAY if that is no less than `most`.
static float reach_of_others(Work *work, Vec bearing, float taken, float most) {
    const Party *party = work_party(work);
    float radius = work_radius(work, party), open = most < FAR_AWAY ? most : 2 * taken + radius;
    while (!plan_place_is_free(work, add_scaled(party->centre.at, bearing, open), radius, true)) {
        work->budget -= SIGHT_STEPS;
        if (most < FAR_AWAY) return FAR_AWAY;
        taken = open;
        open *= 2;
    }
    for (; open - taken > SLACK_RADII * radius; work->budget -= SIGHT_STEPS) {
        float middle = (taken + open) / 2;
        *(plan_place_is_free(work, add_scaled(party->centre.at, bearing, middle), radius, true) ? &open
                                                                                                : &taken) =
            middle;
    }
    return open;
}

// The nearest of a few, in directions that differ from order to order, so that the others grow as a disc.
Spot gathering_find_rim(Work *work, float taken_to) {
    const Party *party = work_party(work);
    Vec back = direction(party->centre.at, party->approach);
    bool keeps_side = party->edge > 0 && !work_order(work)->goes_round && !is_zero(back);
    float arc = keeps_side ? OWN_SIDE_DEGREES : 360, least = FAR_AWAY,
          phase = (float)(scramble(work_order(work)->serial) & UINT16_MAX) / UINT16_MAX;
    Spot best = {party->centre.at, NONE};
    for (int i = 0; i < RIM_BEARINGS; i++) {
        Vec bearing = rotated(keeps_side ? back : vec(1, 0),
                              angle_to_direction(arc * (((float)i + phase) / RIM_BEARINGS - 0.5f)));
        float price = 1 + (party->edge > 0 ? ROUND_PRICE * greater(-dot(bearing, back), 0) : 0),
              away = reach_of_others(work, bearing, taken_to, least < FAR_AWAY ? least / price : FAR_AWAY);
        Vec at = add_scaled(party->centre.at, bearing, away);
        uint32_t polygon = away * price < least && walls_passable(work_walls(work), party->centre.at, at, 0)
                               ? plan_ground_at(work, at)
                               : NONE;
        if (polygon == NONE || !flood_is_open_to(&work->plan->flood, work->orders->nav, at)) continue;
        best = (Spot){at, polygon};
        least = away * price;
    }
    return best;
}

void gathering_end_routes(Work *work) {
    Party *party = work_party(work);
    if (party->edge == 0) return;
    Vec at = edge_of_others(party);
    uint32_t polygon = plan_ground_at(work, at);
    if (polygon != NONE) party->centre = (Spot){at, polygon};
}
