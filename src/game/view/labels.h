// Labels on the map. They are placed as they are asked for, and one that finds no room is left out.
#ifndef GAME_VIEW_LABELS_H
#define GAME_VIEW_LABELS_H

#include "game/ui/ui.h"

enum { MOST_LABELS = 48 };

typedef struct map_label {
    box area;
    colour paint;
    phrase words;
} map_label;

typedef struct labels {
    box room;          // no label leaves it
    const ui *widgets; // nor goes under one of these
    map_label placed[MOST_LABELS];
    int count;
} labels;

void labels_begin(labels *tags, const ui *widgets, box room);

// Puts the label above `subject`, or failing that on another side. False if no side is free.
bool labels_add(labels *tags, fonts *faces, box subject, colour paint, const char *text);

void labels_draw(const labels *tags, canvas *target, fonts *faces);

#endif
