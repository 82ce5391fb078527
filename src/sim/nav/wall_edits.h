// Adds walls to an indexed set and takes them out, at a cost that depends on their neighbourhood.
#ifndef SIM_NAV_WALL_EDITS_H
#define SIM_NAV_WALL_EDITS_H

#include "sim/nav/walls.h"

// Appends a wall whose edges lie in `from`.
bool outline_copy(WallList *list, EdgeList *edges, Memory *memory, Wall wall, const EdgeList *from);

// The index of a wall in a list that is in the order of serials, or NONE.
uint32_t outline_find(const WallList *list, uint32_t serial);

// Its serial is higher than any there. On failure the walls are as before.
bool walls_add(Walls *walls, Memory *memory, Wall wall, const EdgeList *from);
void walls_remove(Walls *walls, uint32_t serial); // harmless if it is not there

// The same for many: the trees and the small obstacles are out of date until walls_finish.
bool walls_append(Walls *walls, Memory *memory, Wall wall, const EdgeList *from);
void walls_strike(Walls *walls, uint32_t index);
bool walls_finish(Walls *walls, Memory *memory);

// Closes up the lists if they hold many that have gone. It can wait, so a lack of memory does no harm.
void walls_tidy(Walls *walls, Memory *memory);

// The index of a wall that is there, or NONE.
uint32_t walls_find(const Walls *walls, uint32_t serial);

// Whether a wall that is not one of the map's own has an edge near the box.
bool walls_any_added(const Walls *walls, Box box);

#endif
