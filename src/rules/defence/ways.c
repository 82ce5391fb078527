// The horde's ways, for previews. The library cannot route round a wall that is not there yet, so this
// searches a lattice of half cells, and pulls what it finds taut.
#include "rules/defence/state.h"

#include <stdlib.h>
#include <string.h>

enum { STRAIGHT = 5, DIAGONAL = 7, BUCKETS = DIAGONAL + 1 }; // the costs of a step; 7 / 5 is about root 2
enum { EAST_KNOWN = 1, EAST_OPEN = 2, SOUTH_KNOWN = 4, SOUTH_OPEN = 8, BUILT_ON = 16 };
enum { MOST_NODES = 1 << 22, SNAP_NODES = 4, MOST_SKIPPED = 60 };

#define UNREACHED UINT32_MAX

typedef struct node {
    int32_t x, y;
} node;

typedef struct node_list {
    node *at;
    uint32_t count, capacity;
} node_list;

typedef struct way_memo {
    uint32_t revision;
    work_order order;
    horde_way ways[DEFENCE_MOST_ENTRANCES];
} way_memo;

struct way_finder {
    const defence *owner;
    muster_type_id walker; // the smallest
    float step;
    int32_t columns, rows;
    uint8_t *flags; // edges are only ever tried between nodes that are not built on, so they never go stale
    uint32_t *cost; // from the keep
    node_list buckets[BUCKETS];
    way_memo present, previewed;
};

static const node STEPS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

void way_finder_free(way_finder *finder) {
    if (!finder) return;
    for (int i = 0; i < BUCKETS; i++) free(finder->buckets[i].at);
    free(finder->flags);
    free(finder->cost);
    free(finder);
}

static muster_type_id smallest_walker(const defence *self) {
    muster_type_id smallest = {0};
    float least = INFINITY;
    for (uint32_t kind = 0; kind < self->def.kind_count; kind++) {
        muster_type_id type = self->def.kinds[kind].type;
        muster_type_def body;
        if (!horde_kind_walks(self, type) ||
            muster_type_read(self->base.host.world, type, &body) != MUSTER_OK || body.radius >= least)
            continue;
        least = body.radius;
        smallest = type;
    }
    return smallest;
}

static way_finder *finder_create(const defence *self) {
    float step = self->def.cell / 2;
    int32_t columns = (int32_t)(self->def.map_size.x / step) + 1,
            rows = (int32_t)(self->def.map_size.y / step) + 1;
    size_t nodes = (size_t)columns * (size_t)rows;
    way_finder *finder = nodes <= MOST_NODES ? calloc(1, sizeof *finder) : NULL;
    if (!finder) return NULL;
    finder->owner = self;
    finder->walker = smallest_walker(self);
    finder->step = step;
    finder->columns = columns;
    finder->rows = rows;
    finder->flags = calloc(nodes, sizeof *finder->flags);
    finder->cost = calloc(nodes, sizeof *finder->cost);
    if (finder->flags && finder->cost) return finder;
    way_finder_free(finder);
    return NULL;
}

// ---- The lattice --------------------------------------------------------------------------------------

static size_t index_of(const way_finder *finder, node at) {
    return (size_t)at.y * (size_t)finder->columns + (size_t)at.x;
}

static muster_vec place_of(const way_finder *finder, node at) {
    return vec_scale((muster_vec){(float)at.x, (float)at.y}, finder->step);
}

static node node_near(const way_finder *finder, muster_vec place) {
    return (node){(int32_t)(place.x / finder->step + 0.5F), (int32_t)(place.y / finder->step + 0.5F)};
}

static bool is_on_map(const way_finder *finder, node at) {
    return at.x >= 0 && at.y >= 0 && at.x < finder->columns && at.y < finder->rows;
}

static bool is_free(const way_finder *finder, node at) {
    return is_on_map(finder, at) && !(finder->flags[index_of(finder, at)] & BUILT_ON);
}

// A wall that the preview takes away still stands in the world, and is passed.
static bool can_walk(const way_finder *finder, muster_vec from, muster_vec to, bool passes_works) {
    muster_hit hit;
    if (muster_cast_body(finder->owner->base.host.world, finder->walker, from, to, &hit) != MUSTER_OK)
        return false;
    for (uint32_t i = 0; hit.hit && passes_works && i < finder->owner->work_count; i++)
        if (finder->owner->works[i].wall.serial == hit.wall.serial) return true;
    return !hit.hit;
}

static bool joins(way_finder *finder, node a, node b) {
    if (!is_free(finder, a) || !is_free(finder, b)) return false;
    node first = a.x + a.y < b.x + b.y ? a : b, second = a.x + a.y < b.x + b.y ? b : a;
    uint8_t *flags = &finder->flags[index_of(finder, first)];
    uint8_t known = a.y == b.y ? EAST_KNOWN : SOUTH_KNOWN, open = a.y == b.y ? EAST_OPEN : SOUTH_OPEN;
    if (!(*flags & known))
        *flags |=
            known | (can_walk(finder, place_of(finder, first), place_of(finder, second), true) ? open : 0);
    return *flags & open;
}

static bool can_step(way_finder *finder, node from, node to) {
    if (from.x == to.x || from.y == to.y) return joins(finder, from, to);
    node level = {to.x, from.y}, upright = {from.x, to.y};
    return joins(finder, from, level) && joins(finder, level, to) && joins(finder, from, upright) &&
           joins(finder, upright, to);
}

static void mark_built(way_finder *finder, cell_box cells) {
    for (node at = {0, 2 * (int32_t)cells.first.row}; at.y <= 2 * (int32_t)cells.last.row + 2; at.y++)
        for (at.x = 2 * (int32_t)cells.first.column; at.x <= 2 * (int32_t)cells.last.column + 2; at.x++)
            if (is_on_map(finder, at)) finder->flags[index_of(finder, at)] |= BUILT_ON;
}

static void lay_out(way_finder *finder, const work_order *order) {
    const defence *self = finder->owner;
    size_t nodes = (size_t)finder->columns * (size_t)finder->rows;
    for (size_t i = 0; i < nodes; i++) finder->flags[i] &= (uint8_t)~BUILT_ON;
    memset(finder->cost, 0xFF, nodes * sizeof *finder->cost);
    for (const defence_work *each = self->works; each < self->works + self->work_count; each++)
        if (!order || !order->demolishes || !cell_box_holds(order->cells, each->cell))
            mark_built(finder, (cell_box){each->cell, each->cell});
    if (order && !order->demolishes) mark_built(finder, order->cells);
}

// The nearest node that a body can walk to from a place, or one off the map.
static node node_for(const way_finder *finder, muster_vec place) {
    node middle = node_near(finder, place), best = {-1, -1};
    float least = INFINITY;
    for (node at = {0, middle.y - SNAP_NODES}; at.y <= middle.y + SNAP_NODES; at.y++)
        for (at.x = middle.x - SNAP_NODES; at.x <= middle.x + SNAP_NODES; at.x++) {
            float distance = vec_distance(place, place_of(finder, at));
            if (distance >= least || !is_free(finder, at) ||
                !can_walk(finder, place, place_of(finder, at), false))
                continue;
            least = distance;
            best = at;
        }
    return best;
}

// ---- The search: Dijkstra's, with Dial's buckets ------------------------------------------------------

static bool reach(way_finder *finder, node at, uint32_t cost) {
    node_list *bucket = &finder->buckets[cost % BUCKETS];
    if (bucket->count == bucket->capacity) {
        uint32_t capacity = 2 * bucket->capacity + 256;
        node *grown = realloc(bucket->at, capacity * sizeof *grown);
        if (!grown) return false;
        bucket->at = grown;
        bucket->capacity = capacity;
    }
    bucket->at[bucket->count++] = at;
    finder->cost[index_of(finder, at)] = cost;
    return true;
}

static bool expand(way_finder *finder, node at, uint32_t cost) {
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        node next = {at.x + STEPS[i].x, at.y + STEPS[i].y};
        uint32_t total = cost + (STEPS[i].x && STEPS[i].y ? DIAGONAL : STRAIGHT);
        if (is_on_map(finder, next) && total < finder->cost[index_of(finder, next)] &&
            can_step(finder, at, next) && !reach(finder, next, total))
            return false;
    }
    return true;
}

static bool flood(way_finder *finder, node keep, const node *entrances, uint32_t count) {
    for (int i = 0; i < BUCKETS; i++) finder->buckets[i].count = 0;
    if (is_on_map(finder, keep) && !reach(finder, keep, 0)) return false;
    for (uint32_t cost = 0, empty = 0, found = 0; empty < BUCKETS && found < count; cost++) {
        node_list *bucket = &finder->buckets[cost % BUCKETS];
        empty = bucket->count ? 0 : empty + 1;
        for (uint32_t i = 0; i < bucket->count; i++)
            if (finder->cost[index_of(finder, bucket->at[i])] == cost && !expand(finder, bucket->at[i], cost))
                return false;
        bucket->count = 0;
        while (found < count && (!is_on_map(finder, entrances[found]) ||
                                 finder->cost[index_of(finder, entrances[found])] <= cost))
            found++;
    }
    return true;
}

// ---- Tracing ------------------------------------------------------------------------------------------

static node downhill(way_finder *finder, node at) {
    uint32_t cost = finder->cost[index_of(finder, at)];
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        node next = {at.x + STEPS[i].x, at.y + STEPS[i].y};
        uint32_t step = STEPS[i].x && STEPS[i].y ? DIAGONAL : STRAIGHT;
        if (is_on_map(finder, next) && cost >= step && finder->cost[index_of(finder, next)] == cost - step &&
            can_step(finder, next, at))
            return next;
    }
    return at;
}

static bool is_in_sight(const way_finder *finder, muster_vec from, muster_vec to) {
    int samples = (int)(2 * vec_distance(from, to) / finder->step) + 1;
    for (int i = 1; i < samples; i++)
        if (!is_free(finder, node_near(finder, vec_between(from, to, (float)i / (float)samples))))
            return false;
    return can_walk(finder, from, to, false);
}

static void add_point(horde_way *way, muster_vec point) {
    if (way->count > 0) way->length += vec_distance(way->points[way->count - 1], point);
    way->count -= way->count == DEFENCE_MOST_WAY_POINTS;
    way->points[way->count++] = point;
}

static void trace(way_finder *finder, muster_vec entrance, node at, horde_way *way) {
    way->count = 0;
    way->length = 0;
    if (!is_on_map(finder, at) || finder->cost[index_of(finder, at)] == UNREACHED) return;
    add_point(way, entrance);
    for (uint32_t skipped = 0;; skipped++) {
        node next = downhill(finder, at);
        if (next.x == at.x && next.y == at.y) break;
        if (skipped > MOST_SKIPPED ||
            !is_in_sight(finder, way->points[way->count - 1], place_of(finder, next))) {
            add_point(way, place_of(finder, at));
            skipped = 0;
        }
        at = next;
    }
    add_point(way, place_of(finder, at));
}

static bool find_ways(way_finder *finder, const work_order *order, horde_way *ways) {
    const defence_def *def = &finder->owner->def;
    node entrances[DEFENCE_MOST_ENTRANCES];
    lay_out(finder, order);
    for (uint32_t i = 0; i < def->entrance_count; i++) entrances[i] = node_for(finder, def->entrances[i]);
    if (!flood(finder, node_for(finder, def->keep), entrances, def->entrance_count)) return false;
    for (uint32_t i = 0; i < def->entrance_count; i++)
        trace(finder, def->entrances[i], entrances[i], &ways[i]);
    return true;
}

const horde_way *defence_ways(const defence *self, const muster_command *after) {
    if (!self->scratch->finder) self->scratch->finder = finder_create(self);
    way_finder *finder = self->scratch->finder;
    work_order order = {0};
    if (!finder) return NULL;
    bool is_preview = after && !work_order_read(&self->def, after, &order);
    way_memo *memo = is_preview ? &finder->previewed : &finder->present;
    if (memo->revision == self->revision &&
        (!is_preview ||
         (cell_boxes_match(memo->order.cells, order.cells) && memo->order.demolishes == order.demolishes)))
        return memo->ways;
    memo->revision = 0;
    if (!find_ways(finder, is_preview ? &order : NULL, memo->ways)) return NULL;
    memo->revision = self->revision;
    memo->order = order;
    return memo->ways;
}
