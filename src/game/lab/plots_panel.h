// The Plots tab: arrivals, the flow through the busiest gates, and the cost of a tick.
#ifndef GAME_LAB_PLOTS_PANEL_H
#define GAME_LAB_PLOTS_PANEL_H

#include "game/app.h"

// Cuts its height from the top of `rest`.
void plots_draw(app *game, box *rest);

// Names the gates that are plotted.
void plots_mark_map(const app *game, const scene *view);

#endif
