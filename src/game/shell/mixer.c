// Each noise is a ring of two partials, which may fall in pitch, and a band of hiss.
#include "game/shell/mixer.h"

#include "game/draw/geometry.h"

#define MOST_SWELL 1.7F // of many at once, against one
#define PITCH_SPREAD 0.3F

static const struct {
    float seconds, attack_seconds, rest_seconds;
    float hertz, overtone, fall; // the second partial as a ratio, and the share of the pitch lost by the end
    float ring, hiss;            // loudness
    float brightness;            // of the hiss, up to 1
} NOISES[NOISE_COUNT] = {
    [NOISE_BLOW] = {0.11F, 0.001F, 0.09F, 1500, 2.76F, 0, 0.011F, 0.022F, 0.6F},
    [NOISE_CHARGE] = {0.22F, 0.003F, 0.25F, 190, 1.6F, 0.4F, 0.025F, 0.05F, 0.25F},
    [NOISE_VOLLEY] = {0.24F, 0.05F, 0.2F, 330, 2, 0.15F, 0.004F, 0.04F, 0.45F},
    [NOISE_THROW] = {0.3F, 0.02F, 0.35F, 140, 1.5F, -0.4F, 0.016F, 0.035F, 0.12F},
    [NOISE_IMPACT] = {0.45F, 0.003F, 0.22F, 95, 1.7F, 0.5F, 0.04F, 0.1F, 0.06F},
    [NOISE_FALL] = {0.14F, 0.004F, 0.22F, 150, 1.4F, 0.45F, 0.018F, 0.03F, 0.08F},
};

static float *sample_at(mixer *desk, int ahead) {
    return &desk->ring[(desk->played + (uint64_t)ahead) % SOUND_MOST_SAMPLES];
}

void mixer_add(mixer *desk, const float *samples, int count) {
    for (int i = 0; i < count; i++) *sample_at(desk, i) += samples[i];
}

static void add_noise(mixer *desk, noise kind, float loudness) {
    int length = round_int(NOISES[kind].seconds * SOUND_RATE);
    float hertz = NOISES[kind].hertz * (1 + PITCH_SPREAD * dice_between(&desk->chance, -0.5F, 0.5F));
    float phase = 0, bright = 0, dull = 0;
    for (int i = 0; i < length; i++) {
        float progress = (float)i / (float)length, left = 1 - progress;
        phase += FULL_TURN * hertz * (1 - NOISES[kind].fall * progress) / SOUND_RATE;
        bright += (dice_between(&desk->chance, -1, 1) - bright) * NOISES[kind].brightness;
        dull += (bright - dull) * NOISES[kind].brightness / 2;
        float ring = sinf(phase) + 0.5F * left * sinf(phase * NOISES[kind].overtone);
        *sample_at(desk, i) += loudness * saturate((float)i / SOUND_RATE / NOISES[kind].attack_seconds) *
                               left * left * left *
                               (NOISES[kind].ring * ring + NOISES[kind].hiss * (bright - dull));
    }
}

void mixer_add_din(mixer *desk, const din *heard) {
    for (noise kind = 0; kind < NOISE_COUNT; kind++) {
        if (heard->counts[kind] == 0 || desk->played < desk->rests_until[kind]) continue;
        add_noise(desk, kind,
                  heard->nearness * lesser(1 + 0.2F * log2f((float)heard->counts[kind]), MOST_SWELL));
        // An uneven rest, or a long fight would tick like a clock.
        float rest = NOISES[kind].rest_seconds * dice_between(&desk->chance, 0.7F, 1.6F);
        desk->rests_until[kind] = desk->played + (uint64_t)(rest * SOUND_RATE);
    }
}

void mixer_take(mixer *desk, float *samples, int count) {
    for (int i = 0; i < count; i++, desk->played++) {
        samples[i] = clamp(*sample_at(desk, 0), -1, 1);
        *sample_at(desk, 0) = 0;
    }
}
