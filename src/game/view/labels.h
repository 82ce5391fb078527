// Labels on the map. They are placed as they are asked for, and one that finds no room is left out.
#ifndef GAME_VIEW_LABELS_H
#define GAME_VIEW_LABELS_H

#include "game/ui/ui.h"

enum { MOST_LABELS = 96 };

typedef struct map_label {
    box area;
    colour paint;
    phrase words;
    bool is_bare;  // has no border, and a leader
    vec leader[2]; // from its subject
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

typedef struct box_list {
    const box *boxes;
    int count;
} box_list;

// Like labels_add, on a side where it hides none of `others`.
bool labels_add_clear_of(labels *tags, fonts *faces, box subject, box_list others, colour paint,
                         const char *text);

// A bare name beside `subject`, as near to the unit vector `outward` as there is room. It hides no `bodies`.
bool labels_add_name(labels *tags, fonts *faces, box subject, vec outward, box_list bodies, colour paint,
                     const char *text);

void labels_draw(const labels *tags, canvas *target, fonts *faces);

#endif
