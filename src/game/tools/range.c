// Takes one click or drag: the middle and the radius of a ring for the selection to stand on.
#include "game/orders.h"
#include "game/tools/tool.h"
#include "game/view/aims.h"

static void release(app *game, vec pressed, vec released) {
    (void)released;
    game->range = tool_dragged_radius(game, game->range);
    order_surround(game, pressed, game->mouse.pressed_stranger, game->range);
    if (!game->shift_is_down) tool_choose(game, &SELECT_TOOL);
}

static void draw(const app *game, const scene *view) {
    bool is_pressed = game->mouse.held == DRAG_TOOL;
    if (game->chosen.count == 0 || (!is_pressed && !app_points_at_map(game))) return;
    muster_unit_id target = is_pressed ? game->mouse.pressed_stranger : app_stranger_under_pointer(game);
    muster_unit_info unit;
    bool follows = muster_unit_read(view->world, target, &unit) == MUSTER_OK;
    vec centre = is_pressed ? scene_point(view, game->mouse.pressed_place) : game->mouse.at;
    if (follows) {
        centre = scene_unit_point(view, &unit);
        draw_target_mark(view, &unit, COLOUR_FOLLOW);
    }
    float range = is_pressed ? tool_dragged_radius(game, game->range) : game->range;
    colour paint = follows ? COLOUR_FOLLOW : COLOUR_RANGE;
    draw_disc(view->target, centre, range * scene_zoom(view), colour_fade(paint, 0.06F));
    draw_range_ring(view, centre, range, paint);
    labels_add(view->tags, view->faces, box_around(centre, range * scene_zoom(view)), paint,
               phrase_of("%s %.0f", follows ? "follow at" : "range", (double)range).text);
}

const tool RANGE_TOOL = {.hint = "Click a place or a unit to surround. Drag out from it to set the range.",
                         .release = release,
                         .right_release = tool_put_away,
                         .draw = draw};
