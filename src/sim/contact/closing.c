// With the target in sight: finds a spot by it, keeps that, and makes for it.
#include "sim/contact/pursuer.h"

#define NEARER_RADII 10.0f // how far one that has a spot looks for a nearer

#define LEASH_RADII 20.0f      // that it strays along a front, and
#define FLANK_RADII 4.0f       // this many more, times the root of the number of targets
#define SLACK_LEASH_RADII 6.0f // that it goes round even at the end of that

enum { PACKING_ROUNDS = 3, MOST_CHANGES = 16 };

static bool is_walking(const Units *units, uint32_t row) {
    return row != NONE && length(units->velocity.at[row]) > HEADING_LEAST_SPEED * units->top_speed.at[row];
}

static bool serves(const Pursuer *pursuer, const Feeler *feeler, Vec spot) {
    float range = targets_range(pursuer->orders, pursuer->unit);
    return targets_nearest(feeler->targets, pursuer->unit, spot, range, NULL, NULL).away <= range &&
           contour_is_free(feeler, spot);
}

static FeltWay way_to(const Pursuer *pursuer, Vec point, float stand_off) {
    Bearing mark = {0, NONE, point, direction(point, pursuer->at), distance(point, pursuer->at)};
    Feeler feeler = pursuer_feeler(pursuer, &mark);
    feeler.targets = NULL;
    feeler.stand_off = stand_off;
    feeler.defers = false;
    FeltWay way = contour_find_way(&feeler);
    if (way.feeling != FEELING_SHUT && (!way.side || is_zero(sub(way.aim, way.end)))) way.aim = point;
    way.end = point;
    return way;
}

// A spot that leaves less than a body's room beside it wastes that room, so it is moved up to the next.
static void pack(const Pursuer *pursuer, const Feeler *feeler, FeltWay *way) {
    Vec centre, spot = way->end;
    float apart;
    if (!contour_find_neighbour(feeler, spot, &centre, &apart)) return;
    for (int round = 0; round < PACKING_ROUNDS; round++) {
        spot = add_scaled(centre, direction(centre, spot), apart);
        Bearing from = targets_again(pursuer->orders, pursuer->unit, &feeler->toward, spot);
        spot = add_scaled(from.mark, from.out, feeler->stand_off);
    }
    if (!serves(pursuer, feeler, spot)) return;
    FeltWay packed = way_to(pursuer, spot, SLACK_RADII * pursuer->radius);
    if (packed.feeling != FEELING_SHUT && packed.length < way->length + 2 * pursuer->radius) *way = packed;
}

// Or two armies would unroll into one line, since there is always room at its end.
static float leash_left(const Pursuer *pursuer, const Bearing *target) {
    if (target->row == NONE) return FAR_AWAY;
    float count = (float)pursuer->contact->targets.tree.discs.count,
          leash = (LEASH_RADII + FLANK_RADII * sqrtf(count)) * pursuer->radius +
                  NEAR_RADII * pursuer->units->radius.at[target->row];
    return greater(leash - distance(pursuer->chase->home, pursuer->at), SLACK_LEASH_RADII * pursuer->radius);
}

// It keeps a spot that it has, unless one that is much nearer has come free.
static FeltWay find_spot(const Pursuer *pursuer, Feeler *feeler) {
    const DiscGrid *spots = &pursuer->contact->spots;
    Vec spot = spots->discs.at[pursuer->unit].at;
    FeltWay kept = {.feeling = FEELING_SHUT};
    if (disc_grid_has(spots, pursuer->unit) && serves(pursuer, feeler, spot))
        kept = way_to(pursuer, spot, SLACK_RADII * pursuer->radius);
    if (kept.feeling != FEELING_SHUT) {
        kept.feeling = FEELING_SPOT;
        feeler->longest = lesser(kept.length / 2 - 2 * pursuer->radius, NEARER_RADII * pursuer->radius);
        if (feeler->longest <= 0) return kept;
    }
    FeltWay way = contour_find_way(feeler);
    if (kept.feeling != FEELING_SHUT && (way.feeling != FEELING_SPOT || way.length > feeler->longest))
        return kept;
    if (way.feeling == FEELING_SPOT && !way.side && !is_walking(pursuer->units, feeler->toward.row))
        pack(pursuer, feeler, &way);
    return way;
}

void pursuer_close_in(const Pursuer *pursuer, const Bearing *target) {
    Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    DiscGrid *spots = &pursuer->contact->spots;
    bool has_moved = distance(target->mark, pursuer->chase->mark) > pursuer->radius / 2;
    if (pursuer->journey->chase != CHASE_CLOSING) pursuer->chase->side = 0;
    if (pursuer->journey->chase != CHASE_CLOSING || units->state.at[unit] == MUSTER_ARRIVED)
        pursuer->chase->home = pursuer->at;
    pursuer->journey->chase = CHASE_CLOSING;
    if (has_moved) pursuer->chase->tries = 0;
    pursuit_take_target(units, unit, target);
    Feeler feeler = pursuer_feeler(pursuer, target);
    feeler.longest_by_fellows = leash_left(pursuer, target);
    FeltWay way = find_spot(pursuer, &feeler);
    if (!way.side && way.room > SLACK_LEASH_RADII * pursuer->radius) pursuer->chase->home = pursuer->at;
    disc_grid_take(spots, unit);
    if (pursuer_has_tried_enough(pursuer) || (way.side && pursuer_gets_nowhere(pursuer))) {
        pursuer_wait_behind(pursuer, way.blocker);
        return;
    }
    if (way.feeling == FEELING_SHUT && !pursuer_closes_up(pursuer, &way)) return;
    bool has_spot = way.feeling == FEELING_SPOT && (way.side || !is_walking(units, target->row));
    bool goes_round = way.feeling != FEELING_SHUT && way.side;
    Vec goal = has_spot || goes_round ? way.end : add_scaled(target->mark, target->out, feeler.stand_off);
    if (has_spot)
        disc_grid_put(spots, unit, goal, pursuer->radius, contour_layer(pursuer->orders, pursuer->unit));
    pursuer->chase->side = (int8_t)(goes_round ? way.side : 0);
    bool changes_goal = distance(goal, units->goal.at[unit]) > pursuer->radius;
    pursuer_drop_route(pursuer);
    pursuer_set_off(pursuer, goal);
    if (is_walking(units, target->row) && !goes_round) {
        pursuer_steer_at(pursuer, target->mark, pursuer->radius);
        units->wait.at[unit].is_led_on = true;
    } else {
        Vec aim = goes_round ? way.aim : goal;
        pursuer_steer_at(pursuer, aim,
                         is_zero(sub(aim, goal))
                             ? 0
                             : greater(way.length - distance(pursuer->at, aim), distance(aim, goal)));
    }
    // A longer way is not held against it, unless it keeps changing its mind.
    if (changes_goal && pursuer->chase->changes < MOST_CHANGES) {
        pursuer->chase->changes++;
        units_rebase_progress(units, unit);
    }
}
