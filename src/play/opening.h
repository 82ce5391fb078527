// A sandbox's opening: the commands of tick 0, which paint its armies and give them their plans.
#ifndef PLAY_OPENING_H
#define PLAY_OPENING_H

#include "play/session.h"

// It is a sandbox whose battle has not begun, and no replay.
bool session_is_in_opening(const session *play);

// Gives now the commands that the first step would begin with, so that they can be seen.
bool opening_show(session *play, problem *error);

// Whether the player has painted, erased or planned something that can be taken back. With `is_own`, it must
// have been done in this session, and not in one that it repeats.
bool opening_can_undo(const session *play, bool is_own);

// These two play the opening again: without that last command, or with a tuning before all of it, so that
// the plans are given in a new mode. After a failure the session may only seek or be destroyed.
bool opening_undo(session *play, problem *error);
bool opening_retune(session *play, const muster_command *tuning, problem *error);

#endif
