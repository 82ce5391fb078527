// Gives members slots, with the least sum of squared walks. Large groups are halved, members and slots by the
// same cut, until the parts are small enough for the Hungarian method.
#include "sim/base/keys.h"
#include "sim/formation/formations.h"

#define FORBIDDEN 1e13 // dearer than any sum of walks, so that as many as can get a slot

enum { EXACT_UP_TO = 64, PART_SIZE = 24, COSTS_PER_STEP = 12 };

typedef struct Pairing {
    Recruit *recruits;
    const uint32_t *members, *slots;
    bool by_slot; // the rows are the slots, since they are fewer
    Vec offsets[HUNGARIAN_MOST];
    uint32_t roles[HUNGARIAN_MOST];
} Pairing;

static double pair_cost(const void *context, uint32_t row, uint32_t column) {
    const Pairing *pairing = context;
    const Recruit *recruit = &pairing->recruits[pairing->members[pairing->by_slot ? column : row]];
    uint32_t index = pairing->by_slot ? row : column, role = pairing->roles[index];
    if (role && role != recruit->role) return FORBIDDEN;
    // Where slots are spare, one that asks for a role is filled before one that does not.
    return distance_squared(recruit->at, pairing->offsets[index]) +
           (role ? 0 : FORBIDDEN / (2 * HUNGARIAN_MOST));
}

static void take_pairs(const Pairing *pairing, const Booth *booths, uint32_t rows) {
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t column = booths[row].column;
        if (column == NONE || pair_cost(pairing, row, column) >= FORBIDDEN) continue;
        pairing->recruits[pairing->members[pairing->by_slot ? column : row]].slot =
            pairing->slots[pairing->by_slot ? row : column];
    }
}

bool assignment_seat(Formations *formations, Work *work) {
    Draft *draft = &formations->draft;
    DraftState *now = &draft->now;
    Pairing pairing = {.recruits = draft->recruits.at,
                       .members = draft->free_recruits.at + now->part.first,
                       .slots = draft->free_slots.at + now->part.first,
                       .by_slot = now->part_slots < now->part.count};
    uint32_t rows = pairing.by_slot ? now->part_slots : now->part.count,
             columns = pairing.by_slot ? now->part.count : now->part_slots;
    for (uint32_t i = 0; i < now->part_slots; i++) {
        pairing.offsets[i] = pattern_offset(&formations->layouts, &now->pattern, pairing.slots[i]);
        pairing.roles[i] = pattern_role(&formations->layouts, &now->pattern, pairing.slots[i]);
    }
    if (!array_resize(work->orders->memory, &draft->booths, columns, 0)) return false;
    Market market = {draft->booths.at, columns, pair_cost, &pairing};
    if (!now->cursor) hungarian_open(&market);
    for (; now->cursor < rows; now->cursor++) {
        if (!work_affords(work, 1 + (now->cursor + 1) * columns / COSTS_PER_STEP)) return false;
        work->budget -= 1 + hungarian_seat(&market, now->cursor) / COSTS_PER_STEP;
    }
    take_pairs(&pairing, market.booths, rows);
    now->stage = DRAFT_SPLIT;
    return true;
}

static void sort_indices(Keys *keys, uint32_t *indices, uint32_t count) {
    keys_sort(keys->at, keys->at + count, count);
    for (uint32_t i = 0; i < count; i++) indices[i] = key_index(keys->at[i]);
}

static void sort_across(Formations *formations, Span part) {
    Draft *draft = &formations->draft;
    const Layouts *layouts = &formations->layouts;
    Keys *keys = &formations->keys;
    uint32_t *members = draft->free_recruits.at + part.first, *slots = draft->free_slots.at + part.first;
    Box box = box_empty();
    for (uint32_t i = 0; i < part.count; i++)
        box = box_with(box, pattern_offset(layouts, &draft->now.pattern, slots[i]));
    Vec cut = box.high.x - box.low.x > box.high.y - box.low.y ? vec(1, 0.001f) : vec(0.001f, 1);
    for (uint32_t i = 0; i < part.count; i++)
        keys->at[i] = key_of(dot(pattern_offset(layouts, &draft->now.pattern, slots[i]), cut), slots[i]);
    sort_indices(keys, slots, part.count);
    for (uint32_t i = 0; i < part.count; i++)
        keys->at[i] = key_of(dot(draft->recruits.at[members[i]].at, cut), members[i]);
    sort_indices(keys, members, part.count);
}

static void begin_seating(DraftState *now, Span part, uint32_t slots) {
    now->stage = DRAFT_SEAT;
    now->cursor = 0;
    now->part = part;
    now->part_slots = slots;
}

static Span block_of(const Draft *draft, uint32_t free_recruit) {
    return draft->recruits.at[draft->free_recruits.at[free_recruit]].block;
}

static bool is_whole_block(const Draft *draft, Span part) {
    uint32_t block = block_of(draft, part.first).first, end = part.first + part.count;
    return (!part.first || block_of(draft, part.first - 1).first != block) &&
           (end == draft->free_recruits.count || block_of(draft, end).first != block);
}

bool assignment_split(Formations *formations, Work *work) {
    Draft *draft = &formations->draft;
    Memory *memory = work->orders->memory;
    if (!draft->parts.count) return validation_begin(formations);
    Span part = array_last(&draft->parts);
    if (part.count <= PART_SIZE || (part.count <= EXACT_UP_TO && is_whole_block(draft, part))) {
        draft->parts.count--;
        begin_seating(&draft->now, part, part.count);
        return true;
    }
    uint32_t half = part.count / 2;
    if (!work_affords(work, part.count) ||
        !array_reserve(memory, &formations->keys, 2 * (size_t)part.count) ||
        !array_push(memory, &draft->parts, (Span){part.first + half, part.count - half}))
        return false;
    draft->parts.at[draft->parts.count - 2].count = half;
    sort_across(formations, part);
    work->budget -= part.count;
    return true;
}

static bool list_free(Formations *formations) {
    Draft *draft = &formations->draft;
    Memory *memory = formations->orders->memory;
    uint32_t slots = draft->now.pattern.count, members = draft->recruits.count;
    if (!array_reset(memory, &formations->owners, slots, 0) ||
        !array_reserve(memory, &draft->free_slots, slots) ||
        !array_reserve(memory, &draft->free_recruits, members) ||
        !array_reserve(memory, &formations->keys, 2 * (size_t)members))
        return false;
    draft->free_slots.count = draft->free_recruits.count = 0;
    for (uint32_t i = 0; i < members; i++) {
        Recruit *recruit = &draft->recruits.at[i];
        if (recruit->slot >= slots || formations->owners.at[recruit->slot]++) recruit->slot = NONE;
        if (recruit->slot == NONE) draft->free_recruits.at[draft->free_recruits.count++] = i;
    }
    for (uint32_t slot = 0; slot < slots; slot++)
        if (!formations->owners.at[slot]) draft->free_slots.at[draft->free_slots.count++] = slot;
    return true;
}

// Of more members than the method can weigh, those with a role are kept, and then the nearest.
static uint32_t shortlist(Formations *formations) {
    Indices *members = &formations->draft.free_recruits;
    if (members->count <= HUNGARIAN_MOST) return members->count;
    for (uint32_t i = 0; i < members->count; i++) {
        const Recruit *recruit = &formations->draft.recruits.at[members->at[i]];
        formations->keys.at[i] = key_of(recruit->role ? 0 : length(recruit->at), members->at[i]);
    }
    sort_indices(&formations->keys, members->at, members->count);
    return HUNGARIAN_MOST;
}

// A block of a built-in layout has as many slots as members, and no roles.
static bool list_blocks(Formations *formations) {
    Draft *draft = &formations->draft;
    Indices *members = &draft->free_recruits;
    for (uint32_t i = 0; i < members->count; i++)
        formations->keys.at[i] = key_of_whole(block_of(draft, i).first, members->at[i]);
    sort_indices(&formations->keys, members->at, members->count);
    for (uint32_t i = 0; i < members->count; i++) {
        if ((!i || block_of(draft, i).first != block_of(draft, i - 1).first) &&
            !array_push(formations->orders->memory, &draft->parts, (Span){i, 0}))
            return false;
        array_last(&draft->parts).count++;
    }
    draft->now.stage = DRAFT_SPLIT;
    return true;
}

bool assignment_begin(Formations *formations) {
    Draft *draft = &formations->draft;
    if (!list_free(formations)) return false;
    draft->parts.count = 0;
    if (draft->now.pattern.layout < MUSTER_LAYOUT_FIRST_DEFINED) return list_blocks(formations);
    begin_seating(&draft->now, (Span){0, shortlist(formations)}, draft->free_slots.count);
    return true;
}
