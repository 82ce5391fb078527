// The stock of unit types that comes with the game, on which a scenario's own may be based.
#ifndef FILES_SCENARIO_ROSTER_H
#define FILES_SCENARIO_ROSTER_H

#include "files/scenario/type_traits.h"

#define BUNDLE_ROSTER "assets/roster.json"

// In the order of its file.
typedef struct stock_roster {
    name_table names;
    muster_type_def *types; // one for each name
    type_traits *traits;    // likewise
} stock_roster;

// Reads a bundled file of types, such as BUNDLE_ROSTER. Kinds of wall and areas get that map's numbers, and
// those that it lacks are left out. The roster must be freed even on failure.
bool stock_roster_load(stock_roster *stock, const char *file, const map_data *map, problem *error);
void stock_roster_free(stock_roster *stock);

#endif
