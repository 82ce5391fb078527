// A packed tree of bounding boxes, for things that seldom change. Its size is linear in their number.
#ifndef SIM_BASE_BOX_TREE_H
#define SIM_BASE_BOX_TREE_H

#include "sim/base/array.h"
#include "sim/base/vec.h"
#include "sim/base/wide.h"

enum { BOX_FAN = 8, BOX_MOST_LEVELS = 11 };

typedef struct BoxNode {
    float x[BOX_FAN], y[BOX_FAN], half_width[BOX_FAN], half_height[BOX_FAN];
} BoxNode;

typedef struct BoxTree {
    ARRAY(BoxNode) nodes; // level by level, from the leaves up
    Keys items;           // in leaf order
    uint32_t level_start[BOX_MOST_LEVELS];
    int levels;
} BoxTree;

// On failure the tree is empty.
bool box_tree_build(BoxTree *tree, Memory *memory, uint32_t count, Box (*box_of_item)(const void *, uint32_t),
                    const void *context);
void box_tree_free(BoxTree *tree, Memory *memory);

// Visits the items whose boxes touch a box, or a thick segment.
typedef struct BoxWalk {
    const BoxTree *tree;
    Vec centre, half, span;
    float thickness; // times the span's length
    int level;
    uint32_t node;
    uint32_t pending[BOX_MOST_LEVELS]; // a bit for each child still to visit
} BoxWalk;

static inline uint32_t box_walk_test(const BoxWalk *walk) {
    const BoxNode *node = &walk->tree->nodes.at[walk->tree->level_start[walk->level] + walk->node];
    uint32_t bits = 0;
    for (int lane = 0; lane < BOX_FAN; lane += WIDE_LANES) {
        Wide x = wide_load(node->x + lane) - walk->centre.x, y = wide_load(node->y + lane) - walk->centre.y;
        Wide width = wide_load(node->half_width + lane), height = wide_load(node->half_height + lane);
        Wide across = width * fabsf(walk->span.y) + height * fabsf(walk->span.x) + walk->thickness;
        bits |= wide_bits((wide_abs(x) <= width + walk->half.x) & (wide_abs(y) <= height + walk->half.y) &
                          (wide_abs(x * walk->span.y - y * walk->span.x) <= across))
                << lane;
    }
    return bits;
}

static inline void box_walk_start(BoxWalk *walk, const BoxTree *tree, Box box, Vec span, float thickness) {
    walk->tree = tree;
    walk->centre = mix(box.low, box.high, 0.5f);
    walk->half = scale(sub(box.high, box.low), 0.5f);
    walk->span = span;
    walk->thickness = thickness;
    walk->level = tree->levels ? tree->levels - 1 : 0;
    walk->node = 0;
    walk->pending[walk->level] = tree->levels ? box_walk_test(walk) : 0;
}

static inline void box_walk_box(BoxWalk *walk, const BoxTree *tree, Box box) {
    box_walk_start(walk, tree, box, vec(0, 0), 0);
}

static inline void box_walk_segment(BoxWalk *walk, const BoxTree *tree, Vec a, Vec b, float radius) {
    box_walk_start(walk, tree, box_grown(box_of(a, b), radius), sub(b, a), radius * distance(a, b));
}

static inline bool box_walk_next(BoxWalk *walk, uint32_t *item) {
    for (;;) {
        while (!walk->pending[walk->level]) {
            if (walk->level + 1 >= walk->tree->levels) return false;
            walk->level++;
            walk->node /= BOX_FAN;
        }
        uint32_t child = walk->node * BOX_FAN + take_bit(&walk->pending[walk->level]);
        if (walk->level == 0) {
            *item = (uint32_t)walk->tree->items.at[child];
            return true;
        }
        walk->level--;
        walk->node = child;
        walk->pending[walk->level] = box_walk_test(walk);
    }
}

#endif
