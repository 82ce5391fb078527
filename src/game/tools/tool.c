// Changing tools, and what several of them do alike.
#include "game/tools/tool.h"

#define LEAST_DRAG_POINTS 14.0F
#define RADIUS_SNAP 10.0F

void tool_choose(app *game, const tool *next) {
    game->active_tool = next;
    game->options.stop_count = 0;
    if (game->mouse.held <= DRAG_ORDER) game->mouse.held = DRAG_NONE;
    if (next != &SPAWN_TOOL && game->tab == TAB_SPAWN) game->tab = TAB_ORDERS;
}

void tool_put_away(app *game, vec pressed, vec released) {
    (void)pressed;
    (void)released;
    tool_choose(game, &SELECT_TOOL);
}

float tool_dragged_radius(const app *game, float usual) {
    if (vec_distance(game->mouse.pressed_at, game->mouse.at) < LEAST_DRAG_POINTS) return usual;
    float dragged = vec_distance(game->mouse.pressed_place, app_pointer_place(game));
    return clamp(roundf(dragged / RADIUS_SNAP) * RADIUS_SNAP, RADIUS_SNAP, MUSTER_MAX_MAP_SIDE);
}
