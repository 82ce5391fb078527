// Takes one click: the far end of the selection's patrol.
#include "game/orders.h"
#include "game/tools/tool.h"
#include "game/view/marks.h"

static void release(app *game, vec pressed, vec released) {
    (void)pressed;
    order_go(game, MUSTER_DO_PATROL, released, false);
    tool_choose(game, &SELECT_TOOL);
}

static void draw(const app *game, const scene *view) {
    if (game->chosen.count == 0 || !app_points_at_map(game)) return;
    vec from = scene_point(view, selection_centre(&game->chosen, &view->bodies, view->lag));
    draw_dashes(view->target, from, game->mouse.at, 1.5F, 5, colour_fade(COLOUR_INFO, 0.8F));
    draw_flag(view->target, game->mouse.at, COLOUR_INFO);
}

const tool PATROL_TOOL = {.hint = "Click the far end of the patrol. Right-click cancels.",
                          .release = release,
                          .right_release = tool_put_away,
                          .draw = draw};
