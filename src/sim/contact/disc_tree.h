// Finds the nearest of many discs. They move, so the tree lasts a tick.
//
// Its shape never changes an answer. So the order of an earlier sort may be used again, and is no state.
#ifndef SIM_CONTACT_DISC_TREE_H
#define SIM_CONTACT_DISC_TREE_H

#include "sim/base/array.h"
#include "sim/base/vec.h"

enum { TREE_BRANCHES = 4, TREE_LEAF = 8 };

typedef struct TreeDisc {
    Vec at;
    float radius;
    uint32_t unit;
} TreeDisc;

// Leaves and nodes are arrays of fields, so that all of one is measured at once.
typedef struct TreeLeaf {
    float x[TREE_LEAF], y[TREE_LEAF], radius[TREE_LEAF];
    uint32_t unit[TREE_LEAF];
} TreeLeaf;

typedef struct TreeNode {
    float left[TREE_BRANCHES], top[TREE_BRANCHES], right[TREE_BRANCHES], bottom[TREE_BRANCHES];
    uint32_t first_child; // a leaf, if this is one of the lowest nodes
} TreeNode;

// An order of the discs by their places in the list, in which those that were near stay together.
typedef struct DiscOrder {
    Keys keys; // as many as there were discs
    uint32_t uses;
} DiscOrder;

typedef struct DiscTree {
    ARRAY(TreeDisc) discs; // the caller fills it
    ARRAY(TreeLeaf) leaves;
    ARRAY(TreeNode) nodes; // level by level, and the root last; empty if the discs are few
    uint32_t lowest_nodes; // how many
} DiscTree;

// Says whether a disc will do. Which ones it is asked of depends on the tree's shape.
typedef bool (*DiscFilter)(void *context, uint32_t unit);

// Without it, or for want of memory, every disc is looked at. It is fastest with the order that it was last
// given for the same discs, and any other will do.
void disc_tree_index(DiscTree *tree, DiscOrder *order, Memory *memory);
void disc_tree_clear(DiscTree *tree);
void disc_tree_free(DiscTree *tree, Memory *memory);

// The unit of the disc whose rim is nearest, and nearer than `most`; or NONE. Of equals it is the lowest.
// `filter` may be NULL.
uint32_t disc_tree_nearest(const DiscTree *tree, Vec point, float most, DiscFilter filter, void *context);

#endif
