// Finds the few bytes of many that are marked, eight at a time.
#ifndef SIM_BASE_MARKS_H
#define SIM_BASE_MARKS_H

#include <stdint.h>
#include <string.h>

// The first from `index` on that has any of these bits, or `count`.
static inline uint32_t marks_next(const uint8_t *marks, uint32_t index, uint32_t count, uint8_t bits) {
    for (uint64_t eight; index + sizeof eight <= count; index += sizeof eight) {
        memcpy(&eight, marks + index, sizeof eight);
        if (eight & bits * 0x0101010101010101u) break;
    }
    while (index < count && !(marks[index] & bits)) index++;
    return index;
}

#endif
