// Those in reach make room for one that has none: they go deeper, or close the gaps between them.
#include "sim/base/angle.h"
#include "sim/contact/pursuer.h"

#define DEPTH_SHARE 0.7f     // of the radius of its order, packed
#define GATHERING_SHARE 1.5f // likewise round a point, where to be nearer does no harm
#define FAN_DEGREES 30.0f
#define LEAST_DEPTH_RADII 0.5f // that a step inward must gain

enum { LONGEST_CHAIN = 16, FAN_STEPS = 2, MOST_ASKS = 3, MOST_NEARBY = 4 };

typedef struct Shuffle {
    uint32_t unit;
    Vec to;
} Shuffle;

static bool can_shuffle(const Pursuer *asker, uint32_t unit) {
    const Units *units = asker->units;
    return unit != NONE && units->state.at[unit] == MUSTER_ARRIVED && units->journey.at[unit].chase &&
           units->chases.at[unit].in_reach && units->team.at[unit] == units->team.at[asker->unit] &&
           !units_fixed(units, unit);
}

static Feeler feeler_for(const Pursuer *asker, uint32_t unit) {
    Bearing own = targets_own(asker->orders, unit, asker->units->position.at[unit]);
    return (Feeler){.orders = asker->orders,
                    .spots = &asker->contact->spots,
                    .unit = unit,
                    .toward = own,
                    .stand_off = lesser(own.away, targets_stand_off(asker->orders, unit))};
}

static void start(const Pursuer *asker, Shuffle shuffle) {
    Units *units = asker->units;
    uint32_t unit = shuffle.unit;
    units->goal.at[unit] = shuffle.to;
    units->path.at[unit] = path_straight(units->position.at[unit], shuffle.to);
    units->journey.at[unit].chase = CHASE_SHUFFLING;
    contact_hold_spot(asker->contact, asker->orders, unit, shuffle.to);
    units_reset_progress(units, unit);
    units_set_state(units, unit, MUSTER_YIELDING, MUSTER_REASON_MAKING_WAY);
}

// About how deep those of its order that are still outside would stand.
static float depth_needed(const Pursuer *asker) {
    const Order *order = orders_of(asker->orders, asker->unit);
    const uint32_t *in_state = asker->units->tallies.at[asker->journey->order].in_state;
    uint32_t outside = in_state[MUSTER_MOVING] + in_state[MUSTER_QUEUED] + in_state[MUSTER_WAITING];
    return (order->quarry.kind == QUARRY_POINT ? GATHERING_SHARE : DEPTH_SHARE) * order->spread *
           (float)outside / (float)order->members;
}

// Each step is inward, so this cannot go on for ever. If others are in its way, they go first.
static bool go_deeper(const Pursuer *asker, uint32_t unit, int chain) {
    if (!chain || !can_shuffle(asker, unit)) return false;
    Feeler feeler = feeler_for(asker, unit);
    Vec at = asker->units->position.at[unit];
    float radius = asker->units->radius.at[unit],
          depth = feeler.toward.away - (feeler.toward.serial ? radius + SKIN : 0),
          stride = greater(PITCH_RADII * greater(radius, asker->radius), depth_needed(asker));
    if (depth < radius) return false;
    for (;;) {
        Shuffle best = {NONE, at};
        uint32_t blocker = NONE, other;
        float least = feeler.toward.away - LEAST_DEPTH_RADII * radius;
        for (int turn = -FAN_STEPS; turn <= FAN_STEPS; turn++) {
            Vec way = rotated(scale(feeler.toward.out, -1), angle_to_direction((float)turn * FAN_DEGREES));
            Vec to = add_scaled(at, way,
                                contour_room(&feeler, way, lesser(stride, depth), turn ? &other : &blocker));
            float away = targets_own(asker->orders, unit, to).away;
            if (away >= least) continue;
            least = away;
            best = (Shuffle){unit, to};
        }
        if (best.unit != NONE) {
            start(asker, best);
            return true;
        }
        if (!go_deeper(asker, blocker, chain - 1)) return false;
    }
}

// Shifts a row of fellows to one side, each by as little as will do, if that frees a spot at its start.
static bool close_gaps(const Pursuer *asker, uint32_t first, float side) {
    const Units *units = asker->units;
    Feeler feeler = feeler_for(asker, first);
    Vec at = units->position.at[first], back = scale(right_of(feeler.toward.out), -side);
    uint32_t unit = first, count = 0, behind;
    Shuffle row[LONGEST_CHAIN];
    float room = contour_room(&feeler, back, 2 * asker->radius, &behind), last_radius = asker->radius;
    Vec freed = contour_along(
        &feeler, at, back, room - SHOULDER_RADII * asker->radius + units->radius.at[first] - asker->radius);
    if (behind != NONE && !state_is_active(units->state.at[behind]))
        freed = contour_along(&feeler, units->position.at[behind], scale(back, -1),
                              units->radius.at[behind] + (1 + SHOULDER_RADII) * asker->radius);
    for (Vec last = freed; unit != NONE; count++) {
        if (count == LONGEST_CHAIN || unit == behind || !can_shuffle(asker, unit) ||
            units->chases.at[unit].target != units->chases.at[first].target)
            return false;
        feeler = feeler_for(asker, unit);
        float radius = units->radius.at[unit];
        Vec onward = scale(right_of(targets_own(asker->orders, unit, last).out), side);
        last = contour_along(&feeler, last, onward, last_radius + (1 + SHOULDER_RADII) * radius);
        last_radius = radius;
        row[count] = (Shuffle){unit, last};
        if (!contour_find_overlap(&feeler, last, count ? row[count - 1].unit : NONE, &unit))
            unit = NONE;
        else if (unit == NONE)
            return false;
    }
    if (distance(row[count - 1].to, freed) < last_radius + asker->radius) return false;
    for (uint32_t i = 0; i < count; i++) start(asker, row[i]);
    return true;
}

void shuffling_clear_the_rim(Contact *contact, Orders *orders, uint32_t unit) {
    Pursuer self = pursuer_of(contact, orders, unit);
    if (depth_needed(&self) > NEAR_RADII * self.radius) go_deeper(&self, unit, 1);
}

typedef struct Nearby {
    const Pursuer *asker;
    uint32_t count, units[MOST_NEARBY];
} Nearby;

static bool note_nearby(void *context, uint32_t unit) {
    Nearby *nearby = context;
    if (can_shuffle(nearby->asker, unit)) nearby->units[nearby->count++] = unit;
    return nearby->count == MOST_NEARBY;
}

// Those that wait may only graze each other, so each also asks whoever stands beside it.
bool pursuer_asks_to_go_deeper(const Pursuer *pursuer, uint32_t blocker) {
    if (go_deeper(pursuer, blocker, LONGEST_CHAIN)) return true;
    if (pursuer->units->state.at[pursuer->unit] != MUSTER_WAITING) return false;
    Nearby nearby = {.asker = pursuer};
    disc_grid_find(&pursuer->units->sleepers, pursuer->units->layer.at[pursuer->unit], pursuer->at,
                   (1 + ROOM_RADII) * pursuer->radius, note_nearby, &nearby);
    bool any = false;
    for (uint32_t i = 0; i < nearby.count; i++) any |= go_deeper(pursuer, nearby.units[i], LONGEST_CHAIN);
    return any;
}

bool pursuer_asks_to_close_gaps(const Pursuer *pursuer, uint32_t blocker) {
    if (!can_shuffle(pursuer, blocker)) return false;
    Chase *chase = pursuer->chase;
    if (chase->asks == MOST_ASKS || pursuer->units->chases.at[blocker].target != chase->target) return false;
    Vec at = pursuer->units->position.at[blocker];
    float side = cross(sub(at, pursuer->units->chases.at[blocker].mark), sub(pursuer->at, at)) > 0 ? -1 : 1;
    bool done = close_gaps(pursuer, blocker, side) || close_gaps(pursuer, blocker, -side);
    chase->asks += done;
    return done;
}
