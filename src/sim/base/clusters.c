// Union and find over sorted cells. Only a cell's first item speaks for it, which keeps the work linear.
#include "sim/base/clusters.h"

#include "sim/base/keys.h"

enum { COLUMN_BITS = 13, ROW = 1 << COLUMN_BITS };

uint64_t clusters_key(Vec at, float cell, uint32_t item) {
    return key_of_whole((uint32_t)(at.y / cell) * ROW + (uint32_t)(at.x / cell) + 1, item);
}

uint32_t clusters_root(uint32_t *roots, uint32_t item) {
    while (roots[item] != item) item = roots[item] = roots[roots[item]];
    return item;
}

typedef struct Joiner {
    uint32_t *roots;
    MayJoin may_join;
    void *context;
} Joiner;

static void join(const Joiner *joiner, uint64_t a, uint64_t b) {
    uint32_t first = clusters_root(joiner->roots, key_index(a)),
             second = clusters_root(joiner->roots, key_index(b));
    if (first != second &&
        joiner->may_join(joiner->context, key_index(a), key_index(b), key_whole(a) == key_whole(b)))
        joiner->roots[first > second ? first : second] = first > second ? second : first;
}

// Each cell is compared with the one before it, and with the three in the row above.
void clusters_join(const uint64_t *keys, uint32_t count, uint32_t *roots, MayJoin may_join, void *context) {
    Joiner joiner = {roots, may_join, context};
    for (uint32_t i = 1, before = 0, above = 0; i < count; i++) {
        uint32_t cell = key_whole(keys[i]);
        if (cell <= key_whole(keys[before]) + 1) join(&joiner, keys[before], keys[i]);
        if (cell == key_whole(keys[before])) continue;
        while (key_whole(keys[above]) + ROW + 1 < cell) above++;
        for (uint32_t k = above; key_whole(keys[k]) + ROW <= cell + 1; k++)
            if (k == above || key_whole(keys[k]) != key_whole(keys[k - 1])) join(&joiner, keys[k], keys[i]);
        before = i;
    }
}
