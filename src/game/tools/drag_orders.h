// The orders that are drawn with a drag: a line in allocation mode, and else a front.
#ifndef GAME_TOOLS_DRAG_ORDERS_H
#define GAME_TOOLS_DRAG_ORDERS_H

#include "game/tools/tool.h"

// False if the pointer has only clicked.
bool drag_order_give(tool_state *tools, vec pressed, vec released, command_purpose purpose);
bool drag_order_draw(const tool_state *tools, const scene *view, colour paint);

#endif
