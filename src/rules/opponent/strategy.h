// What stands in the way of taking or keeping a point.
#ifndef RULES_OPPONENT_STRATEGY_H
#define RULES_OPPONENT_STRATEGY_H

#include "rules/opponent/state.h"

// The enemies that are known to be at the point, or near enough to come to it.
force strategy_known_threat(const situation *now, uint32_t point);

// The same, and at a point that is not its own, a share of those whose place is not known.
force strategy_threat(const situation *now, uint32_t point);

// The odds that it wants before it attacks. They fall as defeat on points draws near.
float strategy_wanted_odds(const situation *now);

#endif
