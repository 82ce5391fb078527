// Checks the draft's level in the background: its lint, and then whether its solution still wins.
#ifndef GAME_EDITOR_CHECKS_H
#define GAME_EDITOR_CHECKS_H

#include "game/editor/draft.h"
#include "play/goals.h"
#include "play/level_lint.h"

typedef enum solution_verdict { SOLUTION_NONE, SOLUTION_WINS, SOLUTION_LOSES } solution_verdict;

typedef struct check_job check_job;

// Zeroed, nothing has been checked. While it is busy, the results are still those of an earlier draft.
typedef struct level_checks {
    check_job *job;
    char *text;        // that was last handed to a job
    uint32_t revision; // of the draft, when that was last compared with it
    bool is_busy;
    uint32_t changes; // grows whenever there is something else to show

    level_findings found;
    solution_verdict verdict;
    goal_standing standing; // at the end of the solution
} level_checks;

// Call on every frame in which the draft is as it was committed. It never waits. True when a check has ended.
bool checks_follow(level_checks *checks, const draft *work);

void checks_forget(level_checks *checks); // for another draft
void checks_free(level_checks *checks);

#endif
