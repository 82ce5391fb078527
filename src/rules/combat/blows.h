// Blows and missiles, and the wounds and deaths that come of them.
#ifndef RULES_COMBAT_BLOWS_H
#define RULES_COMBAT_BLOWS_H

#include "rules/combat/state.h"

// Everybody chooses, then every blow is rated, and only then is anybody hurt. So no order favours a side.
void blows_exchange(battle *fight);

#endif
