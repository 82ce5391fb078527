// Reading a file on another thread, with a choice of how its map is read.
#ifndef GAME_SHELL_FILE_READING_H
#define GAME_SHELL_FILE_READING_H

#include "files/user/saved_game.h"
#include "game/editor/editor.h"
#include "game/model/match_recipe.h"
#include "platform/task.h"

typedef enum reading_kind { READ_PLAN, READ_SAVED_GAME, READ_DRAFT, READ_LAYERS, READ_RECIPE } reading_kind;

// Fill in the first part, and start it. It must not move, and until it is done only `path` may be read.
typedef struct file_reading {
    reading_kind kind;
    char *path;
    match_recipe recipe; // in place of a path
    map_choice choice;
    bool is_choice_old; // it was made for the file as that once was, and is dropped if it no longer applies

    task *reader;
    scenario *plan; // a saved game's too
    saved_game saved;
    editor_file *draft;
    wall_survey survey; // taken if the layers were asked for, or another choice of them might open the file
    bool has_own_walls; // with a survey: it would open with no choice
    problem error;      // the saved game borrows it
} file_reading;

void file_reading_start(file_reading *file);

// Frees all that is left in it, once the thread has ended.
void file_reading_free(file_reading *file);

#endif
