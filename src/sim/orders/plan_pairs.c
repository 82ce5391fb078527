// Pairs a party's members with its places so that the sum of squared distances is small, which keeps routes
// short and uncrossed and sends the first to come deepest. Both sets are halved by the same cut, again and
// again, so the work is near-linear; trades on the way do the rest.
#include "sim/base/keys.h"
#include "sim/orders/path.h"
#include "sim/orders/plan.h"

enum { FEW = 24, MOST_PASSES = 8, MEMBERS_PER_STEP = 3 };

static Vec start_of(const Work *work, const Member *member) {
    return path_unrolled(&work->orders->routes, member->leg.waypoint, member->leg.from);
}

static void pair_few(const Work *work, Member *members, uint32_t count) {
    Vec starts[FEW], ends[FEW];
    for (uint32_t i = 0; i < count; i++) {
        starts[i] = start_of(work, &members[i]);
        ends[i] = ring_unrolled(work, members[i].leg.goal);
    }
    bool changed = true;
    for (int pass = 0; changed && pass < MOST_PASSES; pass++) {
        changed = false;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = i + 1; k < count; k++) {
                if (dot(sub(starts[i], starts[k]), sub(ends[i], ends[k])) >= 0) continue;
                SWAP(Vec, members[i].leg.goal, members[k].leg.goal);
                SWAP(Vec, ends[i], ends[k]);
                changed = true;
            }
    }
}

// The cut runs across the way in which the members and the places together are the most spread out.
static Vec cutting_axis(const Work *work, const Member *members, uint32_t count) {
    Box starts = box_empty(), goals = box_empty();
    for (uint32_t i = 0; i < count; i++) {
        starts = box_with(starts, start_of(work, &members[i]));
        goals = box_with(goals, ring_unrolled(work, members[i].leg.goal));
    }
    Vec across = sub(starts.high, starts.low), among = sub(goals.high, goals.low);
    return (across.x + 1) * (among.x + 1) >= (across.y + 1) * (among.y + 1) ? vec(1, 0.001f) : vec(0.001f, 1);
}

// Sorts the members and their goals, each on its own. The goals wait in the room that a sort has to spare.
static bool sort_along(Work *work, Member *members, uint32_t count) {
    _Static_assert(sizeof(Vec) == sizeof(uint64_t), "a goal fits a key");
    Plan *plan = work->plan;
    Vec axis = cutting_axis(work, members, count);
    if (!array_reserve(work->orders->memory, &plan->keys, 2 * (size_t)count)) return false;
    plan->keys.count = count;
    uint64_t *keys = plan->keys.at, *spare = keys + count;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = key_of(dot(ring_unrolled(work, members[i].leg.goal), axis), i);
    keys_sort(keys, spare, count);
    for (uint32_t i = 0; i < count; i++)
        memcpy(&spare[i], &members[key_index(keys[i])].leg.goal, sizeof(Vec));
    for (uint32_t i = 0; i < count; i++) {
        memcpy(&members[i].leg.goal, &spare[i], sizeof(Vec));
        keys[i] = key_of(dot(start_of(work, &members[i]), axis), i);
    }
    keys_sort(keys, spare, count);
    for (uint32_t i = 0; i < count; i++) memcpy(&spare[i], &members[i].leg.goal, sizeof(Vec));
    plan_permute(plan, members);
    for (uint32_t i = 0; i < count; i++) memcpy(&members[i].leg.goal, &spare[i], sizeof(Vec));
    return true;
}

void plan_pair(Work *work) {
    Plan *plan = work->plan;
    Memory *memory = work->orders->memory;
    while (plan->spans.count && work->budget > 0) {
        Span span = plan->spans.at[--plan->spans.count];
        Member *members = &plan->members.at[span.first];
        work->budget -= 1 + span.count / MEMBERS_PER_STEP;
        uint32_t half = span.count / 2;
        if (span.count <= FEW)
            pair_few(work, members, span.count);
        else if (!sort_along(work, members, span.count) ||
                 !array_push(memory, &plan->spans, (Span){span.first, half}) ||
                 !array_push(memory, &plan->spans, (Span){span.first + half, span.count - half}))
            return;
    }
    if (!plan->spans.count)
        plan->now.stage = plan->now.clumping == CLUMPING_LABELLED ? STAGE_SEARCH : STAGE_TAIL;
}
