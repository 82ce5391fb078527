// Takes one click or drag: a circle for the selection to get into, and perhaps to leave the map by.
#include "game/contact.h"
#include "game/tools/tool.h"
#include "game/view/aims.h"

static void release(app *game, vec pressed, vec released) {
    (void)released;
    game->options.within = tool_dragged_radius(game, game->options.within);
    order_within(game, pressed, game->options.within);
    if (!game->shift_is_down) tool_choose(game, &SELECT_TOOL);
}

static void draw(const app *game, const scene *view) {
    bool is_pressed = game->mouse.held == DRAG_TOOL;
    if (game->chosen.count == 0 || (!is_pressed && !app_points_at_map(game))) return;
    float within = is_pressed ? tool_dragged_radius(game, game->options.within) : game->options.within;
    bool leaves = game->options.steps[OPTION_THEN] == MUSTER_THEN_REMOVE;
    box bounds = draw_within(view, is_pressed ? game->mouse.pressed_place : app_pointer_place(game), within,
                             leaves, 1);
    labels_add(view->tags, view->faces, bounds, COLOUR_WITHIN,
               phrase_of("within %.0f%s", (double)within, leaves ? ", then leave" : "").text);
}

const tool WITHIN_TOOL = {.hint = "Click where they should get to. Drag out from it to set how near.",
                          .release = release,
                          .right_release = tool_put_away,
                          .draw = draw,
                          .options = 1U << OPTION_THEN};
