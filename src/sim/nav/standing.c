// Indexes the standing bodies, and sweeps against them.
#include "sim/nav/standing.h"

#define TOUCH_SLACK 0.1f // so that one may walk away from a body that one touches

static Box body_box(const void *context, uint32_t index) {
    const StandingBody *body = &((const Standing *)context)->bodies.at[index];
    return box_around(body->at, body->radius);
}

bool standing_index(Standing *standing, Memory *memory) {
    return box_tree_build(&standing->tree, memory, standing->bodies.count, body_box, standing);
}

static inline bool is_touched(const StandingBody *body, Vec from, Vec to, float radius) {
    float apart = distance(body->at, from);
    float needed = lesser(radius + body->radius, greater(apart, body->radius + radius / 2)) - TOUCH_SLACK;
    return apart > 0 && segment_distance_squared(body->at, from, to) < squared(needed);
}

static const StandingBody *find_touched(const Standing *standing, PushPriority walker, Vec from, Vec to,
                                        float radius) {
    if (!standing->bodies.count) return NULL;
    BoxWalk walk;
    box_walk_segment(&walk, &standing->tree, from, to, radius);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const StandingBody *body = &standing->bodies.at[index];
        if (!push_yields(body->push, walker) && is_touched(body, from, to, radius)) return body;
    }
    return NULL;
}

uint32_t standing_in_the_way(const Standing *standing, PushPriority walker, Vec from, Vec to, float radius) {
    const StandingBody *body = find_touched(standing, walker, from, to, radius);
    return body ? body->unit : NONE;
}

bool standing_blocks(const Standing *standing, PushPriority walker, Vec from, Vec to, float radius,
                     const StandingBody **last) {
    if (*last && is_touched(*last, from, to, radius)) return true;
    const StandingBody *body = find_touched(standing, walker, from, to, radius);
    if (body) *last = body;
    return body != NULL;
}
