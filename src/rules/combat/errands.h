// The orders that the battle gives to the world. Units that want the same on one tick share an order.
#ifndef RULES_COMBAT_ERRANDS_H
#define RULES_COMBAT_ERRANDS_H

#include "rules/combat/state.h"

// The key is the team, unit or duty that the errand is about. Of two wishes on one tick the later counts.
void errands_wish(battle *fight, fighter *unit, errand wanted, uint32_t key);

// It is to go back to the host's order. That takes a moment, so that its fellows can share the order.
void errands_await_order(battle *fight, fighter *unit);

void errands_give(battle *fight);

#endif
