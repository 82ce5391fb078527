// What a silhouette is made of. Places are in radii, ahead of the body's middle and to its right.
#ifndef GAME_VIEW_LOOK_PARTS_H
#define GAME_VIEW_LOOK_PARTS_H

#include "game/view/looks.h"

enum { MOST_PART_POINTS = 6 };

typedef enum ink {
    INK_TEAM,
    INK_TEAM_DARK,
    INK_TEAM_LIGHT,
    INK_STEEL,
    INK_IRON,
    INK_WOOD,
    INK_LEATHER,
    INK_BONE,
    INK_STONE,
    INK_GOLD,
    INK_BLACK,
    INK_COUNT,
} ink;

typedef enum limb {
    LIMB_BODY,
    LIMB_WEAPON, // moves with the strike
    LIMB_SHIELD, // moves when it is raised
    LIMB_LEG,    // moves with the stride, and its twin the other way
    LIMB_WING,   // moves with the stride, and its twin alike
    LIMB_BASE,   // does not turn with the heading
    LIMB_COUNT,
} limb;

typedef enum part_flag {
    PART_TWIN = 1, // there is another, mirrored, on the left
    PART_FINE = 2, // left out of a small figure
    PART_LOAD = 4, // gone just after a shot
} part_flag;

// One point makes a disc of this width, and two a stroke. More make a convex plate.
typedef struct part {
    ink paint;
    limb moves_with;
    unsigned flags;
    float width;
    int count;
    vec points[MOST_PART_POINTS];
} part;

// Where a limb is at the end of its travel: stretched and turned about the pivot, and then shifted.
typedef struct motion {
    vec pivot, stretch, shift;
    float radians;
} motion;

typedef struct silhouette {
    const char *name;
    const part *parts; // from the ground up
    int count;
    motion limbs[LIMB_COUNT];
} silhouette;

extern const silhouette SILHOUETTES[SILHOUETTE_COUNT];

#endif
