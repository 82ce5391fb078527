// A packed tree of bounding boxes, for things that seldom change. Its size is linear in their number.
// Things that come and go are added to it by box_cells.h.
#ifndef SIM_BASE_BOX_TREE_H
#define SIM_BASE_BOX_TREE_H

#include "sim/base/array.h"
#include "sim/base/vec.h"
#include "sim/base/wide.h"

enum { BOX_FAN = 8, BOX_MOST_LEVELS = 11 };

typedef ARRAY(Box) Boxes;

static inline bool box_is_empty(Box box) {
    return box.low.x > box.high.x;
}

typedef struct BoxNode {
    float x[BOX_FAN], y[BOX_FAN], half_width[BOX_FAN], half_height[BOX_FAN];
} BoxNode;

typedef struct BoxTree {
    ARRAY(BoxNode) nodes; // level by level, from the leaves up
    Keys items;           // in leaf order
    uint32_t level_start[BOX_MOST_LEVELS];
    int levels;
    struct BoxCells *cells; // or NULL
} BoxTree;

// On failure the tree is empty.
bool box_tree_build(BoxTree *tree, Memory *memory, uint32_t count, Box (*box_of_item)(const void *, uint32_t),
                    const void *context);
void box_tree_free(BoxTree *tree, Memory *memory);

// Takes a built item out. The others keep their order.
void box_tree_hide(BoxTree *tree, uint32_t item, Box box);

// For box_cells.c:
bool box_tree_reserve(BoxTree *tree, Memory *memory, uint32_t count);
// Builds from the items that it has, in reserved room.
void box_tree_pack(BoxTree *tree, Box (*box_of_item)(const void *, uint32_t), const void *context);
void box_tree_stack(BoxTree *tree, Box (*box_of_item)(const void *, uint32_t),
                    const void *context); // unsorted
void box_tree_refit(BoxTree *tree, uint32_t place, Box box);
Box box_tree_bounds(const BoxTree *tree);

// Where a walk is in one packed tree.
typedef struct BoxCursor {
    const BoxTree *tree;
    int level;
    uint32_t node;
    uint32_t pending[BOX_MOST_LEVELS]; // a bit for each child still to visit
} BoxCursor;

// Visits the items whose boxes touch a box, or a thick segment.
typedef struct BoxWalk {
    Vec centre, half, span;
    float thickness; // times the span's length
    BoxCursor items;
    const struct BoxCells *cells;
    BoxCursor among_cells; // its tree is NULL until the packed items are done
} BoxWalk;

static inline uint32_t box_walk_test(const BoxWalk *walk, const BoxCursor *cursor) {
    const BoxNode *node = &cursor->tree->nodes.at[cursor->tree->level_start[cursor->level] + cursor->node];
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

static inline void box_cursor_start(const BoxWalk *walk, BoxCursor *cursor, const BoxTree *tree) {
    cursor->tree = tree;
    cursor->level = tree->levels ? tree->levels - 1 : 0;
    cursor->node = 0;
    cursor->pending[cursor->level] = tree->levels ? box_walk_test(walk, cursor) : 0;
}

static inline bool box_cursor_next(const BoxWalk *walk, BoxCursor *cursor, uint32_t *item) {
    for (;;) {
        while (!cursor->pending[cursor->level]) {
            if (cursor->level + 1 >= cursor->tree->levels) return false;
            cursor->level++;
            cursor->node /= BOX_FAN;
        }
        uint32_t child = cursor->node * BOX_FAN + take_bit(&cursor->pending[cursor->level]);
        if (cursor->level == 0) {
            *item = (uint32_t)cursor->tree->items.at[child];
            return true;
        }
        cursor->level--;
        cursor->node = child;
        cursor->pending[cursor->level] = box_walk_test(walk, cursor);
    }
}

static inline void box_walk_start(BoxWalk *walk, const BoxTree *tree, Box box, Vec span, float thickness) {
    walk->centre = mix(box.low, box.high, 0.5f);
    walk->half = scale(sub(box.high, box.low), 0.5f);
    walk->span = span;
    walk->thickness = thickness;
    walk->cells = tree->cells;
    walk->among_cells.tree = NULL;
    box_cursor_start(walk, &walk->items, tree);
}

static inline void box_walk_box(BoxWalk *walk, const BoxTree *tree, Box box) {
    box_walk_start(walk, tree, box, vec(0, 0), 0);
}

static inline void box_walk_segment(BoxWalk *walk, const BoxTree *tree, Vec a, Vec b, float radius) {
    box_walk_start(walk, tree, box_grown(box_of(a, b), radius), sub(b, a), radius * distance(a, b));
}

// Moves on to the next cell that the walk touches. False if there is none.
bool box_walk_enter_cell(BoxWalk *walk);

static inline bool box_walk_next(BoxWalk *walk, uint32_t *item) {
    while (!box_cursor_next(walk, &walk->items, item))
        if (!walk->cells || !box_walk_enter_cell(walk)) return false;
    return true;
}

#endif
