// Changing tools.
#include "game/tools/tool.h"

void tool_choose(app *game, const tool *next) {
    game->active_tool = next;
    if (game->mouse.held <= DRAG_ORDER) game->mouse.held = DRAG_NONE;
    if (next != &SPAWN_TOOL && game->tab == TAB_SPAWN) game->tab = TAB_ORDERS;
}

void tool_put_away(app *game, vec pressed, vec released) {
    (void)pressed;
    (void)released;
    tool_choose(game, &SELECT_TOOL);
}
