// The first run of serials needs only a bit each. The later ones are found by binary search, since they are
// made in order.
#include "sim/base/slots.h"

#include "sim/base/keys.h"

enum { WORD_BITS = 32 };

static bool run_may_begin(const Slots *slots) {
    return slots->counts.rows <= 1 && slots->vacant.count == slots->counts.rows;
}

static bool run_goes_on(const Slots *slots) {
    const SlotCounts *counts = &slots->counts;
    return !slots->vacant.count && counts->run_length == counts->rows &&
           counts->last_serial + 1 == counts->run_start + counts->run_length;
}

bool slots_reserve(Slots *slots, Memory *memory, uint32_t more, uint32_t *rows) {
    *rows = slots->counts.rows + (more > slots->vacant.count ? more - slots->vacant.count : 0);
    uint32_t entries = run_may_begin(slots) || run_goes_on(slots) ? 0 : more;
    return array_reserve(memory, &slots->run_bits, *rows / WORD_BITS + 1) &&
           array_reserve(memory, &slots->by_serial, (size_t)slots->by_serial.count + entries);
}

bool slots_reserve_closing(Slots *slots, Memory *memory, uint32_t count) {
    return array_reserve(memory, &slots->vacant, (size_t)slots->vacant.count + count);
}

uint32_t slots_open(Slots *slots) {
    SlotCounts *counts = &slots->counts;
    if (run_may_begin(slots)) {
        *counts = (SlotCounts){counts->last_serial, .run_start = counts->last_serial + 1};
        slots->run_bits.count = slots->by_serial.count = slots->vacant.count = 0;
    }
    bool is_in_run = run_goes_on(slots);
    uint32_t slot = slots->vacant.count ? slots->vacant.at[--slots->vacant.count] : counts->rows++;
    counts->last_serial++;
    counts->living++;
    if (!is_in_run) {
        slots->by_serial.at[slots->by_serial.count++] = key_of_whole(counts->last_serial, slot);
        return slot;
    }
    if (counts->run_length++ % WORD_BITS == 0) slots->run_bits.at[slots->run_bits.count++] = 0;
    array_last(&slots->run_bits) |= 1u << slot % WORD_BITS;
    return slot;
}

uint32_t slots_at_entry(const Slots *slots, uint32_t entry) {
    if (entry >= slots->counts.run_length)
        return key_index(slots->by_serial.at[entry - slots->counts.run_length]);
    return slots->run_bits.at[entry / WORD_BITS] >> entry % WORD_BITS & 1 ? entry : NONE;
}

static uint32_t entry_of(const Slots *slots, uint32_t serial) {
    const Keys *entries = &slots->by_serial;
    if (!entries->count) return NONE;
    uint32_t guess = serial - key_whole(entries->at[0]); // right until some are swept out
    if (guess < entries->count && key_whole(entries->at[guess]) == serial) return guess;
    uint32_t low = 0, high = entries->count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (key_whole(entries->at[middle]) < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return key_whole(entries->at[low]) == serial ? low : NONE;
}

uint32_t slots_find(const Slots *slots, uint32_t serial) {
    uint32_t in_run = serial - slots->counts.run_start;
    if (in_run < slots->counts.run_length) return slots_at_entry(slots, in_run);
    uint32_t entry = entry_of(slots, serial);
    return entry == NONE ? NONE : key_index(slots->by_serial.at[entry]);
}

void slots_close(Slots *slots, Memory *memory, uint32_t serial) {
    SlotCounts *counts = &slots->counts;
    uint32_t slot = slots_find(slots, serial);
    (void)array_push(memory, &slots->vacant, slot);
    counts->living--;
    if (serial - counts->run_start < counts->run_length) {
        slots->run_bits.at[slot / WORD_BITS] &= ~(1u << slot % WORD_BITS);
        return;
    }
    Keys *entries = &slots->by_serial;
    entries->at[entry_of(slots, serial)] = key_of_whole(serial, NONE);
    if (2 * ++counts->freed_entries < entries->count) return;
    counts->freed_entries = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entries->count; i++)
        if (key_index(entries->at[i]) != NONE) entries->at[kept++] = entries->at[i];
    entries->count = kept;
}
