// A scenario's `skirmish` section as plain data.
#ifndef FILES_SCENARIO_SKIRMISH_PLAN_H
#define FILES_SCENARIO_SKIRMISH_PLAN_H

#include "rules/opponent/opponent.h"
#include "rules/skirmish/skirmish.h"

enum { POINT_NAME_SIZE = 32 };

typedef struct skirmish_plan {
    bool given;
    // With no computers, names or screens. A recruit's type is numbered as in a block, and its tags are
    // groups.
    skirmish_def def;
    bool has_computer[SKIRMISH_SIDES];
    opponent_strength strengths[SKIRMISH_SIDES];
    uint32_t seed;   // of the computers
    bool *low_walls; // for each of the map's walls, whether one sees over it
    char point_names[SKIRMISH_MOST_POINTS][POINT_NAME_SIZE];
} skirmish_plan;

#endif
