// The peer's settings: its styles, and the table of their names.
#include "bench/peer_style.h"

#include "files/text/words.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { DEMO_RATE = 20 };

typedef struct peer_setting {
    const char *key;
    size_t offset;
    float least, most;
    bool is_whole;
} peer_setting;

#define SETTING(field, least, most, is_whole)                                                                \
    { #field, offsetof(crowd_tuning, field), least, most, is_whole }

// The bounds of `divisions` and `rings` are DetourCrowd's own.
static const peer_setting SETTINGS[] = {
    SETTING(rate, 5, MUSTER_TICKS_PER_SECOND, true),
    SETTING(range, 1, 30, false),
    SETTING(separation, 0, 50, false),
    SETTING(anticipate, 0, 1, true),
    SETTING(shortcuts, 0, 1, true),
    SETTING(divisions, 1, 32, true),
    SETTING(rings, 1, 4, true),
    SETTING(depth, 0, 10, true),
    SETTING(bias, 0, 1, false),
    SETTING(horizon, 0.05F, 20, false),
    SETTING(desired_weight, 0, 50, false),
    SETTING(current_weight, 0, 50, false),
    SETTING(side_weight, 0, 50, false),
    SETTING(impact_weight, 0, 50, false),
};

enum { SETTING_COUNT = sizeof SETTINGS / sizeof *SETTINGS };

// The avoidance is the demo's "good" quality, with DetourCrowd's default weights.
peer_style peer_style_demo(void) {
    return (peer_style){.tuning = {.rate = MUSTER_TICKS_PER_SECOND,
                                   .range = 12,
                                   .anticipate = 1,
                                   .shortcuts = 1,
                                   .divisions = 7,
                                   .rings = 2,
                                   .depth = 3,
                                   .bias = 0.5F,
                                   .horizon = 2.5F,
                                   .desired_weight = 2,
                                   .current_weight = 0.75F,
                                   .side_weight = 0.75F,
                                   .impact_weight = 2.5F}};
}

// The demo's "medium" quality.
peer_style peer_style_cheap(void) {
    peer_style style = peer_style_demo();
    style.tuning.range = 4;
    style.tuning.divisions = 5;
    style.tuning.depth = 2;
    return style;
}

peer_style peer_style_cheap_20hz(void) {
    peer_style style = peer_style_cheap();
    style.tuning.rate = DEMO_RATE;
    return style;
}

// It avoids little and late, and so pushes through jams in which the demo's settings dither.
peer_style peer_style_rival(void) {
    return (peer_style){{.rate = DEMO_RATE,
                         .range = 6,
                         .separation = 0.5F,
                         .anticipate = 1,
                         .shortcuts = 1,
                         .divisions = 5,
                         .rings = 2,
                         .depth = 3,
                         .bias = 0.9F,
                         .horizon = 1,
                         .desired_weight = 2,
                         .current_weight = 1.5F,
                         .side_weight = 1.5F,
                         .impact_weight = 0.5F},
                        .is_rival = true};
}

static const peer_setting *find_setting(const char *key, problem *error) {
    const char *keys[SETTING_COUNT];
    for (int i = 0; i < SETTING_COUNT; i++) keys[i] = SETTINGS[i].key;
    int found = words_find(WORDS(keys), key);
    if (found >= 0) return &SETTINGS[found];
    problem_set(error, "the peer has no setting \"%s\"; the nearest is \"%s\"", key,
                words_nearest(WORDS(keys), key));
    return NULL;
}

static bool change_one(crowd_tuning *tuning, const char *change, int length, problem *error) {
    const char *equals = memchr(change, '=', (size_t)length);
    if (!equals) return FAIL(error, "the peer takes KEY=VALUE, not \"%.*s\"", length, change);
    problem key;
    problem_set(&key, "%.*s", (int)(equals - change), change);
    const peer_setting *setting = find_setting(key.text, error);
    if (!setting) return false;
    char *end = NULL;
    float value = strtof(equals + 1, &end);
    bool is_within = value >= setting->least && value <= setting->most;
    if (end == equals + 1 || end != change + length || !is_within ||
        (setting->is_whole && value != floorf(value)))
        return FAIL(error, "the peer's %s must be a %snumber from %g to %g, not \"%.*s\"", setting->key,
                    setting->is_whole ? "whole " : "", setting->least, setting->most,
                    (int)(change + length - equals - 1), equals + 1);
    memcpy((char *)tuning + setting->offset, &value, sizeof value);
    return true;
}

bool peer_style_change(peer_style *style, const char *changes, problem *error) {
    for (const char *change = changes; change;) {
        size_t length = strcspn(change, ",");
        if (!change_one(&style->tuning, change, (int)length, error)) return false;
        change = change[length] ? change + length + 1 : NULL;
    }
    return MUSTER_TICKS_PER_SECOND % (int)style->tuning.rate == 0 ||
           FAIL(error, "the peer's rate must divide %d, and %g does not", MUSTER_TICKS_PER_SECOND,
                style->tuning.rate);
}

problem peer_style_text(const peer_style *style) {
    problem text = {""};
    for (const peer_setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        float value = 0;
        memcpy(&value, (const char *)&style->tuning + setting->offset, sizeof value);
        problem_set(&text, "%s%s%s=%g", text.text, setting == SETTINGS ? "" : ",", setting->key, value);
    }
    return text;
}
