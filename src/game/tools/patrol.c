// Takes one click: the far end of the selection's patrol.
#include "game/session/orders.h"
#include "game/tools/tool.h"
#include "game/view/marks.h"

static void release(tool_state *tools, vec pressed, vec released) {
    (void)pressed;
    order_go(tools->commander, MUSTER_DO_PATROL, released, false);
    tool_choose(tools, &SELECT_TOOL);
}

static void draw(const tool_state *tools, const scene *view) {
    if (tools->commander->chosen.count == 0 || !viewport_points_at_map(tools->viewport)) return;
    vec from = scene_point(view, selection_centre(&tools->commander->chosen, &view->bodies, view->lag));
    draw_dashes(view->target, from, tools->input->mouse.at, 1.5F, 5, colour_fade(COLOUR_INFO, 0.8F));
    draw_flag(view->target, tools->input->mouse.at, COLOUR_INFO);
}

const tool PATROL_TOOL = {.hint = "Click the far end of the patrol. Right-click cancels.",
                          .release = release,
                          .right_release = tool_put_away,
                          .draw = draw};
