// The dialog in which a scenario is chosen.
#ifndef GAME_HUD_BROWSER_H
#define GAME_HUD_BROWSER_H

#include "game/hud/hud.h"

void browser_draw(const hud_state *hud, ui *widgets);

// Moves the cursor by cards, and scrolls to it. `window` is the whole frame.
void browser_move(hud_state *hud, box window, int across, int down);

// Paints some of the pictures that the last frame's cards lacked. False if they lacked none.
bool browser_paint_thumbnails(hud_state *hud, const ui *widgets);

// The file of the level that follows the open one. If there is none, it opens the browser and returns NULL.
const char *browser_next_level(hud_state *hud);

#endif
