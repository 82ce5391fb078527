// The exceptions to the ordinary right of way, one pair at a time.
#include "sim/avoid/relations.h"

#include "sim/steer/rank.h"
#include "sim/units/chasing.h"

bool relations_are_rivals(Surroundings around, uint32_t slot) {
    const Units *units = around.batch->units;
    Mover self = surroundings_self(around), other = surroundings_other(around, slot);
    if (self.flags & other.flags & MOVER_SHUT_OUT) return true;
    return (self.flags | other.flags) & MOVER_SHARES_GOAL && units->has_goal.at[self.unit] &&
           units->has_goal.at[other.unit] &&
           distance_squared(units->goal.at[self.unit], units->goal.at[other.unit]) <
               squared(self.radius + other.radius);
}

// One that is pushed passes on the weight of whoever pushes it.
static inline bool stands_against(const Batch *batch, Mover parked, Mover other) {
    return parked.flags & MOVER_PARKED && !units_yields(batch->units, parked.unit, other.unit) &&
           (other.flags & MOVER_ASLEEP ||
            !units_yields(batch->units, parked.unit, batch->snapshots[other.unit].pushes_for));
}

static inline bool holds_off(const Units *units, Mover standing, Mover chaser) {
    return standing.flags & (MOVER_PARKED | MOVER_PAUSES) && chaser.flags & MOVER_CHASES &&
           chasing_is_held_off(units, chaser.unit, standing.unit);
}

bool relations_close_in_together(Surroundings around, uint32_t slot) {
    const Units *units = around.batch->units;
    Mover self = surroundings_self(around), other = surroundings_other(around, slot);
    if (rank_precedence(other.rank) < rank_precedence(self.rank)) return false;
    const Chase *own = &units->chases.at[self.unit], *its = &units->chases.at[other.unit];
    return own->place == its->place && units->team.at[self.unit] == units->team.at[other.unit] &&
           dot(sub(own->mark, self.at), sub(its->mark, other.at)) > 0;
}

Relation relation_to(Surroundings around, uint32_t slot, Relation ordinary) {
    const Units *units = around.batch->units;
    Mover self = surroundings_self(around), other = surroundings_other(around, slot);
    if (other.flags & (MOVER_FIXED | MOVER_KNOCKED) ||
        (self.flags & MOVER_CHASES && units->chases.at[self.unit].target_row == other.unit) ||
        holds_off(units, other, self))
        return GOES_AROUND;
    if (holds_off(units, self, other)) return LEADS;
    if ((self.flags | other.flags) & MOVER_PARKED && units_differ_in_priority(units)) {
        bool stands = stands_against(around.batch, other, self),
             resists = stands_against(around.batch, self, other);
        if (stands && (!resists || other.flags & MOVER_ASLEEP)) return GOES_AROUND;
        if (resists && !stands && !(other.flags & MOVER_ASLEEP)) return GOES_FIRST;
    }
    // Pushing a rival off the one spot that both want, or a stalled unit into its jam, would never end.
    if (other.flags & MOVER_ASLEEP)
        return dot(self.way, other.way) > SAME_WAY || relations_are_rivals(around, slot) ? FOLLOWS
                                                                                         : GOES_FIRST;
    if ((ordinary == GIVES_WAY || ordinary == GOES_FIRST) &&
        self.flags & other.flags & (MOVER_SHARES_GOAL | MOVER_SHUT_OUT) && relations_are_rivals(around, slot))
        return ordinary == GIVES_WAY ? FOLLOWS : LEADS;
    return ordinary;
}

// Going round a fellow that is slow to start would only put it in the way of the next.
uint32_t relations_keep_station(Surroundings around, float aim_distance, Vec *regulated) {
    const Journey *journeys = around.batch->units->journey.at;
    Mover self = surroundings_self(around);
    uint32_t hindrance = NONE;
    for (uint32_t slot = 0; slot < surroundings_count(around); slot++) {
        Mover other = surroundings_other(around, slot);
        if (!(self.flags & other.flags & MOVER_IN_STREAM) || dot(self.way, other.way) < STREAM_COSINE)
            continue;
        Vec toward = vec_in(&around.batch->slots[slot].toward, around.lane);
        float apart = around.batch->slots[slot].apart[around.lane], ahead = dot(self.way, toward) * apart,
              contact = self.radius + other.radius + SLACK_RADII * lesser(self.radius, other.radius),
              overlap = squared(contact) - squared(cross(self.way, toward) * apart);
        if (ahead <= 0 || overlap <= 0 || journeys[self.unit].order != journeys[other.unit].order) continue;
        float run = ahead - sqrtf(overlap),
              most = greater(dot(other.avoidance, self.way), 0) + greater(run, 0) / SIDESTEP_SECONDS;
        if (run > aim_distance || most >= length(*regulated)) continue;
        *regulated = scale(self.way, most);
        hindrance = slot;
    }
    return hindrance;
}

bool relations_wakes(Surroundings around, uint32_t slot, Vec velocity, float walk) {
    Mover self = surroundings_self(around), sleeper = surroundings_other(around, slot);
    Vec end =
        add_scaled(self.at, normalized(velocity), lesser(walk, around.batch->slots[slot].apart[around.lane]));
    return segment_distance_squared(sleeper.at, self.at, end) < squared(self.radius + sleeper.radius) &&
           relation_to(around, slot, GOES_FIRST) == GOES_FIRST;
}
