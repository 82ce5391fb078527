// What the computer makes of the map, through the library's queries: walks, and doors that are worth holding.
#ifndef RULES_OPPONENT_GROUND_H
#define RULES_OPPONENT_GROUND_H

#include "rules/opponent/state.h"

#define NO_WAY 1e9F // the length of a walk that there is no way for

float ground_walk(const situation *now, muster_type_id type, muster_vec from, muster_vec to);

// The same if it may be within `limit`. A longer one is not searched for, and is given as the crow flies.
float ground_walk_within(const situation *now, muster_type_id type, muster_vec from, muster_vec to,
                         float limit);

muster_vec ground_nearest(const situation *now, muster_type_id type, muster_vec at);

// Measures again the walks to the points of each company that has moved far.
void ground_measure_walks(situation *now);

// From where the company is now, with the detour that was last measured.
float ground_walk_to_point(const situation *now, uint32_t index, uint32_t point);

// Looks round one more point for doors, until all are done.
void ground_survey(situation *now);

// The narrowest door that the way from a place to a point leads through, or NO_DOOR.
uint32_t ground_door_toward(const situation *now, uint32_t point, muster_type_id type, muster_vec from);

#endif
