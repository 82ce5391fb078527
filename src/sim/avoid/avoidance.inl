// Updates a batch: each unit gives way, eases its velocity, takes the safe step and turns.

// What each unit of a batch brings along.
typedef struct Wishes {
    VecLanes regulated, aim, heading;
    float beyond[MOST_LANES], acceleration[MOST_LANES], fastest[MOST_LANES]; // the last without a dash
    // A bit for each lane:
    uint32_t walks;  // under its own power
    uint32_t drives; // likewise, as a vehicle
    uint32_t shifts, has_facing, hosted;
} Wishes;

WIDE void read_wishes(const Batch *batch, Wishes *wishes) {
    const Units *units = batch->units;
    uint32_t in_use = (1u << batch->size) - 1, drives = 0, shifts = 0, has_facing = 0, hosted = 0;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        uint32_t unit = batch->self.unit[lane];
        vec_put(&wishes->regulated, lane, units->regulated.at[unit]);
        vec_put(&wishes->aim, lane, units->path.at[unit].aim);
        vec_put(&wishes->heading, lane, units->heading.at[unit]);
        wishes->beyond[lane] = units->path.at[unit].beyond;
        wishes->acceleration[lane] = units_type(units, unit)->def.acceleration;
        wishes->fastest[lane] = update_rate_longest_step(units, unit) * MUSTER_TICKS_PER_SECOND;
        drives |= (uint32_t)units_is_vehicle(units, unit) << lane;
        shifts |= (uint32_t)orders_is_shifting(batch->orders, unit) << lane;
        has_facing |= (uint32_t)!is_zero(orders_of(batch->orders, unit)->facing) << lane;
        hosted |= (uint32_t)(units->journey.at[unit].hosted != 0) << lane;
    }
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

WIDE uint32_t unit_in(const Batch *batch, uint32_t lane, int32_t slot) {
    uint32_t unit = batch->slots[slot & ~(slot >> 31)].other.unit[lane];
    return slot < 0 ? NONE : unit;
}

// Sets what each move has to say of others. `wanted` is what each would do with nobody in its way.
WIDE WideVec give_way(const Batch *batch, const Wishes *wishes, HalfPlanes *limits, VecLanes *wanted,
                      Move *moves) {
    WideVec regulated = wide_load_vec(&wishes->regulated);
    regulated = wide_pick_vec(wide_test_of(wishes->walks),
                              wide_at_most(regulated, wide_load(batch->self.top_speed)), regulated);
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
    FOR_EACH_LANE (lane) {
        Move *move = &moves[lane];
        move->dash = vec(0, 0);
        move->avoidance = vec(avoidance.x[lane], avoidance.y[lane]);
        move->hindrance = unit_in(batch, lane, weighing.hindrance[lane]);
        move->pusher = unit_in(batch, lane, weighing.pusher[lane]);
        move->wakes[0] = move->wakes[1] = NONE;
        move->turns = false;
    }
    choose_wakes(&weighing, avoidance, moves);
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
// that has more to dash.
WIDE uint32_t cut_to_steps(const Batch *batch, const Wishes *wishes, VecLanes *velocity, VecLanes *stepped) {
    Wide fastest = wide_load(wishes->fastest);
    uint32_t dashes = wide_bits(fastest < FAR_AWAY) & ((1u << batch->size) - 1);
    if (dashes)
        dashes &= wide_bits(~wide_has(wide_load_ints(batch->self.flags), MOVER_KNOCKED) &
                            (wide_length(wide_load_vec(velocity)) > fastest));
    wide_store_vec(stepped, wide_load_vec(velocity));
    FOR_LANES_IN (lane, dashes | wishes->drives) {
        uint32_t unit = batch->self.unit[lane];
        bool drives = wishes->drives >> lane & 1;
        Vec faced = vec_in(&wishes->heading, lane), own = vec_in(velocity, lane);
        if (dashes >> lane & 1) {
            if (drives) vec_put(velocity, lane, heading_allow(batch->units, unit, faced, own));
            own = at_most(vec_in(velocity, lane), wishes->fastest[lane]);
        }
        vec_put(stepped, lane, drives ? heading_allow(batch->units, unit, faced, own) : own);
    }
    return dashes;
}

WIDE void take_steps(const Batch *batch, const Wishes *wishes, HalfPlanes *limits, WideVec eased,
                     Move *moves) {
    const Units *units = batch->units;
    VecLanes velocity, stepped, to;
    wide_store_vec(&velocity, eased);
    uint32_t dashes = cut_to_steps(batch, wishes, &velocity, &stepped);
    WideVec at = wide_load_vec(&batch->self.at);
    Steps steps = step_safely(batch, limits, wide_scale(wide_load_vec(&stepped), wide_of(TICK_SECONDS)));
    INVARIANT(steps_are_safe(batch, steps.to));
    wide_store_vec(&to, wide_pick_vec(wide_test_of(wishes->hosted), at, steps.to));
    FOR_LANES_IN (lane, wishes->drives)
        vec_put(&to, lane,
                avoidance_keep_to_cone((Surroundings){batch, lane}, vec_in(&wishes->heading, lane),
                                       vec_in(&to, lane)));
    WideVec step = wide_sub(wide_load_vec(&to), at),
            walked = wide_scale(step, wide_of(MUSTER_TICKS_PER_SECOND));
    Wide size = wide_length(step);
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        uint32_t unit = batch->self.unit[lane];
        Journey *journey = &units->journey.at[unit];
        moves[lane].to = vec_in(&to, lane);
        moves[lane].blocker = (uint32_t)steps.blocker[lane];
        if (!journey->reported) units->velocity.at[unit] = vec(walked.x[lane], walked.y[lane]);
        journey->reported = false;
        if ((dashes & ~wishes->hosted) >> lane & 1)
            avoidance_leave_to_dash((Surroundings){batch, lane}, vec_in(&velocity, lane),
                                    wishes->drives >> lane & 1, &moves[lane]);
        units->avoidance.at[unit] = batch->self.flags[lane] & MOVER_KNOCKED && !journey->hosted
                                        ? units->velocity.at[unit]
                                        : moves[lane].avoidance;
        units->clearance.at[unit] = greater(units->clearance.at[unit] - size[lane], 0);
    }
}

// One that is to coast turns now as far as it would have on the way.
WIDE void follow_and_grant(const Batch *batch, const Wishes *wishes, uint32_t turned, WideVec avoidance,
                           const Move *moves) {
    const Units *units = batch->units;
    VecLanes velocity, faced;
    uint32_t turns[MOST_LANES];
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        uint32_t unit = batch->self.unit[lane];
        vec_put(&velocity, lane, units->velocity.at[unit]);
        vec_put(&faced, lane, units->heading.at[unit]);
        uint32_t ticks = lane < batch->size ? coasting_grant((Surroundings){batch, lane}, &moves[lane]) : 0;
        turns[lane] = ticks && !units_is_vehicle(units, unit) ? ticks : 0;
    }
    Wide top_speed = wide_load(batch->self.top_speed), aligned = FACING_COSINE * wide_length(avoidance);
    WideVec heading = headings_follow(wide_test_of(wishes->walks & ~turned), wide_load_vec(&faced),
                                      wide_load_vec(&velocity), top_speed);
    for (int32_t turn = 0; turn < TROUBLED_TICKS; turn++) {
        WideTest lanes = (wide_load_ints(turns) > turn) & (wide_dot(avoidance, heading) < aligned) &
                         (wide_length(avoidance) >= HEADING_LEAST_SPEED * top_speed);
        if (!wide_bits(lanes)) break;
        heading = headings_follow(lanes, heading, avoidance, top_speed);
    }
    for (uint32_t lane = 0; lane < batch->size; lane++)
        units->heading.at[batch->self.unit[lane]] = vec(heading.x[lane], heading.y[lane]);
}

static void update_batch(Batch *batch, HalfPlanes *limits, Move *moves) {
    Wishes wishes;
    VecLanes wanted;
    read_wishes(batch, &wishes);
    WideVec avoidance = give_way(batch, &wishes, limits, &wanted, moves);
    uint32_t turned = turn_on_purpose(batch, &wishes, &wanted, moves);
    WideVec eased = ease(wide_load_vec(&batch->self.velocity), avoidance, wide_load(wishes.acceleration));
    take_steps(batch, &wishes, limits, wide_pick_vec(wide_test_of(wishes.walks), eased, avoidance), moves);
    follow_and_grant(batch, &wishes, turned, avoidance, moves);
}

static void update_run(const Scene *scene, const uint32_t *indices, uint32_t count, BatchJudge judge,
                       void *context) {
    Batch batch;
    HalfPlanes limits;
    uint32_t found[WIDE_LANES * LONGEST_LIST + MOST_LANES] = {0};
    Move moves[WIDE_LANES];
    batch.orders = scene->orders;
    batch.units = scene->orders->units;
    batch.crowd = scene->crowd;
    batch.snapshots = scene->snapshots;
    batch.slots[0] = (Slot){0};
    const CrowdGrid *grid = scene->crowd->grids;
    for (uint32_t first = 0; first < count; first += batch.size) {
        while (indices[first] >= grid->end) grid++;
        batch.size = count - first < WIDE_LANES ? count - first : WIDE_LANES;
        while (indices[first + batch.size - 1] >= grid->end) batch.size--;
        gather(&batch, grid, indices + first, found);
        update_batch(&batch, &limits, moves);
        judge(context, first, &batch, moves);
    }
}
