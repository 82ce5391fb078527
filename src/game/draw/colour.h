// Colours as 0xAARRGGBB, and how they blend.
#ifndef GAME_DRAW_COLOUR_H
#define GAME_DRAW_COLOUR_H

#include "game/draw/geometry.h"

typedef uint32_t colour;

#define COLOUR_BLACK 0xFF000000U
#define COLOUR_WHITE 0xFFFFFFFFU
#define FULL_WEIGHT 256U

// `weight` runs from 0 (all `under`) to FULL_WEIGHT (all `over`). The result is opaque.
static inline colour colour_blend(colour under, colour over, uint32_t weight) {
    uint32_t rest = FULL_WEIGHT - weight;
    uint32_t red_blue = ((over & 0xFF00FFU) * weight + (under & 0xFF00FFU) * rest) & 0xFF00FF00U;
    uint32_t green = ((over & 0xFF00U) * weight + (under & 0xFF00U) * rest) & 0xFF0000U;
    return COLOUR_BLACK | (red_blue | green) >> 8;
}

// A byte's 0 to 255 as a weight.
static inline uint32_t weight_of_byte(uint32_t byte) {
    return byte + (byte >> 7);
}
static inline uint32_t colour_weight(colour paint) {
    return weight_of_byte(paint >> 24);
}

static inline colour colour_mix(colour from, colour to, float share) {
    return colour_blend(from, to, (uint32_t)(saturate(share) * FULL_WEIGHT));
}

static inline colour colour_fade(colour paint, float opacity) {
    return (paint & 0xFFFFFFU) | (uint32_t)((float)(paint >> 24) * saturate(opacity)) << 24;
}

#endif
