// Marches in short steps. Each obstacle near a step forbids the directions that would cross its tangent.
#include "sim/contact/contour.h"

#define STEP_RADII 0.5f      // a longer step would miss a gap that a body just fits
#define WINDOW_RADII 2.0f    // that it goes on one gathering of obstacles
#define OPEN_RADII 8.0f      // of free way, that will do while its target is far
#define DEFERRING_RADII 4.0f // a fellow nearer than this along the contour may well be behind it
#define BERTH_RADII 0.25f    // by which it passes a corner
#define KEEPING_SIDE 0.7f    // the other side must be shorter than this share
#define CIRCLING 6.0f        // it has walked this many times as far as it has got
#define CLEARANCE (1.5f * SKIN)
#define ROUNDING 1e-4f

enum { MOST_OBSTACLES = 96, MOST_WALL_EDGES = 32, HALVINGS = 5, PROJECTIONS = 4 };

typedef struct Obstacle {
    Edge edge;     // a body is a circle
    uint32_t unit; // or NONE
} Obstacle;

// A step's direction may have no more than `most` along `toward`.
typedef struct Limit {
    Vec toward;
    float most;
    const Obstacle *obstacle;
} Limit;

typedef struct Tracer {
    const Feeler *feeler;
    const Units *units;
    float radius, step;
    Vec centre; // of the window in which `obstacles` are all that matter
    uint32_t count, limit_count;
    float window; // its radius
    Obstacle obstacles[MOST_OBSTACLES];
    Limit limits[MOST_OBSTACLES];
} Tracer;

// One walk, to one side.
typedef struct Trail {
    Vec at;
    Bearing toward;
    float walked, leeway; // the second is how far it can go before any target is in reach
    float nearest;        // to `toward`, so far
    Obstacle followed;
} Trail;

// When the list is full it keeps the nearest, and does for one step only.
static void note(Tracer *tracer, Edge edge, uint32_t unit) {
    if (tracer->count < MOST_OBSTACLES) {
        tracer->obstacles[tracer->count++] = (Obstacle){edge, unit};
        return;
    }
    tracer->window = 0;
    float most = edge_distance(&edge, tracer->centre);
    Obstacle *farthest = NULL;
    for (uint32_t i = 0; i < MOST_OBSTACLES && most < tracer->radius + tracer->step; i++)
        if (!farthest || edge_distance(&tracer->obstacles[i].edge, tracer->centre) >
                             edge_distance(&farthest->edge, tracer->centre))
            farthest = &tracer->obstacles[i];
    if (farthest && edge_distance(&farthest->edge, tracer->centre) > most) *farthest = (Obstacle){edge, unit};
}

static bool note_sleeper(void *context, uint32_t other) {
    Tracer *tracer = context;
    const Units *units = tracer->units;
    uint32_t unit = tracer->feeler->unit;
    Vec at = units->position.at[other];
    if (other != unit && (chasing_is_held_off(units, unit, other) || units_fixed(units, other) ||
                          units_type(units, unit)->def.ghost || !units_yields(units, other, unit)))
        note(tracer, (Edge){at, at, units->radius.at[other]}, other);
    return false;
}

// An enemy that makes for a spot is a target there, and no fellow to leave room for.
static bool note_spot(void *context, uint32_t other) {
    Tracer *tracer = context;
    const Units *units = tracer->units;
    const Disc *spot = &tracer->feeler->spots->discs.at[other];
    uint32_t unit = tracer->feeler->unit;
    bool gives_way = units->state.at[other] == MUSTER_YIELDING && !chasing_is_held_off(units, unit, other);
    if (other != unit && units->team.at[other] == units->team.at[unit] && !gives_way)
        note(tracer, (Edge){spot->at, spot->at, spot->radius}, other);
    return false;
}

static void gather(Tracer *tracer, Vec at) {
    const Feeler *feeler = tracer->feeler;
    float reach = (1 + WINDOW_RADII) * tracer->radius + tracer->step;
    Edge edges[MOST_WALL_EDGES];
    uint32_t count =
        walls_gather(orders_walls(feeler->orders, feeler->unit), at, reach, edges, MOST_WALL_EDGES);
    tracer->centre = at;
    tracer->window = WINDOW_RADII * tracer->radius;
    tracer->count = 0;
    for (uint32_t i = 0; i < count && i < MOST_WALL_EDGES; i++) note(tracer, edges[i], NONE);
    uint32_t layer = contour_layer(feeler->orders, feeler->unit);
    disc_grid_find(&tracer->units->sleepers, layer, at, reach, note_sleeper, tracer);
    disc_grid_find(feeler->spots, layer, at, reach, note_spot, tracer);
}

static void begin(Tracer *tracer, const Feeler *feeler, Vec at) {
    tracer->feeler = feeler;
    tracer->units = feeler->orders->units;
    tracer->radius = tracer->units->radius.at[feeler->unit];
    tracer->step = STEP_RADII * tracer->radius;
    gather(tracer, at);
}

static Limit limit_of(const Tracer *tracer, const Obstacle *obstacle, Vec at) {
    const Edge *edge = &obstacle->edge;
    Vec offset = sub(edge->radius > 0 ? edge->a : nearest_on_segment(at, edge->a, edge->b), at);
    float apart = length(offset);
    return (Limit){apart > 0 ? scale(offset, 1 / apart) : vec(1, 0),
                   (apart - edge->radius - tracer->radius - CLEARANCE) / tracer->step, obstacle};
}

static void feel(Tracer *tracer, Vec at) {
    if (distance_squared(at, tracer->centre) > squared(tracer->window)) gather(tracer, at);
    tracer->limit_count = 0;
    for (const Obstacle *obstacle = tracer->obstacles; obstacle < tracer->obstacles + tracer->count;
         obstacle++) {
        const Edge *edge = &obstacle->edge;
        if (edge->radius > 0 &&
            distance_squared(edge->a, at) > squared(edge->radius + tracer->radius + tracer->step + CLEARANCE))
            continue;
        Limit limit = limit_of(tracer, obstacle, at);
        limit.most = greater(limit.most, 0);
        if (limit.most < 1) tracer->limits[tracer->limit_count++] = limit;
    }
}

// The share of a step that can be taken, and what stops the rest.
static float free_share(const Tracer *tracer, Vec way, const Obstacle **stopper) {
    float share = 1;
    for (const Limit *limit = tracer->limits; limit < tracer->limits + tracer->limit_count; limit++) {
        float closing = dot(way, limit->toward);
        if (closing * share <= limit->most + ROUNDING) continue;
        share = limit->most / closing;
        *stopper = limit->obstacle;
    }
    return share;
}

// Returns how far it got. With nothing in the window, it crosses that at one stride.
static float go_straight(Tracer *tracer, Vec from, Vec way, float most, Obstacle *stopper) {
    for (float gone = 0; gone < most;) {
        const Obstacle *found = NULL;
        Vec at = add_scaled(from, way, gone);
        feel(tracer, at);
        float spare = tracer->count ? 0 : tracer->window - distance(at, tracer->centre);
        gone += tracer->step * free_share(tracer, way, &found) + spare;
        if (!found || gone >= most) continue;
        *stopper = *found;
        return gone;
    }
    return most;
}

static Vec graze(const Limit *limit, int side) {
    float most = clamp(limit->most, 0, 1);
    return add_scaled(scale(limit->toward, most), right_of(limit->toward),
                      (float)side * sqrtf(1 - squared(most)));
}

// Turns away from the obstacle that it follows, and from each next one, until a step is free. Zero if none
// is.
static Vec next_along(const Tracer *tracer, Trail *trail, int side) {
    Limit first = limit_of(tracer, &trail->followed, trail->at);
    Vec way = graze(&first, side);
    for (uint32_t turns = 0; turns <= tracer->limit_count; turns++) {
        const Limit *limit = tracer->limits, *end = limit + tracer->limit_count;
        while (limit < end && dot(way, limit->toward) <= limit->most + ROUNDING) limit++;
        if (limit == end) return way;
        way = graze(limit, side);
        trail->followed = *limit->obstacle;
    }
    return vec(0, 0);
}

static Bearing nearest_target(const Feeler *feeler, const Bearing *toward, Vec at) {
    if (!feeler->targets)
        return (Bearing){0, NONE, toward->mark, direction(toward->mark, at), distance(toward->mark, at)};
    Bearing own = targets_again(feeler->orders, feeler->unit, toward, at),
            other = own.row == NONE
                        ? own
                        : targets_nearest(feeler->targets, feeler->unit, at, own.away, NULL, NULL);
    return bearing_exists(&other) ? other : own;
}

// Takes a stride. If that comes into reach it ends there, and the answer is true.
static bool advance(const Feeler *feeler, Trail *trail, Vec stride) {
    Vec from = trail->at;
    trail->at = add(from, stride);
    trail->walked += length(stride);
    trail->leeway -= length(stride);
    if (trail->leeway > 0) return false;
    Bearing nearest = nearest_target(feeler, &trail->toward, trail->at);
    trail->leeway = nearest.away - feeler->stand_off;
    if (trail->leeway > ROUNDING * 100) return false;
    for (int i = 0; i < HALVINGS; i++) {
        Vec middle = mix(from, trail->at, 0.5f);
        *(nearest_target(feeler, &nearest, middle).away <= feeler->stand_off ? &trail->at : &from) = middle;
    }
    return true;
}

static void look_at_target(const Feeler *feeler, Trail *trail) {
    if (feeler->targets) {
        trail->toward = targets_again(feeler->orders, feeler->unit, &trail->toward, trail->at);
        return;
    }
    trail->toward = nearest_target(feeler, &trail->toward, trail->at);
}

// FEELING_SHUT if it meets an obstacle, which it then follows.
static Feeling head_for_target(Tracer *tracer, Trail *trail) {
    const Feeler *feeler = tracer->feeler;
    float left = trail->toward.away - feeler->stand_off;
    bool is_far = left > SEEKING_RADII * tracer->radius;
    float wanted = is_far ? OPEN_RADII * tracer->radius : left;
    Vec way = scale(trail->toward.out, -1);
    float gone = go_straight(tracer, trail->at, way, wanted, &trail->followed);
    trail->nearest = trail->toward.away - gone;
    if (gone < wanted) return advance(feeler, trail, scale(way, gone)) ? FEELING_SPOT : FEELING_SHUT;
    trail->at = add_scaled(trail->at, way, gone);
    trail->walked += is_far ? left : gone;
    return is_far ? FEELING_OPEN : FEELING_SPOT;
}

// One that waits for the same as it does, and could have any spot that it could.
static bool is_waiting_fellow(const Feeler *feeler, uint32_t other) {
    const Orders *orders = feeler->orders;
    const Units *units = orders->units;
    uint32_t unit = feeler->unit;
    return other != NONE && units->state.at[other] == MUSTER_WAITING && units->journey.at[other].chase &&
           ((units->chases.at[other].target_row == units->chases.at[unit].target_row &&
             units->chases.at[other].place == units->chases.at[unit].place) ||
            targets_key(orders, other) == targets_key(orders, unit)) &&
           units->radius.at[other] <= units->radius.at[unit] && !units->chases.at[other].tries;
}

// Keeps the point of the trail that lies farthest to its side, as seen from the unit: the way to it is free.
typedef struct Tangent {
    Vec from, aim;
    bool is_settled; // the trail has turned behind it
} Tangent;

static void widen(Tangent *tangent, Vec point, int side) {
    Vec own = sub(tangent->aim, tangent->from), other = sub(point, tangent->from);
    if (tangent->is_settled) return;
    tangent->is_settled = !is_zero(own) && dot(own, other) < 0 && (float)side * cross(own, other) < 0;
    if (!tangent->is_settled && (float)side * cross(own, other) >= 0) tangent->aim = point;
}

static FeltWay go_round(Tracer *tracer, Trail trail, int side, float longest) {
    const Feeler *feeler = tracer->feeler;
    Tangent tangent = {tracer->units->position.at[feeler->unit], trail.at, false};
    Vec start = trail.at;
    float strayed = 0, before = trail.walked;
    Feeling feeling = FEELING_SHUT;
    while (feeling == FEELING_SHUT && trail.walked < longest &&
           trail.walked - before < CIRCLING * strayed + DEFERRING_RADII * tracer->radius) {
        feel(tracer, trail.at);
        look_at_target(feeler, &trail);
        const Obstacle *stopper = NULL;
        if (trail.toward.away - tracer->step < trail.nearest &&
            tracer->step * free_share(tracer, scale(trail.toward.out, -1), &stopper) >=
                lesser(tracer->step, trail.toward.away - feeler->stand_off)) {
            feeling = head_for_target(tracer, &trail);
        } else {
            Vec way = next_along(tracer, &trail, side);
            if (is_zero(way) || (feeler->defers && trail.walked - before > DEFERRING_RADII * tracer->radius &&
                                 is_waiting_fellow(feeler, trail.followed.unit)))
                break;
            if (advance(feeler, &trail, scale(way, tracer->step))) feeling = FEELING_SPOT;
            trail.nearest = lesser(trail.nearest, trail.toward.away);
        }
        widen(&tangent, trail.at, side);
        strayed = greater(strayed, distance(start, trail.at));
    }
    if (!is_zero(sub(tangent.aim, trail.at)))
        tangent.aim = add_scaled(tangent.aim, right_of(direction(tangent.from, tangent.aim)),
                                 (float)side * lesser(BERTH_RADII * tracer->radius,
                                                      BERTH_RADII * distance(tangent.from, tangent.aim)));
    return (FeltWay){feeling, trail.at, tangent.aim, trail.walked, side, 0, NONE, strayed};
}

FeltWay contour_find_way(const Feeler *feeler) {
    Tracer tracer;
    Trail trail = {.at = feeler->orders->units->position.at[feeler->unit], .toward = feeler->toward};
    begin(&tracer, feeler, trail.at);
    Feeling feeling = head_for_target(&tracer, &trail);
    if (feeling != FEELING_SHUT)
        return (FeltWay){feeling, trail.at, trail.at, trail.walked, 0, trail.walked, NONE, 0};
    int side = feeler->side;
    if (!side)
        side = cross(feeler->toward.out, limit_of(&tracer, &trail.followed, trail.at).toward) < 0 ? -1 : 1;
    uint32_t blocker = trail.followed.unit;
    bool is_fellow = blocker != NONE && tracer.units->journey.at[blocker].chase &&
                     tracer.units->team.at[blocker] == tracer.units->team.at[feeler->unit];
    float longest = trail.walked + lesser(feeler->longest, is_fellow ? feeler->longest_by_fellows : FAR_AWAY);
    FeltWay best = go_round(&tracer, trail, side, longest);
    if (best.feeling != FEELING_SHUT)
        longest = feeler->side ? trail.walked + KEEPING_SIDE * (best.length - trail.walked) - tracer.radius
                               : best.length;
    FeltWay other = go_round(&tracer, trail, -side, longest);
    if (other.feeling != FEELING_SHUT && (best.feeling == FEELING_SHUT || other.length < longest))
        best = other;
    best.strayed = greater(best.strayed, other.strayed);
    best.room = trail.walked;
    best.blocker = blocker;
    return best;
}

float contour_room(const Feeler *feeler, Vec way, float most, uint32_t *blocker) {
    Tracer tracer;
    Obstacle stopper = {.unit = NONE};
    Vec at = feeler->orders->units->position.at[feeler->unit];
    begin(&tracer, feeler, at);
    float room = go_straight(&tracer, at, way, most, &stopper);
    *blocker = stopper.unit;
    return room;
}

bool contour_find_neighbour(const Feeler *feeler, Vec spot, Vec *centre, float *apart) {
    Tracer tracer;
    begin(&tracer, feeler, spot);
    float least = 2 * (1 + SHOULDER_RADII) * tracer.radius;
    bool found = false;
    for (const Obstacle *other = tracer.obstacles; other < tracer.obstacles + tracer.count; other++) {
        float gap = edge_distance(&other->edge, spot) - tracer.radius;
        if (other->unit == NONE || gap >= least ||
            tracer.units->team.at[other->unit] != tracer.units->team.at[feeler->unit] ||
            !tracer.units->journey.at[other->unit].chase || !tracer.units->has_goal.at[other->unit])
            continue;
        least = gap;
        *centre = other->edge.a;
        *apart = other->edge.radius + (1 + SHOULDER_RADII) * tracer.radius;
        found = true;
    }
    return found;
}

bool contour_find_overlap(const Feeler *feeler, Vec spot, uint32_t spared, uint32_t *other) {
    Tracer tracer;
    begin(&tracer, feeler, spot);
    bool found = walls_contain(orders_walls(feeler->orders, feeler->unit), spot);
    *other = NONE;
    for (const Obstacle *obstacle = tracer.obstacles; obstacle < tracer.obstacles + tracer.count;
         obstacle++) {
        if ((spared != NONE && obstacle->unit == spared) ||
            edge_distance(&obstacle->edge, spot) >= tracer.radius + SKIN)
            continue;
        *other = found ? NONE : obstacle->unit; // two are as good as a wall
        found = true;
    }
    return found;
}

Vec contour_along(const Feeler *feeler, Vec from, Vec way, float apart) {
    Vec spot = add_scaled(from, way, apart);
    for (int round = 0; round < PROJECTIONS; round++) {
        if (round) spot = add_scaled(from, direction(from, spot), fabsf(apart));
        Bearing bearing = targets_again(feeler->orders, feeler->unit, &feeler->toward, spot);
        spot = add_scaled(bearing.mark, bearing.out, feeler->stand_off);
    }
    return spot;
}
