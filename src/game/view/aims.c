// Draws rings, lines and targets.
#include "game/view/aims.h"

#define RING_DASH_POINTS 14.0F
#define MOST_RING_DASHES 720
#define LEAST_GHOST_RADIUS 1.5F
#define MOST_GHOSTS 2000U

void draw_range_ring(const scene *view, vec centre, float range, colour paint) {
    float radius = range * scene_zoom(view);
    int dashes = clamp_int(round_int(FULL_TURN * radius / RING_DASH_POINTS), 8, MOST_RING_DASHES);
    float pitch = FULL_TURN / (float)dashes;
    for (int i = 0; i < dashes; i++)
        draw_line(view->target, vec_advance(centre, vec_from_angle((float)i * pitch), radius),
                  vec_advance(centre, vec_from_angle(((float)i + 0.6F) * pitch), radius), 1.5F, paint);
    draw_disc(view->target, centre, 2.5F, paint);
}

void draw_target_mark(const scene *view, const muster_unit_info *unit, colour paint) {
    if (!scene_sees(view, unit->team, unit->position)) return;
    vec centre = scene_unit_point(view, unit);
    float reach = unit->radius * scene_zoom(view) * 1.3F + 5;
    for (int i = 0; i < 4; i++) {
        vec corner = box_nth_corner(box_around(centre, reach), i);
        vec inward = vec_scale(vec_subtract(centre, corner), 0.45F);
        draw_stroke(view->target, corner, (vec){corner.x + inward.x, corner.y}, 1.8F, paint);
        draw_stroke(view->target, corner, (vec){corner.x, corner.y + inward.y}, 1.8F, paint);
    }
}

static void draw_path(const scene *view, const vec *places, uint32_t count, float width, colour paint) {
    for (uint32_t i = 1; i < count; i++)
        draw_line(view->target, scene_point(view, places[i - 1]), scene_point(view, places[i]), width, paint);
}

static void draw_aim(const scene *view, const order_story *story, float opacity) {
    const muster_order_info *order = &story->info;
    muster_unit_info target;
    if (verb_seeks_contact(order->verb)) return;
    if (muster_unit_read(view->world, order->target, &target) == MUSTER_OK) {
        draw_range_ring(view, scene_unit_point(view, &target), order->range,
                        colour_fade(COLOUR_FOLLOW, opacity * 0.6F));
        draw_target_mark(view, &target, colour_fade(COLOUR_FOLLOW, opacity * 1.3F));
    } else if (order->range > 0) {
        draw_range_ring(view, scene_point(view, order->to), order->range, colour_fade(COLOUR_RANGE, opacity));
    } else if (story->has_line) {
        vec places[MUSTER_MAX_LINE_POINTS];
        draw_path(view, places, muster_inspect_line(view->world, order->id, places, MUSTER_MAX_LINE_POINTS),
                  2, colour_fade(COLOUR_ANCHOR, opacity * 0.7F));
    }
}

void draw_aims(const scene *view) {
    const order_log *orders = &view->past->orders;
    muster_order_id chosen = scene_chosen_unit(view).order;
    for (const order_story *story = orders->stories; story < orders->stories + orders->count; story++) {
        if (story->info.closed) continue;
        if (story->info.id.serial == chosen.serial)
            draw_aim(view, story, 0.75F);
        else if (story->info.result == MUSTER_RESULT_ACTIVE)
            draw_aim(view, story, 0.45F);
    }
}

void draw_ghost(const scene *view, vec place, float radius, vec ahead, colour paint) {
    vec point = scene_point(view, place);
    radius = greater(radius * scene_zoom(view), LEAST_GHOST_RADIUS);
    if (!scene_shows(view, point, radius)) return;
    draw_disc(view->target, point, radius, colour_fade(paint, 0.22F));
    draw_ring(view->target, point, radius, 1, colour_fade(paint, 0.8F));
    draw_line(view->target, point, vec_advance(point, ahead, radius), 1.2F, paint);
}

static float setting(const scene *view, const char *key) {
    return (float)muster_setting_value(view->world, muster_setting_find(key));
}

static float largest_chosen_radius(const scene *view) {
    float largest = 0;
    for (uint32_t row = 0; row < view->bodies.count; row++)
        if (selection_has(view->chosen, view->bodies.id[row]))
            largest = greater(largest, view->bodies.radius[row]);
    return largest;
}

void draw_line_preview(const scene *view, const stroke *line, colour paint) {
    draw_path(view, line->points, line->count, 2, colour_fade(paint, 0.7F));
    uint32_t count = view->chosen->count;
    float radius = largest_chosen_radius(view);
    float pitch = 2 * (radius + setting(view, "arrival_tolerance")) + setting(view, "margin");
    spread ranks = stroke_spread(line, count, pitch, selection_centre(view->chosen, &view->bodies, 0));
    for (uint32_t i = 0; i < count; i += count / MOST_GHOSTS + 1)
        draw_ghost(view, stroke_place(line, &ranks, i), radius, (vec){0, 0}, paint);
    vec end = line->points[line->count - 1];
    labels_add(view->tags, view->faces, box_around(scene_point(view, end), radius * scene_zoom(view) + 6),
               paint, phrase_of("line  ·  %u rank%s", ranks.ranks, ranks.ranks == 1 ? "" : "s").text);
}
