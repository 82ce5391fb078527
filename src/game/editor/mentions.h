// Keeps the script and the goals true when something that they name is renamed or deleted.
#ifndef GAME_EDITOR_MENTIONS_H
#define GAME_EDITOR_MENTIONS_H

#include "game/editor/state.h"

// `keys` are those under which such a thing is named, between spaces.
void mentions_rename(cJSON *root, const char *keys, const char *old, const char *name);

// Whether something in the tree makes a thing of this name.
typedef bool name_test(const cJSON *root, const char *name);
bool mentions_group_exists(const cJSON *root, const char *name); // a block or a spawn
bool mentions_door_exists(const cJSON *root, const char *name);  // a wall of the map or of the script

// Commits a deletion, with the script's entries that were about what is gone, and tells how many those were.
bool mentions_commit_deletion(editor *ed, const char *what);

#endif
