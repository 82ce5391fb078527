// The silhouettes of fighters, seen from above, for the map and the panels alike.
#ifndef GAME_VIEW_LOOKS_H
#define GAME_VIEW_LOOKS_H

#include "game/draw/canvas.h"
#include "rules/combat/battle.h"

#define LOOK_REACH 3.0F // in radii: no part of a silhouette goes farther, in any pose

typedef enum look_id {
    LOOK_NONE, // a plain body
    LOOK_SPEARS,
    LOOK_SWORDS,
    LOOK_ARCHERS,
    LOOK_RIDERS,
    LOOK_CATAPULT,
    LOOK_FLYER,
    LOOK_TOWER,
    LOOK_BALLISTA,
    LOOK_BOMBARD,
    LOOK_KEEP,
    LOOK_GRUNT,
    LOOK_RUNNER,
    LOOK_BRUTE,
    LOOK_BAT,
    SILHOUETTE_COUNT,
} look_id;

// Zeroed, it stands at ease.
typedef struct pose {
    float strike; // 1 as a blow lands, and below 0 while it draws back for one
    float stride; // from -1 to 1, of legs and wings
    bool is_shielded, is_flashing, is_chosen;
} pose;

const char *look_name(look_id look);
look_id look_named(const char *name); // LOOK_NONE for NULL, and for a name that is not known

// The one that is named, or else one that suits the weapon. LOOK_NONE if there is neither.
look_id look_of_type(const char *name, const muster_type_def *type, const combat_def *combat);

// It is built on its spot: it does not lunge, and only its weapon turns.
bool look_is_building(look_id look);

// The body fills `radius`, and weapons reach beyond it. `heading` is a unit vector. A translucent colour
// gives a ghost.
void draw_look(canvas *target, look_id look, vec centre, float radius, vec heading, colour team);
void draw_posed_look(canvas *target, look_id look, vec centre, float radius, vec heading, colour team,
                     pose stance);
void draw_look_shadow(canvas *target, look_id look, vec centre, float radius, vec heading, pose stance);

// As large as fits, for a button or a tile.
void draw_portrait(canvas *target, look_id look, box area, colour team);

#endif
