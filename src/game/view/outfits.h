// Which figure stands for a type: a fighter's silhouette, or a plain body.
#ifndef GAME_VIEW_OUTFITS_H
#define GAME_VIEW_OUTFITS_H

#include "game/view/looks.h"
#include "game/view/marks.h"
#include "game/view/scene.h"

typedef struct outfit {
    muster_type_id type;
    look_id look;
    figure_painter *plain;    // if it has no look
    const combat_def *combat; // NULL for a type that is in no world
} outfit;

enum { WARDROBE_SIZE = 32 };

// The outfits that one pass over the bodies has met. It starts zeroed.
typedef struct wardrobe {
    outfit outfits[WARDROBE_SIZE];
} wardrobe;

outfit outfit_of(const scene *view, muster_type_id type);

// Of a type that need not be in any world. `traits` may be NULL.
outfit outfit_for(const map_data *map, const muster_type_def *def, const type_traits *traits);

// At ease. Any outline but COLOUR_SHADOW marks it out.
void draw_outfit(canvas *target, const outfit *worn, vec centre, float radius, vec heading, colour paint,
                 colour outline);

// For a tile or a button, about as large as a disc of this radius.
void draw_outfit_picture(canvas *target, const outfit *worn, vec centre, float radius, vec heading,
                         colour paint);

static inline const outfit *wardrobe_find(wardrobe *known, const scene *view, muster_type_id type) {
    outfit *slot = &known->outfits[type.serial % WARDROBE_SIZE];
    if (!slot->plain || slot->type.serial != type.serial) *slot = outfit_of(view, type);
    return slot;
}

#endif
