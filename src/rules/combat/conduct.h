// What units do of their own accord, alone and in formation. Both only wish for errands.
#ifndef RULES_COMBAT_CONDUCT_H
#define RULES_COMBAT_CONDUCT_H

#include "rules/combat/state.h"

void conduct_fighters(battle *fight);
void conduct_formations(battle *fight);

#endif
