// The tools of Hold the line.
#ifndef GAME_TOOLS_WORKS_H
#define GAME_TOOLS_WORKS_H

#include "game/tools/tool.h"

extern const tool RAMPART_TOOL, TOWER_TOOL, DEMOLISH_TOOL;

// False if the action is not theirs, or the game is no defence.
bool works_act(tool_state *tools, action_request request);

#endif
