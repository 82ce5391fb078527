// The sandbox's eraser: it takes the units of every team from a box, or from under the pointer.
#include "game/session/allegiance.h"
#include "game/session/armies.h"
#include "game/tools/pointing.h"

#define REACH_POINTS 12.0F

static box area_of(const tool_state *tools, vec pressed, vec released) {
    float reach = REACH_POINTS / tools->viewport->lens.now.zoom;
    return vec_distance(pressed, released) < reach ? box_around(released, reach)
                                                   : box_between(pressed, released);
}

static void release(tool_state *tools, vec pressed, vec released) {
    muster_bodies bodies = pointed_bodies(tools);
    selection caught = {0};
    if (feedback_check_memory(tools->feedback,
                              selection_add_area(&caught, &bodies, area_of(tools, pressed, released), NULL)))
        armies_erase(tools->runs, &caught);
    selection_free(&caught);
}

static void draw(const tool_state *tools, const scene *view) {
    bool is_held = tools->input->mouse.held == DRAG_TOOL;
    if (!is_held && !viewport_points_at_map(tools->viewport)) return;
    vec place = viewport_pointer_place(tools->viewport);
    box area = area_of(tools, is_held ? tools->input->mouse.pressed_place : place, place);
    draw_catch(view,
               box_between(scene_point(view, box_corner(area)),
                           scene_point(view, (vec){box_right(area), box_bottom(area)})),
               EVERY_TEAM, COLOUR_BAD);
}

const tool ERASE_TOOL = {.hint = "Click or drag a box to erase. Right-click stops.",
                         .release = release,
                         .right_release = tool_put_away,
                         .draw = draw};
