// Seeded random numbers for property tests.
#include "support/support.h"

// Marsaglia's xorshift32.
uint32_t next_random(uint32_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return *seed;
}
