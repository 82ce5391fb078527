// The layers of a Tiled map that could be its walls, for a person to choose from.
#ifndef FILES_MAP_WALL_SURVEY_H
#define FILES_MAP_WALL_SURVEY_H

#include "files/map/map.h"

typedef enum candidate_kind { CANDIDATE_TILES, CANDIDATE_OBJECTS, CANDIDATE_GROUP } candidate_kind;

// What a layer says of itself, short of naming walls.
typedef enum wall_hint {
    HINT_SCENERY = -1, // it is named for ground, decoration or markers
    HINT_NONE,
    HINT_OBSTACLES, // it is named for things that stand in the way
    HINT_BODIES,    // many of its objects have properties that make them solid
} wall_hint;

static const float WALL_SURVEY_GROUND_COVER = 0.75F; // a layer that covers more is the ground

// Layers are chosen by name, so those that share one are a single candidate.
typedef struct wall_candidate {
    char *name;
    candidate_kind kind;
    uint32_t depth; // how many groups it is in. A group's members follow it
    bool is_denied; // its name says that it is no wall
    wall_hint hint;
    map_data preview; // the map's size, and the walls that choosing it gives
    float cover;      // their share of the map, up to 1. Objects that overlap count twice
    char *trouble;    // why it has no preview, or NULL
} wall_candidate;

enum { WALL_SURVEY_MOST_CANDIDATES = 100 };

// Zeroed, it is empty.
typedef struct wall_survey {
    bool is_taken; // a map may have no layers at all
    muster_vec size;
    wall_candidate *candidates; // in the order of the file, which is from the bottom up
    uint32_t count;
    uint32_t omitted;                // how many more there are
    const wall_candidate *likeliest; // NULL if none looks like walls
} wall_survey;

// The likeliest, and with it every other layer of bodies.
bool wall_survey_suggests(const wall_survey *survey, const wall_candidate *candidate);

// Sets `cover` and `likeliest` from the previews.
void wall_survey_weigh(wall_survey *survey);
void wall_survey_free(wall_survey *survey);

#endif
