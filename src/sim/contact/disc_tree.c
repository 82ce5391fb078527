// Sorts the discs along a Z curve, and boxes runs of them.
#include "sim/contact/disc_tree.h"

#include "sim/base/keys.h"

enum { LEAF = 8, CURVE_SIDE = 1023 };

typedef struct Hunt {
    const DiscTree *tree;
    Vec point;
    float best;
    uint32_t found;
    DiscFilter filter;
    void *context;
} Hunt;

static uint32_t spread_bits(uint32_t value) {
    value = (value | value << 8) & 0x00ff00ffu;
    value = (value | value << 4) & 0x0f0f0f0fu;
    value = (value | value << 2) & 0x33333333u;
    return (value | value << 1) & 0x55555555u;
}

static bool sort_discs(DiscTree *tree, Memory *memory) {
    uint32_t count = tree->discs.count;
    if (!array_reserve(memory, &tree->keys, 2 * (size_t)count) ||
        !array_reserve(memory, &tree->sorted, count))
        return false;
    Box bounds = box_empty();
    for (uint32_t i = 0; i < count; i++) bounds = box_with(bounds, tree->discs.at[i].at);
    Vec size = sub(bounds.high, bounds.low);
    float cells_per_unit = CURVE_SIDE / greater(greater(size.x, size.y), 1);
    for (uint32_t i = 0; i < count; i++) {
        Vec cell = scale(sub(tree->discs.at[i].at, bounds.low), cells_per_unit);
        tree->keys.at[i] =
            key_of_whole(spread_bits((uint32_t)cell.x) | spread_bits((uint32_t)cell.y) << 1, i);
    }
    keys_sort(tree->keys.at, tree->keys.at + count, count);
    for (uint32_t i = 0; i < count; i++) tree->sorted.at[i] = tree->discs.at[key_index(tree->keys.at[i])];
    return true;
}

void disc_tree_index(DiscTree *tree, Memory *memory) {
    uint32_t count = tree->discs.count, leaves = 1;
    while (leaves * LEAF < count) leaves *= 2;
    if (leaves <= 2 || !array_reserve(memory, &tree->boxes, 2 * (size_t)leaves) || !sort_discs(tree, memory))
        return;
    tree->boxes.count = 2 * leaves;
    Box *boxes = tree->boxes.at;
    for (uint32_t leaf = 0; leaf < leaves; leaf++) boxes[leaves + leaf] = box_empty();
    for (uint32_t i = 0; i < count; i++)
        boxes[leaves + i / LEAF] = box_joined(boxes[leaves + i / LEAF],
                                              box_around(tree->sorted.at[i].at, tree->sorted.at[i].radius));
    for (size_t node = leaves - 1; node > 0; node--) {
        const Box *first = &boxes[2 * node], *second = first + 1;
        boxes[node] = second->low.x > second->high.x ? *first : box_joined(*first, *second);
    }
}

void disc_tree_clear(DiscTree *tree) {
    tree->discs.count = tree->boxes.count = 0;
}

void disc_tree_free(DiscTree *tree, Memory *memory) {
    array_free(memory, &tree->discs);
    array_free(memory, &tree->sorted);
    array_free(memory, &tree->boxes);
    array_free(memory, &tree->keys);
}

static void weigh_discs(Hunt *hunt, const TreeDisc *discs, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        float away = distance(discs[i].at, hunt->point) - discs[i].radius;
        if (away >= hunt->best || (hunt->filter && !hunt->filter(hunt->context, discs[i].unit))) continue;
        hunt->best = away;
        hunt->found = discs[i].unit;
    }
}

// Squared. A point in a box may be in one of its discs, and so nearer than any best.
static inline float box_away(const Box *box, Vec point) {
    if (box->low.x > box->high.x) return INFINITY;
    return distance_squared(box_clamp(*box, point), point);
}

static inline bool may_hold_nearer(const Hunt *hunt, float away) {
    return away == 0 || (hunt->best > 0 && away / hunt->best < hunt->best);
}

static void descend(Hunt *hunt, uint32_t node) {
    const DiscTree *tree = hunt->tree;
    uint32_t leaves = tree->boxes.count / 2;
    if (node >= leaves) {
        uint32_t first = (node - leaves) * LEAF;
        weigh_discs(hunt, tree->sorted.at, first,
                    first + LEAF < tree->discs.count ? first + LEAF : tree->discs.count);
        return;
    }
    uint32_t left = 2 * node;
    float away[2] = {box_away(&tree->boxes.at[left], hunt->point),
                     box_away(&tree->boxes.at[left + 1], hunt->point)};
    uint32_t nearer = away[1] < away[0];
    if (may_hold_nearer(hunt, away[nearer])) descend(hunt, left + nearer);
    if (may_hold_nearer(hunt, away[!nearer])) descend(hunt, left + !nearer);
}

uint32_t disc_tree_nearest(const DiscTree *tree, Vec point, float most, DiscFilter filter, void *context) {
    Hunt hunt = {tree, point, most, NONE, filter, context};
    if (tree->boxes.count)
        descend(&hunt, 1);
    else
        weigh_discs(&hunt, tree->discs.at, 0, tree->discs.count);
    return hunt.found;
}
