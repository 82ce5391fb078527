// What Muster keeps for a user: preferences, recent files, and best scores with their replays.
//
// They live in $MUSTER_USER, or else $XDG_DATA_HOME/muster or ~/.local/share/muster. Nothing is written until
// something is saved, and every write is atomic. Several windows may share them.
#ifndef FILES_USER_USER_STORE_H
#define FILES_USER_USER_STORE_H

#include "files/text/problem.h"
#include "files/text/words.h"

#include <stdio.h>

typedef struct user_store user_store;

// A damaged file is set aside, though its sound entries stay, and one of a newer version is left alone;
// `messages` says so. NULL only for want of memory.
user_store *user_store_open(problem_list *messages);
void user_store_close(user_store *store); // it does not save; harmless on NULL

// The path of a file or folder in the user's folder, such as USER_SCENARIOS. With `creates`, the folders up
// to its last slash are made. The caller frees it. NULL on failure.
#define USER_SCENARIOS "scenarios/"
char *user_store_path(const user_store *store, const char *relative, bool creates, problem *error);

// A preference is a number under any key. One that is absent or out of the range gives `usual`.
double user_store_number(const user_store *store, const char *key, double least, double most, double usual);
bool user_store_set_number(user_store *store, const char *key, double value); // false for want of memory

// Or it is a text, under keys of their own. It is valid until its key is set. Setting NULL removes it.
const char *user_store_text(const user_store *store, const char *key, const char *usual);
bool user_store_has_text(const user_store *store, const char *key); // even an entry that is not text
bool user_store_set_text(user_store *store, const char *key, const char *text); // false for want of memory

// Full paths, the latest first. Valid until the next is noted.
word_list user_store_recent_files(const user_store *store);
bool user_store_note_recent_file(user_store *store, const char *path); // false if there is no such file

// Writes the preferences that were changed and the files that were noted. Other windows' changes stay.
bool user_store_save(user_store *store, problem *error);

typedef struct best_score {
    uint32_t stars; // 0: none yet
    uint32_t ticks, orders;
} best_score;

// `level` is the path of its scenario. A bundled one keeps its score wherever the game is installed.
best_score user_store_best(const user_store *store, const char *level);

// The caller frees it. NULL if there is none.
char *user_store_best_replay(const user_store *store, const char *level);

// More stars are better, then less time, then fewer orders. If this is the best so far, it is saved at once
// with the replay that `write_replay` gives, if that is not NULL, and `is_best` is set.
typedef bool replay_source(const void *context, FILE *stream, problem *error);
bool user_store_offer_score(user_store *store, const char *level, best_score result,
                            replay_source *write_replay, const void *context, bool *is_best, problem *error);

#endif
