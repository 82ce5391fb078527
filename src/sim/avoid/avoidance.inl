// Updates a batch: each unit gives way, eases its velocity, takes the safe step and turns.

// What each unit of a batch brings along.
typedef struct Wishes {
    VecLanes regulated, aim, heading;
    float beyond[MOST_LANES], acceleration[MOST_LANES];
    // A bit for each lane:
    uint32_t walks;  // under its own power
    uint32_t drives; // likewise, as a vehicle
    uint32_t shifts, has_facing, hosted;
} Wishes;

WIDE void read_wishes(const Batch *batch, Wishes *wishes) {
    const Units *units = batch->units;
    uint32_t in_use = (1u << batch->size) - 1, drives = 0, shifts = 0, has_facing = 0, hosted = 0;
    const void *regulated[WIDE_LANES], *aims[WIDE_LANES], *headings[WIDE_LANES];
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        uint32_t unit = batch->self.unit[lane];
        const PathCursor *path = &units->path.at[unit];
        const muster_type_def *type = &units_type(units, unit)->def;
        const Order *order = orders_of(batch->orders, unit);
        regulated[lane] = &units->regulated.at[unit];
        aims[lane] = &path->aim;
        headings[lane] = &units->heading.at[unit];
        if (type->turn_rate > 0) drives |= 1u << lane;
        if (orders_is_shifting(batch->orders, unit)) shifts |= 1u << lane;
        if (!is_zero(order->facing)) has_facing |= 1u << lane;
        if (units->journey.at[unit].hosted) hosted |= 1u << lane;
        wishes->beyond[lane] = path->beyond;
        wishes->acceleration[lane] = type->acceleration;
    }
    wide_store_vec(&wishes->regulated, wide_load_pairs(regulated));
    wide_store_vec(&wishes->aim, wide_load_pairs(aims));
    wide_store_vec(&wishes->heading, wide_load_pairs(headings));
    wishes->walks =
        in_use & ~wide_bits(wide_has(wide_load_ints(batch->self.flags), MOVER_FIXED | MOVER_KNOCKED));
    wishes->drives = wishes->walks & drives;
    wishes->has_facing = wishes->walks & has_facing;
    wishes->shifts = shifts;
    wishes->hosted = in_use & hosted;
}

// Braking and turning are instant, and speeding up is not.
WIDE WideVec ease(WideVec before, WideVec avoidance, Wide acceleration) {
    Wide gain = acceleration * TICK_SECONDS, slight = wide_lesser(wide_of(STILL_SPEED), gain);
    WideVec change = wide_sub(before, avoidance);
    Wide kept = wide_pick(wide_dot(before, avoidance) > 0, wide_length(before), (Wide){0});
    return wide_pick_vec(wide_dot(change, change) <= slight * slight, avoidance,
                         wide_at_most(avoidance, kept + gain));
}

// Sets what each move has to say of others. `wanted` is what each would do with nobody in its way.
WIDE WideVec give_way(const Batch *batch, const Wishes *wishes, HalfPlanes *limits, VecLanes *wanted,
                      Move *moves) {
    WideVec regulated = wide_load_vec(&wishes->regulated);
    regulated = wide_pick_vec(wide_test_of(wishes->walks),
                              wide_at_most(regulated, wide_load(batch->top_speed)), regulated);
    wide_store_vec(wanted, wide_pick_vec(wide_has(wide_load_ints(batch->self.flags), MOVER_FIXED),
                                         (WideVec){{0}, {0}}, regulated));
    FOR_LANES_IN (lane, wishes->drives)
        vec_put(wanted, lane, vehicle_arc(batch->orders, batch->self.unit[lane], vec_in(wanted, lane)));

    Weighing weighing;
    weighing.batch = batch;
    weighing.limits = limits;
    weighing.regulated = wide_load_vec(wanted);
    weighing.aim_distance =
        wide_length(wide_sub(wide_load_vec(&batch->self.at), wide_load_vec(&wishes->aim))) +
        wide_load(wishes->beyond);
    weighing.takes_part = wide_test_of(batch->orders->settings->give_way != 0 ? wishes->walks : 0);
    weighing.shifts = wide_test_of(wishes->shifts);
    WideVec avoidance = right_of_way(&weighing);
    Vec chosen[WIDE_LANES];
    wide_unpack(chosen, avoidance);
    FOR_EACH_LANE (lane) {
        Move *move = &moves[lane];
        move->dash = vec(0, 0);
        move->avoidance = chosen[lane];
        move->hindrance = (uint32_t)weighing.hindering_unit[lane];
        move->pusher = (uint32_t)weighing.pushing_unit[lane];
        move->wakes[0] = move->wakes[1] = NONE;
        move->turns = false;
    }
    choose_wakes(&weighing, avoidance, moves);
    // Whoever hinders a unit is asked how it gets on, and whether it would trade.
    for (uint32_t lane = 0; batch->units->now.longest_stride > 1 && lane < batch->size; lane++) {
        uint32_t other = moves[lane].hindrance == NONE ? batch->self.unit[lane] : moves[lane].hindrance;
        __builtin_prefetch(&batch->units->clocks.at[other]);
        __builtin_prefetch(&batch->units->path.at[other].aim);
        __builtin_prefetch(&batch->units->path.at[other].in_ranks);
    }
    return avoidance;
}

// Turns the vehicles, and those who take their final facing. Returns a bit for each.
WIDE uint32_t turn_on_purpose(const Batch *batch, const Wishes *wishes, const VecLanes *wanted, Move *moves) {
    const Orders *orders = batch->orders;
    uint32_t turned = wishes->drives;
    FOR_LANES_IN (lane, wishes->drives | wishes->has_facing) {
        uint32_t unit = batch->self.unit[lane];
        if (wishes->has_facing >> lane & 1 && avoidance_faces_at_last(orders, unit, moves[lane].avoidance)) {
            moves[lane].turns = heading_turn(orders->units, unit, orders_of(orders, unit)->facing);
            turned |= 1u << lane;
        } else if (wishes->drives >> lane & 1) {
            moves[lane].turns =
                vehicle_turn(orders->units, unit, vec_in(wanted, lane), moves[lane].avoidance);
        }
    }
    return turned;
}

// Cuts each velocity to what a step may take: no dash, and within a vehicle's cone. Returns a bit for each
// that has more to dash, and its `whole` velocity.
WIDE uint32_t cut_to_steps(const Batch *batch, const Wishes *wishes, VecLanes *stepped, Vec *whole) {
    const Units *units = batch->units;
    uint32_t dashes = 0;
    FOR_LANES_IN (lane, units->now.has_dashers ? (1u << batch->size) - 1 : wishes->drives) {
        uint32_t unit = batch->self.unit[lane];
        bool drives = wishes->drives >> lane & 1;
        Vec faced = vec_in(&wishes->heading, lane), own = vec_in(stepped, lane);
        float fastest = update_rate_longest_step(units, unit) * MUSTER_TICKS_PER_SECOND;
        if (!(batch->self.flags[lane] & MOVER_KNOCKED) && length(own) > fastest) {
            dashes |= 1u << lane;
            whole[lane] = drives ? heading_allow(units, unit, faced, own) : own;
            own = at_most(whole[lane], fastest);
        }
        vec_put(stepped, lane, drives ? heading_allow(units, unit, faced, own) : own);
    }
    return dashes;
}

// Returns the velocities that they have walked at.
WIDE WideVec take_steps(const Batch *batch, const Wishes *wishes, HalfPlanes *limits, WideVec eased,
                        Move *moves) {
    const Units *units = batch->units;
    VecLanes stepped, to;
    Vec whole[WIDE_LANES], ends[WIDE_LANES], walked[WIDE_LANES];
    wide_store_vec(&stepped, eased);
    uint32_t dashes = cut_to_steps(batch, wishes, &stepped, whole) & ~wishes->hosted;
    WideVec at = wide_load_vec(&batch->self.at);
    Steps steps = step_safely(batch, limits, wide_scale(wide_load_vec(&stepped), wide_of(TICK_SECONDS)));
    INVARIANT(steps_are_safe(batch, steps.to));
    wide_store_vec(&to, wide_pick_vec(wide_test_of(wishes->hosted), at, steps.to));
    FOR_LANES_IN (lane, wishes->drives)
        vec_put(&to, lane,
                avoidance_keep_to_cone((Surroundings){batch, lane}, vec_in(&wishes->heading, lane),
                                       vec_in(&to, lane)));
    WideVec step = wide_sub(wide_load_vec(&to), at),
            velocity = wide_scale(step, wide_of(MUSTER_TICKS_PER_SECOND));
    Wide size = wide_length(step);
    wide_unpack(ends, wide_load_vec(&to));
    wide_unpack(walked, velocity);
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        uint32_t unit = batch->self.unit[lane];
        moves[lane].to = ends[lane];
        moves[lane].blocker = (uint32_t)steps.blocker[lane];
        units->velocity.at[unit] = walked[lane];
        units->avoidance.at[unit] = moves[lane].avoidance;
        units->clearance.at[unit] = greater(units->clearance.at[unit] - size[lane], 0);
    }
    uint32_t knocked =
        wide_bits(wide_has(wide_load_ints(batch->self.flags), MOVER_KNOCKED)) & ((1u << batch->size) - 1);
    FOR_LANES_IN (lane, wishes->hosted | knocked | dashes) {
        avoidance_mind_outside_forces((Surroundings){batch, lane});
        if (dashes >> lane & 1)
            avoidance_leave_to_dash((Surroundings){batch, lane}, whole[lane], wishes->drives >> lane & 1,
                                    &moves[lane]);
        velocity.x[lane] = units->velocity.at[batch->self.unit[lane]].x;
        velocity.y[lane] = units->velocity.at[batch->self.unit[lane]].y;
    }
    return velocity;
}

// One that is to coast turns now as far as it would have on the way.
WIDE WideVec grant_and_turn(const Batch *batch, const Move *moves, WideVec avoidance, WideVec heading) {
    WideInt turns = {0};
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        uint32_t ticks = coasting_grant((Surroundings){batch, lane}, &moves[lane]);
        if (ticks && !units_is_vehicle(batch->units, batch->self.unit[lane])) turns[lane] = (int32_t)ticks;
    }
    if (batch->units->now.longest_stride == 1) return heading;
    Wide top_speed = wide_load(batch->top_speed), speed = wide_length(avoidance);
    turns &= speed >= HEADING_LEAST_SPEED * top_speed;
    for (int32_t turn = 0; turn < TROUBLED_TICKS; turn++) {
        WideTest lanes = (turns > turn) & (wide_dot(avoidance, heading) < FACING_COSINE * speed);
        if (!wide_bits(lanes)) break;
        heading = headings_follow(lanes, heading, avoidance, top_speed);
    }
    return heading;
}

static void update_batch(Batch *batch, HalfPlanes *limits, Move *moves) {
    Wishes wishes;
    VecLanes wanted;
    read_wishes(batch, &wishes);
    WideVec avoidance = give_way(batch, &wishes, limits, &wanted, moves);
    uint32_t turned = turn_on_purpose(batch, &wishes, &wanted, moves);
    WideVec eased = ease(wide_load_vec(&batch->self.velocity), avoidance, wide_load(wishes.acceleration)),
            walked = take_steps(batch, &wishes, limits,
                                wide_pick_vec(wide_test_of(wishes.walks), eased, avoidance), moves),
            heading = headings_follow(wide_test_of(wishes.walks), wide_load_vec(&wishes.heading), walked,
                                      wide_load(batch->top_speed));
    Vec headings[WIDE_LANES];
    wide_unpack(headings, grant_and_turn(batch, moves, avoidance, heading));
    for (uint32_t lane = 0; lane < batch->size; lane++)
        if (!(turned >> lane & 1)) batch->units->heading.at[batch->self.unit[lane]] = headings[lane];
}

// Each roster is drawn up a batch ahead, so that what it needs can be fetched meanwhile.
static void update_run(const Scene *scene, const uint32_t *indices, uint32_t count, BatchJudge judge,
                       void *context) {
    Batch batch;
    HalfPlanes limits;
    Move moves[WIDE_LANES];
    Roster rosters[2] = {{.grid = scene->crowd->grids}, {.grid = scene->crowd->grids}}, *roster = &rosters[0],
           *next = &rosters[1];
    batch.orders = scene->orders;
    batch.units = scene->orders->units;
    batch.crowd = scene->crowd;
    batch.snapshots = scene->snapshots;
    draw_up_roster(roster, scene->crowd, indices, count);
    for (uint32_t first = 0; first < count; first += batch.size) {
        gather(&batch, roster);
        if (first + batch.size < count) {
            draw_up_roster(next, scene->crowd, indices + first + batch.size, count - first - batch.size);
            if (batch.units->now.longest_stride > 1) prefetch_roster(next, scene);
        }
        update_batch(&batch, &limits, moves);
        judge(context, first, &batch, moves);
        SWAP(Roster *, roster, next);
    }
}
