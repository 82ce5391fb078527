// The parts of small levels, on a map that a wall at x = 440 cuts in two.
#ifndef TESTS_PLAY_LEVEL_CASES_H
#define TESTS_PLAY_LEVEL_CASES_H

#include "support/playing.h"

#define OPEN_DOOR "{'rect': [440, 0, 20, 170]}, {'rect': [440, 230, 20, 170]}"
#define SHUT_DOOR                                                                                            \
    OPEN_DOOR ", {'rect': [440, 170, 20, 30], 'id': 'gate'}, {'rect': [440, 200, 20, 30], 'id': 'gate'}"
#define EAST_REGION "'rect': [600, 100, 300, 300], 'name': 'East'"
#define GO_EAST "'steps': [{'reach': [{" EAST_REGION "}]}]"
#define SCORED ", 'stars': [{}, {}]"
#define MARCH_EAST "{'time': 0.5, 'do': 'move', 'group': 'a', 'to': [750, 250]}"
#define SHUT_AT(time) "{'time': " #time ", 'do': 'add_wall', 'rect': [440, 170, 20, 60]}"

typedef struct level_case {
    const char *expected;
    const char *goals;
    const char *walls, *script, *units; // besides the usual; each may be NULL
    const char *map;                    // more of its keys
} level_case;

// It has the four units of "a" at [200, 200], and a "guard" of another team at [600, 40].
static inline scenario *load_level_case(const level_case *level) {
    return must_load_json(format_text("{'map': {'size': [900, 400], 'walls': [%s]%s}, 'duration': 40,"
                                      " 'types': {'ox': {'radius': 35}, 'bird': {'passes': ['*']}},"
                                      " 'units': [{'group': 'a', 'at': [200, 200], 'count': 4}, {'group': "
                                      "'guard', 'at': [600, 40], 'team': 1}%s],"
                                      " 'script': [%s], 'goals': {%s}}",
                                      level->walls ? level->walls : OPEN_DOOR, level->map ? level->map : "",
                                      level->units ? level->units : "", level->script ? level->script : "",
                                      level->goals));
}

#endif
