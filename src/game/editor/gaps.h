// The doorways in view, and the types that fit through each.
#ifndef GAME_EDITOR_GAPS_H
#define GAME_EDITOR_GAPS_H

#include "game/editor/draft.h"
#include "game/editor/preview.h"
#include "game/model/camera.h"
#include "play/doorways.h"

enum { MOST_NAMED_TYPES = 8 };

typedef struct gap {
    doorway way;
    uint8_t fitting, barred; // bit r: row r of preview_type. One that has no say there is in neither
    float smallest, largest; // radius among those
    bool is_door;            // it is shut at the start
} gap;

// Zeroed, it is empty. The owner frees `items`.
typedef struct gap_survey {
    gap *items;
    uint32_t count, capacity;
    uint32_t revision, baked_count; // that it was made for
    box covered;
} gap_survey;

// Surveys anew if the map has changed, or the view has left what was covered.
void gaps_follow(gap_survey *survey, const preview *model, const draft *work, const camera *lens);

#endif
