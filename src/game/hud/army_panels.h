// The battle sandbox's panels.
#ifndef GAME_HUD_ARMY_PANELS_H
#define GAME_HUD_ARMY_PANELS_H

#include "game/hud/panels.h"

// The armies and Go while they are painted, and who is winning after that.
void army_band_draw(const hud_state *hud, ui *widgets, const scene *view);

// The same controls for a split window, which has no band. These two cut their height from the top of `rest`.
void army_controls_draw(const hud_state *hud, ui *widgets, box *rest);
void army_palette_draw(const hud_state *hud, ui *widgets, const scene *view, box *rest);

void army_result_draw(const hud_state *hud, ui *widgets, const scene *view);

#endif
