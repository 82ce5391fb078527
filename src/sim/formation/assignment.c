// Gives members slots, with the least sum of squared walks. Large groups are halved, members and slots by the
// same cut, until the parts are small enough for the Hungarian method.
#include "sim/base/keys.h"
#include "sim/formation/formations.h"
#include "sim/formation/hungarian.h"

#define FORBIDDEN 1e13 // dearer than any sum of walks, so that as many as can get a slot

enum { EXACT_UP_TO = 64, PART_SIZE = 24 };

typedef struct Pairing {
    Formations *formations;
    const Formation *formation;
    uint32_t *members, *slots;
    bool by_slot; // the rows are the slots, since they are fewer
    Vec spots[HUNGARIAN_MOST];
} Pairing;

static Vec slot_spot(const Pairing *pairing, uint32_t slot) {
    const Formation *formation = pairing->formation;
    return pose_place(formation->pose,
                      pattern_offset(&pairing->formations->layouts, &formation->pattern, slot));
}

static double pair_cost(const void *context, uint32_t row, uint32_t column) {
    const Pairing *pairing = context;
    const Units *units = pairing->formations->orders->units;
    uint32_t unit = pairing->members[pairing->by_slot ? column : row],
             index = pairing->by_slot ? row : column;
    uint32_t role =
        pattern_role(&pairing->formations->layouts, &pairing->formation->pattern, pairing->slots[index]);
    if (role && role != units->duty.at[unit].role) return FORBIDDEN;
    // Where slots are spare, one that asks for a role is filled before one that does not.
    return distance_squared(units->position.at[unit], pairing->spots[index]) +
           (role ? 0 : FORBIDDEN / (2 * HUNGARIAN_MOST));
}

static void pair_exactly(Pairing *pairing, uint32_t members, uint32_t slots) {
    uint32_t column_of_row[HUNGARIAN_MOST];
    pairing->by_slot = slots < members;
    uint32_t rows = pairing->by_slot ? slots : members;
    for (uint32_t i = 0; i < slots; i++) pairing->spots[i] = slot_spot(pairing, pairing->slots[i]);
    hungarian_solve(rows, pairing->by_slot ? members : slots, pair_cost, pairing, column_of_row);
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t column = column_of_row[row];
        if (column == NONE || pair_cost(pairing, row, column) >= FORBIDDEN) continue;
        pairing->formations->posts.at[pairing->members[pairing->by_slot ? column : row]].slot =
            pairing->slots[pairing->by_slot ? row : column];
    }
}

static void sort_indices(Keys *keys, uint32_t *indices, uint32_t count) {
    keys_sort(keys->at, keys->at + count, count);
    for (uint32_t i = 0; i < count; i++) indices[i] = key_index(keys->at[i]);
}

static void pair_by_halves(Pairing *pairing, uint32_t *members, uint32_t *slots, uint32_t count) {
    const Formation *formation = pairing->formation;
    const Layouts *layouts = &pairing->formations->layouts;
    const Vec *positions = pairing->formations->orders->units->position.at;
    Keys *keys = &pairing->formations->keys;
    while (count > PART_SIZE) {
        Box box = box_empty();
        for (uint32_t i = 0; i < count; i++)
            box = box_with(box, pattern_offset(layouts, &formation->pattern, slots[i]));
        Vec cut = box.high.x - box.low.x > box.high.y - box.low.y ? vec(1, 0.001f) : vec(0.001f, 1);
        Vec axis = pose_place((Pose){{0, 0}, formation->pose.heading}, cut);
        for (uint32_t i = 0; i < count; i++)
            keys->at[i] = key_of(dot(pattern_offset(layouts, &formation->pattern, slots[i]), cut), slots[i]);
        sort_indices(keys, slots, count);
        for (uint32_t i = 0; i < count; i++)
            keys->at[i] = key_of(dot(sub(positions[members[i]], formation->pose.at), axis), members[i]);
        sort_indices(keys, members, count);
        pair_by_halves(pairing, members + count / 2, slots + count / 2, count - count / 2);
        count /= 2;
    }
    pairing->members = members;
    pairing->slots = slots;
    pair_exactly(pairing, count, count);
}

static bool list_free(Formations *formations, const Formation *formation) {
    Memory *memory = formations->orders->memory;
    uint32_t slots = formation->pattern.count, members = formations->members.count;
    if (!array_reset(memory, &formations->owners, slots, 0) ||
        !array_reserve(memory, &formations->free_slots, slots) ||
        !array_reserve(memory, &formations->free_members, members) ||
        !array_reserve(memory, &formations->keys, 2 * (size_t)members))
        return false;
    formations->free_slots.count = formations->free_members.count = 0;
    for (uint32_t i = 0; i < members; i++) {
        Post *post = &formations->posts.at[formations->members.at[i]];
        if (post->slot >= slots || formations->owners.at[post->slot]++) post->slot = NONE;
        if (post->slot == NONE)
            formations->free_members.at[formations->free_members.count++] = formations->members.at[i];
    }
    for (uint32_t slot = 0; slot < slots; slot++)
        if (!formations->owners.at[slot]) formations->free_slots.at[formations->free_slots.count++] = slot;
    return true;
}

// Of more members than the method can weigh, those with a role are kept, and then the nearest.
static uint32_t shortlist(Formations *formations, const Formation *formation) {
    const Units *units = formations->orders->units;
    Indices *members = &formations->free_members;
    if (members->count <= HUNGARIAN_MOST) return members->count;
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t unit = members->at[i];
        formations->keys.at[i] = key_of(
            units->duty.at[unit].role ? 0 : distance(units->position.at[unit], formation->pose.at), unit);
    }
    sort_indices(&formations->keys, members->at, members->count);
    return HUNGARIAN_MOST;
}

bool formation_assign(Formations *formations, const Formation *formation) {
    if (!list_free(formations, formation)) return false;
    Pairing pairing = {.formations = formations,
                       .formation = formation,
                       .members = formations->free_members.at,
                       .slots = formations->free_slots.at};
    uint32_t slots = formations->free_slots.count;
    if (formation->pattern.layout < MUSTER_LAYOUT_FIRST_DEFINED && slots > EXACT_UP_TO)
        pair_by_halves(&pairing, pairing.members, pairing.slots, slots);
    else
        pair_exactly(&pairing, shortlist(formations, formation), slots);
    return true;
}
