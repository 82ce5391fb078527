// The veil over what the player's side does not see.
#ifndef GAME_VIEW_FOG_H
#define GAME_VIEW_FOG_H

#include "game/view/scene.h"

// What the player of this session may see, for a scene.
scene_fog fog_of(const session *play);

// Darkens what has been painted within the clip. The map's corner is at `corner`, and `zoom` is in points for
// each world unit. It does nothing where there is no fog.
void fog_draw(const scene *view, vec corner, float zoom);

#endif
