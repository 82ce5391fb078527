// Making the scenario for a way to play, on a generated map or on any other.
#ifndef PLAY_MATCH_SETUP_H
#define PLAY_MATCH_SETUP_H

#include "files/scenario/scenario.h"

typedef enum way_to_play { WAY_SANDBOX, WAY_SKIRMISH, WAY_DEFENCE, WAY_COUNT } way_to_play;

enum { SETUP_LEVEL_COUNT = 3, SETUP_MOST_SITES = 5 };

#define SETUP_BODY_RADIUS 18.0F // sites are found for the largest stock walker; a test holds it to the files

typedef struct way_words {
    const char *word; // for the command line and the preferences
    const char *name;
    const char *levels[SETUP_LEVEL_COUNT]; // easiest first; NULL if it has none
} way_words;

extern const way_words WAYS[WAY_COUNT];

typedef struct match_setup {
    way_to_play way;
    const scenario *ground; // only its map and its name count. With NULL, the map is generated from `seed`
    uint32_t seed;
    uint32_t level;
    const char *strengths[2]; // of a skirmish's computers. NULL is the player, and for the second, `level`
} match_setup;

// Where the match takes place, for a preview.
typedef struct match_sites {
    char map_name[64];
    const char *description; // of a map that was generated or enlarged; or else empty
    muster_vec starts[2];    // the first is the player's, or the keep
    uint32_t start_count;
    struct match_site {
        muster_vec at;
        char name[32];
    } places[SETUP_MOST_SITES]; // points, or entrances
    uint32_t place_count;
} match_sites;

// The scenario's `text` holds the map whole, and its `path` is no file. `sites` may be NULL. A map that is
// too tight is enlarged up to four times; if it still will not do, the result is NULL. Any thread may call
// it.
scenario *match_setup_make(const match_setup *setup, match_sites *sites, problem *error);

bool match_setup_has_made(const scenario *plan); // and so it has no file

// The scenario's name, without the way to play if it was made here.
const char *match_setup_map_name(const scenario *plan);

#endif
