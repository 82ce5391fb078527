// How the user last had each map file read, kept among the preferences under the file's full path.
#ifndef FILES_USER_MAP_CHOICES_H
#define FILES_USER_MAP_CHOICES_H

#include "files/map/map_file.h"
#include "files/user/user_store.h"

// The caller frees it. It is the defaults if none is kept, or `store` is NULL.
map_choice map_choice_recall(const user_store *store, const char *path);

// Keeping the defaults forgets the file. False for want of memory.
bool map_choice_remember(user_store *store, const char *path, const map_choice *choice);

#endif
