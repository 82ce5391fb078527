// Adds sounds together for the device to take, and makes the noises of a battle.
#ifndef GAME_SHELL_MIXER_H
#define GAME_SHELL_MIXER_H

#include "game/view/din.h"
#include "rules/base/dice.h"

enum { SOUND_RATE = 22050, SOUND_MOST_SAMPLES = SOUND_RATE };

// Zeroed, it is silent.
typedef struct mixer {
    float ring[SOUND_MOST_SAMPLES]; // what is yet to be played
    uint64_t played;                // samples, so far
    uint64_t rests_until[NOISE_COUNT];
    dice chance; // so that no two blows sound quite alike
} mixer;

// From now on, over whatever else is playing.
void mixer_add(mixer *desk, const float *samples, int count);

// Each kind of noise rests after it is played, so a thousand blows are a patter and no roar. A noise that
// comes meanwhile is dropped.
void mixer_add_din(mixer *desk, const din *heard);

void mixer_take(mixer *desk, float *samples, int count);

#endif
