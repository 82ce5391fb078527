// The navmeshes that a run is known to need, each of them once.
#ifndef PLAY_BAKE_LIST_H
#define PLAY_BAKE_LIST_H

#include "files/scenario/scenario.h"
#include "play/track.h"

// Zeroed, it is empty. It borrows the kinds that are passed. What is past the library's limit is left out.
typedef struct bake_list {
    muster_bake_def bakes[MUSTER_MAX_CLASSES];
    uint32_t count;
} bake_list;

// For a type as a scenario's blocks number it.
void bake_list_add_type(bake_list *list, const scenario *plan, muster_type_id type);

// For the spawns of a script or a solution, and the radii that it gives to types.
void bake_list_add_script(bake_list *list, const scenario *plan, const scenario_event *script,
                          uint32_t count);

// For the entries to come. A type that the player defines is taken to be spawned.
void bake_list_add_track(bake_list *list, const scenario *plan, const track *commands);

#endif
