// Takes one click: where a skirmish's new companies are to go.
#include "game/session/reinforcing.h"
#include "game/tools/tool.h"
#include "game/view/marks.h"

static void take_click(tool_state *tools, vec place) {
    reinforcing_set_rally(tools->runs, place);
    tool_choose(tools, &SELECT_TOOL);
}

static void release(tool_state *tools, vec pressed, vec released) {
    (void)pressed;
    take_click(tools, released);
}

static void draw(const tool_state *tools, const scene *view) {
    if (!viewport_points_at_map(tools->viewport)) return;
    draw_dashes(view->target, scene_point(view, tools->runs->plan->skirmish.def.sides[0].start),
                tools->input->mouse.at, 1.5F, 5, colour_fade(COLOUR_ACCENT, 0.8F));
    draw_flag(view->target, tools->input->mouse.at, COLOUR_ACCENT);
}

const tool RALLY_TOOL = {.hint = "Click where new companies are to go. Right-click cancels.",
                         .release = release,
                         .minimap_click = take_click,
                         .right_release = tool_put_away,
                         .draw = draw};
