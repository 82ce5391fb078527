// A field that a wall parts into west and east, and what the tests of a changing map ask about a trip.
#ifndef TESTS_WORLD_COUNTY_H
#define TESTS_WORLD_COUNTY_H

#include "support/arena.h"

enum { WALL_X = 600, MAIN_DOOR_Y = 300, SIDE_DOOR_Y = 650 };

#define WEST AT(200, MAIN_DOOR_Y)
#define EAST AT(1000, MAIN_DOOR_Y)
#define MAIN_DOOR RECT(WALL_X - 20, MAIN_DOOR_Y - 30, 40, 60)

// These leave the arena to be opened.
Arena *plain(void);
Arena *parted(int doors); // none, the main one, or that and the side door

typedef struct Crossing {
    double least_y, most_y; // at which the units first passed WALL_X
    double seconds;         // until all were at rest
} Crossing;

// Runs until rest. All must pass WALL_X and arrive, and none may give up on the way.
Crossing cross_over(Arena *arena, Squad squad, uint32_t most_seconds);

double farthest_from(const Arena *arena, Squad squad, muster_vec point);
uint32_t count_east(const Arena *arena, Squad squad);

#endif
