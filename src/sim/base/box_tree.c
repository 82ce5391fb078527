// Builds a box tree by sorting the items into columns and rows, level by level.
#include "sim/base/box_tree.h"

#include "sim/base/box_cells.h"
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
    if (box_is_empty(box)) {
        node->half_width[lane] = NAN; // which no probe touches, however large
        return;
    }
    node->x[lane] = (box.low.x + box.high.x) / 2;
    node->y[lane] = (box.low.y + box.high.y) / 2;
    node->half_width[lane] = (box.high.x - box.low.x) / 2 + ROUNDING;
    node->half_height[lane] = (box.high.y - box.low.y) / 2 + ROUNDING;
}

static Box node_bounds(const BoxNode *node) {
    Box box = box_empty();
    for (int lane = 0; lane < BOX_FAN; lane++) {
        if (isnan(node->half_width[lane])) continue;
        Vec centre = vec(node->x[lane], node->y[lane]);
        Vec half = vec(node->half_width[lane], node->half_height[lane]);
        box = box_with(box_with(box, sub(centre, half)), add(centre, half));
    }
    return box;
}

static uint32_t nodes_for(uint32_t children) {
    return (children + BOX_FAN - 1) / BOX_FAN;
}

static void add_level(BoxTree *tree, const Source *source, uint32_t children) {
    uint32_t start = tree->nodes.count, nodes = nodes_for(children);
    BoxNode *level = memset(tree->nodes.at + start, 0, nodes * sizeof *level);
    tree->nodes.count += nodes;
    for (uint32_t i = 0; i < children; i++)
        set_child(level, i,
                  tree->levels ? node_bounds(&tree->nodes.at[start - children + i])
                               : source->box_of_item(source->context, key_index(tree->items.at[i])));
    for (uint32_t i = children; i < nodes * BOX_FAN; i++) set_child(level, i, box_empty());
    tree->level_start[tree->levels++] = start;
}

bool box_tree_reserve(BoxTree *tree, Memory *memory, uint32_t count) {
    size_t nodes = 1;
    for (uint32_t level = nodes_for(count); level > 1; level = nodes_for(level)) nodes += level;
    return array_reserve(memory, &tree->items, 2 * (size_t)count) &&
           array_reserve(memory, &tree->nodes, nodes);
}

void box_tree_stack(BoxTree *tree, Box (*box_of_item)(const void *, uint32_t), const void *context) {
    tree->levels = 0;
    tree->nodes.count = 0;
    for (uint32_t count = tree->items.count; count > (tree->levels ? 1 : 0); count = nodes_for(count))
        add_level(tree, &(Source){box_of_item, context}, count);
}

void box_tree_pack(BoxTree *tree, Box (*box_of_item)(const void *, uint32_t), const void *context) {
    uint32_t count = tree->items.count;
    if (count) arrange(&(Source){box_of_item, context}, tree->items.at, tree->items.at + count, count);
    box_tree_stack(tree, box_of_item, context);
}

bool box_tree_build(BoxTree *tree, Memory *memory, uint32_t count, Box (*box_of_item)(const void *, uint32_t),
                    const void *context) {
    tree->levels = 0;
    tree->nodes.count = tree->items.count = 0;
    if (count && !box_tree_reserve(tree, memory, count)) return false;
    for (uint32_t i = 0; i < count; i++) tree->items.at[tree->items.count++] = i;
    box_tree_pack(tree, box_of_item, context);
    return true;
}

void box_tree_refit(BoxTree *tree, uint32_t place, Box box) {
    for (int level = 0; level < tree->levels; level++, place /= BOX_FAN) {
        BoxNode *nodes = &tree->nodes.at[tree->level_start[level]];
        set_child(nodes, place, box);
        box = node_bounds(&nodes[place / BOX_FAN]);
    }
}

Box box_tree_bounds(const BoxTree *tree) {
    return tree->levels ? node_bounds(&array_last(&tree->nodes)) : box_empty();
}

void box_tree_hide(BoxTree *tree, uint32_t item, Box box) {
    BoxWalk walk;
    box_walk_box(&walk, tree, box_around(mix(box.low, box.high, 0.5f), 0));
    for (uint32_t found; box_walk_next(&walk, &found);) {
        if (found != item) continue;
        uint32_t place = walk.node * BOX_FAN;
        while (key_index(tree->items.at[place]) != item) place++;
        box_tree_refit(tree, place, box_empty());
        return;
    }
}

void box_tree_free(BoxTree *tree, Memory *memory) {
    array_free(memory, &tree->nodes);
    array_free(memory, &tree->items);
    tree->levels = 0;
    box_cells_free(tree, memory);
}
