// What the name of a Tiled layer says about walls.
#ifndef FILES_TILED_TILED_NAMES_H
#define FILES_TILED_TILED_NAMES_H

#include <stdbool.h>

// Of several such words the strongest decides, so that "Walls (no collision)" is no wall layer and
// "Collision (not walls)" is one.
typedef enum wall_word { WORD_NONE, WORD_WALL, WORD_OBSTACLE, WORD_COLLISION } wall_word;

typedef struct name_verdict {
    wall_word word;
    bool is_denied;
} name_verdict;

// `group` is the verdict on the group that holds the layer, or zero.
name_verdict tiled_judge_name(const char *name, name_verdict group);

#endif
