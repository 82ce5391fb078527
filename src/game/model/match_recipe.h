// What the player chooses for a match. It owns all that it needs, so another thread can make the scenario.
#ifndef GAME_MODEL_MATCH_RECIPE_H
#define GAME_MODEL_MATCH_RECIPE_H

#include "play/match_setup.h"

// Zeroed, it owns nothing.
typedef struct match_recipe {
    way_to_play way;
    uint32_t level;
    uint32_t seed;     // gives the map, unless one of these does:
    char *path;        // a file,
    map_choice choice; // which is read in this way;
    char *map_text;    // or a map file's text
} match_recipe;

static inline bool match_recipe_is_generated(const match_recipe *recipe) {
    return !recipe->path && !recipe->map_text;
}

void match_recipe_use_seed(match_recipe *recipe, uint32_t seed);

// These are false for want of memory, and then the map is the seed's. The first takes over `choice`.
bool match_recipe_use_file(match_recipe *recipe, const char *path, map_choice choice);
bool match_recipe_use_map_of(match_recipe *recipe, const scenario *plan);
bool match_recipe_copy(match_recipe *copy, const match_recipe *recipe);

void match_recipe_free(match_recipe *recipe);

// As match_setup_make. If the map was read but will not do, it is left in `refused`, unless that is NULL.
scenario *match_recipe_make(const match_recipe *recipe, match_sites *sites, scenario **refused,
                            problem *error);

#endif
