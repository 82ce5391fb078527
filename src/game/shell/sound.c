// Each cue is a few plucked notes.
#include "game/shell/sound.h"

#include "game/draw/geometry.h"
#include "platform/terminal.h"

#include <SDL.h>

#define LOUDNESS 0.07F
#define ATTACK_SECONDS 0.004F

enum { MOST_NOTES = 4 };

static const struct {
    float spacing, length;   // seconds
    float notes[MOST_NOTES]; // hertz
} CUES[CUE_COUNT] = {
    [CUE_SELECT] = {0, 0.07F, {880}},
    [CUE_ORDER] = {0.045F, 0.1F, {523, 659}},
    [CUE_ARRIVAL] = {0.09F, 0.3F, {784, 1047}},
    [CUE_REFUSAL] = {0.08F, 0.14F, {233, 196}},
    [CUE_ALERT] = {0.12F, 0.22F, {440, 349, 440}},
    [CUE_DEFEAT] = {0.15F, 0.4F, {392, 311, 262}},
    [CUE_VICTORY] = {0.11F, 0.55F, {523, 659, 784, 1047}},
};

int sound_render(cue heard, float samples[SOUND_MOST_SAMPLES]) {
    int count = 0;
    int length = round_int(CUES[heard].length * SOUND_RATE);
    for (int note = 0; note < MOST_NOTES && CUES[heard].notes[note] > 0; note++) {
        int start = round_int((float)note * CUES[heard].spacing * SOUND_RATE);
        while (count < start + length) samples[count++] = 0;
        for (int i = 0; i < length; i++) {
            float seconds = (float)i / SOUND_RATE;
            float left = 1 - (float)i / (float)length;
            float phase = FULL_TURN * CUES[heard].notes[note] * seconds;
            samples[start + i] += LOUDNESS * saturate(seconds / ATTACK_SECONDS) * left * left * left *
                                  (sinf(phase) + 0.25F * left * sinf(2 * phase));
        }
    }
    return count;
}

static void fill_buffer(void *desk, Uint8 *bytes, int length) {
    mixer_take(desk, (void *)bytes, length / (int)sizeof(float));
}

// On Windows, SDL would wait eight seconds for a speaker to be plugged in.
static bool lacks_speaker(void) {
    return SDL_strcmp(SDL_GetCurrentAudioDriver(), "wasapi") == 0 && SDL_GetNumAudioDevices(0) == 0;
}

// With no sound card ALSA prints a page of complaints, so standard error is shut meanwhile.
static uint32_t open_device(mixer *desk) {
    int muted = terminal_mute();
    SDL_AudioSpec wanted = {.freq = SOUND_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 1,
                            .samples = 512,
                            .callback = fill_buffer,
                            .userdata = desk};
    uint32_t device = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && !lacks_speaker()
                          ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0)
                          : 0;
    terminal_unmute(muted);
    if (device) SDL_PauseAudioDevice(device, 0);
    return device;
}

static bool is_silence(const din *noises) {
    for (noise kind = 0; kind < NOISE_COUNT; kind++)
        if (noises->counts[kind] > 0) return false;
    return true;
}

void speaker_play(speaker *out, cue heard, const din *noises) {
    if (heard == CUE_NONE && is_silence(noises)) return;
    if (!out->has_tried) out->device = open_device(&out->desk);
    out->has_tried = true;
    if (!out->device) return;
    float samples[SOUND_MOST_SAMPLES];
    int count = sound_render(heard, samples);
    SDL_LockAudioDevice(out->device);
    // Cues that came on every frame would pile up into a loud one.
    if (count > 0 && (heard >= CUE_DEFEAT || out->desk.played >= out->cue_rests_until)) {
        mixer_add(&out->desk, samples, count);
        out->cue_rests_until = out->desk.played + (uint64_t)count / 2;
    }
    mixer_add_din(&out->desk, noises);
    SDL_UnlockAudioDevice(out->device);
}

void speaker_close(speaker *out) {
    if (out->device) SDL_CloseAudioDevice(out->device);
    *out = (speaker){0};
}
