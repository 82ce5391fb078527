// The player's orders to fight.
#ifndef GAME_SESSION_ATTACK_ORDERS_H
#define GAME_SESSION_ATTACK_ORDERS_H

#include "game/session/commander.h"

// PURPOSE_ATTACK if some selected unit has a weapon. The unarmed only move and approach.
command_purpose attack_purpose(const command_state *commander);

// It is an enemy that can be hurt, and some selected unit has a weapon.
bool can_attack(const command_state *commander, muster_unit_id unit);

enum { MOST_ATTACK_TARGETS = 64 };

typedef struct attack_targets {
    muster_unit_id units[MOST_ATTACK_TARGETS]; // the one that was clicked comes first
    uint32_t count;
} attack_targets;

// Only a few can stand round one enemy, so a crowd that fights hand to hand also takes on its nearest
// fellows.
attack_targets attack_targets_for(const command_state *commander, muster_unit_id clicked);

void order_attack(command_state *commander, muster_unit_id clicked);
void order_attack_move(command_state *commander, vec place);

#endif
