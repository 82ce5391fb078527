// Corridor mode: each clump's base route, the positions laid along it, and who has reserved which.
#include "game/view/scene.h"

#define MOST_CLUMPS 64
#define MOST_ROUTE_POINTS 512
#define LEAST_PITCH_POINTS 7.0F // closer positions would only be a haze

typedef struct paving {
    const scene *view;
    float pitch; // points
} paving;

static void draw_position(void *context, muster_vec at, muster_unit_id reserved_by) {
    const paving *job = context;
    const scene *view = job->view;
    vec point = scene_point(view, at);
    muster_unit_info unit;
    if (!reserved_by.serial || muster_unit_read(view->world, reserved_by, &unit) != MUSTER_OK) {
        draw_disc(view->target, point, clamp(job->pitch * 0.06F, 0.8F, 3),
                  colour_fade(COLOUR_POSITION, 0.6F));
        return;
    }
    draw_line(view->target, scene_unit_point(view, &unit), point, 1, colour_fade(COLOUR_CORRIDOR, 0.5F));
    draw_disc(view->target, point, clamp(job->pitch * 0.1F, 1.2F, 5), COLOUR_CORRIDOR);
}

static void draw_base_route(const scene *view, const muster_clump *clump) {
    vec places[MOST_ROUTE_POINTS];
    uint32_t count = muster_inspect_base_route(view->world, clump->number, places, MOST_ROUTE_POINTS);
    if (count < 2) return;
    for (uint32_t i = 1; i < count; i++)
        draw_line(view->target, scene_point(view, places[i - 1]), scene_point(view, places[i]), 2,
                  colour_fade(COLOUR_CORRIDOR, 0.5F));
    vec start = scene_point(view, places[0]);
    draw_ring(view->target, start, 5, 2, COLOUR_CORRIDOR);
    labels_add(view->tags, view->faces, box_around(start, 6), COLOUR_CORRIDOR,
               phrase_of("clump of %s", phrase_count(clump->members).text).text);
}

void draw_corridors(const scene *view) {
    muster_clump clumps[MOST_CLUMPS];
    uint32_t count = muster_inspect_clumps(view->world, clumps, MOST_CLUMPS);
    box seen = camera_box_to_world(view->lens, view->lens->view);
    for (uint32_t i = 0; i < count; i++) {
        draw_base_route(view, &clumps[i]);
        paving job = {view, clumps[i].pitch * scene_zoom(view)};
        if (job.pitch >= LEAST_PITCH_POINTS)
            muster_inspect_positions(view->world, clumps[i].number, box_corner(seen), box_far_corner(seen),
                                     draw_position, &job);
    }
}
