// What could be heard of a battle: the blows, shots and falls that are in view.
#ifndef GAME_VIEW_DIN_H
#define GAME_VIEW_DIN_H

#include <stdint.h>

typedef enum noise {
    NOISE_BLOW,
    NOISE_CHARGE,
    NOISE_VOLLEY,
    NOISE_THROW,
    NOISE_IMPACT,
    NOISE_FALL,
    NOISE_COUNT
} noise;

// Zeroed, it is silence.
typedef struct din {
    uint32_t counts[NOISE_COUNT];
    float nearness; // up to 1, by the zoom
} din;

// Of the ticks after that one.
struct scene;
din din_since(const struct scene *view, uint32_t tick);

#endif
