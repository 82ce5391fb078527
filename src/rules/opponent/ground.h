// What the computer makes of the map, through the library's queries: walks, and doors that are worth holding.
#ifndef RULES_OPPONENT_GROUND_H
#define RULES_OPPONENT_GROUND_H

#include "rules/opponent/state.h"

#define NO_WAY 1e9F // the length of a walk that there is no way for

float ground_walk(const situation *now, muster_type_id type, muster_vec from, muster_vec to);

muster_vec ground_nearest(const situation *now, muster_type_id type, muster_vec at);

// Gives each company and band its walks to the points. It searches only from ground that is new to it.
void ground_measure_walks(situation *now);

// An estimate from those, with no search. Past `limit`, it is as the crow flies.
float ground_walk_to_band(const situation *now, uint32_t index, const band *foe, float limit);

// Looks round one more point for doors, until all are done.
void ground_survey(situation *now);

// The narrowest door that the way from a place to a point leads through, or NO_DOOR.
uint32_t ground_door_toward(const situation *now, uint32_t point, muster_type_id type, muster_vec from);

#endif
