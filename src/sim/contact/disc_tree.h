// Finds the nearest of many discs. They move, so the tree is one sort to build and lasts a tick.
#ifndef SIM_CONTACT_DISC_TREE_H
#define SIM_CONTACT_DISC_TREE_H

#include "sim/base/array.h"
#include "sim/base/vec.h"

typedef struct TreeDisc {
    Vec at;
    float radius;
    uint32_t unit;
} TreeDisc;

typedef struct DiscTree {
    ARRAY(TreeDisc) discs; // the caller fills it
    ARRAY(TreeDisc) sorted;
    ARRAY(Box) boxes; // a binary heap from 1, whose last half are the leaves; empty if the discs are few
    Keys keys;
} DiscTree;

// Says whether a disc will do. It is asked only of one that is nearer than the best so far.
typedef bool (*DiscFilter)(void *context, uint32_t unit);

// Without it, or for want of memory, every disc is looked at.
void disc_tree_index(DiscTree *tree, Memory *memory);
void disc_tree_clear(DiscTree *tree);
void disc_tree_free(DiscTree *tree, Memory *memory);

// The unit of the disc whose rim is nearest, and nearer than `most`; or NONE. `filter` may be NULL.
uint32_t disc_tree_nearest(const DiscTree *tree, Vec point, float most, DiscFilter filter, void *context);

#endif
