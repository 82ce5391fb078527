// Sorts items into clusters: those in one grid cell, or in two that touch, are together if the caller agrees.
#ifndef SIM_BASE_CLUSTERS_H
#define SIM_BASE_CLUSTERS_H

#include "sim/base/array.h"
#include "sim/base/vec.h"

typedef bool (*MayJoin)(void *context, uint32_t a, uint32_t b, bool in_one_cell);

// The key of an item for clusters_join.
uint64_t clusters_key(Vec at, float cell, uint32_t item);

// `keys` are sorted. `roots` is by item, and each starts as its own root.
void clusters_join(const uint64_t *keys, uint32_t count, uint32_t *roots, MayJoin may_join, void *context);

// The first item of the cluster.
uint32_t clusters_root(uint32_t *roots, uint32_t item);

#endif
