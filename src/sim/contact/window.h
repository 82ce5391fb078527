// The obstacles around a point that moves: walls, bodies that will not make way, and fellows' spots.
// They are gathered for a round window, which is moved on when the point leaves it.
#ifndef SIM_CONTACT_WINDOW_H
#define SIM_CONTACT_WINDOW_H

#include "sim/base/wide.h"
#include "sim/contact/feeler.h"

#define CLEARANCE (1.5f * SKIN) // that a way keeps off an obstacle

enum { MOST_OBSTACLES = 96, WINDOW_RUN = 32 };

typedef struct Obstacle {
    Edge edge;     // a body is a circle
    uint32_t unit; // or NONE
} Obstacle;

typedef struct Window {
    const Feeler *feeler;
    Vec centre;
    float radius; // it has all that is within `reach` of any point this near the centre; negative at first
    float reach;
    float widest; // the radius that it tries next
    bool has_overflowed;
    uint32_t count;
    Obstacle obstacles[MOST_OBSTACLES];
    // The same as circles, filled up to whole lanes. A straight wall is one that covers everything.
    float x[MOST_OBSTACLES], y[MOST_OBSTACLES], size[MOST_OBSTACLES];
} Window;

void window_begin(Window *window, const Feeler *feeler, float reach);

// For one look at one point.
void window_at(Window *window, const Feeler *feeler, Vec at, float reach);

// `onward` is a direction in which the point is likely to go on, or zero, and `far` about how far.
void window_move(Window *window, Vec at, Vec onward, float far);

static inline void window_cover(Window *window, Vec at, Vec onward, float far) {
    if (window->radius < 0 || distance_squared(at, window->centre) > squared(window->radius))
        window_move(window, at, onward, far);
}

// A bit for each of WINDOW_RUN obstacles, from `first` on, that may be within `reach` of the point.
static inline uint32_t window_near(const Window *window, uint32_t first, Vec at, float reach) {
    uint32_t near = 0, count = window->count - first < WINDOW_RUN ? window->count - first : WINDOW_RUN;
    for (uint32_t i = 0; i < count; i += WIDE_LANES) {
        Wide x = wide_load(window->x + first + i) - at.x, y = wide_load(window->y + first + i) - at.y,
             touching = wide_load(window->size + first + i) + reach;
        near |= wide_bits(x * x + y * y <= touching * touching) << i;
    }
    return near;
}

// How far a point can surely go in a direction, before it leaves the window or has an obstacle within
// `reach`.
float window_free_run(const Window *window, Vec at, Vec way, float reach);

#endif
