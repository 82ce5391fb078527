// What the parts of the user's store share.
#ifndef FILES_USER_USER_STORE_STATE_H
#define FILES_USER_USER_STORE_STATE_H

#include "files/json/json.h"
#include "files/user/user_store.h"

enum { MOST_RECENT_FILES = 12 };

typedef struct store_file {
    const char *name;
    cJSON *json;
    bool is_locked; // it holds something that a write would lose
} store_file;

struct user_store {
    char *folder; // NULL if there is none
    store_file preferences, scores;
    char *recent[MOST_RECENT_FILES];
    uint32_t recent_count;
};

// Adds or replaces a member. It takes the item, which may be NULL. False for want of memory.
bool store_put(cJSON *object, const char *key, cJSON *item);

// The file's object under this key, made if need be. NULL for want of memory.
cJSON *store_section(const store_file *file, const char *key);

bool store_write(const user_store *store, const store_file *file, problem *error);
bool store_check_scores(const json_node *root);

#endif
