// The game's saved games: notes on the session, its scenario and the library's own saved game, in one
// compressed file that needs no other.
#ifndef FILES_USER_SAVED_GAME_H
#define FILES_USER_SAVED_GAME_H

#include "files/json/json_writer.h"
#include "files/map/document.h"
#include "files/scenario/scenario.h"

#define SAVED_GAME_MARK "Muster saved game\n"
#define SAVED_GAME_ENDING ".save"

// `notes` points into it, so it must stay where it was opened.
typedef struct saved_game {
    scenario *plan; // has the path that it was first read from. Whoever takes it sets this to NULL
    document notes;
    const void *world;
    size_t world_size;
    char *content;
} saved_game;

// By its first bytes.
bool saved_game_is_at(const char *path);

// `path` and `error` are borrowed, for the messages of whoever reads the notes. Close it even if this fails.
bool saved_game_open(saved_game *saved, const char *path, problem *error);
void saved_game_close(saved_game *saved);

// The file appears whole or not at all. `write_notes` adds members to the notes' object.
typedef void notes_writer(const void *context, json_writer *out);
bool saved_game_write(const char *path, const scenario *plan, const muster_world *world,
                      notes_writer *write_notes, const void *context, problem *error);

#endif
