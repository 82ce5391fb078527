// Counters that several threads write in one round. The result does not depend on their order. They are plain
// words, since they are part of the state.
#ifndef SIM_BASE_SHARED_H
#define SIM_BASE_SHARED_H

#include <stdbool.h>
#include <stdint.h>

static inline void shared_add(uint32_t *sum, uint32_t more) {
    __atomic_fetch_add(sum, more, __ATOMIC_RELAXED);
}

static inline bool shared_swap(uint32_t *word, uint32_t *known, uint32_t value) {
    return __atomic_compare_exchange_n(word, known, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

static inline void shared_lower(uint32_t *least, uint32_t value) {
    uint32_t known = __atomic_load_n(least, __ATOMIC_RELAXED);
    while (value < known && !shared_swap(least, &known, value)) continue;
}

static inline void shared_raise(uint32_t *most, uint32_t value) {
    uint32_t known = __atomic_load_n(most, __ATOMIC_RELAXED);
    while (value > known && !shared_swap(most, &known, value)) continue;
}

#endif
