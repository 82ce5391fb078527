// A line chart over numbered samples, with a legend that reads off the values under the pointer.
#ifndef GAME_UI_CHART_H
#define GAME_UI_CHART_H

#include "game/ui/ui.h"

enum { CHART_MOST_SERIES = 5 };

typedef struct chart_series {
    phrase name; // empty for one that is not in the legend
    colour paint;
    bool is_filled, is_ghost, is_spiky;
    const void *source;
    uint32_t key;
    // NAN where there is no sample.
    float (*value)(const void *source, uint32_t key, uint32_t sample);
} chart_series;

typedef struct chart {
    const char *title, *unit;
    const char *if_empty; // said in place of the legend if no series has a name
    uint32_t first, last; // the samples at the two ends
    uint32_t now;         // only ghosts go past it
    float seconds_a_sample;
    float least_top; // of the upright axis
    int decimals;
    chart_series series[CHART_MOST_SERIES];
    int count;
} chart;

void chart_draw(ui *widgets, box area, const chart *plot);

#endif
