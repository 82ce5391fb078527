// Members on the march: how they keep up with their slots, and how each is steered to its own.
#ifndef SIM_FORMATION_MARCHING_H
#define SIM_FORMATION_MARCHING_H

#include "sim/formation/track.h"

// How the required members stand.
typedef struct Roll {
    float lag;      // the farthest that one is behind its slot
    float farthest; // from its slot, in any direction
    float fastest;
    float readiness;           // the pace that its vehicles allow, and those that go round a flank
    uint32_t laggard, overdue; // units, or NONE
    bool all_cleared, all_face;
} Roll;

// For Formations.members. `way` is the track's direction at the anchor.
Roll roll_take(Formations *formations, Formation *formation, Vec way);

void marching_steer(Formations *formations, const Formation *formation, const NearObstacles *obstacles,
                    uint32_t unit, Vec way);

// Steers a member along its way round a flank. False if it has none.
bool marching_go_round(Formations *formations, uint32_t unit);

static inline bool sees_slot(const Units *units, uint32_t unit) {
    return units->path.at[unit].beyond == 0;
}

// The way that a member's slot marches. `way` is the anchor's.
static inline Vec way_of(const Formation *formation, const Post *post, Vec way) {
    return formation_is_narrowed(formation) ? post->column.abreast.heading : way;
}

static inline bool slot_is_falling_in(const Formation *formation, const Post *post) {
    return formation_is_narrowed(formation) && post->column.run_up > 0;
}

static inline bool slot_is_home(const Formation *formation, const Post *post) {
    return formation_is_narrowed(formation) && post_is_home(post);
}

// How far a member is ahead of its slot, if the anchor is going to catch up with it.
static inline float lead_of(const Formations *formations, const Formation *formation, uint32_t unit,
                            Vec way) {
    const Units *units = formations->orders->units;
    float lead = dot(sub(units->position.at[unit], units->goal.at[unit]), way);
    return sees_slot(units, unit) ? clamp(lead, 0, track_length(formation) - formation_rear(formation)) : 0;
}

static inline uint32_t ticks_since(const Units *units, uint32_t tick, uint32_t other) {
    return units->now.tick - (tick > other ? tick : other);
}

static inline uint32_t ticks_unserved(const Formations *formations, uint32_t unit) {
    const Units *units = formations->orders->units;
    const Post *post = &formations->posts.at[unit];
    uint32_t content = post->dressed_tick > post->waited_tick ? post->dressed_tick : post->waited_tick;
    return ticks_since(units, units->clocks.at[unit].progress, content);
}

#endif
