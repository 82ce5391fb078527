// The world's settings. One table gives each its field, key, range and help.
#ifndef SIM_BASE_SETTINGS_H
#define SIM_BASE_SETTINGS_H

#include "sim/base/array.h"
#include "sim/base/vec.h"

#define TICK_SECONDS (1.0f / MUSTER_TICKS_PER_SECOND)

enum { UNREACHABLE_NEAREST, UNREACHABLE_REFUSE };
enum { STRAGGLER_FAIL, STRAGGLER_LEAVE };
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
      "new route targets handed out in one tick; 0 is as many as the planning budget pays for")              \
    X(follow_deadband, NUMBER, 40, 1, 10000, NULL, "units",                                                  \
      "how far a followed unit moves on before its followers get new places")                                \
    X(full_rate_units, WHOLE, 2000, 0, MUSTER_MAX_UNITS, NULL, "units",                                      \
      "with more than this many awake, a unit that is getting on calmly steers only a few times a second")   \
    X(give_way, SWITCH, 1, 0, 1, NULL, "",                                                                   \
      "units give way to each other; off, their bodies are still solid")                                     \
    X(gate_queues, SWITCH, 1, 0, 1, NULL, "", "units queue and take turns at gates")                         \
    X(stream_rules, SWITCH, 1, 0, 1, NULL, "",                                                               \
      "streams move over or wait for each other, and routes go round parked crowds")                         \
    X(queue_spacing, NUMBER, 2.25, 2, 6, NULL, "radii", "from one body to the next in a gate's file")        \
    X(queue_fan, NUMBER, 3, 0.5, 30, NULL, "radii",                                                          \
      "a queue is one lane wider for each such distance from its gate")                                      \
    X(gate_turn, NUMBER, 14, 1, 300, NULL, "seconds",                                                        \
      "how long a two-way gate or a crossing serves one side while the other waits")                         \
    X(detour_after, NUMBER, 2, 0, 600, NULL, "seconds",                                                      \
      "the wait at a gate above which a crowd or a queue looks for other ways")                              \
    X(auto_release, SWITCH, 1, 0, 1, NULL, "",                                                               \
      "formations find narrow places themselves, and not only by zones")                                     \
    X(narrow_to, WHOLE, 0, 0, 1000, NULL, "files",                                                           \
      "a built-in layout gives up files to fit the ground, down to this many; 0 never narrows")              \
    X(straggler_timeout, NUMBER, 10, 0.1, 86400, NULL, "seconds",                                            \
      "how long a formation waits for a required member that gets nowhere")                                  \
    X(straggler_policy, CHOICE, 0, 0, 1, POLICIES, "",                                                       \
      "whether it then fails, or leaves that member behind")                                                 \
    X(formation_cruise, NUMBER, 0.9, 0.1, 1, NULL, "",                                                       \
      "the anchor's speed, as a share of the slowest required member's")                                     \
    X(pace_soft_band, NUMBER, 20, 0, 10000, NULL, "units",                                                   \
      "a required member this far behind slows the anchor")                                                  \
    X(pace_hard_band, NUMBER, 110, 1, 10000, NULL, "units",                                                  \
      "a required member this far behind stops the anchor")                                                  \
    X(formed_distance, NUMBER, 10, 0.5, 1000, NULL, "units", "a member this near its slot is in formation")  \
    X(formed_hold, NUMBER, 0.25, 0, 60, NULL, "seconds",                                                     \
      "how long all must be, before the formation counts as formed")                                         \
    X(slot_lead, NUMBER, 0.02, 0, 1, NULL, "seconds", "how far ahead of its moving slot a member aims")      \
    X(catch_up_rate, NUMBER, 4, 0.1, 30, NULL, "1/second",                                                   \
      "extra speed for each unit that a member is behind or beside its slot")                                \
    X(ease_off_rate, NUMBER, 2.5, 0.1, 30, NULL, "1/second",                                                 \
      "speed given up for each unit that it is ahead")                                                       \
    X(slot_deadband, NUMBER, 60, 0, 10000, NULL, "units",                                                    \
      "how far a hidden slot may move on before its member gets a new route")                                \
    X(slot_reach, NUMBER, 300, 0, 10000, NULL, "units",                                                      \
      "how far around, beyond the formation's own size, a slot with no ground looks for some")               \
    X(obstacle_radius, NUMBER, 45, 0, 400, NULL, "units",                                                    \
      "lone walls up to this radius are stepped around, with no release")                                    \
    X(release_lookahead, NUMBER, 50, 0, 10000, NULL, "units",                                                \
      "how far ahead of its front a formation looks for a narrow place")                                     \
    X(reform_hold, NUMBER, 1.5, 0, 60, NULL, "seconds",                                                      \
      "the open ground that a formation needs to form again, as marching time")                              \
    X(group_arrival_distance, NUMBER, 5, 0.1, 1000, NULL, "units",                                           \
      "a formation has arrived with all required members this near their slots")                             \
    X(group_arrival_speed, NUMBER, 5, 0.1, 1000, NULL, "units/second",                                       \
      "the speed under which members count as settled for a formation's arrival")                            \
    X(group_arrival_hold, NUMBER, 0.25, 0, 1.5, NULL, "seconds",                                             \
      "how long members must be settled for a formation's arrival")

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

// The least room between the bodies on two places, for units with this arrival tolerance.
static inline float settings_place_gap(const Settings *settings, float tolerance) {
    return 2 * tolerance + settings->margin;
}

// A claim is its body, grown by what its tolerance is over the world's. So one figure serves for the room
// that a new place keeps from all claims.
static inline float settings_claim_radius(const Settings *settings, float radius, float tolerance) {
    return greater(radius + (tolerance - settings->arrival_tolerance), radius / 8);
}

static inline float settings_claim_gap(const Settings *settings, float tolerance) {
    return tolerance + settings->arrival_tolerance + settings->margin;
}

static inline uint32_t ticks_of(float seconds) {
    return (uint32_t)(seconds * MUSTER_TICKS_PER_SECOND + 0.5f);
}

#endif
