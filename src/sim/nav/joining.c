// Joins portals into gates, narrowest first, so that a long passage does not take the width of its one tight
// spot.
//
// After a change, the gates that had looked at the changed ground are taken apart and grown again. So is any
// that loses a portal to an earlier one, or that had stopped at a portal which has come free.
#include "sim/nav/gate_finding.h"

// All in widths of the portal that is being followed.
#define BESIDE_WIDTHS 1.3f    // portals this near meet at a bend or a crossing
#define ROOM_WIDTHS 1.0f      // clearance at which the ground has opened out
#define WIDENED_WIDTHS 0.6f   // clearance at which it is no longer a blind alley
#define STEP_BACK_WIDTHS 0.3f // from a closed end, to look to either side
#define CLOSED_WIDTHS 0.2f    // clearance at which it has closed
#define ADJOINING_WIDTHS 4.0f // doors this near each other are one gate, whatever lies between
#define LOOK_WIDTHS 1.1f      // holds all that a step of the walk ahead looks at
#define SIMILAR_WIDTHS 1.5f

#define ROUNDING 0.02f

// What lies on one side of a portal.
typedef struct Onward {
    uint32_t portal; // NONE unless there is exactly one
    Beyond beyond;
} Onward;

// Other portals are read as they were sighted, since it depends on the past which of them have been turned.
typedef struct Joiner {
    GateWork *work;
    Gates *gates;
    Indices free;   // a heap of portals that have no gate
    Indices doomed; // the seeds of gates that are to be taken apart
    Indices near;   // scratch: the portals around one
    // Of the gate that is growing:
    const Walls *walls;
    Box looked;
} Joiner;

// The share of a line after which it crosses a portal; NAN if it does not.
static float crossing_of(const Sighting *portal, Vec from, Vec to) {
    if (!segments_cross(from, to, portal->a, portal->b)) return NAN;
    return fabsf(dot(sub(portal->a, from), portal->forward) / dot(sub(to, from), portal->forward));
}

static uint32_t first_crossed(const Joiner *joiner, Vec from, Vec to, uint32_t skip) {
    const Sighting *sightings = joiner->gates->sightings.at;
    uint32_t first = NONE;
    float nearest = FAR_AWAY;
    BoxWalk walk;
    box_walk_segment(&walk, &joiner->gates->tree, from, to, 0);
    for (uint32_t index; gates_walk_next(joiner->gates, joiner->walls, &walk, &index);) {
        const Sighting *portal = &sightings[index];
        if (index == skip) continue;
        float apart = crossing_of(portal, from, to);
        if (!(apart < nearest || (apart == nearest && first != NONE && portal->rank < sightings[first].rank)))
            continue;
        nearest = apart;
        first = index;
    }
    return first;
}

static bool is_behind_another(const Joiner *joiner, Vec from, uint32_t portal) {
    const Sighting *sightings = joiner->gates->sightings.at;
    Vec to = sighting_middle(&sightings[portal]);
    for (uint32_t i = 0; i < joiner->near.count; i++) {
        const Sighting *other = &sightings[joiner->near.at[i]];
        // Rounding can make two pieces of one line cross, however far apart.
        if (other != &sightings[portal] && crossing_of(other, from, to) < FAR_AWAY &&
            boxes_touch(box_of(from, to), box_grown(box_of(other->a, other->b), ROUNDING)))
            return true;
    }
    return false;
}

static Onward look_beside(Joiner *joiner, uint32_t own, const Portal *portal, float outward) {
    Vec middle = portal_middle(portal), ahead = scale(portal->forward, outward);
    float reach = BESIDE_WIDTHS * portal_width(portal);
    Onward onward = {NONE, BEYOND_OPEN};
    joiner->looked = box_joined(joiner->looked, box_around(middle, reach));
    joiner->near.count = 0;
    BoxWalk walk;
    box_walk_box(&walk, &joiner->gates->tree, box_around(middle, reach));
    for (uint32_t other; gates_walk_next(joiner->gates, joiner->walls, &walk, &other);)
        if (other != own) (void)array_push(joiner->work->memory, &joiner->near, other);
    for (uint32_t i = 0; i < joiner->near.count; i++) {
        uint32_t other = joiner->near.at[i];
        Vec there = sighting_middle(&joiner->gates->sightings.at[other]);
        if (dot(sub(there, middle), ahead) <= 0 || distance(there, middle) > reach ||
            is_behind_another(joiner, middle, other) || !walls_passable(joiner->walls, middle, there, 0))
            continue;
        if (onward.portal != NONE) return (Onward){NONE, BEYOND_CROSSING};
        onward.portal = other;
    }
    return onward;
}

// Walks straight on until the ground opens out, closes, or comes to another portal.
static Onward look_ahead(Joiner *joiner, uint32_t own, const Portal *portal, float outward) {
    Vec at = portal_middle(portal), ahead = scale(portal->forward, outward);
    float width = portal_width(portal), clearance = width / 2, walked = 0;
    bool opened = false, widened = false;
    while (!opened || walked < ADJOINING_WIDTHS * width) {
        Vec next = add_scaled(at, ahead, clearance / 2);
        uint32_t crossed = first_crossed(joiner, at, next, own);
        if (crossed != NONE) return (Onward){crossed, BEYOND_OPEN};
        walked += clearance / 2;
        at = next;
        joiner->looked = box_joined(joiner->looked, box_around(at, LOOK_WIDTHS * width));
        clearance = walls_clearance(joiner->walls, at, ROOM_WIDTHS * width);
        opened |= clearance >= ROOM_WIDTHS * width;
        widened |= clearance >= WIDENED_WIDTHS * width;
        if (clearance >= CLOSED_WIDTHS * width) continue;
        Vec back = add_scaled(at, ahead, -STEP_BACK_WIDTHS * width), aside = scale(right_of(ahead), width);
        bool closed = !widened && !walls_passable(joiner->walls, back, add(back, aside), 0) &&
                      !walls_passable(joiner->walls, back, sub(back, aside), 0);
        return (Onward){NONE, closed ? BEYOND_DEAD_END : BEYOND_OPEN};
    }
    return (Onward){NONE, BEYOND_OPEN};
}

static Onward look_onward(Joiner *joiner, uint32_t own, float outward) {
    const Portal *portal = &joiner->gates->portals.at[own];
    Onward onward = look_beside(joiner, own, portal, outward);
    return onward.portal != NONE || onward.beyond == BEYOND_CROSSING
               ? onward
               : look_ahead(joiner, own, portal, outward);
}

static bool goes_first(const Gates *gates, uint32_t a, uint32_t b) {
    const Sighting *first = &gates->sightings.at[a], *second = &gates->sightings.at[b];
    return first->width != second->width ? first->width < second->width : first->rank < second->rank;
}

static void push_free(Joiner *joiner, uint32_t portal) {
    if (!array_push(joiner->work->memory, &joiner->free, portal)) return;
    uint32_t *heap = joiner->free.at;
    for (uint32_t i = joiner->free.count - 1; i > 0 && goes_first(joiner->gates, heap[i], heap[(i - 1) / 2]);
         i = (i - 1) / 2)
        SWAP(uint32_t, heap[i], heap[(i - 1) / 2]);
}

static uint32_t pop_free(Joiner *joiner) {
    uint32_t *heap = joiner->free.at, first = heap[0], count = --joiner->free.count;
    heap[0] = heap[count];
    for (uint32_t i = 0, child; (child = 2 * i + 1) < count; i = child) {
        child += child + 1 < count && goes_first(joiner->gates, heap[child + 1], heap[child]);
        if (!goes_first(joiner->gates, heap[child], heap[i])) break;
        SWAP(uint32_t, heap[i], heap[child]);
    }
    return first;
}

// Those that looked at the box; or, given a portal, only those that stopped at it.
static void doom_gates(Joiner *joiner, Box box, uint32_t stop) {
    const Gates *gates = joiner->gates;
    BoxWalk walk;
    box_walk_box(&walk, &gates->sighting_tree, box);
    for (uint32_t seed; box_walk_next(&walk, &seed);) {
        uint32_t number = gates->portals.at[seed].gate;
        if (!boxes_touch(gates->sightings.at[seed].looked, box) || number >= joiner->work->first_grown)
            continue;
        const Gate *gate = &gates->list.at[number];
        if (stop == NONE || gate->stopped_at[0] == stop || gate->stopped_at[1] == stop)
            (void)array_push(joiner->work->memory, &joiner->doomed, seed);
    }
}

static void take_apart(Joiner *joiner, uint32_t seed) {
    Gates *gates = joiner->gates;
    Sighting *sightings = gates->sightings.at;
    Portal *portals = gates->portals.at;
    if (portals[seed].gate == NONE) return;
    Gate *gate = &gates->list.at[portals[seed].gate];
    (void)array_push(joiner->work->memory, &joiner->work->former,
                     (FormerGate){portals[seed].gate, {portals[gate->mouth[0]], portals[gate->mouth[1]]}});
    sightings[seed].looked = box_empty();
    box_cells_touch(&gates->sighting_tree, sighting_middle(&sightings[seed]));
    for (uint32_t portal = gate->mouth[0], next; portal != NONE; portal = next) {
        next = portals[portal].next;
        portals[portal] = portal_as_seen(&sightings[portal], portals[portal].views);
        if (portals[portal].views) push_free(joiner, portal);
        doom_gates(joiner, box_of(sightings[portal].a, sightings[portal].b), portal);
    }
}

static void take_doomed_apart(Joiner *joiner) {
    while (joiner->doomed.count) take_apart(joiner, joiner->doomed.at[--joiner->doomed.count]);
}

static void turn_around(Portal *portal) {
    SWAP(Vec, portal->a, portal->b);
    portal->forward = scale(portal->forward, -1);
}

// Moves one mouth outward for as long as the next portal is free, similar, and leads back only to this one.
static void extend(Joiner *joiner, Gate *gate, int side) {
    Gates *gates = joiner->gates;
    Portal *portals = gates->portals.at;
    float outward = side ? 1.0f : -1.0f;
    for (;;) {
        uint32_t end = gate->mouth[side];
        Onward onward = look_onward(joiner, end, outward);
        gate->beyond[side] = onward.beyond;
        if (onward.portal == NONE) return;
        Portal next = portal_as_seen(&gates->sightings.at[onward.portal], portals[onward.portal].views);
        uint32_t owner = portals[onward.portal].gate;
        if (next.views != portals[end].views || portal_width(&next) > SIMILAR_WIDTHS * gate->width) return;
        if (owner != NONE && (owner >= joiner->work->first_grown ||
                              goes_first(gates, gates->list.at[owner].seed, gate->seed))) {
            gate->stopped_at[side] = onward.portal;
            return;
        }
        Vec step = sub(portal_middle(&next), portal_middle(&portals[end]));
        if (dot(step, next.forward) * outward < 0) turn_around(&next);
        if (look_beside(joiner, onward.portal, &next, -outward).beyond == BEYOND_CROSSING) return;
        if (owner != NONE) take_apart(joiner, gates->list.at[owner].seed);
        take_doomed_apart(joiner);
        next.gate = portals[end].gate;
        next.offset = portals[end].offset + outward * length(step);
        if (side)
            portals[end].next = onward.portal;
        else
            next.next = end;
        portals[onward.portal] = next;
        gate->mouth[side] = onward.portal;
    }
}

static void grow_gate(Joiner *joiner, uint32_t seed) {
    Gates *gates = joiner->gates;
    Portal *portals = gates->portals.at;
    Gate gate = {.mouth = {seed, seed},
                 .width = portal_width(&portals[seed]),
                 .seed = seed,
                 .stopped_at = {NONE, NONE}};
    joiner->walls = outlook_walls(&joiner->work->outlook, portals[seed].views);
    joiner->looked = box_empty();
    portals[seed].gate = gates->list.count;
    extend(joiner, &gate, 0);
    extend(joiner, &gate, 1);
    float start = portals[gate.mouth[0]].offset;
    for (uint32_t portal = gate.mouth[0]; portal != NONE; portal = portals[portal].next)
        portals[portal].offset -= start;
    gate.length = portals[gate.mouth[1]].offset;
    gates->sightings.at[seed].looked = box_grown(joiner->looked, 1);
    box_cells_touch(&gates->sighting_tree, sighting_middle(&gates->sightings.at[seed]));
    (void)array_push(joiner->work->memory, &gates->list, gate);
}

bool portals_join(GateWork *work, const WallList *edits) {
    Gates *gates = work->gates;
    Joiner joiner = {.work = work, .gates = gates};
    work->first_grown = gates->list.count;
    for (uint32_t i = 0; edits && i < edits->count; i++) {
        doom_gates(&joiner, edits->at[i].bounds, NONE);
        take_doomed_apart(&joiner);
    }
    for (uint32_t i = 0; i < work->altered.count; i++) {
        const Portal *portal = &gates->portals.at[work->altered.at[i]];
        if (portal->views && portal->gate == NONE) push_free(&joiner, work->altered.at[i]);
        if (edits) doom_gates(&joiner, box_of(portal->a, portal->b), NONE);
        take_doomed_apart(&joiner);
    }
    while (joiner.free.count && !work->memory->failed) {
        uint32_t seed = pop_free(&joiner);
        if (gates->portals.at[seed].gate == NONE) grow_gate(&joiner, seed);
    }
    array_free(work->memory, &joiner.free);
    array_free(work->memory, &joiner.doomed);
    array_free(work->memory, &joiner.near);
    if (!work->memory->failed) portals_index_sightings(gates);
    return !work->memory->failed;
}
