// Wanted and actual velocity, as two arrows from each body.
#include "game/view/scene.h"

#define ARROW_SECONDS 0.18F
#define LEAST_ARROW_SCALE 0.13F // points for each unit a second, so that arrows stay legible from afar
#define LEAST_ARROW_LENGTH 2.0F
#define MOST_ARROWS 1500U

static bool has_arrows(const scene *view, uint32_t row) {
    return view->bodies.id[row].serial && muster_state_is_active(view->bodies.state[row]) &&
           scene_shows(view, scene_body_point(view, row), 0);
}

static void draw_velocity(const scene *view, uint32_t row, vec velocity, float width, colour paint) {
    float length = vec_length(velocity) * greater(ARROW_SECONDS * scene_zoom(view), LEAST_ARROW_SCALE);
    if (length < LEAST_ARROW_LENGTH) return;
    vec way = vec_direction(velocity);
    vec from = vec_advance(scene_body_point(view, row), way, view->bodies.radius[row] * scene_zoom(view));
    draw_arrow(view->target, from, vec_advance(from, way, length), width, paint);
}

void draw_velocities(const scene *view) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < view->bodies.count; row++) count += has_arrows(view, row);
    uint32_t stride = count / MOST_ARROWS + 1;
    float width = clamp(1.3F * scene_zoom(view), 0.9F, 2.2F);
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        if (view->bodies.id[row].serial % stride != 0 || !has_arrows(view, row)) continue;
        // The wanted arrow is the wider, so it shows as a border when the two agree.
        draw_velocity(view, row, view->bodies.wanted[row], 1.7F * width, COLOUR_WANTED);
        draw_velocity(view, row, view->bodies.velocity[row], width, COLOUR_ACTUAL);
    }
}
