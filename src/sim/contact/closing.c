// With the target in sight: finds a spot by it, keeps that, and makes for it.
#include "sim/contact/pacing.h"
#include "sim/contact/pursuer.h"

#define NEARER_RADII 10.0f // how far one that has a spot looks for a nearer

#define ASKING_RADII 4.0f      // from this near it asks a fellow for room
#define LANES_RADII 6.0f       // that one which is quite held up keeps off a corner,
#define WIDE_SHARE 0.25f       // or this share of its way on from there
#define LEASH_RADII 20.0f      // that it strays along a front, and
#define FLANK_RADII 4.0f       // this many more, times the root of the number of targets
#define SLACK_LEASH_RADII 6.0f // that it goes round even at the end of that

enum { MOST_CHANGES = 16 };

static bool is_walking(const Units *units, uint32_t row) {
    return row != NONE && length(units->velocity.at[row]) > HEADING_LEAST_SPEED * units->top_speed.at[row];
}

static bool serves(const Pursuer *pursuer, const Feeler *feeler, Vec spot) {
    float range = targets_range(pursuer->orders, pursuer->unit);
    uint32_t other;
    return targets_nearest(feeler->targets, pursuer->unit, spot, range, NULL, NULL).away <= range &&
           !contour_find_overlap(feeler, spot, NONE, &other);
}

// It slides the last bit, since a march in steps may miss a spot that it just fits.
static FeltWay way_to(const Pursuer *pursuer, Vec point, float longest, bool trusts) {
    Bearing mark = {0, NONE, point, direction(point, pursuer->at), distance(point, pursuer->at)};
    Feeler feeler = pursuer_feeler(pursuer, &mark);
    feeler.targets = NULL;
    feeler.stand_off = lesser(pursuer->radius, mark.away);
    feeler.longest = longest;
    feeler.defers = false;
    feeler.trusts = trusts;
    FeltWay way = contour_find_way(&feeler);
    if (way.feeling != FEELING_SHUT && way.feeling != FEELING_ON &&
        (!way.side || is_zero(sub(way.aim, way.end))))
        way.aim = point;
    way.end = point;
    way.length += feeler.stand_off;
    return way;
}

// A spot that leaves less than a body's room beside it wastes that room, so it is moved up to the next.
static void pack(const Pursuer *pursuer, const Feeler *feeler, FeltWay *way) {
    Vec centre, spot = way->end;
    float apart;
    if (!contour_find_neighbour(feeler, spot, &centre, &apart)) return;
    spot = contour_along(feeler, centre, direction(centre, spot), apart);
    if (!serves(pursuer, feeler, spot)) return;
    FeltWay packed = way_to(pursuer, spot, NEAR_RADII * pursuer->radius, false);
    if (packed.feeling != FEELING_SHUT && packed.length < way->length + 2 * pursuer->radius) *way = packed;
}

// Or two armies would unroll into one line, since there is always room at its end.
static float leash_left(const Pursuer *pursuer, const Bearing *target) {
    if (target->row == NONE) return FAR_AWAY;
    float count = (float)pursuer->contact->targets.tree.discs.count,
          leash = (LEASH_RADII + FLANK_RADII * sqrtf(count)) * pursuer->radius +
                  NEAR_RADII * (pursuer->units->radius.at[target->row] +
                                targets_range(pursuer->orders, pursuer->unit) - pursuer->radius);
    return greater(leash - distance(pursuer->chase->home, pursuer->at), SLACK_LEASH_RADII * pursuer->radius);
}

// A ghost goes straight through the bodies on its way, and minds them only where it is to stop.
static bool drifts(const Pursuer *pursuer, const Feeler *feeler, FeltWay *way) {
    const DiscGrid *spots = &pursuer->contact->spots;
    if (!units_type(pursuer->units, pursuer->unit)->def.ghost) return false;
    Vec end = disc_grid_has(spots, pursuer->unit)
                  ? spots->discs.at[pursuer->unit].at
                  : add_scaled(feeler->toward.mark, feeler->toward.out, feeler->stand_off);
    float away = distance(pursuer->at, end);
    bool is_far = away > SEEKING_RADII * pursuer->radius && !disc_grid_has(spots, pursuer->unit);
    // One that has had to wait here would only drift into those who wait with it, and have to leave again.
    if (is_far && !is_zero(pursuer->chase->waited_at) &&
        distance(pursuer->chase->waited_at, pursuer->at) < SEEKING_RADII * pursuer->radius)
        return false;
    *way = (FeltWay){is_far ? FEELING_OPEN : FEELING_SPOT, end, end, away, .room = away, .blocker = NONE};
    return (is_far || serves(pursuer, feeler, end)) &&
           walls_passable(orders_walls(pursuer->orders, pursuer->unit), pursuer->at, end, pursuer->radius);
}

static FeltWay way_to_own_spot(const Pursuer *pursuer, const Feeler *feeler) {
    const DiscGrid *spots = &pursuer->contact->spots;
    const Units *units = pursuer->units;
    Vec spot = spots->discs.at[pursuer->unit].at;
    FeltWay way = {.feeling = FEELING_SHUT};
    if (!disc_grid_has(spots, pursuer->unit)) return way;
    if (pacing_trusts_way(units, pursuer->unit))
        way = way_to(pursuer, spot, STRETCH_RADII * pursuer->radius, true);
    if (way.feeling == FEELING_ON) {
        way.length = greater(pacing_way_left(units, pursuer->unit), way.length);
        return way;
    }
    if (way.feeling != FEELING_OPEN && !serves(pursuer, feeler, spot))
        return (FeltWay){.feeling = FEELING_SHUT};
    if (way.feeling == FEELING_SHUT)
        way = way_to(pursuer, spot, units_route_left(units, pursuer->unit) + NEARER_RADII * pursuer->radius,
                     false);
    if (way.feeling != FEELING_SHUT) way.feeling = FEELING_SPOT;
    return way;
}

// It keeps a spot that it has, unless one that is much nearer has come free.
static FeltWay find_spot(const Pursuer *pursuer, Feeler feeler) {
    FeltWay kept;
    if (drifts(pursuer, &feeler, &kept)) return kept;
    kept = way_to_own_spot(pursuer, &feeler);
    bool rests = pacing_rests(pursuer->units, pursuer->unit);
    if (kept.feeling != FEELING_SHUT) {
        feeler.longest = lesser(kept.length / 2 - 2 * pursuer->radius, NEARER_RADII * pursuer->radius);
        // No spot is nearer than its target's reach.
        if (rests || feeler.longest <= greater(feeler.toward.away - feeler.stand_off, 0)) return kept;
    } else if (rests && !pursuer->chase->side) {
        feeler.longest = 0;
    }
    FeltWay way = contour_find_way(&feeler);
    if (kept.feeling != FEELING_SHUT && (way.feeling != FEELING_SPOT || way.length > feeler.longest)) {
        kept.searched_in_vain = way.searched_in_vain;
        return kept;
    }
    if (way.feeling == FEELING_SPOT && !way.side && !is_walking(pursuer->units, feeler.toward.row))
        pack(pursuer, &feeler, &way);
    return way;
}

// A step inward by the one ahead is better than a long way round. Gaps are closed only if there is no way.
static bool has_room_made(const Pursuer *pursuer, const Feeler *feeler, const FeltWay *way) {
    if (way->feeling != FEELING_SHUT && way->length - way->room < ASKING_RADII * pursuer->radius)
        return false;
    float asking = ASKING_RADII * pursuer->radius, room = way->room;
    uint32_t blocker = room < asking ? way->blocker : NONE;
    // A way to a spot that it has did not begin straight at the target.
    if (way->feeling != FEELING_SHUT)
        room = contour_room(feeler, scale(feeler->toward.out, -1), asking, &blocker);
    return pursuer_asks_to_go_deeper(pursuer, blocker) ||
           (way->feeling == FEELING_SHUT && room < ROOM_RADII * pursuer->radius &&
            pursuer_asks_to_close_gaps(pursuer, blocker));
}

// All who go round a corner aim at it, and would jam there. One that is held up takes an outer lane.
static Vec keep_wide(const Pursuer *pursuer, const Feeler *feeler, const FeltWay *way) {
    const Units *units = pursuer->units;
    if (!way->side || is_zero(sub(way->aim, way->end))) return way->aim;
    float held = (float)units->progress.at[pursuer->unit].slow_ticks / SLOW_TICKS,
          wide = lesser(LANES_RADII * held * pursuer->radius,
                        WIDE_SHARE * (way->length - distance(pursuer->at, way->aim)));
    Vec aim = add_scaled(way->aim, right_of(direction(pursuer->at, way->aim)),
                         (float)way->side * lesser(wide, distance(pursuer->at, way->aim)));
    uint32_t blocker;
    float look = lesser(distance(pursuer->at, aim), NEAR_RADII * pursuer->radius);
    return contour_room(feeler, direction(pursuer->at, aim), look, &blocker) < look ? way->aim : aim;
}

static Feeler feeler_toward(const Pursuer *pursuer, const Bearing *target) {
    Feeler feeler = pursuer_feeler(pursuer, target);
    feeler.longest_by_fellows = leash_left(pursuer, target);
    return feeler;
}

static bool is_rationed(const Pursuer *pursuer) {
    return pacing_applies(pursuer->units) && !pursuer->chase->side;
}

FeltWay pursuer_feel_way(const Pursuer *pursuer, const Bearing *target) {
    Feeler feeler = feeler_toward(pursuer, target);
    if (is_rationed(pursuer)) feeler.longest = GLANCE_RADII * pursuer->radius;
    return find_spot(pursuer, feeler);
}

// Those that have chosen since it was felt may have taken its spot, or got out of its way.
static bool still_holds(const Pursuer *pursuer, const Feeler *feeler, const FeltWay *way) {
    uint32_t other = way->blocker;
    if (way->blocker_rests ? state_is_active(pursuer->units->state.at[other])
                           : other != NONE && !disc_grid_has(feeler->spots, other))
        return false;
    return way->feeling != FEELING_SPOT || !contour_find_overlap(feeler, way->end, NONE, &other);
}

static FeltWay settle_on_way(const Pursuer *pursuer, const Feeler *feeler, const FeltWay *felt) {
    float *ration = &pursuer->contact->ration;
    bool goes_farther = felt && felt->is_cut_short && is_rationed(pursuer) && *ration > 0;
    if (felt && !goes_farther && still_holds(pursuer, feeler, felt)) return *felt;
    FeltWay way = find_spot(pursuer, *feeler);
    *ration -= way.searched / pursuer->radius;
    return way;
}

void pursuer_close_in(const Pursuer *pursuer, const Bearing *target, const FeltWay *felt) {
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
    Feeler feeler = feeler_toward(pursuer, target);
    FeltWay way = settle_on_way(pursuer, &feeler, felt);
    if (has_room_made(pursuer, &feeler, &way)) {
        disc_grid_take(spots, unit);
        way = find_spot(pursuer, feeler);
    }
    pacing_note_way(units, unit, &way);
    if (!way.side && way.room > SLACK_LEASH_RADII * pursuer->radius) pursuer->chase->home = pursuer->at;
    disc_grid_take(spots, unit);
    if (pursuer_has_tried_enough(pursuer) || (way.side && pursuer_gets_nowhere(pursuer))) {
        pursuer_wait_behind(pursuer, way.blocker);
        return;
    }
    if (way.feeling == FEELING_SHUT && !pursuer_closes_up(pursuer, &way)) return;
    bool has_spot = way.feeling == FEELING_ON ||
                    (way.feeling == FEELING_SPOT && (way.side || !is_walking(units, target->row)));
    bool goes_round = way.feeling != FEELING_SHUT && way.side;
    Vec goal = has_spot || goes_round ? way.end : add_scaled(target->mark, target->out, feeler.stand_off);
    // Nothing stops a ghost, so it keeps to the room that there is.
    bool keeps_off = way.feeling == FEELING_SHUT && units_type(units, unit)->def.ghost;
    if (keeps_off) goal = add_scaled(pursuer->at, target->out, -way.room);
    if (has_spot || keeps_off) contact_hold_spot(pursuer->contact, pursuer->orders, unit, goal);
    pursuer->chase->side = (int8_t)(goes_round ? way.side : 0);
    bool changes_goal = distance(goal, units->goal.at[unit]) > pursuer->radius;
    pursuer_drop_route(pursuer);
    pursuer_set_off(pursuer, goal);
    if (is_walking(units, target->row) && !goes_round && !keeps_off) {
        pursuer_steer_at(pursuer, target->mark, pursuer->radius);
        units->wait.at[unit].is_led_on = true;
    } else {
        Vec aim = goes_round ? keep_wide(pursuer, &feeler, &way) : goal;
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
