// The script on the map: arrows, ghosts and the times of doors, and taking hold of them.
#ifndef GAME_EDITOR_SCRIPT_MAP_H
#define GAME_EDITOR_SCRIPT_MAP_H

#include "game/editor/entries.h"
#include "game/editor/legs.h"

// The points of an entry that can be dragged.
uint32_t entry_end_count(const scenario_event *event);
vec leg_end(const leg *part, uint32_t index);

// A left press. False if it is on nothing of the script's.
bool script_map_press(editor *ed);

void script_map_draw(const editor *ed, const scene *view);

#endif
