// The minimap: walls, units, clicks and the camera's frame.
#include "game/draw/fills.h"
#include "game/hud/panels.h"
#include "game/model/area_styles.h"
#include "game/view/fighters.h"
#include "game/view/fog.h"
#include "game/view/points.h"

#define MOST_WIDTH 164.0F
#define MOST_HEIGHT 128.0F // which keeps it below the control groups in the least window
#define LEAST_SIDE 12.0F
#define FRAME 5.0F
#define MOST_DOTS 4000U
#define MOST_LOSS_RINGS 12U

static float minimap_zoom(vec map) {
    return lesser(MOST_WIDTH / map.x, MOST_HEIGHT / map.y);
}

static vec minimap_size(vec map) {
    vec size = vec_scale(map, minimap_zoom(map));
    return (vec){ceilf(size.x), ceilf(size.y)};
}

vec minimap_place(vec map_size, box widget, vec point) {
    vec size = minimap_size(map_size);
    return vec_scale(vec_subtract(point, box_corner(box_centred(widget, size.x, size.y))),
                     1 / minimap_zoom(map_size));
}

static bool paint_ground(canvas *picture, const scene *view, vec size, float zoom) {
    const map_data *map = &session_scenario(view->play)->map;
    float scale = view->target->scale;
    int width = round_int(size.x * scale);
    int height = round_int(size.y * scale);
    if (!canvas_resize(picture, width, height, scale)) return false;
    paint_span(picture->pixels, 0, width * height, COLOUR_GROUND);
    mask walls = {0};
    bool has_memory = true;
    for (uint32_t i = 0; i < map->area_count && has_memory; i++) {
        fill_style style = {.ground = style_of_area(map, i).ground};
        has_memory = draw_filled(picture, &walls, &map->areas[i].shape, zoom * scale, (vec){0, 0}, &style);
    }
    static const struct {
        uint32_t styles;
        colour paint;
    } COATS[] = {{1U << STYLE_WATER, COLOUR_SHALLOWS},
                 {STYLES_OPENWORK, COLOUR_WALL_CORE},
                 {STYLES_SOLID, COLOUR_WALL_RIM}};
    uint32_t styles = styles_of_map(map) | STYLES_SOLID;
    for (int coat = 0; coat < COUNT_OF(COATS) && has_memory; coat++) {
        if (!(styles & COATS[coat].styles)) continue;
        has_memory = mask_begin(&walls, width, height) &&
                     mask_add_walls(&walls, map, view->world, COATS[coat].styles, zoom * scale, (vec){0, 0});
        if (has_memory) mask_finish(&walls);
        for (int i = 0; i < width * height && has_memory; i++)
            picture->pixels[i] =
                colour_blend(picture->pixels[i], COATS[coat].paint, weight_of_byte(walls.covered[i]));
    }
    mask_free(&walls);
    return has_memory;
}

// A ring where a unit has just fallen, so that a fight out of view is noticed.
static void draw_losses(const scene *view, vec corner, float zoom) {
    uint32_t count = 0;
    const fallen_unit *fallen = battle_fallen(view->fight, &count);
    for (uint32_t i = count > MOST_LOSS_RINGS ? count - MOST_LOSS_RINGS : 0; i < count; i++) {
        float progress = scene_age(view, fallen[i].tick) * MUSTER_TICKS_PER_SECOND / AFTERMATH_TICKS;
        if (progress < 1 && scene_sees(view, fallen[i].team, fallen[i].at))
            draw_ring(view->target, vec_advance(corner, fallen[i].at, zoom), 2 + 5 * progress, 1,
                      colour_fade(COLOUR_SPARK, 1 - progress));
    }
}

static void draw_contents(const hud_state *hud, const scene *view, vec corner, float zoom) {
    const muster_bodies *bodies = &view->bodies;
    for (uint32_t row = 0; row < bodies->count; row += bodies->count / MOST_DOTS + 1) {
        if (!bodies->id[row].serial || !scene_sees_row(view, row)) continue;
        colour paint = colour_mix(scene_body_colour(view, row), COLOUR_WHITE,
                                  selection_has(view->chosen, bodies->id[row]) ? 0.55F : 0);
        draw_disc(view->target, vec_advance(corner, bodies->position[row], zoom),
                  greater(bodies->radius[row] * zoom, 1), paint);
    }
    if (view->is_battle) draw_losses(view, corner, zoom);
    for (int i = 0; i < MOST_RIPPLES; i++) {
        const ripple *click = &hud->feedback->clicks.items[i];
        if (click->seconds_left > 0)
            draw_ring(view->target, vec_advance(corner, click->place, zoom), 3 + 8 * click->seconds_left,
                      1.5F, click->out_of_reach ? COLOUR_BAD : COLOUR_GOOD);
    }
}

void minimap_draw(const hud_state *hud, display *screen, const scene *view, box *room) {
    ui *widgets = &screen->widgets;
    map_pictures *kept = &screen->pictures[hud->runs->chosen];
    canvas *picture = &kept->minimap;
    float zoom = minimap_zoom(view->map->size);
    vec size = minimap_size(view->map->size);
    uint32_t revision = muster_inspect_map_revision(view->world);
    if ((picture->scale != view->target->scale || revision != kept->minimap_revision) &&
        !paint_ground(picture, view, size, zoom)) {
        screen->lacked_memory = true;
        return;
    }
    kept->minimap_revision = revision;
    box column = cut_left(room, greater(size.x, LEAST_SIDE) + 2 * FRAME);
    cut_left(room, UI_MARGIN);
    box panel = cut_bottom(&column, greater(size.y, LEAST_SIDE) + 2 * FRAME);
    ui_panel(widgets, panel);
    ui_region_add(widgets, panel, (action_request){ACTION_MINIMAP, 0}, NULL);
    box area = box_centred(panel, size.x, size.y);

    pixel_box clip = canvas_clip(view->target, area);
    pixel_box pixels = canvas_snap(view->target, area);
    canvas_copy(view->target, picture, pixels.left, pixels.top);
    fog_draw(view, box_corner(area), zoom);
    draw_points_in_small(view, box_corner(area), zoom);
    draw_contents(hud, view, box_corner(area), zoom);
    box seen = camera_box_to_world(view->lens, view->lens->view);
    box frame = box_intersect(area, box_between(vec_advance(box_corner(area), box_corner(seen), zoom),
                                                vec_advance(box_corner(area), box_far_corner(seen), zoom)));
    draw_box(view->target, frame, colour_fade(COLOUR_ACCENT, 0.07F));
    draw_rounded_outline(view->target, box_grow(frame, 1), 2, 1, COLOUR_SHADOW);
    draw_rounded_outline(view->target, frame, 1, 1, COLOUR_ACCENT);
    view->target->clip = clip;
}
