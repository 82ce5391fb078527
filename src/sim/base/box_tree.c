// Builds a box tree by sorting the items into columns and rows, level by level.
#include "sim/base/box_tree.h"

#include "sim/base/keys.h"

// Covers the rounding of a box into a centre and half sizes, on the largest map.
#define ROUNDING 0.02f

typedef struct Source {
    Box (*box_of_item)(const void *, uint32_t);
    const void *context;
} Source;

// Splits a run of items across its longer side, at a multiple of the subtree size.
static void arrange(const Source *source, uint64_t *items, uint64_t *spare, uint32_t count) {
    while (count > BOX_FAN) {
        Box bounds = box_empty();
        for (uint32_t i = 0; i < count; i++) {
            Box box = source->box_of_item(source->context, key_index(items[i]));
            Vec centre = add(box.low, box.high);
            bounds = box_with(bounds, centre);
            items[i] = key_of(centre.x, key_index(items[i]));
            spare[i] = key_of(centre.y, key_index(items[i]));
        }
        if (bounds.high.y - bounds.low.y > bounds.high.x - bounds.low.x)
            memcpy(items, spare, count * sizeof *items);
        keys_sort(items, spare, count);
        uint32_t half = BOX_FAN;
        while (2 * half < count) half *= 2;
        arrange(source, items + half, spare, count - half);
        count = half;
    }
}

static void set_child(BoxNode *level, uint32_t child, Box box) {
    BoxNode *node = &level[child / BOX_FAN];
    uint32_t lane = child % BOX_FAN;
    node->x[lane] = (box.low.x + box.high.x) / 2;
    node->y[lane] = (box.low.y + box.high.y) / 2;
    node->half_width[lane] = (box.high.x - box.low.x) / 2 + ROUNDING;
    node->half_height[lane] = (box.high.y - box.low.y) / 2 + ROUNDING;
}

static Box node_bounds(const BoxNode *node) {
    Box box = box_empty();
    for (int lane = 0; lane < BOX_FAN && node->half_width[lane] >= 0; lane++) {
        Vec centre = vec(node->x[lane], node->y[lane]);
        Vec half = vec(node->half_width[lane], node->half_height[lane]);
        box = box_with(box_with(box, sub(centre, half)), add(centre, half));
    }
    return box;
}

static bool add_level(BoxTree *tree, Memory *memory, const Source *source, uint32_t children) {
    uint32_t start = tree->nodes.count, nodes = (children + BOX_FAN - 1) / BOX_FAN;
    if (!array_resize(memory, &tree->nodes, start + nodes, 0)) return false;
    BoxNode *level = tree->nodes.at + start;
    for (uint32_t i = 0; i < children; i++)
        set_child(level, i,
                  tree->levels ? node_bounds(&tree->nodes.at[start - children + i])
                               : source->box_of_item(source->context, key_index(tree->items.at[i])));
    for (uint32_t i = children; i < nodes * BOX_FAN; i++)
        level[nodes - 1].half_width[i % BOX_FAN] = -FAR_AWAY;
    tree->level_start[tree->levels++] = start;
    return true;
}

bool box_tree_build(BoxTree *tree, Memory *memory, uint32_t count, Box (*box_of_item)(const void *, uint32_t),
                    const void *context) {
    Source source = {box_of_item, context};
    tree->levels = 0;
    tree->nodes.count = tree->items.count = 0;
    if (!count) return true;
    if (!array_reserve(memory, &tree->items, 2 * (size_t)count)) return false;
    for (uint32_t i = 0; i < count; i++) tree->items.at[tree->items.count++] = i;
    arrange(&source, tree->items.at, tree->items.at + count, count);
    do {
        if (!add_level(tree, memory, &source, count)) {
            tree->levels = 0;
            return false;
        }
        count = (count + BOX_FAN - 1) / BOX_FAN;
    } while (count > 1);
    return true;
}

void box_tree_free(BoxTree *tree, Memory *memory) {
    array_free(memory, &tree->nodes);
    array_free(memory, &tree->items);
    tree->levels = 0;
}
