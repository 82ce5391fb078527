// Joins portals into gates, and prices the crossing of them.
#include "sim/nav/gates.h"

#include "sim/base/keys.h"

// All in widths of the portal that is being followed.
#define BESIDE_WIDTHS 1.3f    // portals this near meet at a bend or a crossing
#define ROOM_WIDTHS 1.0f      // clearance at which the ground has opened out
#define WIDENED_WIDTHS 0.6f   // clearance at which it is no longer a blind alley
#define STEP_BACK_WIDTHS 0.3f // from a closed end, to look to either side
#define CLOSED_WIDTHS 0.2f    // clearance at which it has closed
#define ADJOINING_WIDTHS 4.0f // doors this near each other are one gate, whatever lies between
#define SIMILAR_WIDTHS 1.5f
#define LINK_WIDTH_RADII 2.5f

enum { MOST_BESIDE = 64 };

// What lies on one side of a portal.
typedef struct Onward {
    uint32_t portal; // NONE unless there is exactly one
    Beyond beyond;
} Onward;

typedef struct Joiner {
    Gates *gates;
    const Walls *walls;
} Joiner;

static uint32_t first_crossed(const Gates *gates, Vec from, Vec to, uint32_t skip, uint32_t also_skip) {
    uint32_t first = NONE;
    float nearest = FAR_AWAY;
    BoxWalk walk;
    box_walk_segment(&walk, &gates->tree, from, to, 0);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Portal *portal = &gates->portals.at[index];
        if (index == skip || index == also_skip || !segments_cross(from, to, portal->a, portal->b)) continue;
        float apart = fabsf(dot(sub(portal->a, from), portal->forward) / dot(sub(to, from), portal->forward));
        if (apart >= nearest) continue;
        nearest = apart;
        first = index;
    }
    return first;
}

static Onward look_beside(const Joiner *joiner, uint32_t own, Vec ahead) {
    const Gates *gates = joiner->gates;
    Vec middle = portal_middle(&gates->portals.at[own]);
    float reach = BESIDE_WIDTHS * portal_width(&gates->portals.at[own]);
    Onward onward = {NONE, BEYOND_OPEN};
    BoxWalk walk;
    box_walk_box(&walk, &gates->tree, box_around(middle, reach));
    for (uint32_t other, seen = 0; seen < MOST_BESIDE && box_walk_next(&walk, &other); seen++) {
        Vec there = portal_middle(&gates->portals.at[other]);
        if (other == own || dot(sub(there, middle), ahead) <= 0 || distance(there, middle) > reach ||
            !walls_passable(joiner->walls, middle, there, 0) ||
            first_crossed(gates, middle, there, own, other) != NONE)
            continue;
        if (onward.portal != NONE) return (Onward){NONE, BEYOND_CROSSING};
        onward.portal = other;
    }
    return onward;
}

// Walks straight on until the ground opens out, closes, or comes to another portal.
static Onward look_ahead(const Joiner *joiner, uint32_t own, Vec ahead) {
    Vec at = portal_middle(&joiner->gates->portals.at[own]);
    float width = portal_width(&joiner->gates->portals.at[own]), clearance = width / 2, walked = 0;
    bool opened = false, widened = false;
    while (!opened || walked < ADJOINING_WIDTHS * width) {
        Vec next = add_scaled(at, ahead, clearance / 2);
        uint32_t crossed = first_crossed(joiner->gates, at, next, own, NONE);
        if (crossed != NONE) return (Onward){crossed, BEYOND_OPEN};
        walked += clearance / 2;
        at = next;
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

static Onward look_onward(const Joiner *joiner, uint32_t own, Vec ahead) {
    Onward onward = look_beside(joiner, own, ahead);
    return onward.portal != NONE || onward.beyond == BEYOND_CROSSING ? onward
                                                                     : look_ahead(joiner, own, ahead);
}

static void turn_around(Portal *portal) {
    SWAP(Vec, portal->a, portal->b);
    portal->forward = scale(portal->forward, -1);
}

// Moves one mouth outward for as long as the next portal is free, similar, and leads back only to this one.
static void extend(const Joiner *joiner, Gate *gate, int side) {
    Portal *portals = joiner->gates->portals.at;
    float outward = side ? 1.0f : -1.0f;
    for (;;) {
        uint32_t end = gate->mouth[side];
        Onward onward = look_onward(joiner, end, scale(portals[end].forward, outward));
        gate->beyond[side] = onward.beyond;
        if (onward.portal == NONE) return;
        Portal *next = &portals[onward.portal];
        if (next->gate != NONE || portal_width(next) > SIMILAR_WIDTHS * gate->width) return;
        Vec step = sub(portal_middle(next), portal_middle(&portals[end]));
        if (dot(step, next->forward) * outward < 0) turn_around(next);
        if (look_beside(joiner, onward.portal, scale(next->forward, -outward)).beyond == BEYOND_CROSSING)
            return;
        next->gate = portals[end].gate;
        next->offset = portals[end].offset + outward * length(step);
        if (side)
            portals[end].next = onward.portal;
        else
            next->next = end;
        gate->mouth[side] = onward.portal;
    }
}

static Gate grow_gate(const Joiner *joiner, uint32_t seed) {
    Portal *portals = joiner->gates->portals.at;
    Gate gate = {.mouth = {seed, seed}, .width = portal_width(&portals[seed])};
    portals[seed].gate = joiner->gates->list.count;
    extend(joiner, &gate, 0);
    extend(joiner, &gate, 1);
    float start = portals[gate.mouth[0]].offset;
    for (uint32_t portal = gate.mouth[0]; portal != NONE; portal = portals[portal].next)
        portals[portal].offset -= start;
    gate.length = portals[gate.mouth[1]].offset;
    return gate;
}

// Narrowest first, so that a long passage does not take the width of its one tight spot.
static bool join_portals(Gates *gates, Memory *memory, const Walls *walls) {
    Joiner joiner = {gates, walls};
    Keys by_width = {0};
    bool fine = true;
    for (uint32_t i = 0; fine && i < gates->portals.count; i++)
        fine = array_push(memory, &by_width, key_of(portal_width(&gates->portals.at[i]), i));
    fine = fine && keys_sort_all(memory, &by_width);
    for (uint32_t i = 0; fine && i < by_width.count; i++) {
        if (gates->portals.at[key_index(by_width.at[i])].gate != NONE) continue;
        Gate gate = grow_gate(&joiner, key_index(by_width.at[i]));
        fine = array_push(memory, &gates->list, gate);
    }
    array_free(memory, &by_width);
    return fine;
}

static bool add_link(Gates *gates, Memory *memory, const Link *link, float width) {
    uint32_t first = gates->portals.count;
    Vec forward = direction(link->ends[0], link->ends[1]), half = scale(right_of(forward), width / 2);
    float length = distance(link->ends[0], link->ends[1]);
    for (uint32_t end = 0; end < 2; end++)
        if (!array_push(memory, &gates->portals,
                        (Portal){sub(link->ends[end], half), add(link->ends[end], half), forward,
                                 gates->list.count, end ? NONE : first + 1, end ? length : 0}))
            return false;
    return array_push(memory, &gates->list,
                      (Gate){.mouth = {first, first + 1}, .width = width, .length = length});
}

bool gates_find(Gates *gates, Memory *memory, const Walls *walls, const Links *links, float least_radius,
                float largest_radius, FormerGates former) {
    gates->list.count = 0;
    bool fine =
        portals_find(gates, memory, walls, 2 * least_radius, WIDEST_PORTAL_RADII * largest_radius, former) &&
        join_portals(gates, memory, walls);
    gates->first_link = gates->list.count;
    for (uint32_t i = 0; fine && i < links->list.count; i++)
        fine = add_link(gates, memory, &links->list.at[i], LINK_WIDTH_RADII * least_radius);
    if (!fine) gates_free(gates, memory);
    return fine;
}

static bool same_mouth(const Gates *gates, uint32_t gate, const Gates *former, uint32_t former_gate,
                       int side) {
    const Portal *now = &gates->portals.at[gates->list.at[gate].mouth[side]],
                 *then = &former->portals.at[former->list.at[former_gate].mouth[side]];
    return is_zero(sub(now->a, then->a)) && is_zero(sub(now->b, then->b));
}

uint32_t gates_find_again(const Gates *gates, const Gates *former, uint32_t gate) {
    if (gate >= former->list.count) return NONE;
    if (gates_is_link(former, gate)) return gate - former->first_link + gates->first_link;
    BoxWalk walk;
    box_walk_box(&walk, &gates->tree, box_around(former->portals.at[former->list.at[gate].mouth[0]].a, 0));
    for (uint32_t portal; box_walk_next(&walk, &portal);) {
        uint32_t found = gates->portals.at[portal].gate;
        if (same_mouth(gates, found, former, gate, 0) && same_mouth(gates, found, former, gate, 1))
            return found;
    }
    return NONE;
}

void gates_free(Gates *gates, Memory *memory) {
    array_free(memory, &gates->portals);
    array_free(memory, &gates->list);
    array_free(memory, &gates->sightings);
    box_tree_free(&gates->tree, memory);
}

float gates_toll(const Gates *gates, const Toll *toll, Vec from, Vec to) {
    if (!toll) return 0;
    float dearest = 0;
    BoxWalk walk;
    box_walk_segment(&walk, &gates->tree, from, to, 0);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Portal *portal = &gates->portals.at[index];
        if (segments_cross(from, to, portal->a, portal->b))
            dearest =
                greater(dearest, toll->price(toll->context, portal->gate, portal_side(portal, from, to)));
    }
    return dearest;
}
