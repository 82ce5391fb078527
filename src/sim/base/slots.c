// Serials are found by binary search, since they are made in order.
#include "sim/base/slots.h"

#include "sim/base/keys.h"

bool slots_reserve(Slots *slots, Memory *memory, uint32_t more, uint32_t *rows) {
    *rows = slots->counts.rows + (more > slots->vacant.count ? more - slots->vacant.count : 0);
    return array_reserve(memory, &slots->by_serial, (size_t)slots->by_serial.count + more);
}

bool slots_reserve_closing(Slots *slots, Memory *memory, uint32_t count) {
    return array_reserve(memory, &slots->vacant, (size_t)slots->vacant.count + count);
}

uint32_t slots_open(Slots *slots) {
    uint32_t slot = slots->vacant.count ? slots->vacant.at[--slots->vacant.count] : slots->counts.rows++;
    slots->by_serial.at[slots->by_serial.count++] = key_of_whole(++slots->counts.last_serial, slot);
    slots->counts.living++;
    return slot;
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
    uint32_t entry = entry_of(slots, serial);
    return entry == NONE ? NONE : key_index(slots->by_serial.at[entry]);
}

void slots_close(Slots *slots, Memory *memory, uint32_t serial) {
    Keys *entries = &slots->by_serial;
    uint64_t *entry = &entries->at[entry_of(slots, serial)];
    (void)array_push(memory, &slots->vacant, key_index(*entry));
    *entry = key_of_whole(serial, NONE);
    if (--slots->counts.living > entries->count / 2) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entries->count; i++)
        if (key_index(entries->at[i]) != NONE) entries->at[kept++] = entries->at[i];
    entries->count = kept;
}
