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

// A box, or a thick segment.
typedef struct BoxProbe {
    Vec centre, half, span;
    float thickness; // times the span's length
} BoxProbe;

// Where a walk is among the cells.
typedef struct CellCursor {
    const BoxTree *tree; // of the cell that it has come to; NULL before the first and after the last
    uint32_t cell;
    uint32_t pending; // a byte for each level
} CellCursor;

// Visits the items whose boxes touch a probe: the packed ones, and then those of each cell.
typedef struct BoxWalk {
    BoxProbe probe;
    const BoxTree *tree;
    int level;
    uint32_t node;
    uint32_t pending[BOX_MOST_LEVELS]; // a bit for each child still to visit
    const struct BoxCells *cells;
    CellCursor cursor;
} BoxWalk;

static inline uint32_t box_node_test(const BoxTree *tree, int level, uint32_t index, BoxProbe probe) {
    const BoxNode *node = &tree->nodes.at[tree->level_start[level] + index];
    uint32_t bits = 0;
    for (int lane = 0; lane < BOX_FAN; lane += WIDE_LANES) {
        Wide x = wide_load(node->x + lane) - probe.centre.x, y = wide_load(node->y + lane) - probe.centre.y;
        Wide width = wide_load(node->half_width + lane), height = wide_load(node->half_height + lane);
        Wide across = width * fabsf(probe.span.y) + height * fabsf(probe.span.x) + probe.thickness;
        bits |= wide_bits((wide_abs(x) <= width + probe.half.x) & (wide_abs(y) <= height + probe.half.y) &
                          (wide_abs(x * probe.span.y - y * probe.span.x) <= across))
                << lane;
    }
    return bits;
}

static inline void box_walk_enter(BoxWalk *walk, const BoxTree *tree) {
    walk->tree = tree;
    walk->level = tree->levels ? tree->levels - 1 : 0;
    walk->node = 0;
    walk->pending[walk->level] = tree->levels ? box_node_test(tree, walk->level, 0, walk->probe) : 0;
}

static inline void box_walk_start(BoxWalk *walk, const BoxTree *tree, Box box, Vec span, float thickness) {
    walk->probe =
        (BoxProbe){mix(box.low, box.high, 0.5f), scale(sub(box.high, box.low), 0.5f), span, thickness};
    walk->cells = tree->cells;
    walk->cursor = (CellCursor){0};
    box_walk_enter(walk, tree);
}

static inline void box_walk_box(BoxWalk *walk, const BoxTree *tree, Box box) {
    box_walk_start(walk, tree, box, vec(0, 0), 0);
}

static inline void box_walk_segment(BoxWalk *walk, const BoxTree *tree, Vec a, Vec b, float radius) {
    box_walk_start(walk, tree, box_grown(box_of(a, b), radius), sub(b, a), radius * distance(a, b));
}

// It takes values, so that a walk can stay in registers.
CellCursor box_cells_next(const struct BoxCells *cells, BoxProbe probe, CellCursor cursor);

__attribute__((always_inline)) static inline bool box_walk_next(BoxWalk *walk, uint32_t *item) {
    for (;;) {
        while (!walk->pending[walk->level] && walk->level + 1 < walk->tree->levels) {
            walk->level++;
            walk->node /= BOX_FAN;
        }
        if (walk->pending[walk->level]) {
            uint32_t child = walk->node * BOX_FAN + take_bit(&walk->pending[walk->level]);
            if (walk->level == 0) {
                *item = (uint32_t)walk->tree->items.at[child];
                return true;
            }
            walk->level--;
            walk->node = child;
        } else {
            if (!walk->cells) return false;
            walk->cursor = box_cells_next(walk->cells, walk->probe, walk->cursor);
            if (!walk->cursor.tree) {
                walk->cells = NULL;
                return false;
            }
            walk->tree = walk->cursor.tree;
            walk->level = walk->tree->levels - 1;
        }
        walk->pending[walk->level] = box_node_test(walk->tree, walk->level, walk->node, walk->probe);
    }
}

#endif
