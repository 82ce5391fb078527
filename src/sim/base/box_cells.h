// The part of a box tree for things that come and go. The map is cut into cells, each with a packed tree of
// its own, so a change costs what its cell holds. The order of a walk depends only on what is there, and not
// on how it came to be.
#ifndef SIM_BASE_BOX_CELLS_H
#define SIM_BASE_BOX_CELLS_H

#include "sim/base/box_tree.h"

typedef struct BoxItems {
    Box (*box_of)(const void *context, uint32_t item);       // empty for one that has gone
    uint64_t (*rank_of)(const void *context, uint32_t item); // no two alike; NULL: their numbers
    const void *context;
} BoxItems;

// An item belongs to the cell of a point, which must always be the same one. Putting it twice is harmless.
// Walks see these changes only after a refresh, which allocates nothing.
bool box_cells_put(BoxTree *tree, Memory *memory, Vec map_size, Vec at, uint32_t item);
void box_cells_touch(BoxTree *tree, Vec at); // a box there has changed or gone
void box_cells_refresh(BoxTree *tree, BoxItems items);

// Gives each item the number at its place in `numbers`. They must keep their order.
void box_cells_renumber(BoxTree *tree, const uint32_t *numbers);
void box_cells_free(BoxTree *tree, Memory *memory);

#endif
