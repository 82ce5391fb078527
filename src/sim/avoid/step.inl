// The step that cannot cause an overlap, whatever anybody wants.
//
// In one tick a body may use all of the gap to a wall or a sleeper, and its share of the gap to a moving
// neighbour. Both work their shares out from the same figures, and they add up to one. So no order of moving
// and no second pass is needed, and no pressure can break it. A step is clipped against those half-planes, so
// bodies slide.

// How far a body may go toward a neighbour. Whoever means to come closer gets more of the gap, so a file can
// march in close order.
WIDE Wide room_toward(WideVec toward, Wide gap, WideVec avoidance, WideVec its_avoidance,
                      WideTest it_stands) {
    Wide own = wide_positive(wide_dot(avoidance, toward)) + EVEN_SPLIT,
         theirs = wide_positive(-wide_dot(its_avoidance, toward)) + EVEN_SPLIT;
    Wide share = wide_clamp(own / (own + theirs), wide_of(LEAST_GAP_SHARE), wide_of(1 - LEAST_GAP_SHARE));
    return wide_positive(gap - SKIN) * wide_pick(it_stands, wide_of(1), share);
}

// Shortens a step until it is within `tolerance` of every limit.
WIDE WideVec shorten_to_limits(const HalfPlanes *limits, WideVec step, float tolerance) {
    for (const HalfPlane *limit = limits->list; limit < limits->list + limits->count; limit++) {
        Wide reached = wide_dot(step, limit->toward);
        WideTest exceeds = reached > limit->most + tolerance;
        if (wide_bits(exceeds)) step = wide_pick_vec(exceeds, wide_scale(step, limit->most / reached), step);
    }
    return step;
}

// The solver gives up on a limit when rounding makes it look impossible. Shortening the step always meets it.
WIDE WideVec slide_along_limits(HalfPlanes *limits, WideVec wanted, Wide size) {
    return shorten_to_limits(limits, half_planes_solve(limits, wanted, size), SKIN / 4);
}

// Rounding must never take a body deeper than touching.
WIDE WideTest sinks_in(const Batch *batch, WideVec to, WideTest any_overlap) {
    WideTest sinks = {0};
    WideVec step = wide_sub(to, wide_load_vec(&batch->self.at));
    for (uint32_t i = 0; wide_bits(any_overlap) && i < batch->slot_count; i++)
        sinks |= fills(batch, i) & (wide_load(batch->slots[i].gap) < -SKIN) &
                 (wide_dot(step, wide_load_vec(&batch->slots[i].toward)) > 0);
    FOR_LANES_IN (lane, batch->by_walls)
        sinks[lane] |=
            -(int32_t)surroundings_sinks_in_wall((Surroundings){batch, lane}, vec(to.x[lane], to.y[lane]));
    return sinks;
}

typedef struct Steps {
    WideVec to;
    WideInt blocker; // the unit that took most from it, or NONE
} Steps;

WIDE Steps step_safely(const Batch *batch, HalfPlanes *limits, WideVec wanted_step) {
    WideVec at = wide_load_vec(&batch->self.at), avoidance = wide_load_vec(&batch->self.avoidance),
            wanted = wide_at_most(wanted_step, wide_positive(wide_load(batch->safe_step)));
    Wide size = wide_length(wanted), worst_loss = {0};
    WideInt blocker = wide_int_of(NONE);
    WideTest any_overlap = {0};
    limits->count = 0;
    for (uint32_t i = 0; i < batch->slot_count; i++) {
        const Slot *slot = &batch->slots[i];
        WideVec toward = wide_load_vec(&slot->toward);
        Wide gap = wide_load(slot->gap),
             most = room_toward(toward, gap, avoidance, wide_load_vec(&slot->other.avoidance),
                                wide_has(wide_load_ints(slot->other.flags), MOVER_ASLEEP | MOVER_FIXED)),
             loss = wide_dot(wanted, toward) - most;
        WideTest counts = fills(batch, i) & (most < size), is_worst = counts & (loss > worst_loss);
        half_planes_add(limits, counts, toward, most);
        worst_loss = wide_pick(is_worst, loss, worst_loss);
        blocker = wide_pick_int(is_worst, wide_load_ints(slot->other.unit), blocker);
        any_overlap |= counts & (gap < -SKIN);
    }
    WideVec step = wide_bits(worst_loss > 0) ? slide_along_limits(limits, wanted, size) : wanted;
    uint32_t walled = 0;
    FOR_LANES_IN (lane, batch->by_walls & wide_bits(size > 0))
        walled |=
            (uint32_t)!surroundings_walls_allow((Surroundings){batch, lane}, vec(step.x[lane], step.y[lane]))
            << lane;
    if (walled) {
        half_planes_add_walls(limits, batch, walled, wide_of(1));
        step = slide_along_limits(limits, wanted, size);
    }
    WideVec to = wide_add(at, step);
    return (Steps){wide_pick_vec(sinks_in(batch, to, any_overlap) | (size == 0), at, to), blocker};
}

// Whether no step takes more of any gap than the whole, and so none ends in a body that it was clear of.
WIDE bool steps_are_safe(const Batch *batch, WideVec to) {
    WideVec step = wide_sub(to, wide_load_vec(&batch->self.at));
    for (uint32_t i = 0; i < batch->slot_count; i++)
        if (wide_bits(fills(batch, i) & (wide_dot(step, wide_load_vec(&batch->slots[i].toward)) >
                                         wide_positive(wide_load(batch->slots[i].gap)) + 2 * SKIN)))
            return false;
    return true;
}
