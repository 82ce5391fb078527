// Who gives way to whom, and the velocity that follows from it. Only one of two units gives way: among those
// that go the same way, the one behind; otherwise the one whose rank comes later. It steps aside early, and
// keeps a little slack to the other's velocity. relations.h has the exceptions.

// The limits that standing still would not meet, for one unit. They are met last, but for the pusher's.
typedef struct Pushes {
    uint32_t count;
    struct Push {
        uint32_t slot;
        float most;
    } list[MOST_NEIGHBOURS];
} Pushes;

typedef struct Weighing {
    WideVec regulated, aside;
    Wide aim_distance, most_slack, least_push, worst_loss;
    Wide margin; // a gap at which a neighbour that it does not close on is of no concern
    WideTest takes_part, shifts;
    WideInt hindrance, pusher; // slots, or NONE
    WideInt hindering_unit, pushing_unit;
    const Batch *batch;
    HalfPlanes *limits;
    uint32_t pushed; // a bit for each lane that has pushes
    Pushes pushes[WIDE_LANES];
} Weighing;

WIDE WideTest outranks(const MoverLanes *a, const MoverLanes *b) {
    WideInt rank = wide_load_ints(a->rank), its = wide_load_ints(b->rank);
    return (rank < its) | ((rank == its) & (wide_load_ints(a->unit) < wide_load_ints(b->unit)));
}

WIDE WideInt relations_in(const Batch *batch, uint32_t number, WideTest lanes, WideTest same_way) {
    const Slot *slot = &batch->slots[number];
    const MoverLanes *self = &batch->self, *other = &slot->other;
    WideInt flags = wide_load_ints(self->flags), its_flags = wide_load_ints(other->flags);
    WideTest is_outranked = outranks(other, self),
             in_stream = same_way & wide_has(flags & its_flags, MOVER_IN_STREAM) &
                         (wide_load_ints(self->rank) >> RANK_PRECEDENCE_SHIFT ==
                          wide_load_ints(other->rank) >> RANK_PRECEDENCE_SHIFT);
    Wide ahead = wide_dot(wide_load_vec(&slot->toward),
                          wide_add(wide_load_vec(&self->way), wide_load_vec(&other->way)));
    WideInt relation = wide_pick_int(
        in_stream,
        wide_pick_int((ahead > 0) | ((ahead == 0) & is_outranked), wide_int_of(FOLLOWS), wide_int_of(LEADS)),
        wide_pick_int(is_outranked, wide_int_of(GIVES_WAY), wide_int_of(GOES_FIRST)));
    FOR_LANES_IN (lane, wide_bits(lanes & wide_has(flags | its_flags, MOVER_EXCEPTIONS)))
        relation[lane] = (int32_t)relation_to((Surroundings){batch, lane}, number, (Relation)relation[lane]);
    return relation;
}

static void note_push(Weighing *weighing, uint32_t lane, struct Push push, bool gives_way, bool loses) {
    Surroundings around = {weighing->batch, lane};
    Pushes *pushes = &weighing->pushes[lane];
    if (!(weighing->pushed >> lane & 1)) pushes->count = 0;
    weighing->pushed |= 1u << lane;
    pushes->list[pushes->count++] = push;
    // One that is stuck is in the way even if it would like to go elsewhere.
    Mover self = surroundings_self(around), other = surroundings_other(around, push.slot);
    if (!gives_way || !(loses || !(self.flags & (MOVER_IN_STREAM | MOVER_PARKED)) ||
                        units_ticks_stuck(weighing->batch->units, self.unit) > SLOW_TICKS))
        return;
    if ((uint32_t)weighing->pusher[lane] != NONE) {
        Mover best = surroundings_other(around, (uint32_t)weighing->pusher[lane]);
        if (best.rank != other.rank ? best.rank < other.rank : best.unit < other.unit) return;
    }
    weighing->pusher[lane] = (int32_t)push.slot;
    weighing->pushing_unit[lane] = (int32_t)other.unit;
    SWAP(struct Push, pushes->list[0], pushes->list[pushes->count - 1]);
}

// Room is taken only as the other really leaves it, but given as soon as it means to come.
WIDE void keep_slack(Weighing *weighing, uint32_t number, WideTest lanes, WideInt relation, Wide slack,
                     Wide leaving) {
    const Batch *batch = weighing->batch;
    const Slot *slot = &batch->slots[number];
    WideVec toward = wide_load_vec(&slot->toward);
    WideInt flags = wide_load_ints(batch->self.flags), both = flags & wide_load_ints(slot->other.flags);
    WideTest follows = relation == FOLLOWS;
    Wide seconds = wide_pick(follows & wide_has(flags, MOVER_CLOSES_UP), wide_of(FOLLOWING_SECONDS),
                             wide_of(CLOSING_SECONDS));
    Wide most =
        wide_greater(leaving + (wide_load(slot->gap) - slack) / seconds, wide_lesser(leaving, (Wide){0}));
    WideTest is_pushed = lanes & (most <= -weighing->least_push) & (most < 0) &
                         ~(follows & wide_has(both, MOVER_SHARES_GOAL | MOVER_SHUT_OUT));
    FOR_LANES_IN (lane, wide_bits(is_pushed & wide_has(both, MOVER_FEELS)))
        is_pushed[lane] = -(int32_t)!relations_close_in_together((Surroundings){batch, lane}, number);
    most = wide_pick(is_pushed, most, wide_positive(most));
    Wide loss = wide_dot(weighing->regulated, toward) - most;
    WideTest is_worst = lanes & (loss > weighing->worst_loss);
    weighing->worst_loss = wide_pick(is_worst, loss, weighing->worst_loss);
    weighing->hindrance = wide_pick_int(is_worst, wide_int_of(number), weighing->hindrance);
    weighing->hindering_unit =
        wide_pick_int(is_worst, wide_load_ints(slot->other.unit), weighing->hindering_unit);
    half_planes_add(weighing->limits, lanes & ~is_pushed, toward, most);
    FOR_LANES_IN (lane, wide_bits(is_pushed))
        note_push(weighing, lane,
                  (struct Push){number, greater(most[lane], -RETREAT_SHARE * batch->top_speed[lane])},
                  relation[lane] == GIVES_WAY, loss[lane] > 0);
}

// Adds a share of the sideways velocity that would make the two just miss, unless they do anyway. One that
// follows goes around only if it is much faster.
WIDE void sidestep(Weighing *weighing, const Slot *slot, WideTest lanes, WideTest follows, Wide slack,
                   Wide share) {
    WideVec toward = wide_load_vec(&slot->toward),
            relative = wide_sub(weighing->regulated, wide_load_vec(&slot->other.avoidance));
    Wide closing = wide_dot(relative, toward), apart = wide_load(slot->apart);
    lanes &= (closing >= weighing->least_push) & (wide_load(slot->gap) - slack <= closing * SIDESTEP_SECONDS);
    if (!wide_bits(lanes)) return;
    lanes &= ~(follows & (wide_load(weighing->batch->top_speed) <
                          OVERTAKING * top_speeds_of(weighing->batch->units, &slot->other)));
    if (!wide_bits(lanes)) return;
    Wide speed = wide_length(relative),
         contact = wide_load(weighing->batch->self.radius) + wide_load(slot->other.radius);
    WideVec along = wide_scale(relative, 1 / speed);
    Wide miss = wide_cross(along, toward) * apart; // positive: the other is to the right
    // Nearly head-on, both keep right.
    Wide side = wide_pick(miss > SLIGHT_SHARE * contact, wide_of(-1), wide_of(1)),
         needed = contact + slack + side * miss, ahead = wide_dot(along, toward) * apart;
    WideVec aside =
        wide_scale(wide_right_of(along), side * needed * speed / wide_greater(ahead, contact / 2));
    weighing->aside =
        wide_pick_vec(lanes & (needed > 0), wide_add_scaled(weighing->aside, aside, share), weighing->aside);
}

WIDE void weigh(Weighing *weighing, uint32_t number) {
    const Batch *batch = weighing->batch;
    const Slot *slot = &batch->slots[number];
    const MoverLanes *self = &batch->self, *other = &slot->other;
    WideVec toward = wide_load_vec(&slot->toward), its_avoidance = wide_load_vec(&other->avoidance);
    WideInt flags = wide_load_ints(self->flags), its_flags = wide_load_ints(other->flags);
    Wide gap = wide_load(slot->gap),
         leaving =
             wide_lesser(wide_dot(its_avoidance, toward), wide_dot(wide_load_vec(&other->velocity), toward)),
         closing = wide_dot(weighing->regulated, toward) - leaving;
    WideTest same_way = wide_dot(wide_load_vec(&self->way), wide_load_vec(&other->way)) > SAME_WAY,
             feels = wide_has(flags, MOVER_FEELS);
    WideTest lanes = weighing->takes_part & fills(batch, number) &
                     (wide_positive(closing) * SIDESTEP_SECONDS + weighing->margin >= gap);
    lanes &= ~(same_way & wide_has(flags & its_flags, MOVER_IN_RANKS)); // their reservations keep them apart
    // The step of one that shuffles up has been looked over.
    lanes &= ~(feels & wide_has(flags, MOVER_PARKED) & wide_has(its_flags, MOVER_CHASES | MOVER_ASLEEP));
    if (!wide_bits(lanes)) return;

    WideInt relation = relations_in(batch, number, lanes, same_way);
    lanes &= relation != LEADS;
    WideTest follows = relation == FOLLOWS, goes_first = relation == GOES_FIRST,
             hugs = feels & (relation == GOES_AROUND);
    Wide berth = wide_pick(wide_has(flags & its_flags, MOVER_PARKED), wide_of(PARKED_BERTH), wide_of(1));
    Wide slack =
        berth * wide_lesser(SLACK_RADII * wide_lesser(wide_load(self->radius), wide_load(other->radius)),
                            weighing->most_slack);
    slack = wide_pick(follows & wide_has(flags, MOVER_CLOSES_UP), slack * SLIGHT_SHARE, slack);
    keep_slack(weighing, number, lanes & ~goes_first, relation, wide_pick(hugs, (Wide){0}, slack), leaving);

    WideTest stays_behind = follows & (wide_has(its_flags, MOVER_ASLEEP) | weighing->shifts),
             stops_before = wide_is_zero(its_avoidance) & (gap > weighing->aim_distance);
    sidestep(weighing, slot,
             lanes & ~(hugs | stays_behind | stops_before | (goes_first & wide_is_zero(weighing->regulated))),
             follows, slack, wide_pick(goes_first, wide_of(1), berth));
}

// In a stream that gets on, one waits for those ahead but never backs off for them.
static void add_pushes(Weighing *weighing) {
    uint32_t first = weighing->limits->count;
    FOR_LANES_IN (lane, weighing->pushed) {
        Surroundings around = {weighing->batch, lane};
        Mover self = surroundings_self(around);
        uint32_t place = first, pusher = (uint32_t)weighing->pusher[lane];
        if (self.flags & MOVER_IN_STREAM &&
            (pusher == NONE ||
             rank_precedence(surroundings_other(around, pusher).rank) >= rank_precedence(self.rank)))
            half_planes_set(weighing->limits, place++, lane, scale(self.way, -1), 0);
        const Pushes *pushes = &weighing->pushes[lane];
        for (const struct Push *push = pushes->list; push < pushes->list + pushes->count; push++)
            half_planes_set(weighing->limits, place++, lane,
                            vec_in(&weighing->batch->slots[push->slot].toward, lane), push->most);
    }
}

// Walls are minded a little ahead, but a fast unit passes corners too quickly for that.
WIDE void mind_walls(Weighing *weighing) {
    const Batch *batch = weighing->batch;
    uint32_t lanes = batch->by_walls & wide_bits(weighing->takes_part);
    FOR_LANES_IN (lane, lanes & wide_bits(~fills(batch, 0))) {
        Vec step = scale(vec(weighing->regulated.x[lane], weighing->regulated.y[lane]), TICK_SECONDS);
        lanes ^= (uint32_t)surroundings_walls_allow((Surroundings){batch, lane}, step) << lane;
    }
    if (lanes)
        half_planes_add_walls(weighing->limits, batch, lanes,
                              wide_clamp(wide_load(batch->self.radius) / 2 / wide_load(batch->top_speed),
                                         wide_of(TICK_SECONDS), wide_of(CLOSING_SECONDS / 2)));
}

WIDE void begin_weighing(Weighing *weighing) {
    const Batch *batch = weighing->batch;
    Wide radius = wide_load(batch->self.radius), top_speed = wide_load(batch->top_speed);
    weighing->aside = (WideVec){{0}, {0}};
    weighing->worst_loss = (Wide){0};
    weighing->least_push = wide_lesser(wide_of(2 * STILL_SPEED), SLIGHT_SHARE * top_speed);
    weighing->margin = 2 * SLACK_RADII * radius + top_speed * TICK_SECONDS;
    weighing->hindrance = weighing->pusher = weighing->hindering_unit = weighing->pushing_unit =
        wide_int_of(NONE);
    weighing->limits->count = weighing->pushed = 0;
    // Large bodies would want more slack than their places leave, and push each other off those for ever.
    weighing->most_slack = wide_of(FAR_AWAY);
    FOR_LANES_IN (lane, wide_bits(weighing->takes_part & (weighing->aim_distance < NEAR_RADII * radius)))
        weighing->most_slack[lane] = batch->self.flags[lane] & MOVER_FEELS
                                         ? 0
                                         : units_place_gap(batch->units, batch->self.unit[lane]) / 4;
    FOR_LANES_IN (lane, wide_bits(weighing->takes_part & weighing->shifts)) {
        Vec regulated = vec(weighing->regulated.x[lane], weighing->regulated.y[lane]);
        uint32_t slot =
            relations_keep_station((Surroundings){batch, lane}, weighing->aim_distance[lane], &regulated);
        if (slot == NONE) continue;
        weighing->hindrance[lane] = (int32_t)slot;
        weighing->hindering_unit[lane] = (int32_t)batch->slots[slot].other.unit[lane];
        weighing->regulated.x[lane] = regulated.x;
        weighing->regulated.y[lane] = regulated.y;
    }
}

// Creeping around a rival that stands on the one spot would lead nowhere.
WIDE WideVec stop_for_rivals(const Weighing *weighing, WideVec avoidance) {
    WideTest creeps = (weighing->hindrance >= 0) & (weighing->pusher < 0) &
                      (wide_length(avoidance) < SLOW_SHARE * wide_length(weighing->regulated));
    uint32_t stops = 0;
    FOR_LANES_IN (lane, wide_bits(creeps)) {
        Surroundings around = {weighing->batch, lane};
        uint32_t slot = (uint32_t)weighing->hindrance[lane];
        Mover other = surroundings_other(around, slot);
        if ((other.flags | surroundings_self(around).flags) & (MOVER_SHARES_GOAL | MOVER_SHUT_OUT))
            stops |= (uint32_t)(is_zero(other.velocity) && relations_are_rivals(around, slot)) << lane;
    }
    return wide_pick_vec(wide_test_of(stops), (WideVec){{0}, {0}}, avoidance);
}

// Returns the avoidance velocities. A lane that takes no part keeps its regulated one.
WIDE WideVec right_of_way(Weighing *weighing) {
    begin_weighing(weighing);
    mind_walls(weighing);
    for (uint32_t slot = 0; slot < weighing->batch->slot_count; slot++) weigh(weighing, slot);
    if (weighing->pushed) add_pushes(weighing);
    Wide top_speed = wide_load(weighing->batch->top_speed);
    WideVec regulated = weighing->regulated, aside = wide_at_most(weighing->aside, top_speed),
            swerved = wide_at_most(wide_add(regulated, aside),
                                   wide_greater(wide_length(regulated), wide_length(aside)));
    return stop_for_rivals(weighing, half_planes_solve(weighing->limits,
                                                       wide_pick_vec(wide_is_zero(aside), regulated, swerved),
                                                       top_speed));
}

// Lists the sleepers that each would touch before the end of its walk, and that must make way for it.
WIDE void choose_wakes(const Weighing *weighing, WideVec avoidance, Move *moves) {
    const Batch *batch = weighing->batch;
    for (uint32_t number = 0; batch->by_sleepers && number < batch->slot_count; number++) {
        const Slot *slot = &batch->slots[number];
        Wide closing = wide_dot(avoidance, wide_load_vec(&slot->toward));
        WideTest nears = weighing->takes_part & fills(batch, number) &
                         wide_has(wide_load_ints(slot->other.flags), MOVER_ASLEEP) &
                         (closing >= weighing->least_push) &
                         (wide_load(slot->gap) <= closing * CLOSING_SECONDS);
        FOR_LANES_IN (lane, wide_bits(nears)) {
            uint32_t *wakes = moves[lane].wakes;
            if (wakes[MOST_WAKES - 1] == NONE &&
                relations_wakes((Surroundings){batch, lane}, number,
                                vec(avoidance.x[lane], avoidance.y[lane]),
                                weighing->pusher[lane] >= 0 ? FAR_AWAY : weighing->aim_distance[lane]))
                wakes[wakes[0] != NONE] = slot->other.unit[lane];
        }
    }
}
