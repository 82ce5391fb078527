// Fills the walls' insides by winding number, then stamps a capsule around each edge.
#include "sim/nav/raster.h"

#include <string.h>

enum { OPEN_GROUND = 1 };

// In a tile's own frame, the centre of cell (x, y) is the point (x, y).
typedef struct Frame {
    Vec origin;
    float cells_per_unit;
} Frame;

static Edge edge_in(Frame frame, const Edge *edge) {
    return (Edge){scale(sub(edge->a, frame.origin), frame.cells_per_unit),
                  scale(sub(edge->b, frame.origin), frame.cells_per_unit),
                  edge->radius * frame.cells_per_unit};
}

// The first cell at or after a coordinate, from 0 to TILE_SPAN.
static int cell_from(float coordinate) {
    return (int)ceilf(clamp(coordinate, 0, TILE_SPAN));
}

static float x_at(const Edge *edge, float y) {
    return mix(edge->a, edge->b, clamp((y - edge->a.y) / (edge->b.y - edge->a.y), 0, 1)).x;
}

static void add_crossings(const Edge *edge, int16_t crossings[TILE_SPAN][TILE_SPAN + 1]) {
    int end = cell_from(greater(edge->a.y, edge->b.y));
    for (int y = cell_from(lesser(edge->a.y, edge->b.y)); y < end; y++) {
        int16_t *crossing = &crossings[y][cell_from(x_at(edge, (float)y))];
        *crossing = (int16_t)(*crossing + (edge->b.y < edge->a.y ? 1 : -1));
    }
}

static void fill_insides(const Walls *walls, Frame frame, Box box, uint8_t *cells) {
    int16_t crossings[TILE_SPAN][TILE_SPAN + 1];
    bool any = false;
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box);
    for (uint32_t index; box_walk_next(&walk, &index); any = true) {
        if (!any) memset(crossings, 0, sizeof crossings);
        const Wall *wall = &walls->list.at[index];
        for (uint32_t i = 0; i < wall->edge_count; i++) {
            Edge edge = edge_in(frame, &walls->edges.at[wall->first_edge + i]);
            add_crossings(&edge, crossings);
        }
    }
    for (int y = 0; any && y < TILE_SPAN; y++)
        for (int x = 0, winding = 0; x < TILE_SPAN; x++) {
            winding += crossings[y][x];
            if (winding) cells[y * TILE_SPAN + x] = 0;
        }
}

static void stamp_capsule(const Edge *edge, float reach, uint8_t *cells) {
    Box box = box_grown(box_of(edge->a, edge->b), reach);
    for (int y = cell_from(box.low.y), end = cell_from(box.high.y); y < end; y++) {
        float left = box.low.x, right = box.high.x;
        if (edge->a.y != edge->b.y) {
            float above = x_at(edge, (float)y - reach), below = x_at(edge, (float)y + reach);
            left = lesser(above, below) - reach;
            right = greater(above, below) + reach;
        }
        uint8_t *row = cells + (ptrdiff_t)y * TILE_SPAN;
        for (int x = cell_from(left), row_end = cell_from(right); x < row_end; x++)
            if (row[x] && segment_distance_squared(vec((float)x, (float)y), edge->a, edge->b) < reach * reach)
                row[x] = 0;
    }
}

static void block_outside(Edge inside, uint8_t *cells) {
    int left = cell_from(inside.a.x), right = cell_from(inside.b.x);
    int top = cell_from(inside.a.y), bottom = cell_from(inside.b.y);
    memset(cells, 0, (size_t)TILE_SPAN * TILE_SPAN);
    for (int y = top; y < bottom && left < right; y++)
        memset(cells + (ptrdiff_t)y * TILE_SPAN + left, OPEN_GROUND, (size_t)(right - left));
}

void raster_tile(const Walls *walls, float cell_size, float clearance, uint32_t column, uint32_t row,
                 uint8_t *cells) {
    Vec first_cell = vec((float)(column * TILE_CELLS), (float)(row * TILE_CELLS));
    Frame frame = {scale(add(first_cell, vec(0.5f - TILE_BORDER, 0.5f - TILE_BORDER)), cell_size),
                   1 / cell_size};
    Box box = {frame.origin, add_scaled(frame.origin, vec(TILE_SPAN, TILE_SPAN), cell_size)};
    Edge inside = {vec(clearance, clearance), sub(walls->size, vec(clearance, clearance)), 0};
    block_outside(edge_in(frame, &inside), cells);
    fill_insides(walls, frame, box, cells);
    BoxWalk walk;
    box_walk_box(&walk, &walls->edge_tree, box_grown(box, clearance));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        Edge edge = edge_in(frame, &walls->edges.at[index]);
        stamp_capsule(&edge, edge.radius + clearance * frame.cells_per_unit, cells);
    }
}
