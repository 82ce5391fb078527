// The part of the field that lies on the ground: parked crowds, and the bands in which wide streams pass.
#include "game/view/scene.h"

#define PARKED_OPACITY 0.22F
#define BAND_OPACITY 0.1F
#define LEAST_RIMMED_POINTS 5.0F // smaller cells get a stronger tint instead
#define LEAST_BAND_POINTS 3.0F

enum { MOST_BANDS = 16 };

static void draw_parked_cell(void *context, const muster_parked_cell *cell) {
    const scene *view = context;
    box area = box_between(scene_point(view, cell->low), scene_point(view, cell->high));
    bool has_rim = area.width >= LEAST_RIMMED_POINTS;
    draw_box(view->target, area, colour_fade(COLOUR_PARKED, has_rim ? PARKED_OPACITY : 2 * PARKED_OPACITY));
    if (!has_rim) return;
    float rim = clamp(area.width / 16, 1, 2);
    box rims[] = {{area.x, area.y, area.width, rim},
                  {box_right(area) - rim, area.y, rim, area.height},
                  {area.x, box_bottom(area) - rim, area.width, rim},
                  {area.x, area.y, rim, area.height}};
    for (int side = 0; side < 4; side++)
        if (cell->open_sides >> side & 1U)
            draw_box(view->target, rims[side], colour_fade(COLOUR_PARKED, 0.7F));
}

// Those of one of the two ways are tinted, so that they show as stripes.
static void draw_bands(const scene *view, const muster_bands *bands) {
    if (bands->width * scene_zoom(view) < LEAST_BAND_POINTS) return;
    vec along = vec_scale(bands->way, bands->half_size.x * scene_zoom(view));
    int count = ceil_int(bands->half_size.y / bands->width);
    for (int band = -count; band < count; band++) {
        vec sides[2];
        for (int side = 0; side < 2; side++) {
            float aside = clamp((float)(band + side) * bands->width, -bands->half_size.y, bands->half_size.y);
            sides[side] = scene_point(view, vec_advance(bands->origin, vec_right(bands->way), aside));
        }
        vec corners[] = {vec_subtract(sides[0], along), vec_add(sides[0], along), vec_add(sides[1], along),
                         vec_subtract(sides[1], along)};
        draw_convex(view->target, corners, COUNT_OF(corners),
                    colour_fade(COLOUR_DODGE, band % 2 == 0 ? BAND_OPACITY : BAND_OPACITY / 4));
    }
    vec flank = scene_point(view, vec_advance(bands->origin, vec_right(bands->way), bands->half_size.y));
    if (scene_shows(view, flank, 0))
        labels_add(view->tags, view->faces, box_around(flank, 2), COLOUR_DODGE, "passing in bands");
}

void draw_field_ground(const scene *view) {
    box seen = camera_box_to_world(view->lens, view->lens->view);
    scene context = *view;
    muster_inspect_parked(view->world, box_corner(seen), box_far_corner(seen), draw_parked_cell, &context);
    muster_bands bands[MOST_BANDS];
    uint32_t count = muster_inspect_bands(view->world, bands, MOST_BANDS);
    box ground = camera_box_to_screen(view->lens, box_between((vec){0, 0}, view->lens->map_size));
    pixel_box clip = canvas_clip(view->target, ground);
    for (uint32_t i = 0; i < count; i++) draw_bands(view, &bands[i]);
    view->target->clip = clip;
}
