// Keeps an army after the enemy, with the attack-moves that a hasty player would give.
#ifndef RULES_SANDBOX_ASSAULT_H
#define RULES_SANDBOX_ASSAULT_H

#include "rules/match/match.h"

// Call it on every tick of the battle. It keeps no state, and its orders are in the world's present mode.
muster_status assault_press(const match_host *host, uint32_t team);

#endif
