// What the player saves: pictures and settings in the working folder, and runs in the user's.
#ifndef GAME_SESSION_EXPORTS_H
#define GAME_SESSION_EXPORTS_H

#include "files/output/output.h"
#include "files/user/user_store.h"
#include "game/session/feedback.h"

// Write to `output.stream`, and put the cause of a failure in `error`.
typedef struct export_file {
    const char *what;
    phrase name;
    output_file output;
    problem error;
} export_file;

// End it whether or not this succeeds.
bool export_begin(export_file *file, const char *what, const char *ending);

// Keeps the file if it `is_written`. This and the rest tell the player how it went.
void export_end(export_file *file, bool is_written, feedback_state *feedback);

void export_screenshot(feedback_state *feedback, const canvas *frame);

// With no store, these too go to the working folder.
void export_replay(feedback_state *feedback, const user_store *store, const session *play);
void export_scenario(feedback_state *feedback, const user_store *store, const session *play);

// Writes a scenario that has only its text, and returns the path for the caller to free. NULL on failure.
char *export_plan(feedback_state *feedback, const user_store *store, const scenario *plan);

#endif
