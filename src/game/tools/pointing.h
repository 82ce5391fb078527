// What is under the pointer, and what a click there would do.
#ifndef GAME_TOOLS_POINTING_H
#define GAME_TOOLS_POINTING_H

#include "game/tools/tool.h"

muster_bodies pointed_bodies(const tool_state *tools); // of the side under the pointer
muster_unit_id unit_under_pointer(const tool_state *tools);

// The same, but null if it is selected.
muster_unit_id stranger_under_pointer(const tool_state *tools);

int door_under_pointer(const tool_state *tools); // or -1

// As the option says, but a lone unit's right-click goes for the very unit that was clicked.
target_scope scope_in_use(const tool_state *tools);

// It is over the map with no button held, and has not just been left where it gave an order.
bool pointer_asks(const tool_state *tools);

// Fills in what the scene is to show as hovered over.
void note_hover(const tool_state *tools, scene *view);

// A box on the screen, with the bodies that it touches lit: those of one team, or all if that is negative.
void draw_catch(const scene *view, box area, int team, colour paint);

// Brackets those that the selection would go for, or the wall, and puts a badge beside the pointer.
void draw_unit_offer(const tool_state *tools, const scene *view, muster_unit_id clicked);
void draw_attack_offer(const tool_state *tools, const scene *view, muster_unit_id clicked);
void draw_wall_offer(const tool_state *tools, const scene *view, muster_wall_id wall, const char *how);
void draw_attack_badge(const tool_state *tools, const scene *view);

#endif
