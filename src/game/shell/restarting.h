// Starting the open scenario again, on every side, as a job. If that fails, the runs go on as they were.
#ifndef GAME_SHELL_RESTARTING_H
#define GAME_SHELL_RESTARTING_H

#include "game/shell/app.h"

typedef enum restart_purpose {
    RESTART_PLAINLY, // the tuning stays, the mode included, so that one script can be watched under each
    RESTART_WITH_SOLUTION,
    RESTART_FOR_CONTRAST, // with a second side in allocation mode

    // These play the player's orders again.
    RESTART_WITH_ORDERS, // each side's own, under the tuning that it has now
    RESTART_TO_SPLIT,    // the left side as it went, and the right in another mode
    RESTART_TO_FORK,     // both as it went, up to the tick that is shown, where they are unlinked
    RESTART_TO_TOGGLE_PEER,
    RESTART_TO_REPAINT, // a sandbox, with only the commands of its opening
    RESTART_TO_REPLAN,  // the same on the right, beside the battle as it went
} restart_purpose;

void restarting_begin(app *game, restart_purpose why);

#endif
