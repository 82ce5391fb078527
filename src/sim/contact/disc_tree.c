// Sorts the discs along a Z curve, and boxes runs of them.
#include "sim/contact/disc_tree.h"

#include "sim/base/keys.h"
#include "sim/base/wide_vec.h"

#define FINEST_CELL_RADII 3.0f // of the curve. A finer one would only lengthen the sort
#define ROUNDING 0.1f          // more than a box's distance can be off
#define NOWHERE 1e18f          // whose square is still a number

enum { FEW_DISCS = 2 * TREE_LEAF, CURVE_SIDE = 4095, DEEPEST = 16, MOST_USES = 16 };

_Static_assert((int)TREE_BRANCHES == WIDE_LANES && TREE_LEAF == 2 * WIDE_LANES, "they are loaded whole");

#define SPREAD_2(high) (high), (high) + 1, (high) + 4, (high) + 5
#define SPREAD_4(high) SPREAD_2(high), SPREAD_2((high) + 16), SPREAD_2((high) + 64), SPREAD_2((high) + 80)

// Six bits, with a zero before each.
static const uint16_t SPREAD[64] = {SPREAD_4(0), SPREAD_4(256), SPREAD_4(1024), SPREAD_4(1280)};

static uint32_t spread_bits(uint32_t value) {
    return SPREAD[value & 63] | (uint32_t)SPREAD[value >> 6] << 12;
}

static void sort_discs(const DiscTree *tree, uint64_t *keys) {
    uint32_t count = tree->discs.count;
    const TreeDisc *discs = tree->discs.at;
    Wide least = wide_of(FAR_AWAY), most = wide_of(-FAR_AWAY);
    for (const TreeDisc *disc = discs; disc < discs + count; disc++) {
        Wide place = {disc->at.x, disc->at.y};
        least = wide_lesser(least, place);
        most = wide_greater(most, place);
    }
    Vec low = vec(least[0], least[1]);
    float side = greater(most[0] - low.x, most[1] - low.y),
          cells_per_unit = 1 / greater(side / CURVE_SIDE, FINEST_CELL_RADII * discs->radius);
    for (uint32_t i = 0; i < count; i++) {
        Vec cell = scale(sub(discs[i].at, low), cells_per_unit);
        keys[i] = key_of_whole(spread_bits((uint32_t)cell.x) | spread_bits((uint32_t)cell.y) << 1, i);
    }
    keys_sort(keys, keys + count, count);
}

static float least_of(Wide lanes) {
    return lesser(lesser(lanes[0], lanes[1]), lesser(lanes[2], lanes[3]));
}

static float most_of(Wide lanes) {
    return greater(greater(lanes[0], lanes[1]), greater(lanes[2], lanes[3]));
}

// Makes the box around some others a branch of the level that begins at `nodes`.
static inline void put_branch(TreeNode *nodes, uint32_t child, Wide left, Wide top, Wide right, Wide bottom) {
    TreeNode *node = &nodes[child / TREE_BRANCHES];
    uint32_t branch = child % TREE_BRANCHES;
    node->left[branch] = least_of(left);
    node->top[branch] = least_of(top);
    node->right[branch] = most_of(right);
    node->bottom[branch] = most_of(bottom);
}

static uint32_t parts_of(uint32_t count, uint32_t each) {
    return (count + each - 1) / each;
}

// Adds the nodes over some children. Only the last can have branches to spare, and those are empty boxes.
static TreeNode *open_level(DiscTree *tree, uint32_t first_child, uint32_t children) {
    TreeNode *nodes = tree->nodes.at + tree->nodes.count;
    uint32_t count = parts_of(children, TREE_BRANCHES);
    for (uint32_t i = 0; i < count; i++) nodes[i].first_child = first_child + i * TREE_BRANCHES;
    for (uint32_t child = children; child < count * TREE_BRANCHES; child++)
        put_branch(nodes, child, wide_of(NOWHERE), wide_of(NOWHERE), wide_of(-NOWHERE), wide_of(-NOWHERE));
    tree->nodes.count += count;
    return nodes;
}

// The last leaf is filled up with its last disc, which is no nearer the second time.
static void fill_leaves(DiscTree *tree, uint64_t *keys, uint32_t leaf_count) {
    uint32_t count = tree->discs.count;
    const TreeDisc *discs = tree->discs.at;
    for (uint32_t i = count; i < leaf_count * TREE_LEAF; i++) keys[i] = keys[count - 1];
    TreeNode *nodes = open_level(tree, 0, leaf_count);
    for (uint32_t index = 0; index < leaf_count; index++, keys += TREE_LEAF) {
        TreeLeaf *leaf = &tree->leaves.at[index];
        for (int i = 0; i < TREE_LEAF; i++) {
            TreeDisc disc = discs[key_index(keys[i])];
            leaf->x[i] = disc.at.x;
            leaf->y[i] = disc.at.y;
            leaf->radius[i] = disc.radius;
            leaf->unit[i] = disc.unit;
        }
    }
    for (uint32_t index = 0; index < leaf_count; index++) {
        const TreeLeaf *leaf = &tree->leaves.at[index];
        Wide x = wide_load(leaf->x), y = wide_load(leaf->y), radius = wide_load(leaf->radius),
             next_x = wide_load(leaf->x + WIDE_LANES), next_y = wide_load(leaf->y + WIDE_LANES),
             next_radius = wide_load(leaf->radius + WIDE_LANES);
        put_branch(nodes, index, wide_lesser(x - radius, next_x - next_radius),
                   wide_lesser(y - radius, next_y - next_radius),
                   wide_greater(x + radius, next_x + next_radius),
                   wide_greater(y + radius, next_y + next_radius));
    }
}

void disc_tree_index(DiscTree *tree, DiscOrder *order, Memory *memory) {
    uint32_t count = tree->discs.count, leaves = parts_of(count, TREE_LEAF);
    tree->nodes.count = 0;
    if (count <= FEW_DISCS || !array_reserve(memory, &order->keys, 2 * (size_t)count) ||
        !array_reserve(memory, &tree->leaves, leaves) ||
        !array_reserve(memory, &tree->nodes, leaves / (TREE_BRANCHES - 1) + DEEPEST))
        return;
    if (order->keys.count != count || order->uses == MOST_USES) {
        sort_discs(tree, order->keys.at);
        order->keys.count = count;
        order->uses = 0;
    }
    order->uses++;
    fill_leaves(tree, order->keys.at, leaves);
    tree->lowest_nodes = tree->nodes.count;
    for (uint32_t first = 0, end = tree->nodes.count; end - first > 1; first = end, end = tree->nodes.count) {
        TreeNode *parents = open_level(tree, first, end - first);
        for (uint32_t child = 0; child < end - first; child++) {
            const TreeNode *node = &tree->nodes.at[first + child];
            put_branch(parents, child, wide_load(node->left), wide_load(node->top), wide_load(node->right),
                       wide_load(node->bottom));
        }
    }
}

void disc_tree_clear(DiscTree *tree) {
    tree->discs.count = tree->nodes.count = 0;
}

void disc_tree_free(DiscTree *tree, Memory *memory) {
    array_free(memory, &tree->discs);
    array_free(memory, &tree->leaves);
    array_free(memory, &tree->nodes);
}

typedef struct Hunt {
    const DiscTree *tree;
    Vec point;
    float best;
    uint32_t found;
    DiscFilter filter;
    void *context;
} Hunt;

static inline void weigh_disc(Hunt *hunt, float away, uint32_t unit) {
    bool is_better = away < hunt->best || (away == hunt->best && hunt->found != NONE && unit < hunt->found);
    if (!is_better || (hunt->filter && !hunt->filter(hunt->context, unit))) return;
    hunt->best = away;
    hunt->found = unit;
}

static void weigh_leaf(Hunt *hunt, const TreeLeaf *leaf) {
    for (uint32_t first = 0; first < TREE_LEAF; first += WIDE_LANES) {
        Wide x = wide_load(leaf->x + first) - hunt->point.x, y = wide_load(leaf->y + first) - hunt->point.y;
        Wide away = wide_sqrt(x * x + y * y) - wide_load(leaf->radius + first);
        for (uint32_t nearer = wide_bits(away <= hunt->best); nearer;) {
            uint32_t lane = take_bit(&nearer);
            weigh_disc(hunt, away[lane], leaf->unit[first + lane]);
        }
    }
}

// A point in a box may be in one of its discs, and so nearer than any best.
static inline uint32_t may_hold_nearer(const Hunt *hunt, Wide squares) {
    return wide_bits(squares <= squared(clamp(hunt->best, 0, NOWHERE / 2) + ROUNDING));
}

// The nearest branch first, since what it holds may rule out the others.
static void descend(Hunt *hunt, uint32_t index) {
    const DiscTree *tree = hunt->tree;
    const TreeNode *node = &tree->nodes.at[index];
    Wide x = wide_greater(wide_load(node->left) - hunt->point.x, hunt->point.x - wide_load(node->right)),
         y = wide_greater(wide_load(node->top) - hunt->point.y, hunt->point.y - wide_load(node->bottom));
    WideVec outside = {wide_positive(x), wide_positive(y)};
    Wide squares = wide_dot(outside, outside);
    for (uint32_t open = may_hold_nearer(hunt, squares); open; open &= may_hold_nearer(hunt, squares)) {
        uint32_t others = open, branch = take_bit(&others);
        while (others) {
            uint32_t other = take_bit(&others);
            branch = squares[other] < squares[branch] ? other : branch;
        }
        open &= ~(1u << branch);
        if (index < tree->lowest_nodes)
            weigh_leaf(hunt, &tree->leaves.at[node->first_child + branch]);
        else
            descend(hunt, node->first_child + branch);
    }
}

uint32_t disc_tree_nearest(const DiscTree *tree, Vec point, float most, DiscFilter filter, void *context) {
    Hunt hunt = {tree, point, most, NONE, filter, context};
    if (tree->nodes.count) descend(&hunt, tree->nodes.count - 1);
    for (uint32_t i = 0; !tree->nodes.count && i < tree->discs.count; i++) {
        const TreeDisc *disc = &tree->discs.at[i];
        weigh_disc(&hunt, distance(disc->at, point) - disc->radius, disc->unit);
    }
    return hunt.found;
}
