// The game joined to its window. Each system has a main loop of its own around these calls.
#ifndef GAME_SHELL_FRAME_H
#define GAME_SHELL_FRAME_H

#include "game/shell/app.h"
#include "game/shell/sound.h"
#include "game/shell/window.h"

typedef struct shell {
    window screen;
    app *game;
    speaker sounds;
    problem_list complaints; // about the user's files, told once a scenario is open
    double frame_began;
    double painted_at; // when the last whole frame began
    uint32_t frames;   // whole ones, so far
    bool is_hidden;
    bool logs_widgets, logs_costs;
} shell;

// `host` must be zeroed. The rest is as for game_open. End it whether or not this succeeds.
bool shell_start(shell *host, const char *path, const map_choice *choice, problem *error);

// All of one frame. It never waits. A hidden game goes on, with its script and its sounds.
bool shell_run_frame(shell *host, problem *error);

// The seconds since the last frame began, up to a limit. They then count as played.
float shell_begin_frame(shell *host);

// The player has quit, or the first file did not open.
bool shell_is_over(const shell *host);

// Without `has_played`, `error` says why not. Returns as game_open does.
int shell_end(shell *host, bool has_played, problem *error);

#endif
