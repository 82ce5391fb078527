// Takes a click on each stop of a round. The second gives the order, unless Shift asks for more.
#include "game/session/contact_orders.h"
#include "game/tools/tool.h"
#include "game/view/aims.h"
#include "game/view/walls.h"

// Null where there is none, and for the one that was just added.
static muster_wall_id next_stop(const tool_state *tools, vec place) {
    muster_wall_id wall = wall_at(runs_play(tools->runs), place, ~(1U << STYLE_LAND));
    bool repeats = tools->stop_count && tools->stops[tools->stop_count - 1].serial == wall.serial;
    return repeats ? (muster_wall_id){0} : wall;
}

static void finish(tool_state *tools, vec pressed, vec released) {
    (void)released;
    if (tools->stop_count >= 2) order_shuttle(tools->commander, tools->stops, tools->stop_count, pressed);
    tool_choose(tools, &SELECT_TOOL);
}

// A click on the first stop closes the round.
static void release(tool_state *tools, vec pressed, vec released) {
    muster_wall_id wall = next_stop(tools, pressed);
    if (!wall.serial) {
        feedback_tell(tools->feedback, NOTICE_NEWS, "Click %s building or wall.",
                      tools->stop_count ? "another" : "a");
        return;
    }
    bool closes = tools->stop_count >= 2 && wall.serial == tools->stops[0].serial;
    if (!closes) tools->stops[tools->stop_count++] = wall;
    feedback_sound(tools->feedback, CUE_SELECT);
    if (closes || tools->stop_count == TERMS_MOST_WALLS ||
        (tools->stop_count >= 2 && !tools->input->shift_is_down))
        finish(tools, pressed, released);
}

static void draw(const tool_state *tools, const scene *view) {
    vec last = draw_round(view, tools->stops, tools->stop_count, false, 1);
    if (!viewport_points_at_map(tools->viewport)) return;
    if (tools->stop_count) draw_dashes(view->target, last, tools->input->mouse.at, 1.5F, 5, COLOUR_SHUTTLE);
    muster_wall_id wall = next_stop(tools, viewport_pointer_place(tools->viewport));
    if (wall.serial)
        labels_add(
            view->tags, view->faces, draw_wall_mark(view, wall, COLOUR_SHUTTLE, 0.22F), COLOUR_SHUTTLE,
            phrase_of("%s %s", tools->stop_count ? "then" : "first", wall_name(view->play, wall).text).text);
}

const tool SHUTTLE_TOOL = {.hint = "Click two buildings to shuttle between. Hold Shift to add more.",
                           .release = release,
                           .right_release = finish,
                           .draw = draw,
                           .options = 1U << OPTION_PAUSE | 1U << OPTION_REACH};
