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

static Frame frame_of(float cell_size, uint32_t column, uint32_t row) {
    Vec first_cell = vec((float)(column * TILE_CELLS), (float)(row * TILE_CELLS));
    return (Frame){scale(add(first_cell, vec(0.5f - TILE_BORDER, 0.5f - TILE_BORDER)), cell_size),
                   1 / cell_size};
}

static Box frame_box(Frame frame, float cell_size) {
    return (Box){frame.origin, add_scaled(frame.origin, vec(TILE_SPAN, TILE_SPAN), cell_size)};
}

void raster_tile(const Walls *walls, float cell_size, float clearance, uint32_t column, uint32_t row,
                 uint8_t *cells) {
    Frame frame = frame_of(cell_size, column, row);
    Box box = frame_box(frame, cell_size);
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

// `top` holds one more than the last area of each cell, or 0.
static void fill_area(const Walls *outlines, uint32_t area, Frame frame, uint32_t *top) {
    const Wall *outline = &outlines->list.at[area];
    Edge bounds = edge_in(frame, &(Edge){outline->bounds.low, outline->bounds.high, 0});
    Edge first = edge_in(frame, &outlines->edges.at[outline->first_edge]);
    int16_t crossings[TILE_SPAN][TILE_SPAN + 1];
    int first_row = cell_from(bounds.a.y), end_row = cell_from(bounds.b.y);
    if (end_row <= first_row) return;
    memset(crossings, 0, sizeof crossings);
    for (uint32_t i = 0; i < outline->edge_count; i++) {
        Edge edge = edge_in(frame, &outlines->edges.at[outline->first_edge + i]);
        add_crossings(&edge, crossings);
    }
    for (int y = first_row; y < end_row; y++)
        for (int x = 0, winding = 0; x < TILE_SPAN; x++) {
            winding += crossings[y][x];
            bool inside =
                winding || distance_squared(vec((float)x, (float)y), first.a) < squared(first.radius);
            if (inside && top[y * TILE_SPAN + x] <= area) top[y * TILE_SPAN + x] = area + 1;
        }
}

static uint32_t dearer(const Areas *areas, uint32_t a, uint32_t b) {
    if (!a || !b || a == b) return a | b;
    float first = areas->list.at[a - 1].cost, second = areas->list.at[b - 1].cost;
    return first > second || (first == second && a > b) ? a : b;
}

// One line of cells, `stride` apart.
static void grow_dearer(const Areas *areas, uint32_t *top, ptrdiff_t stride, int margin) {
    uint32_t line[TILE_SPAN];
    for (int i = 0; i < TILE_SPAN; i++) line[i] = top[i * stride];
    for (int i = 0; i < TILE_SPAN; i++)
        for (int k = i > margin ? i - margin : 0; k <= i + margin && k < TILE_SPAN; k++)
            top[i * stride] = dearer(areas, top[i * stride], line[k]);
}

void raster_areas(const Areas *areas, float cell_size, int margin, uint32_t column, uint32_t row,
                  uint8_t *cells) {
    Frame frame = frame_of(cell_size, column, row);
    uint32_t top[TILE_SPAN * TILE_SPAN], area;
    BoxWalk walk;
    box_walk_box(&walk, &areas->outlines.wall_tree, frame_box(frame, cell_size));
    if (!box_walk_next(&walk, &area)) return;
    memset(top, 0, sizeof top);
    do fill_area(&areas->outlines, area, frame, top);
    while (box_walk_next(&walk, &area));
    for (ptrdiff_t i = 0; i < TILE_SPAN; i++) grow_dearer(areas, top + i * TILE_SPAN, 1, margin);
    for (ptrdiff_t i = 0; i < TILE_SPAN; i++) grow_dearer(areas, top + i, TILE_SPAN, margin);
    for (int cell = 0; cell < TILE_SPAN * TILE_SPAN; cell++)
        if (cells[cell] && top[cell]) cells[cell] = raster_area_mark(top[cell] - 1);
}

void raster_coarsen(uint8_t *cells, int block) {
    for (int top = TILE_BORDER; top < TILE_BORDER + TILE_CELLS; top += block)
        for (int left = TILE_BORDER; left < TILE_BORDER + TILE_CELLS; left += block) {
            uint8_t *corner = cells + (ptrdiff_t)top * TILE_SPAN + left, mark = *corner;
            for (ptrdiff_t y = 0; y < block; y++)
                if (memchr(corner + y * TILE_SPAN, 0, (size_t)block)) mark = 0;
            for (ptrdiff_t y = 0; y < block; y++) memset(corner + y * TILE_SPAN, mark, (size_t)block);
        }
}
