// The plans of all armies at once, while a sandbox is painted.
#ifndef GAME_VIEW_PLANS_H
#define GAME_VIEW_PLANS_H

#include "game/view/scene.h"

void draw_plans(const scene *view);

#endif
