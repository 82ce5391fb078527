// What the plan for the whole map shares with the tactics.
#ifndef RULES_OPPONENT_STRATEGY_H
#define RULES_OPPONENT_STRATEGY_H

#include "rules/opponent/state.h"

#define STAGING_DISTANCE 750.0F // from its point, where a party waits until enough have come

#define DOOR_ADVANTAGE 1.4F // only a few can get at those who hold a door

// The odds that it wants before it attacks. They fall as defeat on points draws near.
float strategy_wanted_odds(const situation *now);

#endif
