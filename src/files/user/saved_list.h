// The saved games in the user's folder. A file's name says all that a list needs: "12 The yard at
// 1m05s.save".
#ifndef FILES_USER_SAVED_LIST_H
#define FILES_USER_SAVED_LIST_H

#include "files/scenario/bundle.h"
#include "files/user/user_store.h"

#define USER_SAVES "saves/"

// The latest first. Each description says when it was saved. Free the list even if this fails.
bool saved_list_read(bundle_list *list, const user_store *store, problem *error);

// A path that no file has, in a folder that now exists. The caller frees it. NULL on failure.
char *saved_list_next_path(const user_store *store, const char *name, uint32_t tick, problem *error);

// The same for replays and for runs that are saved as scenarios. They are added to the list, under headings.
#define USER_RUNS "runs/"
#define REPLAY_ENDING ".replay"
#define SCENARIO_ENDING ".json"
bool saved_list_add_runs(bundle_list *list, const user_store *store, problem *error);
char *saved_list_next_run_path(const user_store *store, const char *name, uint32_t tick, const char *ending,
                               problem *error);

#endif
