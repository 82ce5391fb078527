// Two rules decide who gives way: among units that go the same way, the one behind; otherwise the one whose
// rank comes later. Whoever gives way steps aside early, and keeps a little slack to the other's velocity.
#include "sim/avoid/right_of_way.h"

#include "sim/steer/rank.h"
#include "sim/units/chasing.h"

typedef enum Relation {
    GOES_FIRST, // the other gives way
    LEADS,      // the other follows
    FOLLOWS,
    GIVES_WAY,
    GOES_AROUND, // the other cannot give way
} Relation;

// They want one spot, or a way that is shut to both, so pushing would never end.
static bool are_rivals(const Surroundings *around, const Mover *other) {
    const Units *units = around->units;
    const Mover *self = around->self;
    if (self->snapshot->flags & other->snapshot->flags & MOVER_SHUT_OUT) return true;
    return (self->snapshot->flags | other->snapshot->flags) & MOVER_SHARES_GOAL &&
           units->has_goal.at[self->unit] && units->has_goal.at[other->unit] &&
           distance_squared(units->goal.at[self->unit], units->goal.at[other->unit]) <
               squared(self->radius + other->radius);
}

static bool outranks(const Mover *a, const Mover *b) {
    return a->snapshot->rank != b->snapshot->rank ? a->snapshot->rank < b->snapshot->rank : a->unit < b->unit;
}

// One that is pushed passes on the weight of whoever pushes it.
static bool stands_against(const Units *units, const Mover *parked, const Mover *other) {
    return parked->snapshot->flags & MOVER_PARKED && !units_yields(units, parked->unit, other->unit) &&
           !units_yields(units, parked->unit, other->snapshot->pushes_for);
}

static bool is_held_off_by(const Surroundings *around, const Mover *other) {
    const Mover *self = around->self;
    return self->snapshot->flags & MOVER_CHASES &&
           (other->snapshot->flags & (MOVER_PARKED | MOVER_PAUSES)
                ? chasing_is_held_off(around->units, self->unit, other->unit)
                : around->units->chases.at[self->unit].target_row == other->unit);
}

static bool holds_off(const Surroundings *around, const Mover *other) {
    const Mover *self = around->self;
    return self->snapshot->flags & (MOVER_PARKED | MOVER_PAUSES) && other->snapshot->flags & MOVER_CHASES &&
           chasing_is_held_off(around->units, other->unit, self->unit);
}

// They close in on one thing, so neither gains by the other's backing off.
static bool close_in_together(const Surroundings *around, const Mover *other) {
    const Mover *self = around->self;
    if (!(self->snapshot->flags & other->snapshot->flags & MOVER_FEELS) ||
        rank_precedence(other->snapshot->rank) < rank_precedence(self->snapshot->rank))
        return false;
    const Chase *own = &around->units->chases.at[self->unit], *its = &around->units->chases.at[other->unit];
    return own->place == its->place &&
           around->units->team.at[self->unit] == around->units->team.at[other->unit] &&
           dot(sub(own->mark, self->at), sub(its->mark, other->at)) > 0;
}

static Relation relation_to(const Surroundings *around, const Neighbour *neighbour) {
    const Mover *self = around->self, *other = neighbour->mover;
    if (other->snapshot->flags & (MOVER_FIXED | MOVER_KNOCKED) || is_held_off_by(around, other))
        return GOES_AROUND;
    if (holds_off(around, other)) return LEADS;
    if ((self->snapshot->flags | other->snapshot->flags) & MOVER_PARKED &&
        units_differ_in_priority(around->units)) {
        bool stands = stands_against(around->units, other, self),
             resists = stands_against(around->units, self, other);
        if (stands && (!resists || other->snapshot->flags & MOVER_ASLEEP)) return GOES_AROUND;
        if (resists && !stands && !(other->snapshot->flags & MOVER_ASLEEP)) return GOES_FIRST;
    }
    bool same_way = dot(self->snapshot->way, other->snapshot->way) > SAME_WAY;
    // Pushing a rival off the one spot that both want, or a stalled unit into its jam, would never end.
    if (other->snapshot->flags & MOVER_ASLEEP)
        return same_way || are_rivals(around, other) ? FOLLOWS : GOES_FIRST;
    if (same_way && self->snapshot->flags & other->snapshot->flags & MOVER_IN_STREAM &&
        rank_precedence(self->snapshot->rank) == rank_precedence(other->snapshot->rank)) {
        float ahead = dot(neighbour->toward, add(self->snapshot->way, other->snapshot->way));
        return ahead > 0 || (ahead == 0 && outranks(other, self)) ? FOLLOWS : LEADS;
    }

    if (self->snapshot->flags & other->snapshot->flags & (MOVER_SHARES_GOAL | MOVER_SHUT_OUT) &&
        are_rivals(around, other))
        return outranks(other, self) ? FOLLOWS : LEADS;
    return outranks(other, self) ? GIVES_WAY : GOES_FIRST;
}

static float least_push(const Mover *self) {
    return lesser(2 * STILL_SPEED, SLIGHT_SHARE * self->snapshot->top_speed);
}

// The sideways velocity that would make the two just miss; zero if they do anyway.
static Vec sidestep(const Mover *self, const Neighbour *neighbour, Vec relative, float slack) {
    float closing = dot(relative, neighbour->toward);
    if (closing < least_push(self) || neighbour->gap - slack > closing * SIDESTEP_SECONDS) return vec(0, 0);
    float speed = length(relative), contact = self->radius + neighbour->mover->radius;
    Vec along = scale(relative, 1 / speed);
    float miss = cross(along, neighbour->toward) * neighbour->apart; // positive: the other is to the right
    // Nearly head-on, both keep right.
    float side = miss > SLIGHT_SHARE * contact ? -1.0f : 1.0f, needed = contact + slack + side * miss;
    if (needed <= 0) return vec(0, 0);
    float ahead = dot(along, neighbour->toward) * neighbour->apart;
    return scale(right_of(along), side * needed * speed / greater(ahead, contact / 2));
}

typedef struct Weighing {
    const Surroundings *around;
    Vec regulated, aside;
    float aim_distance, worst_loss;
    float most_slack;
    bool shifts;
    float margin; // a gap at which a neighbour that it does not close on is of no concern
    Courtesy courtesy;
    HalfPlanes limits;
    uint32_t push_count;
    HalfPlane pushes[MOST_NEIGHBOURS]; // limits that standing still would not meet
} Weighing;

static void keep_slack(Weighing *weighing, const Neighbour *neighbour, Relation relation, float slack) {
    const Mover *other = neighbour->mover;
    // Room is taken only as the other really leaves it, but given as soon as it means to come.
    float leaving = lesser(dot(other->avoidance, neighbour->toward), dot(other->velocity, neighbour->toward));
    float most = greater(
        leaving + (neighbour->gap - slack) /
                      (relation == FOLLOWS && weighing->around->self->snapshot->flags & MOVER_CLOSES_UP
                           ? FOLLOWING_SECONDS
                           : CLOSING_SECONDS),
        lesser(leaving, 0));

    if (most > -least_push(weighing->around->self) || close_in_together(weighing->around, other) ||
        (relation == FOLLOWS && other->snapshot->flags & weighing->around->self->snapshot->flags &
                                    (MOVER_SHARES_GOAL | MOVER_SHUT_OUT)))
        most = greater(most, 0);
    float loss = dot(weighing->regulated, neighbour->toward) - most;
    if (loss > weighing->worst_loss) {
        weighing->worst_loss = loss;
        weighing->courtesy.hindrance = other;
    }
    HalfPlane limit = {neighbour->toward,
                       greater(most, -RETREAT_SHARE * weighing->around->self->snapshot->top_speed),
                       other->unit};
    if (most >= 0) {
        weighing->limits.list[weighing->limits.count++] = limit;
        return;
    }
    weighing->pushes[weighing->push_count++] = limit;
    const Mover **pusher = &weighing->courtesy.pusher;
    // One that is stuck is in the way even if it would like to go elsewhere.
    bool in_its_way = loss > 0 ||
                      units_ticks_stuck(weighing->around->units, weighing->around->self->unit) > SLOW_TICKS ||
                      !(weighing->around->self->snapshot->flags & (MOVER_IN_STREAM | MOVER_PARKED));
    if (relation != GIVES_WAY || !in_its_way || (*pusher && outranks(*pusher, other))) return;
    *pusher = other;
    SWAP(HalfPlane, weighing->pushes[0], weighing->pushes[weighing->push_count - 1]);
}

static void weigh(Weighing *weighing, const Neighbour *neighbour) {
    const Mover *self = weighing->around->self, *other = neighbour->mover;
    // Their reservations keep ranks apart.
    if (self->snapshot->flags & other->snapshot->flags & MOVER_IN_RANKS &&
        dot(self->snapshot->way, other->snapshot->way) > SAME_WAY)
        return;
    // In a crowd that marches in step, nearly every neighbour ends here.
    float closing = dot(weighing->regulated, neighbour->toward) -
                    lesser(dot(other->avoidance, neighbour->toward), dot(other->velocity, neighbour->toward));
    if (greater(closing, 0) * SIDESTEP_SECONDS + weighing->margin < neighbour->gap) return;
    Relation relation = relation_to(weighing->around, neighbour);
    if (relation == LEADS) return;
    // Its step has been looked over.
    if (self->snapshot->flags & MOVER_PARKED && self->snapshot->flags & MOVER_FEELS &&
        other->snapshot->flags & (MOVER_CHASES | MOVER_ASLEEP))
        return;
    if (relation == GOES_AROUND && self->snapshot->flags & MOVER_FEELS) {
        keep_slack(weighing, neighbour, relation, 0);
        return;
    }
    float berth = self->snapshot->flags & other->snapshot->flags & MOVER_PARKED ? PARKED_BERTH : 1;
    float slack = berth * lesser(SLACK_RADII * lesser(self->radius, other->radius), weighing->most_slack);
    if (relation == FOLLOWS && self->snapshot->flags & MOVER_CLOSES_UP) slack *= SLIGHT_SHARE;
    if (relation != GOES_FIRST) keep_slack(weighing, neighbour, relation, slack);
    if (relation == FOLLOWS && (other->snapshot->flags & MOVER_ASLEEP || weighing->shifts ||
                                self->snapshot->top_speed < OVERTAKING * other->snapshot->top_speed))
        return;
    if (is_zero(other->avoidance) && neighbour->gap > weighing->aim_distance) return;
    Vec aside = sidestep(self, neighbour, sub(weighing->regulated, other->avoidance), slack);
    float share = relation != GOES_FIRST ? berth : is_zero(weighing->regulated) ? 0 : 1;
    weighing->aside = add_scaled(weighing->aside, aside, share);
}

static void choose_wakes(const Surroundings *around, Courtesy *courtesy, float aim_distance) {
    uint32_t count = 0;
    for (const Neighbour *neighbour = around->neighbours;
         neighbour < around->neighbours + around->neighbour_count; neighbour++) {
        const Mover *other = neighbour->mover;
        if (!(other->snapshot->flags & MOVER_ASLEEP) || count == MOST_WAKES) continue;
        float closing = dot(courtesy->avoidance, neighbour->toward);
        if (closing < least_push(around->self) || neighbour->gap > closing * CLOSING_SECONDS) continue;
        // It would touch the sleeper before the end of its walk.
        float walk = courtesy->pusher ? FAR_AWAY : aim_distance;
        Vec end =
            add_scaled(around->self->at, normalized(courtesy->avoidance), lesser(walk, neighbour->apart));
        if (segment_distance_squared(other->at, around->self->at, end) <
                squared(around->self->radius + other->radius) &&
            relation_to(around, neighbour) == GOES_FIRST)
            courtesy->wakes[count++] = other->unit;
    }
}

// Going round a fellow that is slow to start would only put it in the way of the next.
static void keep_station(Weighing *weighing) {
    const Surroundings *around = weighing->around;
    const Mover *self = around->self;
    const Journey *journeys = around->units->journey.at;
    Vec way = self->snapshot->way;
    for (const Neighbour *neighbour = around->neighbours;
         neighbour < around->neighbours + around->neighbour_count; neighbour++) {
        const Mover *other = neighbour->mover;
        if (!(self->snapshot->flags & other->snapshot->flags & MOVER_IN_STREAM) ||
            journeys[self->unit].order != journeys[other->unit].order ||
            dot(way, other->snapshot->way) < STREAM_COSINE)
            continue;
        float ahead = dot(way, neighbour->toward) * neighbour->apart,
              contact = self->radius + other->radius + SLACK_RADII * lesser(self->radius, other->radius),
              overlap = squared(contact) - squared(cross(way, neighbour->toward) * neighbour->apart);
        if (ahead <= 0 || overlap <= 0) continue;
        float run = ahead - sqrtf(overlap),
              most = greater(dot(other->avoidance, way), 0) + greater(run, 0) / SIDESTEP_SECONDS;
        if (run > weighing->aim_distance || most >= length(weighing->regulated)) continue;
        weighing->regulated = scale(way, most);
        weighing->courtesy.hindrance = other;
    }
}

Courtesy right_of_way(const Surroundings *around, Vec regulated, float aim_distance, bool shifts) {
    Weighing weighing;
    weighing.around = around;
    weighing.regulated = regulated;
    weighing.aside = vec(0, 0);
    weighing.aim_distance = aim_distance;
    weighing.worst_loss = 0;
    weighing.shifts = shifts;

    // Large bodies would want more slack than their places leave, and push each other off those for ever.
    weighing.most_slack = aim_distance < NEAR_RADII * around->self->radius
                              ? units_place_gap(around->units, around->self->unit) / 4
                              : FAR_AWAY;
    if (weighing.most_slack < FAR_AWAY && around->self->snapshot->flags & MOVER_FEELS)
        weighing.most_slack = 0;
    weighing.margin =
        2 * SLACK_RADII * around->self->radius + around->self->snapshot->top_speed * TICK_SECONDS;

    weighing.courtesy = (Courtesy){.wakes = {NONE, NONE}};
    weighing.limits.count = weighing.push_count = 0;
    if (shifts) {
        keep_station(&weighing);
        regulated = weighing.regulated;
    }
    if (around->neighbour_count || !surroundings_walls_allow(around, scale(regulated, TICK_SECONDS))) {
        // Walls are minded a little ahead, but a fast unit passes corners too quickly for that.
        float seconds = clamp(around->self->radius / 2 / around->self->snapshot->top_speed, TICK_SECONDS,
                              CLOSING_SECONDS / 2);
        surroundings_limit_by_walls(around, &weighing.limits, seconds);
    }
    for (uint32_t i = 0; i < around->neighbour_count; i++) weigh(&weighing, &around->neighbours[i]);
    // In a stream that gets on, one waits for those ahead but never backs off for them.
    if (weighing.push_count &&
        (!weighing.courtesy.pusher || (rank_precedence(weighing.courtesy.pusher->snapshot->rank) >=
                                       rank_precedence(around->self->snapshot->rank))) &&
        around->self->snapshot->flags & MOVER_IN_STREAM)
        weighing.limits.list[weighing.limits.count++] =
            (HalfPlane){scale(around->self->snapshot->way, -1), 0, NONE};
    for (uint32_t i = 0; i < weighing.push_count; i++)
        weighing.limits.list[weighing.limits.count++] = weighing.pushes[i];
    float top_speed = around->self->snapshot->top_speed;

    Vec aside = at_most(weighing.aside, top_speed);
    Vec target = is_zero(aside) ? regulated
                                : at_most(add(regulated, aside), greater(length(regulated), length(aside)));
    weighing.courtesy.avoidance = half_planes_solve(&weighing.limits, target, top_speed);
    // Creeping around a rival that stands on the one spot would lead nowhere.
    const Mover *hindrance = weighing.courtesy.hindrance;
    if (hindrance && !weighing.courtesy.pusher && is_zero(hindrance->velocity) &&
        are_rivals(around, hindrance) && length(weighing.courtesy.avoidance) < SLOW_SHARE * length(regulated))
        weighing.courtesy.avoidance = vec(0, 0);
    choose_wakes(around, &weighing.courtesy, aim_distance);
    return weighing.courtesy;
}
