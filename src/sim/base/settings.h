// The world's settings. One table gives each its field, key, range and help.
#ifndef SIM_BASE_SETTINGS_H
#define SIM_BASE_SETTINGS_H

#include "sim/base/array.h"

#define TICK_SECONDS (1.0f / MUSTER_TICKS_PER_SECOND)

enum { UNREACHABLE_NEAREST, UNREACHABLE_REFUSE };
enum { AVOID_RESTING, AVOID_ALL };

// field, kind, initial, least, most, choices, unit, help
#define SETTINGS(X)                                                                                          \
    X(mode, CHOICE, 1, 0, MUSTER_MODE_COUNT - 2, MODES, "", "the mode of orders that name none")             \
    X(arrival_tolerance, NUMBER, 3, 0.1, 100, NULL, "units", "how near its destination a unit has arrived")  \
    X(margin, NUMBER, 4, 0, 200, NULL, "units", "extra room between two destinations")                       \
    X(max_rings, WHOLE, -1, -1, 100000, NULL, "rings",                                                       \
      "rings of places around the click; 0 is the click alone, -1 is no limit")                              \
    X(unreachable, CHOICE, 0, 0, 1, UNREACHABLE, "",                                                         \
      "whether a click out of reach leads to the nearest ground, or is refused")                             \
    X(places_avoid, CHOICE, 0, 0, 1, AVOID, "", "the bodies outside an order that its places keep clear of") \
    X(patience, NUMBER, 3, 0.1, 86400, NULL, "seconds", "time without progress before a unit is stalled")    \
    X(repath_cooldown, NUMBER, 0.5, 0, 60, NULL, "seconds", "least time between two new routes for a unit")  \
    X(planning_budget, WHOLE, 40000, 1, 100000000, NULL, "steps",                                            \
      "planning work in one tick; a step is about one search node")                                          \
    X(target_budget, WHOLE, 0, 0, 1000000, NULL, "targets",                                                  \
      "new route targets handed out in one tick; 0 is no limit")

STATE_BEGIN
typedef struct Settings {
#define X(field, ...) float field;
    SETTINGS(X)
#undef X
} Settings;
STATE_END

Settings settings_default(void);
muster_status settings_set(Settings *settings, int setting, double value, muster_error *error);
double settings_get(const Settings *settings, int setting);

static inline muster_mode settings_mode(const Settings *settings) {
    return (muster_mode)((int)settings->mode + MUSTER_MODE_SHARED);
}

// The least room between the bodies on two places.
static inline float settings_place_gap(const Settings *settings) {
    return 2 * settings->arrival_tolerance + settings->margin;
}

static inline uint32_t ticks_of(float seconds) {
    return (uint32_t)(seconds * MUSTER_TICKS_PER_SECOND + 0.5f);
}

#endif
