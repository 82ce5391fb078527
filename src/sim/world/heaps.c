// Keeps a few floods, and knows when each may go on.
#include "sim/world/heaps.h"

enum { BURST_OPENINGS = 64 };

static bool has_aim(const Heap *heap, const FloodAim *aim) {
    const FloodAim *own = &heap->flood.aim;
    return own->size_class == aim->size_class && own->tag == aim->tag &&
           own->origin.polygon == aim->origin.polygon && is_zero(sub(own->origin.at, aim->origin.at));
}

Heap *heaps_open(Heaps *heaps, const Nav *nav, FloodAim aim) {
    Putting putting = aim.tag == NO_LAYER ? PUTTING_OTHERWISE : heaps->putting;
    Heap *chosen = NULL;
    heaps->opened++;
    for (Heap *heap = heaps->list; heap < heaps->list + MOST_HEAPS; heap++) {
        if (putting && heap->putting == putting && has_aim(heap, &aim)) return heap;
        if (!heap->putting && !chosen) chosen = heap;
    }
    if (!chosen) chosen = &heaps->list[heaps->oldest++ % MOST_HEAPS];
    bool started = flood_start(&chosen->flood, nav, aim);
    chosen->putting = started ? putting : PUTTING_OTHERWISE;
    chosen->reach = 0;
    return started ? chosen : NULL;
}

void heaps_end(Heaps *heaps) {
    for (int i = 0; i < MOST_HEAPS; i++) heaps->list[i].putting = PUTTING_OTHERWISE;
}

void heaps_rest(Heaps *heaps, Memory *memory) {
    heaps_end(heaps);
    heaps->idle_ticks = heaps->opened ? 0 : heaps->idle_ticks + 1;
    if (heaps->opened >= BURST_OPENINGS || heaps->idle_ticks == SCRATCH_IDLE_TICKS) heaps_free(heaps, memory);
    heaps->opened = 0;
}

static bool frees_only_its_own(muster_verb verb) {
    static const muster_verb VERBS[] = {
        MUSTER_DO_SPAWN,    MUSTER_DO_MOVE,      MUSTER_DO_PATROL,     MUSTER_DO_FOLLOW, MUSTER_DO_APPROACH,
        MUSTER_DO_SHUTTLE,  MUSTER_DO_STOP,      MUSTER_DO_HOLD,       MUSTER_DO_REMOVE, MUSTER_DO_FREEZE,
        MUSTER_DO_TELEPORT, MUSTER_DO_SET_SPEED, MUSTER_DO_DEFINE_TYPE};
    for (size_t i = 0; i < COUNT_OF(VERBS); i++)
        if (verb == VERBS[i]) return true;
    return false;
}

// A claim counts only for recruits, who keep out of the gaps between places.
static bool may_free(const Heap *heap, const Orders *orders, muster_verb verb, uint32_t unit) {
    const Units *units = orders->units;
    const Disc *claim = &orders->claims.discs.at[unit];
    const FloodAim *aim = &heap->flood.aim;
    float reach =
        heap->reach + aim->pitch + settings_place_gap(orders->settings, orders->settings->arrival_tolerance);
    bool leaves =
        verb == MUSTER_DO_TELEPORT || verb == MUSTER_DO_REMOVE || units_type(units, unit)->def.ghost;
    return (leaves && distance(units->position.at[unit], aim->origin.at) < reach + units->radius.at[unit]) ||
           (heap->putting == PUTTING_RECRUITS && claim->radius > 0 &&
            distance(claim->at, aim->origin.at) < reach + claim->radius);
}

void heaps_mind(Heaps *heaps, const Orders *orders, muster_verb verb, const Indices *members) {
    if (!frees_only_its_own(verb)) heaps_end(heaps);
    for (Heap *heap = heaps->list; heap < heaps->list + MOST_HEAPS; heap++)
        for (uint32_t i = 0; heap->putting && i < members->count; i++)
            if (may_free(heap, orders, verb, members->at[i])) heap->putting = PUTTING_OTHERWISE;
    heaps->putting = verb == MUSTER_DO_SPAWN      ? PUTTING_RECRUITS
                     : verb == MUSTER_DO_TELEPORT ? PUTTING_TELEPORTED
                                                  : PUTTING_OTHERWISE;
}

void heaps_free(Heaps *heaps, Memory *memory) {
    for (int i = 0; i < MOST_HEAPS; i++) flood_free(&heaps->list[i].flood, memory);
}
