// Takes one click: any unit or wall, for the selection to close with.
#include "game/session/contact_orders.h"
#include "game/tools/pointing.h"
#include "game/view/walls.h"

static muster_wall_id wall_to_approach(const tool_state *tools, vec place) {
    return wall_at(runs_play(tools->runs), place, ~(1U << STYLE_LAND));
}

static void release(tool_state *tools, vec pressed, vec released) {
    (void)released;
    muster_wall_id wall = wall_to_approach(tools, pressed);
    if (muster_unit_exists(runs_world(tools->runs), tools->input->mouse.pressed_stranger)) {
        order_approach_unit(tools->commander, tools->input->mouse.pressed_stranger, scope_in_use(tools));
    } else if (wall.serial) {
        order_approach_wall(tools->commander, wall, pressed);
    } else {
        feedback_tell(tools->feedback, NOTICE_NEWS,
                      "There is nothing there to approach. Click a unit or a wall.");
        return;
    }
    if (!tools->input->shift_is_down) tool_choose(tools, &SELECT_TOOL);
}

static void draw(const tool_state *tools, const scene *view) {
    if (!viewport_points_at_map(tools->viewport)) return;
    muster_unit_id unit = stranger_under_pointer(tools);
    muster_wall_id wall = wall_to_approach(tools, viewport_pointer_place(tools->viewport));
    if (unit.serial) {
        draw_unit_offer(tools, view, unit);
        labels_add(
            view->tags, view->faces, box_around(tools->input->mouse.at, 30), COLOUR_APPROACH,
            phrase_of("Click to approach %s", scope_words(tools->commander, unit, scope_in_use(tools)).text)
                .text);
    } else if (wall.serial) {
        draw_wall_offer(tools, view, wall, "Click");
    }
}

const tool APPROACH_TOOL = {.hint = "Click a unit or a wall to close with. Right-click cancels.",
                            .release = release,
                            .right_release = tool_put_away,
                            .draw = draw,
                            .options = 1U << OPTION_SCOPE | 1U << OPTION_REACH};
