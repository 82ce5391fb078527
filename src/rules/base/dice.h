// Random numbers from a seed, the same on every system.
#ifndef RULES_BASE_DICE_H
#define RULES_BASE_DICE_H

#include <stdint.h>

// Any state will do as a seed. C leaves the order of arguments and initialisers open, so roll at most once in
// an expression.
typedef struct dice {
    uint32_t state;
} dice;

// A Weyl sequence through MurmurHash3's finaliser.
static inline uint32_t dice_roll(dice *luck) {
    uint32_t bits = luck->state += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

static inline uint32_t dice_below(dice *luck, uint32_t bound) {
    return (uint32_t)((uint64_t)dice_roll(luck) * bound >> 32);
}

static inline float dice_between(dice *luck, float least, float most) {
    return least + (most - least) * ((float)(dice_roll(luck) >> 8) / (float)(1 << 24));
}

#endif
