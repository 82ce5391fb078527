// What the parts of the user's store share.
#ifndef FILES_USER_STORE_STATE_H
#define FILES_USER_STORE_STATE_H

#include "files/user/store_file.h"
#include "files/user/user_store.h"

enum { MOST_RECENT_FILES = 12 };

struct user_store {
    char *folder; // NULL if there is none
    cJSON *scores, *results;

    // Each has the sections of the file. Only `unsaved` is written, so another window's choices stand.
    cJSON *preferences; // as they were read, with this window's changes
    cJSON *unsaved;     // those changes since the last save; null for one that was removed
    cJSON *usual;       // what was answered for absent keys: to set that again is no change

    char *recent[MOST_RECENT_FILES];
    uint32_t recent_count;
    uint32_t unsaved_recent_count; // so many at the front were noted since the last save
};

// Each is false for want of memory.
bool store_read_preferences(user_store *store, problem_list *messages);
bool store_read_scores(user_store *store, problem_list *messages);
bool store_read_results(user_store *store, problem_list *messages);

// Makes the user's folder if need be.
bool store_make_folder(const user_store *store, problem *error);

#endif
