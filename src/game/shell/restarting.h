// Starting the open scenario again, on every side, as a job. If that fails, the runs go on as they were.
#ifndef GAME_SHELL_RESTARTING_H
#define GAME_SHELL_RESTARTING_H

#include "game/shell/app.h"

typedef enum restart_purpose {
    RESTART_PLAINLY,
    RESTART_WITH_SOLUTION,
    RESTART_TO_SPLIT,     // with a second side, tuned as the first
    RESTART_FOR_CONTRAST, // likewise, with the second in allocation mode
    RESTART_TO_TOGGLE_PEER,
} restart_purpose;

// The tuning stays, the mode included, so that one script can be watched under each.
void restarting_begin(app *game, restart_purpose why);

#endif
