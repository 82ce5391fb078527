// Numbers the gates, and prices the crossing of them.
#include "sim/nav/gate_finding.h"

#include <stdlib.h>

#define LINK_WIDTH_RADII 2.5f
#define LINK_SEED UINT64_MAX

enum { NO_SEED = 0 };

static bool add_link(Gates *gates, Memory *memory, const Link *link, float width) {
    uint32_t first = gates->portals.count;
    Vec forward = direction(link->ends[0], link->ends[1]), half = scale(right_of(forward), width / 2);
    float length = distance(link->ends[0], link->ends[1]);
    for (uint32_t end = 0; end < 2; end++)
        if (!array_push(memory, &gates->portals,
                        (Portal){sub(link->ends[end], half), add(link->ends[end], half), forward,
                                 gates->list.count, end ? NONE : first + 1, end ? length : 0, 0}))
            return false;
    return array_resize(memory, &gates->sightings, gates->portals.count, 0) &&
           array_push(memory, &gates->seeds, LINK_SEED) &&
           array_push(memory, &gates->list,
                      (Gate){.mouth = {first, first + 1}, .width = width, .length = length});
}

static void find_jamb(const GateWork *work, Gate *gate) {
    const Portal *mouth = &work->gates->portals.at[gate->mouth[0]];
    const Walls *walls = outlook_walls(&work->outlook, mouth->views);
    SmallObstacle a = small_obstacles_at(walls, mouth->a), b = small_obstacles_at(walls, mouth->b);
    gate->jamb = a.radius < b.radius ? a : b;
}

// A change also alters the gaps around the small obstacles near it.
static void find_jambs_near(const GateWork *work, Box changed) {
    const Gates *gates = work->gates;
    const Walls *all = work->outlook.all;
    BoxWalk walls, portals;
    small_obstacles_walk(&walls, all, changed);
    for (uint32_t wall; small_obstacles_next(&walls, all, changed, &wall);) {
        box_walk_box(&portals, &gates->tree, box_grown(all->list.at[wall].bounds, 2));
        for (uint32_t portal; box_walk_next(&portals, &portal);) {
            Gate *gate = &gates->list.at[gates->portals.at[portal].gate];
            if (gate->mouth[0] == portal) find_jamb(work, gate);
        }
    }
}

static void put_gate(Gates *gates, Gate gate, uint32_t number) {
    gates->list.at[number] = gate;
    for (uint32_t portal = gate.mouth[0]; portal != NONE; portal = gates->portals.at[portal].next)
        gates->portals.at[portal].gate = number;
}

static bool has_mouths(const Gates *gates, const Gate *gate, const Portal *mouths) {
    for (int side = 0; side < 2; side++) {
        const Portal *own = &gates->portals.at[gate->mouth[side]];
        if (!is_zero(sub(own->a, mouths[side].a)) || !is_zero(sub(own->b, mouths[side].b)) ||
            own->views != mouths[side].views)
            return false;
    }
    return true;
}

static uint32_t grown_again(const GateWork *work, const FormerGate *former) {
    const Gates *gates = work->gates;
    BoxWalk walk;
    box_walk_box(&walk, &gates->tree, box_around(former->mouths[0].a, 0));
    for (uint32_t portal; box_walk_next(&walk, &portal);) {
        uint32_t found = gates->portals.at[portal].gate;
        if (found >= work->first_grown && has_mouths(gates, &gates->list.at[found], former->mouths))
            return found;
    }
    return NONE;
}

static void give_number(const GateWork *work, uint32_t grown, uint32_t number) {
    Gates *gates = work->gates;
    Gate gate = gates->list.at[grown];
    gates->list.at[grown].seed = NONE;
    find_jamb(work, &gate);
    put_gate(gates, gate, number);
    gates->seeds.at[number] = gates->sightings.at[gate.seed].rank;
}

// One that has come out the same keeps its number. The others take the lowest that are vacant.
static bool number_grown(const GateWork *work) {
    Gates *gates = work->gates;
    uint32_t count = work->first_grown;
    if (!array_resize(work->memory, &gates->seeds, gates->list.count, NO_SEED)) return false;
    for (uint32_t i = 0; i < work->former.count; i++) {
        uint32_t number = work->former.at[i].number, grown = grown_again(work, &work->former.at[i]);
        if (grown != NONE) {
            give_number(work, grown, number);
            continue;
        }
        gates->seeds.at[number] = NO_SEED;
        gates->list.at[number] = (Gate){0};
        if (!heap_push(work->memory, &gates->vacant, number) ||
            !array_push(work->memory, &gates->ended, key_of_whole(number, 0)))
            return false;
    }
    for (uint32_t grown = work->first_grown; grown < gates->list.count; grown++)
        if (gates->list.at[grown].seed != NONE)
            give_number(work, grown, gates->vacant.count ? (uint32_t)heap_pop(&gates->vacant) : count++);
    gates->list.count = gates->seeds.count = count;
    return keys_sort_all(work->memory, &gates->ended);
}

static bool find(Gates *gates, Memory *memory, Outlook outlook, const WallList *edits) {
    Memory own = {.allocator = memory->allocator};
    GateWork work = {.gates = gates, .memory = &own, .outlook = outlook};
    gates->ended.count = 0;
    bool fine = portals_find(&work, edits) && (edits || outlook.has_changed || portals_pack(gates, &own)) &&
                portals_join(&work, edits) && number_grown(&work);
    for (uint32_t i = 0; fine && edits && i < edits->count; i++) find_jambs_near(&work, edits->at[i].bounds);
    for (uint32_t i = 0; fine && i < work.lost.count; i++)
        fine = array_push(&own, &gates->vacant_portals, work.lost.at[i]);
    array_free(memory, &work.lost);
    array_free(memory, &work.altered);
    array_free(memory, &work.former);
    memory->failed |= own.failed;
    if (!fine) gates_free(gates, memory);
    return fine;
}

bool gates_find(Gates *gates, Memory *memory, Outlook outlook, const Links *links) {
    if (!outlook.size_count) return true;
    bool fine = find(gates, memory, outlook, NULL);
    gates->first_link = gates->list.count;
    gates->link_count = links->list.count;
    for (uint32_t i = 0; fine && i < links->list.count; i++)
        fine = add_link(gates, memory, &links->list.at[i], LINK_WIDTH_RADII * outlook.least_radius);
    if (!fine) gates_free(gates, memory);
    return fine;
}

bool gates_follow(Gates *gates, Memory *memory, Outlook outlook, const WallList *edits) {
    if (!gates->tree.cells) {
        box_tree_free(&gates->tree, memory);
        SWAP(BoxTree, gates->tree, gates->shelved);
    }
    return !outlook.size_count || find(gates, memory, outlook, edits);
}

bool gates_has_ended(const Gates *gates, uint32_t gate) {
    uint32_t low = 0, high = gates->ended.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (key_whole(gates->ended.at[middle]) < gate)
            low = middle + 1;
        else
            high = middle;
    }
    return low < gates->ended.count && key_whole(gates->ended.at[low]) == gate;
}

typedef struct Seeded {
    uint64_t seed;
    Gate gate;
} Seeded;

static int compare_seeds(const void *a, const void *b) {
    uint64_t first = ((const Seeded *)a)->seed, second = ((const Seeded *)b)->seed;
    return (first > second) - (first < second);
}

// `found` holds those of the links last, in their order.
static bool take_numbers(Gates *gates, const Seeded *found, uint32_t count) {
    uint32_t links = 0, others = 0, other_count = count - gates->link_count;
    for (uint32_t number = 0; number < gates->seeds.count; number++) {
        Seeded wanted = {.seed = gates->seeds.at[number]};
        const Seeded *match;
        if (wanted.seed == NO_SEED) {
            gates->vacant.at[gates->vacant.count++] = number; // in rising order, which is a heap
            continue;
        }
        if (wanted.seed != LINK_SEED) {
            match = bsearch(&wanted, found, other_count, sizeof *found, compare_seeds);
            others++;
        } else {
            if (!links) gates->first_link = number;
            match = links < gates->link_count ? &found[other_count + links++] : NULL;
        }
        if (!match) return false;
        put_gate(gates, match->gate, number);
    }
    return links + others == count;
}

bool gates_renumber(Gates *gates, Memory *memory, const Keys *seeds) {
    uint32_t count = gates->list.count;
    Seeded *found = memory_resize(memory, NULL, (count + 1) * sizeof *found);
    if (!found) return false;
    for (uint32_t i = 0; i < count; i++) found[i] = (Seeded){gates->seeds.at[i], gates->list.at[i]};
    qsort(found, count - gates->link_count, sizeof *found, compare_seeds);
    bool fine = array_copy(memory, &gates->seeds, seeds) &&
                array_reset(memory, &gates->list, seeds->count, 0) &&
                array_reserve(memory, &gates->vacant, seeds->count) && take_numbers(gates, found, count);
    memory_free(memory, found);
    return fine;
}

void gates_free(Gates *gates, Memory *memory) {
    void *arrays[] = {&gates->portals, &gates->sightings, &gates->vacant_portals, &gates->list,
                      &gates->seeds,   &gates->vacant,    &gates->ended};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
    box_tree_free(&gates->tree, memory);
    box_tree_free(&gates->shelved, memory);
    box_tree_free(&gates->sighting_tree, memory);
    *gates = (Gates){0};
}

float gates_toll(const Gates *gates, const Walls *walls, const Toll *toll, Vec from, Vec to) {
    if (!toll) return 0;
    float dearest = 0;
    BoxWalk walk;
    box_walk_segment(&walk, &gates->tree, from, to, 0);
    for (uint32_t index; gates_walk_next(gates, walls, &walk, &index);) {
        const Portal *portal = &gates->portals.at[index];
        if (segments_cross(from, to, portal->a, portal->b))
            dearest =
                greater(dearest, toll->price(toll->context, portal->gate, portal_side(portal, from, to)));
    }
    return dearest;
}
