// The player as a commander: the selection, the control groups, and the terms on which orders are given.
#ifndef GAME_SESSION_COMMANDER_H
#define GAME_SESSION_COMMANDER_H

#include "game/input/input.h"
#include "game/model/order_options.h"
#include "game/model/selection.h"
#include "game/session/runs.h"

enum { CONTROL_GROUPS = 10 };

typedef struct command_state {
    run_state *runs;
    feedback_state *feedback;
    const input_state *input; // Shift queues an order, and adds to the selection

    selection chosen;
    selection groups[CONTROL_GROUPS]; // they keep their dead unseen, so that a rewind brings those back
    int team;                         // that was commanded when it last looked: see allegiance.h
    int last_group;                   // that was recalled, or -1
    float since_group_recall;         // seconds
    muster_layout_id next_layout;     // for units that are in no formation yet
    bool matches_speed, keeps_companies;
    order_options options;
} command_state;

void commander_init(command_state *commander, run_state *runs, feedback_state *feedback,
                    const input_state *input);
void commander_free(command_state *commander);

// False if the action is not its own.
bool commander_act(command_state *commander, action_request request);
void commander_hear(command_state *commander, unsigned items);

// After each frame's ticks.
void commander_update(command_state *commander, float seconds);

// The selection is of a team that the player may only inspect.
bool selection_is_foreign(const command_state *commander);

// Drops from a set those that take no orders from the player. False for want of memory.
bool commander_keep_own(const command_state *commander, selection *set);

// Call after changing the selection on the player's behalf.
void selection_changed(command_state *commander);

#endif
