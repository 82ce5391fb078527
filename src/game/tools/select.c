// The usual tool: the left button selects, and the right one sends.
#include "game/actions.h"
#include "game/orders.h"
#include "game/tools/tool.h"

#define LEAST_DRAG_POINTS 5.0F
#define LEAST_MARKED_RADIUS 1.5F

static bool is_drag(const app *game, vec pressed, vec released) {
    return vec_distance(pressed, released) * game->lens.now.zoom >= LEAST_DRAG_POINTS;
}

static bool pick(const app *game, vec pressed, vec released, selection *picked) {
    muster_bodies bodies = muster_inspect_bodies(app_world(game));
    if (is_drag(game, pressed, released))
        return selection_add_area(picked, &bodies, box_between(pressed, released), NULL);
    muster_unit_id unit = app_unit_under_pointer(game);
    muster_unit_info info;
    if (game->mouse.clicks < 2 || muster_unit_read(app_world(game), unit, &info) != MUSTER_OK)
        return selection_add(picked, unit);
    return selection_add_area(picked, &bodies, camera_box_to_world(&game->lens, game->lens.view), &info.type);
}

static void release(app *game, vec pressed, vec released) {
    selection picked = {0};
    if (!game->shift_is_down) selection_clear(&game->chosen);
    app_check_memory(game,
                     pick(game, pressed, released, &picked) && selection_toggle(&game->chosen, &picked));
    selection_free(&picked);
    selection_changed(game);
}

static void right_click(app *game, vec place) {
    order_go(game, MUSTER_DO_MOVE, place, game->shift_is_down);
}

static void mark_caught(const scene *view, box area) {
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        float radius = view->bodies.radius[row] * scene_zoom(view);
        if (radius < LEAST_MARKED_RADIUS || !view->bodies.id[row].serial) continue;
        vec point = scene_body_point(view, row);
        if (vec_distance(point, box_nearest(area, point)) <= radius)
            draw_disc(view->target, point, radius, colour_fade(COLOUR_WHITE, 0.4F));
    }
}

static void draw(const app *game, const scene *view) {
    if (game->mouse.held != DRAG_TOOL || !is_drag(game, game->mouse.pressed_place, app_pointer_place(game)))
        return;
    box area = box_between(scene_point(view, game->mouse.pressed_place), game->mouse.at);
    mark_caught(view, area);
    draw_rounded(view->target, area, 2, colour_fade(COLOUR_INFO, 0.13F));
    draw_rounded_outline(view->target, area, 2, 1, colour_mix(COLOUR_INFO, COLOUR_WHITE, 0.4F));
}

const tool SELECT_TOOL = {.release = release, .right_click = right_click, .draw = draw};
