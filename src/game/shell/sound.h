// Quiet synthesised cues and noises. With no audio device they are simply not heard.
#ifndef GAME_SHELL_SOUND_H
#define GAME_SHELL_SOUND_H

#include "game/session/feedback.h"
#include "game/shell/mixer.h"

// Returns how many samples it wrote.
int sound_render(cue heard, float samples[SOUND_MOST_SAMPLES]);

// Zeroed, it opens the device for the first sound, and must then stay where it is.
typedef struct speaker {
    uint32_t device;
    bool has_tried;
    mixer desk;
    uint64_t cue_rests_until; // in samples played
} speaker;

void speaker_play(speaker *out, cue heard, const din *noises);
void speaker_close(speaker *out);

#endif
