// Two rules decide who gives way: among units that go the same way, the one behind; otherwise the lower rank.
// Whoever gives way steps aside early, and keeps a little slack to the other's intended motion.
#include "sim/motion/right_of_way.h"

#include "sim/traffic/rank.h"

#define CLOSING_SECONDS 0.1f // a gap may be closed down to the slack over this time
#define WALL_SECONDS 0.05f
#define SIDESTEP_SECONDS 0.4f // how soon a collision must be for a step aside
#define SAME_WAY 0.3f         // cosine
#define OVERTAKING 1.15f      // a unit this much faster goes around
#define DEAD_AHEAD 0.1f       // of the two radii: so nearly head-on that both keep right
#define LEAST_PUSH 4.0f       // units a second, or for a very slow unit
#define LEAST_PUSH_SHARE 0.1f // this much of its speed
// Of its speed; the rest is for stepping aside, or it would be driven along for ever.
#define RETREAT_SHARE 0.85f
#define IN_LINE 0.4f // cosine
// Of the slack and the step aside. A parked crowd squeezes up, so that a walker need not shift all of it.
#define PARKED_BERTH 0.4f
#define AMONG_PLACES_RADII 4.0f
#define PLACE_GAP_SHARE 0.25f
#define CREEPING_SHARE 0.4f
#define COURTESY_SHARE 0.5f // of a step aside that the one with right of way takes too

typedef enum Relation {
    GOES_FIRST, // the other gives way
    LEADS,      // the other follows
    FOLLOWS,
    GIVES_WAY,
    GOES_AROUND, // the other cannot give way
} Relation;

static bool are_rivals(const Surroundings *around, const Mover *other) {
    const Units *units = around->units;
    const Mover *self = around->self;
    return (self->mind->flags | other->mind->flags) & MOVER_SHARES_GOAL && units->has_goal.at[self->unit] &&
           units->has_goal.at[other->unit] &&
           distance_squared(units->goal.at[self->unit], units->goal.at[other->unit]) <
               squared(self->radius + other->radius);
}

static bool outranks(const Mover *a, const Mover *b) {
    return a->mind->rank != b->mind->rank ? a->mind->rank < b->mind->rank : a->unit < b->unit;
}

// One that is pushed passes on the weight of whoever pushes it.
static bool stands_against(const Units *units, const Mover *parked, const Mover *other) {
    return parked->mind->flags & MOVER_PARKED && !units_yields(units, parked->unit, other->unit) &&
           !units_yields(units, parked->unit, other->mind->pushes_for);
}

static Relation relation_to(const Surroundings *around, const Neighbour *neighbour) {
    const Mover *self = around->self, *other = neighbour->mover;
    if (other->mind->flags & (MOVER_FIXED | MOVER_KNOCKED)) return GOES_AROUND;
    if ((self->mind->flags | other->mind->flags) & MOVER_PARKED && units_differ_in_priority(around->units)) {
        bool stands = stands_against(around->units, other, self),
             resists = stands_against(around->units, self, other);
        if (stands && (!resists || other->mind->flags & MOVER_ASLEEP)) return GOES_AROUND;
        if (resists && !stands && !(other->mind->flags & MOVER_ASLEEP)) return GOES_FIRST;
    }
    bool same_way = dot(self->mind->way, other->mind->way) > SAME_WAY;
    // Pushing a rival off the one spot that both want, or a stalled unit into its jam, would never end.
    if (other->mind->flags & MOVER_ASLEEP)
        return same_way || are_rivals(around, other) ||
                       units_both_shut_out(around->units, self->unit, other->unit)
                   ? FOLLOWS
                   : GOES_FIRST;
    if (self->mind->queue != NONE && self->mind->queue == other->mind->queue &&
        self->mind->queue_distance != other->mind->queue_distance &&
        rank_precedence(self->mind->rank) == rank_precedence(other->mind->rank))
        return other->mind->queue_distance < self->mind->queue_distance ? FOLLOWS : LEADS;
    if (same_way && self->mind->flags & other->mind->flags & MOVER_IN_STREAM &&
        rank_precedence(self->mind->rank) == rank_precedence(other->mind->rank)) {
        float ahead = dot(neighbour->toward, add(self->mind->way, other->mind->way));
        return ahead > 0 || (ahead == 0 && outranks(other, self)) ? FOLLOWS : LEADS;
    }

    if (self->mind->flags & other->mind->flags & MOVER_SHARES_GOAL && are_rivals(around, other))
        return outranks(other, self) ? FOLLOWS : LEADS;
    return outranks(other, self) ? GIVES_WAY : GOES_FIRST;
}

static float least_push(const Mover *self) {
    return lesser(LEAST_PUSH, LEAST_PUSH_SHARE * self->mind->top_speed);
}

// The sideways velocity that would make the two just miss; zero if they do anyway.
static Vec sidestep(const Mover *self, const Neighbour *neighbour, Vec relative, float slack) {
    float closing = dot(relative, neighbour->toward);
    if (closing < least_push(self) || neighbour->gap - slack > closing * SIDESTEP_SECONDS) return vec(0, 0);
    float speed = length(relative), contact = self->radius + neighbour->mover->radius;
    Vec along = scale(relative, 1 / speed);
    float miss = cross(along, neighbour->toward) * neighbour->apart; // positive: the other is to the right
    float side = miss > DEAD_AHEAD * contact ? -1.0f : 1.0f, needed = contact + slack + side * miss;
    if (needed <= 0) return vec(0, 0);
    float ahead = dot(along, neighbour->toward) * neighbour->apart;
    return scale(right_of(along), side * needed * speed / greater(ahead, contact / 2));
}

typedef struct Weighing {
    const Surroundings *around;
    Vec desired, aside;
    float aim_distance, worst_loss;
    float most_slack;
    float margin; // a gap at which a neighbour that it does not close on is of no concern
    float pace;   // the share of the desired velocity that it may have
    Courtesy courtesy;
    HalfPlanes limits;
    uint32_t push_count;
    HalfPlane pushes[MOST_NEIGHBOURS]; // limits that standing still would not meet
} Weighing;

static void keep_slack(Weighing *weighing, const Neighbour *neighbour, Relation relation, float slack) {
    const Mover *other = neighbour->mover;
    // Room is taken only as the other really leaves it, but given as soon as it means to come.
    float leaving = lesser(dot(other->intent, neighbour->toward), dot(other->velocity, neighbour->toward));
    float most = greater(leaving + (neighbour->gap - slack) / CLOSING_SECONDS, lesser(leaving, 0));
    if (most > -least_push(weighing->around->self) ||
        (relation == FOLLOWS && other->mind->flags & MOVER_SHARES_GOAL &&
         weighing->around->self->mind->flags & MOVER_SHARES_GOAL))
        most = greater(most, 0);
    float loss = dot(weighing->desired, neighbour->toward) - most;
    if (loss > weighing->worst_loss) {
        weighing->worst_loss = loss;
        weighing->courtesy.hindrance = other;
    }
    // Sliding around one that has halted would spread the line over the oncoming lane.
    if (relation == FOLLOWS && other->mind->flags & MOVER_HALTED &&
        weighing->around->self->mind->flags & MOVER_IN_STREAM && loss > 0 &&
        dot(weighing->around->self->mind->way, neighbour->toward) > IN_LINE)
        weighing->pace =
            lesser(weighing->pace,
                   greater(most, 0) / greater(dot(weighing->desired, neighbour->toward), LEAST_PUSH));
    HalfPlane limit = {neighbour->toward,
                       greater(most, -RETREAT_SHARE * weighing->around->self->mind->top_speed), other->unit};
    if (most >= 0) {
        weighing->limits.list[weighing->limits.count++] = limit;
        return;
    }
    weighing->pushes[weighing->push_count++] = limit;
    const Mover **pusher = &weighing->courtesy.pusher;
    // One that is stuck is in the way even if it would like to go elsewhere.
    bool in_its_way = loss > 0 || !(weighing->around->self->mind->flags & (MOVER_IN_STREAM | MOVER_PARKED));
    if (relation != GIVES_WAY || !in_its_way || (*pusher && outranks(*pusher, other))) return;
    *pusher = other;
    SWAP(HalfPlane, weighing->pushes[0], weighing->pushes[weighing->push_count - 1]);
}

static void weigh(Weighing *weighing, const Neighbour *neighbour) {
    const Mover *self = weighing->around->self, *other = neighbour->mover;
    // In a crowd that marches in step, nearly every neighbour ends here.
    float closing = dot(weighing->desired, neighbour->toward) -
                    lesser(dot(other->intent, neighbour->toward), dot(other->velocity, neighbour->toward));
    if (greater(closing, 0) * SIDESTEP_SECONDS + weighing->margin < neighbour->gap) return;
    Relation relation = relation_to(weighing->around, neighbour);
    if (relation == LEADS) return;
    float berth = self->mind->flags & other->mind->flags & MOVER_PARKED ? PARKED_BERTH : 1;
    float slack = berth * lesser(SLACK_RADII * lesser(self->radius, other->radius), weighing->most_slack);
    if (relation != GOES_FIRST) keep_slack(weighing, neighbour, relation, slack);
    if (relation == FOLLOWS &&
        (other->mind->flags & MOVER_ASLEEP || self->mind->top_speed < OVERTAKING * other->mind->top_speed))
        return;
    if (is_zero(other->intent) && neighbour->gap > weighing->aim_distance) return;
    Vec aside = sidestep(self, neighbour, sub(weighing->desired, other->intent), slack);
    float share = relation != GOES_FIRST ? berth : is_zero(weighing->desired) ? 0 : COURTESY_SHARE;
    weighing->aside = add_scaled(weighing->aside, aside, share);
}

static void choose_wakes(const Surroundings *around, Courtesy *courtesy, float aim_distance) {
    uint32_t count = 0;
    for (const Neighbour *neighbour = around->neighbours;
         neighbour < around->neighbours + around->neighbour_count; neighbour++) {
        const Mover *other = neighbour->mover;
        if (!(other->mind->flags & MOVER_ASLEEP) || count == MOST_WAKES) continue;
        float closing = dot(courtesy->intent, neighbour->toward);
        if (closing < least_push(around->self) || neighbour->gap > closing * CLOSING_SECONDS) continue;
        // It would touch the sleeper before the end of its walk.
        float walk = courtesy->pusher ? FAR_AWAY : aim_distance;
        Vec end = add_scaled(around->self->at, normalized(courtesy->intent), lesser(walk, neighbour->apart));
        if (segment_distance_squared(other->at, around->self->at, end) <
                squared(around->self->radius + other->radius) &&
            relation_to(around, neighbour) == GOES_FIRST)
            courtesy->wakes[count++] = other->unit;
    }
}

Courtesy right_of_way(const Surroundings *around, Vec desired, float aim_distance) {
    Weighing weighing;
    weighing.around = around;
    weighing.desired = desired;
    weighing.aside = vec(0, 0);
    weighing.aim_distance = aim_distance;
    weighing.worst_loss = 0;
    // Large bodies would want more slack than their places leave, and push each other off those for ever.
    weighing.most_slack = aim_distance < AMONG_PLACES_RADII * around->self->radius
                              ? PLACE_GAP_SHARE * settings_place_gap(around->units->settings)
                              : FAR_AWAY;
    weighing.margin = 2 * SLACK_RADII * around->self->radius + around->self->mind->top_speed * TICK_SECONDS;
    weighing.pace = 1;
    weighing.courtesy = (Courtesy){.wakes = {NONE, NONE}};
    weighing.limits.count = weighing.push_count = 0;
    if (around->neighbour_count || !surroundings_walls_allow(around, scale(desired, TICK_SECONDS))) {
        // Walls are minded a little ahead, but a fast unit passes corners too quickly for that.
        float seconds =
            clamp(around->self->radius / 2 / around->self->mind->top_speed, TICK_SECONDS, WALL_SECONDS);
        surroundings_limit_by_walls(around, &weighing.limits, seconds);
    }
    for (uint32_t i = 0; i < around->neighbour_count; i++) weigh(&weighing, &around->neighbours[i]);
    // In a stream that gets on, one waits for those ahead but never backs off for them.
    if (weighing.push_count && !weighing.courtesy.pusher && around->self->mind->flags & MOVER_IN_STREAM)
        weighing.limits.list[weighing.limits.count++] =
            (HalfPlane){scale(around->self->mind->way, -1), 0, NONE};
    for (uint32_t i = 0; i < weighing.push_count; i++)
        weighing.limits.list[weighing.limits.count++] = weighing.pushes[i];
    float top_speed = around->self->mind->top_speed;
    weighing.courtesy.halted = weighing.pace < 1;
    desired = scale(desired, weighing.pace);
    Vec aside = at_most(weighing.aside, top_speed);
    Vec target =
        is_zero(aside) ? desired : at_most(add(desired, aside), greater(length(desired), length(aside)));
    weighing.courtesy.intent = half_planes_solve(&weighing.limits, target, top_speed);
    // Creeping around a rival that stands on the one spot would lead nowhere.
    const Mover *hindrance = weighing.courtesy.hindrance;
    if (hindrance && !weighing.courtesy.pusher && is_zero(hindrance->velocity) &&
        are_rivals(around, hindrance) && length(weighing.courtesy.intent) < CREEPING_SHARE * length(desired))
        weighing.courtesy.intent = vec(0, 0);
    choose_wakes(around, &weighing.courtesy, aim_distance);
    return weighing.courtesy;
}
