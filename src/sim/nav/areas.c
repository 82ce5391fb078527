// Looks up costs, and adds them up along a segment by the areas' true outlines.
#include "sim/nav/areas.h"

#include <xxhash.h>

#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/nav/shape.h"

#define SHORTEST_PIECE 1.0f

enum { MOST_CUTS = 32 };

static muster_status check_cost(float cost, muster_error *error) {
    if (cost >= 1 && cost <= MUSTER_MAX_COST) return MUSTER_OK;
    return refuse(error, cost > 1 ? MUSTER_ERROR_LIMIT : MUSTER_ERROR_INVALID, "a cost must be from 1 to %d",
                  MUSTER_MAX_COST);
}

muster_status areas_build(Areas *areas, Memory *memory, const muster_world_def *def, muster_error *error) {
    Walls *outlines = &areas->outlines;
    outlines->size = def->size;
    if (def->area_count && !def->areas) return refuse(error, MUSTER_ERROR_INVALID, "the areas are missing");
    for (uint32_t i = 0; i < def->area_count; i++) {
        const muster_area *area = &def->areas[i];
        muster_status status = check_cost(area->cost, error);
        if (status == MUSTER_OK) status = shape_check(&area->shape, memory, error);
        if (status == MUSTER_OK &&
            outlines->edges.count + shape_point_count(&area->shape) > MUSTER_MAX_WALL_VERTICES)
            status = refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d area vertices",
                            MUSTER_MAX_WALL_VERTICES);
        if (status != MUSTER_OK) return blame(error, status, i);
        if (!outline_add(&outlines->list, &outlines->edges, memory, &area->shape, i + 1) ||
            !array_push(memory, &areas->list, (muster_cost){area->kind, area->cost}))
            return refuse_memory(error);
    }
    return walls_index(outlines, memory) ? MUSTER_OK : refuse_memory(error);
}

void areas_free(Areas *areas, Memory *memory) {
    walls_free(&areas->outlines, memory);
    array_free(memory, &areas->list);
}

static uint32_t profile_start(const Areas *areas, uint32_t profile) {
    return profile > 1 ? areas->profile_ends.at[profile - 2] : 0;
}

// Sorts the costs into the spare room after the last profile.
static muster_status sort_costs(Areas *areas, Memory *memory, const muster_cost *costs, uint32_t count,
                                muster_error *error) {
    Keys order = {0};
    muster_status status = MUSTER_OK;
    for (uint32_t i = 0; i < count && status == MUSTER_OK; i++) {
        status = check_cost(costs[i].cost, error);
        if (status != MUSTER_OK)
            blame(error, status, i);
        else if (!array_push(memory, &order, key_of_whole(costs[i].kind, i)))
            status = refuse_memory(error);
    }
    if (status == MUSTER_OK && !(keys_sort_all(memory, &order) &&
                                 array_reserve(memory, &areas->costs, (size_t)areas->costs.count + count)))
        status = refuse_memory(error);
    for (uint32_t i = 0; i < count && status == MUSTER_OK; i++) {
        areas->costs.at[areas->costs.count + i] = costs[key_index(order.at[i])];
        if (i && key_whole(order.at[i]) == key_whole(order.at[i - 1]))
            status = blame(error, refuse(error, MUSTER_ERROR_INVALID, "a kind of area has two costs"),
                           key_index(order.at[i]));
    }
    array_free(memory, &order);
    return status;
}

static bool has_costs(const Areas *areas, uint32_t profile, const muster_cost *sorted, uint32_t count) {
    uint32_t start = profile_start(areas, profile), same = 0;
    if (areas->profile_ends.at[profile - 1] - start != count) return false;
    for (const muster_cost *own = areas->costs.at + start;
         same < count && own[same].kind == sorted[same].kind && own[same].cost == sorted[same].cost;)
        same++;
    return same == count;
}

// The first of sorted keys that is no less than this one.
static uint32_t first_from(const Keys *keys, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = keys->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (keys->at[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

muster_status areas_profile(Areas *areas, Memory *memory, const muster_cost *costs, uint32_t count,
                            uint32_t *profile, muster_error *error) {
    *profile = PLAIN_PROFILE;
    if (!count) return MUSTER_OK;
    if (!costs) return refuse(error, MUSTER_ERROR_INVALID, "the costs are missing");
    muster_status status = sort_costs(areas, memory, costs, count, error);
    if (status != MUSTER_OK) return status;
    const muster_cost *sorted = areas->costs.at + areas->costs.count;
    Keys *known = &areas->by_hash;
    uint32_t hash = (uint32_t)XXH3_64bits(sorted, count * sizeof *sorted),
             at = first_from(known, key_of_whole(hash, 0));
    for (; at < known->count && key_whole(known->at[at]) == hash; at++)
        if (has_costs(areas, *profile = key_index(known->at[at]), sorted, count)) return MUSTER_OK;
    if (!array_reserve(memory, known, (size_t)known->count + 1) ||
        !array_push(memory, &areas->profile_ends, areas->costs.count + count))
        return refuse_memory(error);
    *profile = areas->profile_ends.count;
    memmove(known->at + at + 1, known->at + at, (known->count++ - at) * sizeof *known->at);
    known->at[at] = key_of_whole(hash, *profile);
    areas->costs.count += count;
    return MUSTER_OK;
}

float areas_cost(const Areas *areas, uint32_t profile, uint32_t area) {
    if (area == NONE) return 1;
    muster_cost own = areas->list.at[area];
    if (profile == PLAIN_PROFILE) return own.cost;
    for (uint32_t low = profile_start(areas, profile), high = areas->profile_ends.at[profile - 1];
         low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (areas->costs.at[middle].kind == own.kind) return areas->costs.at[middle].cost;
        if (areas->costs.at[middle].kind < own.kind)
            low = middle + 1;
        else
            high = middle;
    }
    return own.cost;
}

// The shares of a segment at which it crosses outlines, in order.
typedef struct Cuts {
    uint32_t count;
    float at[MOST_CUTS + 3];
} Cuts;

static void add_cut(Cuts *cuts, float share) {
    if (!(share > 0 && share < 1)) return;
    uint32_t hole = cuts->count++;
    for (; hole > 0 && cuts->at[hole - 1] > share; hole--) cuts->at[hole] = cuts->at[hole - 1];
    cuts->at[hole] = share;
}

static void cut_by_edge(Cuts *cuts, const Edge *edge, Vec from, Vec to) {
    Vec span = sub(to, from), offset = sub(edge->a, from), side = sub(edge->b, edge->a);
    if (edge->radius == 0) {
        if (segments_cross(from, to, edge->a, edge->b))
            add_cut(cuts, cross(offset, side) / cross(span, side));
        return;
    }
    float size = length(span), along = dot(offset, span) / size,
          half_squared = squared(edge->radius) - squared(cross(span, offset) / size);
    if (half_squared <= 0) return;
    add_cut(cuts, (along - sqrtf(half_squared)) / size);
    add_cut(cuts, (along + sqrtf(half_squared)) / size);
}

float areas_surcharge(const Areas *areas, uint32_t profile, Vec from, Vec to) {
    if (!areas->list.count || is_zero(sub(from, to))) return 0;
    Cuts cuts = {0};
    BoxWalk walk;
    box_walk_segment(&walk, &areas->outlines.edge_tree, from, to, 0);
    for (uint32_t edge; cuts.count <= MOST_CUTS && box_walk_next(&walk, &edge);)
        cut_by_edge(&cuts, &areas->outlines.edges.at[edge], from, to);
    Vec middle = mix(from, to, 0.5f);
    if (cuts.count > MOST_CUTS && distance(from, to) > SHORTEST_PIECE)
        return areas_surcharge(areas, profile, from, middle) + areas_surcharge(areas, profile, middle, to);
    cuts.at[cuts.count++] = 1;
    float sum = 0;
    for (uint32_t i = 0; i < cuts.count; i++) {
        float start = i ? cuts.at[i - 1] : 0;
        sum += (cuts.at[i] - start) *
               (areas_cost_at(areas, profile, mix(from, to, (start + cuts.at[i]) / 2)) - 1);
    }
    return sum * distance(from, to);
}

float areas_weigh(const Areas *areas, uint32_t profile, Vec from, Vec to, float margin) {
    Vec aside = scale(right_of(direction(from, to)), margin);
    float surcharge = areas_surcharge(areas, profile, add(from, aside), add(to, aside));
    if (margin > 0)
        surcharge = greater(surcharge, areas_surcharge(areas, profile, sub(from, aside), sub(to, aside)));
    return distance(from, to) + surcharge;
}
