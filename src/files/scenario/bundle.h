// The files that come with the game: where they are, and which scenarios there are.
#ifndef FILES_SCENARIO_BUNDLE_H
#define FILES_SCENARIO_BUNDLE_H

#include "files/text/problem.h"

#include <stddef.h>

// The full path of a bundled file or folder such as "assets/font.ttf", from any working directory.
// The caller frees it. NULL if it is nowhere to be found.
char *bundle_path(const char *relative, problem *error);

#define BUNDLE_FIRST_SCENARIO "scenarios/yard.json" // what the game opens if it is given no file

typedef struct bundle_entry {
    char *path;
    char *name;
    char *description; // for a file that cannot be read, what is wrong with it
    char *category;    // may be empty
} bundle_entry;

typedef struct bundle_list {
    bundle_entry *entries;
    size_t count;
} bundle_list;

// Every .json file in scenarios/: those named in scenarios/order.txt in that order, and then the rest by
// file name. It loads no map, so it is quick.
bool bundle_list_scenarios(bundle_list *list, problem *error);
bool bundle_list_lessons(bundle_list *list, problem *error);
bool bundle_list_challenges(bundle_list *list, problem *error);
bool bundle_list_maps(bundle_list *list, problem *error);
bool bundle_list_folder(bundle_list *list, const char *folder, problem *error); // empty if it does not exist

// Likewise the settings files that come with the game.
#define BUNDLE_PRESETS "assets/presets"
bool bundle_list_presets(bundle_list *list, problem *error);
void bundle_list_free(bundle_list *list);

#endif
