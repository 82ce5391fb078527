// The Plots tab: arrivals, the flow through the busiest gates, and the cost of a tick.
#ifndef GAME_LAB_PLOTS_PANEL_H
#define GAME_LAB_PLOTS_PANEL_H

#include "game/lab/lab.h"

// Cuts its height from the top of `rest`.
void plots_draw(const lab_state *lab, ui *widgets, box *rest);

// Names the gates that are plotted.
void plots_mark_map(const lab_state *lab, const scene *view);

#endif
