// Long work that an owner has left due: a seek, a spawn that lacks its navmesh, or the editor's navmeshes.
#ifndef GAME_SHELL_OWNER_JOBS_H
#define GAME_SHELL_OWNER_JOBS_H

#include "game/shell/app.h"

// Makes a job of the first of them, unless there is a job already.
void owner_jobs_begin(app *game);

#endif
