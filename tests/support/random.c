// Seeded random numbers for property tests.
#include "support/support.h"

// Marsaglia's xorshift32.
uint32_t next_random(uint32_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return *seed;
}

Seeds seeds_to_try(uint32_t usual) {
    char *rest = getenv("MUSTER_SEEDS");
    if (!rest) return (Seeds){1, usual};
    uint32_t first = (uint32_t)strtoul(rest, &rest, 10);
    return (Seeds){first, *rest ? (uint32_t)strtoul(rest + 1, NULL, 10) : first};
}
