// Takes one click: the formation that the selection is to join.
#include "game/session/formation_orders.h"
#include "game/tools/tool.h"

static void release(tool_state *tools, vec pressed, vec released) {
    (void)pressed;
    order_join(tools->commander, join_target(tools->commander, released));
    tool_choose(tools, &SELECT_TOOL);
}

static void draw(const tool_state *tools, const scene *view) {
    muster_unit_info member;
    if (tools->commander->chosen.count == 0 || !viewport_points_at_map(tools->viewport) ||
        muster_unit_read(view->world, join_target(tools->commander, viewport_pointer_place(tools->viewport)),
                         &member) != MUSTER_OK)
        return;
    vec from = scene_point(view, selection_centre(&tools->commander->chosen, &view->bodies, view->lag));
    vec to = scene_unit_point(view, &member);
    draw_dashes(view->target, from, to, 1.5F, 5, colour_fade(COLOUR_GOOD, 0.8F));
    draw_ring(view->target, to, member.radius * scene_zoom(view) + 6, 2, COLOUR_GOOD);
}

const tool JOIN_TOOL = {.hint = "Click on or near the formation to join. Right-click cancels.",
                        .release = release,
                        .right_release = tool_put_away,
                        .draw = draw};
