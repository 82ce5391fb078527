// The steps of one thought, in their order. Each has a file of its own.
#ifndef RULES_OPPONENT_STEPS_H
#define RULES_OPPONENT_STEPS_H

#include "rules/opponent/state.h"

// Sorts new units into companies, merges remnants and detaches scouts. False for want of memory.
bool companies_take_roll(situation *now);

// Remembers the enemies in sight, forgets the dead, and gathers the rest into bands.
void sightings_update(situation *now);

// Gives each company a point to take or to keep.
void strategy_plan(situation *now);

// Each of these gives companies their jobs, and the orders that they want.
void tactics_direct(situation *now);
void scouting_direct(situation *now);
void rush_direct(situation *now);

void recruiting_spend(situation *now);

// Gives as many of the wanted orders as its pace allows, the most urgent first.
void dispatch_orders(situation *now);

// Gives one command, and counts it against that pace. False if it was refused.
bool dispatch_command(situation *now, const muster_command *command);

void opponent_archive(computer_player *computer, archive *walk);

#endif
