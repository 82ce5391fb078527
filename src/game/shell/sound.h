// Quiet synthesised cues. With no audio device they are simply not heard.
#ifndef GAME_SHELL_SOUND_H
#define GAME_SHELL_SOUND_H

#include "game/session/feedback.h"

enum { SOUND_RATE = 22050, SOUND_MOST_SAMPLES = SOUND_RATE };

// Returns how many samples it wrote.
int sound_render(cue heard, float samples[SOUND_MOST_SAMPLES]);

// Zeroed, it opens the device for the first cue.
typedef struct speaker {
    uint32_t device;
    bool has_tried;
} speaker;

void speaker_play(speaker *out, cue heard);
void speaker_close(speaker *out);

#endif
