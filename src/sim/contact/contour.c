// Marches in short steps. Each obstacle near a step forbids the directions that would cross its tangent.
#include "sim/contact/contour.h"

#include "sim/contact/pacing.h"
#include "sim/contact/window.h"

#define STEP_RADII 0.5f      // a longer step would miss a gap that a body just fits
#define LONG_STEP_RADII 1.0f // among very many, along bodies, and where no such gap is a spot:
#define FINE_RADII 4.0f      // this far from reach
#define OPEN_RADII 8.0f      // of free way, that will do while its target is far
#define DEFERRING_RADII 4.0f // a fellow nearer than this along the contour may well be behind it
#define BERTH_RADII 0.25f    // by which it passes a corner
#define KEEPING_SIDE 0.7f    // the other side must be shorter than this share
#define CIRCLING 6.0f        // it has walked this many times as far as it has got
#define ROUNDING 1e-4f

enum { HALVINGS = 5, PROJECTIONS = 4 };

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
    Window window;
    uint32_t limit_count;
    Limit limits[MOST_OBSTACLES];
} Tracer;

// One walk, to one side.
typedef struct Trail {
    Vec at;
    Bearing toward;
    Bearing beside;          // the target that was nearest when it last looked
    float walked, clearance; // the second is how far it can go before any target is in reach
    float nearest;           // to `toward`, so far
    Obstacle followed;
} Trail;

static void begin(Tracer *tracer, const Feeler *feeler) {
    tracer->feeler = feeler;
    tracer->units = feeler->orders->units;
    tracer->radius = tracer->units->radius.at[feeler->unit];
    tracer->step = STEP_RADII * tracer->radius;
    float longest_step = pacing_applies(tracer->units) ? LONG_STEP_RADII : STEP_RADII;
    window_begin(&tracer->window, feeler, (1 + longest_step) * tracer->radius + CLEARANCE);
}

static inline Limit limit_of(const Tracer *tracer, const Obstacle *obstacle, Vec at) {
    const Edge *edge = &obstacle->edge;
    Vec offset = sub(edge->radius > 0 ? edge->a : nearest_on_segment(at, edge->a, edge->b), at);
    float apart = length(offset);
    return (Limit){apart > 0 ? scale(offset, 1 / apart) : vec(1, 0),
                   (apart - edge->radius - tracer->radius - CLEARANCE) / tracer->step, obstacle};
}

// Lists the limits of a step from here. It is likely to go on in about the direction `onward`.
static void feel(Tracer *tracer, Vec at, Vec onward, float far) {
    Window *window = &tracer->window;
    window_cover(window, at, onward, far);
    uint32_t count = 0;
    for (uint32_t first = 0; first < window->count; first += WINDOW_RUN) {
        for (uint32_t near = window_near(window, first, at, tracer->radius + tracer->step + CLEARANCE);
             near;) {
            Limit limit = limit_of(tracer, &window->obstacles[first + take_bit(&near)], at);
            limit.most = greater(limit.most, 0);
            tracer->limits[count] = limit;
            count += limit.most < 1;
        }
    }
    tracer->limit_count = count;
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

// Returns how far it got. Where nothing is near, it goes on at one stride until something is.
static float go_straight(Tracer *tracer, Vec from, Vec way, float most, Obstacle *stopper) {
    for (float gone = 0; gone < most;) {
        const Obstacle *found = NULL;
        Vec at = add_scaled(from, way, gone);
        // Most that stand cannot take a single step.
        bool is_hemmed_in = gone == 0 && !state_is_active(tracer->units->state.at[tracer->feeler->unit]);
        feel(tracer, at, way, is_hemmed_in ? 0 : most - gone);
        float spare = tracer->limit_count ? 0
                                          : window_free_run(&tracer->window, at, way,
                                                            tracer->radius + tracer->step + CLEARANCE);
        gone += tracer->step * free_share(tracer, way, &found) + spare;
        if (!found || gone >= most) continue;
        *stopper = *found;
        return gone;
    }
    return most;
}

static inline Vec graze(const Limit *limit, int side) {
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

// Nothing moves or leaves while it feels its way.
static inline Bearing bearing_again(const Feeler *feeler, const Bearing *toward, Vec at) {
    if (!feeler->targets) return bearing_of_disc(toward->mark, 0, at);
    return toward->row == NONE ? targets_again(feeler->orders, feeler->unit, toward, at)
                               : bearing_of_unit(feeler->orders->units, toward->row, at);
}

static Bearing nearest_target(const Feeler *feeler, const Bearing *toward, Vec at) {
    Bearing own = bearing_again(feeler, toward, at),
            other = own.row == NONE
                        ? own
                        : targets_nearest(feeler->targets, feeler->unit, at, own.away, NULL, NULL);
    return bearing_exists(&other) ? other : own;
}

// Takes a stride. If that comes into reach it ends there, and the answer is true.
static bool advance(const Feeler *feeler, Trail *trail, Vec way, float stride) {
    Vec from = trail->at;
    trail->at = add_scaled(from, way, stride);
    trail->walked += stride;
    trail->clearance -= stride;
    if (trail->clearance > 0) return false;
    trail->beside = nearest_target(feeler, &trail->beside, trail->at);
    trail->clearance = trail->beside.away - feeler->stand_off;
    if (trail->clearance > ROUNDING * 100) return false;
    for (int i = 0; i < HALVINGS; i++) {
        Vec middle = mix(from, trail->at, 0.5f);
        *(nearest_target(feeler, &trail->beside, middle).away <= feeler->stand_off ? &trail->at : &from) =
            middle;
    }
    return true;
}

// FEELING_SHUT if it meets an obstacle, which it then follows.
static Feeling head_for_target(Tracer *tracer, Trail *trail) {
    const Feeler *feeler = tracer->feeler;
    float left = trail->toward.away - feeler->stand_off;
    bool is_far = left > SEEKING_RADII * tracer->radius;
    float wanted = is_far ? OPEN_RADII * tracer->radius : left;
    Vec way = scale(trail->toward.out, -1);
    tracer->step = STEP_RADII * tracer->radius;
    float gone = go_straight(tracer, trail->at, way, wanted, &trail->followed);
    trail->nearest = trail->toward.away - gone;
    if (gone < wanted) return advance(feeler, trail, way, gone) ? FEELING_SPOT : FEELING_SHUT;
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
    Vec start = trail.at, way = vec(0, 0);
    float strayed = 0, before = trail.walked;
    Feeling feeling = FEELING_SHUT;
    while (feeling == FEELING_SHUT && trail.walked < longest &&
           trail.walked - before < CIRCLING * strayed + DEFERRING_RADII * tracer->radius) {
        bool is_coarse = pacing_applies(tracer->units) && trail.followed.unit != NONE &&
                         trail.clearance > FINE_RADII * tracer->radius;
        tracer->step = (is_coarse ? LONG_STEP_RADII : STEP_RADII) * tracer->radius;
        feel(tracer, trail.at, way, FAR_AWAY);
        trail.toward = bearing_again(feeler, &trail.toward, trail.at);
        const Obstacle *stopper = NULL;
        if (trail.toward.away - tracer->step < trail.nearest &&
            tracer->step * free_share(tracer, scale(trail.toward.out, -1), &stopper) >=
                lesser(tracer->step, trail.toward.away - feeler->stand_off)) {
            feeling = head_for_target(tracer, &trail);
        } else {
            way = next_along(tracer, &trail, side);
            if (is_zero(way) || (feeler->defers && trail.walked - before > DEFERRING_RADII * tracer->radius &&
                                 is_waiting_fellow(feeler, trail.followed.unit)))
                break;
            if (advance(feeler, &trail, way, tracer->step)) feeling = FEELING_SPOT;
            trail.nearest = lesser(trail.nearest, trail.toward.away);
        }
        widen(&tangent, trail.at, side);
        strayed = greater(strayed, distance(start, trail.at));
    }
    if (feeling == FEELING_SHUT && feeler->trusts && trail.walked >= longest) feeling = FEELING_ON;
    if (feeling == FEELING_ON || !is_zero(sub(tangent.aim, trail.at)))
        tangent.aim = add_scaled(tangent.aim, right_of(direction(tangent.from, tangent.aim)),
                                 (float)side * lesser(BERTH_RADII * tracer->radius,
                                                      BERTH_RADII * distance(tangent.from, tangent.aim)));
    return (FeltWay){feeling,
                     trail.at,
                     tangent.aim,
                     trail.walked,
                     side,
                     .blocker = NONE,
                     .strayed = strayed,
                     .searched = trail.walked - before,
                     .is_cut_short = feeling == FEELING_SHUT && trail.walked >= longest};
}

static FeltWay find_way(const Feeler *feeler) {
    Tracer tracer;
    Trail trail = {.at = feeler->orders->units->position.at[feeler->unit],
                   .toward = feeler->toward,
                   .beside = feeler->toward};
    if (feeler->targets) trail.clearance = feeler->orders->units->chases.at[feeler->unit].clearance;
    begin(&tracer, feeler);
    Feeling feeling = head_for_target(&tracer, &trail);
    if (feeling != FEELING_SHUT)
        return (FeltWay){feeling, trail.at, trail.at, trail.walked, .room = trail.walked, .blocker = NONE};
    // For all that it knows then, it could stray any distance.
    if (feeler->longest <= 0)
        return (FeltWay){FEELING_SHUT,
                         trail.at,
                         trail.at,
                         trail.walked,
                         .room = trail.walked,
                         .blocker = trail.followed.unit,
                         .strayed = FAR_AWAY};
    int side = feeler->side;
    if (!side)
        side = cross(feeler->toward.out, limit_of(&tracer, &trail.followed, trail.at).toward) < 0 ? -1 : 1;
    uint32_t blocker = trail.followed.unit;
    bool is_fellow = blocker != NONE && tracer.units->journey.at[blocker].chase &&
                     tracer.units->team.at[blocker] == tracer.units->team.at[feeler->unit];
    float longest = trail.walked + lesser(feeler->longest, is_fellow ? feeler->longest_by_fellows : FAR_AWAY);
    FeltWay best = go_round(&tracer, trail, side, longest);
    if (feeler->trusts)
        longest = 0;
    else if (best.feeling != FEELING_SHUT)
        longest = feeler->side ? trail.walked + KEEPING_SIDE * (best.length - trail.walked) - tracer.radius
                               : best.length;
    FeltWay other = go_round(&tracer, trail, -side, longest);
    if (other.feeling != FEELING_SHUT && (best.feeling == FEELING_SHUT || other.length < longest))
        SWAP(FeltWay, best, other);
    best.searched += other.searched;
    best.is_cut_short = best.feeling == FEELING_SHUT && (best.is_cut_short || other.is_cut_short);
    best.strayed = greater(best.strayed, other.strayed);
    best.searched_in_vain = best.feeling == FEELING_SHUT;
    best.room = trail.walked;
    best.blocker = blocker;
    return best;
}

FeltWay contour_find_way(const Feeler *feeler) {
    FeltWay way = find_way(feeler);
    way.blocker_rests = way.blocker != NONE && !state_is_active(feeler->orders->units->state.at[way.blocker]);
    return way;
}

float contour_room(const Feeler *feeler, Vec way, float most, uint32_t *blocker) {
    Tracer tracer;
    Obstacle stopper = {.unit = NONE};
    Vec at = feeler->orders->units->position.at[feeler->unit];
    begin(&tracer, feeler);
    float room = go_straight(&tracer, at, way, most, &stopper);
    *blocker = stopper.unit;
    return room;
}

bool contour_find_neighbour(const Feeler *feeler, Vec spot, Vec *centre, float *apart) {
    const Units *units = feeler->orders->units;
    float radius = units->radius.at[feeler->unit], least = 2 * (1 + SHOULDER_RADII) * radius;
    Window window;
    window_at(&window, feeler, spot, radius + least);
    bool found = false;
    for (const Obstacle *other = window.obstacles; other < window.obstacles + window.count; other++) {
        float gap = edge_distance(&other->edge, spot) - radius;
        if (other->unit == NONE || gap >= least ||
            units->team.at[other->unit] != units->team.at[feeler->unit] ||
            !units->journey.at[other->unit].chase || !units->has_goal.at[other->unit])
            continue;
        least = gap;
        *centre = other->edge.a;
        *apart = other->edge.radius + (1 + SHOULDER_RADII) * radius;
        found = true;
    }
    return found;
}

bool contour_find_overlap(const Feeler *feeler, Vec spot, uint32_t spared, uint32_t *other) {
    float radius = feeler->orders->units->radius.at[feeler->unit];
    Window window;
    window_at(&window, feeler, spot, radius + SKIN);
    bool found = walls_contain(orders_walls(feeler->orders, feeler->unit), spot);
    *other = NONE;
    for (const Obstacle *obstacle = window.obstacles; obstacle < window.obstacles + window.count;
         obstacle++) {
        if ((spared != NONE && obstacle->unit == spared) ||
            edge_distance(&obstacle->edge, spot) >= radius + SKIN)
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
