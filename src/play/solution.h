// A level's solution: taking it from a run that won, the pars that go with it, and trying it again.
#ifndef PLAY_SOLUTION_H
#define PLAY_SOLUTION_H

#include "play/level_lint.h"

// Writes the player's commands up to the win as a JSON list, for `goals.solution`. Whole groups and doors go
// by name. The session must have been recorded from its start. The caller finds a failed write in the stream.
bool solution_write(const session *play, FILE *stream, problem *error);

typedef struct suggested_pars {
    goal_bounds pars[GOALS_MOST_STARS - 1]; // for the second star and the third
    goal_bounds limits;
    uint32_t loss_pars[GOALS_MOST_STARS - 1], loss_limit; // GOALS_NO_LIMIT unless they are added
} suggested_pars;

// Round figures by which a win with this time and these orders earns three stars, with a little to spare.
suggested_pars solution_suggest_pars(uint32_t ticks, uint32_t orders);

// For a battle that was won with this many fallen.
void solution_suggest_losses(suggested_pars *suggested, uint32_t losses);

// A play of the scenario's solution, which goes on a slice at a time.
typedef struct solution_trial {
    session *play;
    bool is_done;
} solution_trial;

// `plan` must outlast the trial. `options` may be NULL.
bool solution_trial_start(solution_trial *trial, const scenario *plan, const session_options *options,
                          problem *error);

// Plays at most this many ticks. True once it is done, when it has added what it found, if anything.
bool solution_trial_advance(solution_trial *trial, uint32_t ticks, level_findings *found);
void solution_trial_free(solution_trial *trial);

#endif
