// The table of fighters, which follows the world's units, and the tallies of their teams.
#ifndef RULES_COMBAT_FIGHTERS_H
#define RULES_COMBAT_FIGHTERS_H

#include "rules/combat/state.h"

// Makes room for a type, and reads its body from the world again. NULL if it is stale, or for want of memory.
fighter_type *fighters_learn_type(battle *fight, muster_type_id type);

// Both return NULL for want of memory. The first is for a unit that is new, and does nothing for any other.
fighter *fighters_enlist(battle *fight, muster_unit_id unit);
fighter *fighters_add(battle *fight, const fighter *unit);

// The last row takes its place.
void fighters_discharge(battle *fight, fighter *unit);

// Reads where everybody is, and notices those who came or went without a command to the battle.
void fighters_survey(battle *fight);

void fighters_set_health(battle *fight, fighter *unit, float health);
team_tally *fighters_tally(battle *fight, uint32_t team); // adds it if need be; NULL for want of memory

#endif
