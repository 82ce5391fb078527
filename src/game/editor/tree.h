// Reads and changes the members of a JSON tree. Keys match in any letter case, as they do in files.
#ifndef GAME_EDITOR_TREE_H
#define GAME_EDITOR_TREE_H

#include <cJSON.h>
#include <stdbool.h>

// Replaces, adds or with NULL removes a member. It takes over `value`.
void tree_set(cJSON *object, const char *key, cJSON *value);

// The member, which is made if it is no list or no object.
cJSON *tree_list(cJSON *object, const char *key);
cJSON *tree_object(cJSON *object, const char *key);

// Before the member at `index`, or past the last, at the end. It takes over `value` only if it succeeds.
bool tree_insert(cJSON *list, int index, cJSON *value);

// The only member of a list, in its place; or else the list.
cJSON *tree_unwrap(cJSON *list);

const char *tree_string(const cJSON *object, const char *key); // "" if there is none

// `names` is one name or a list of them, in any letter case, or NULL.
bool tree_has_name(const cJSON *names, const char *name);

// Sets `key` to the stem and the first number from `number` on that no entry of `list` has there.
void tree_name_anew(cJSON *object, const char *key, const cJSON *list, const char *stem, int number);

#endif
