// No run is lost to a key: whatever replaces the runs sets them aside, whole, and undo brings them back.
#ifndef GAME_SHELL_UNDOING_H
#define GAME_SHELL_UNDOING_H

#include "game/session/commander.h"

enum { MOST_KEPT_RUNS = 4 };

typedef struct app app;

typedef struct kept_run {
    run_state runs;
    selection chosen, groups[CONTROL_GROUPS];
    camera lens;
} kept_run;

// Zeroed, it is empty. It owns the plans, the open one's too, since a restart shares its plan.
typedef struct undo_state {
    kept_run kept[MOST_KEPT_RUNS + 1]; // oldest first; one more until it has settled
    int count;
    bool is_unsettled, owes_offer;
} undo_state;

// Call just before runs_open or runs_restart. With `loses_work`, a notice offers the way back.
void undoing_set_aside(app *game, bool loses_work);

// Leaves a split, and sets the side aside that is not chosen.
void undoing_end_split(app *game);

// Once the new runs are in place: frees what there is no room for, and makes the offer.
void undoing_settle(app *game);

// The runs are a ring, so going either way loses none.
void undoing_step(app *game, bool is_back);

// Frees the open runs too.
void undoing_free(app *game);

#endif
