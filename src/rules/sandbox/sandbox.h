// The battle sandbox. Tick 0 is for painting armies and giving them plans, and the first step starts the
// battle. From then on each army that the player does not command, and that has no plan, keeps attacking.
#ifndef RULES_SANDBOX_SANDBOX_H
#define RULES_SANDBOX_SANDBOX_H

#include "rules/match/match.h"

enum {
    SANDBOX_TEAMS = 4,
    SANDBOX_NOBODY = SANDBOX_TEAMS, // is commanded: the player watches
};

typedef enum army_conduct { CONDUCT_COMMANDED, CONDUCT_PLAN, CONDUCT_ATTACK } army_conduct;

// The player commands team 0 until a PURPOSE_COMMAND or a PURPOSE_WATCH. NULL for want of memory.
match *sandbox_create(match_host host);

// False for NULL. The rest take only a sandbox.
bool match_is_sandbox(const match *self);

uint32_t sandbox_commanded(const match *self);

// Before the battle, it is what the army would do if that began now.
army_conduct sandbox_conduct(const match *self, uint32_t team);

#endif
