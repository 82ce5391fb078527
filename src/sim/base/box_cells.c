// Keeps a packed tree for each cell, under one tree whose shape never changes.
#include "sim/base/box_cells.h"

#include "sim/base/keys.h"

#define WIDEST_CELL 512.0f

enum { MOST_SIDE = 64, FAN_BITS = 3 }; // so the top has four levels at most

typedef struct Cell {
    BoxTree tree;
    uint32_t next_stale;
    bool is_stale;
} Cell;

typedef struct BoxCells {
    BoxTree top;
    uint32_t side, first_stale;
    float cell_size;
    Cell list[]; // in Z order
} BoxCells;

static Box no_box(const void *context, uint32_t item) {
    (void)context;
    (void)item;
    return box_empty();
}

static bool create(BoxTree *tree, Memory *memory, Vec map_size) {
    float longer = greater(map_size.x, map_size.y);
    uint32_t side = 1;
    while (side < MOST_SIDE && (float)side * WIDEST_CELL < longer) side *= 2;
    size_t size = sizeof(BoxCells) + (size_t)side * side * sizeof(Cell);
    BoxCells *cells = tree->cells = memory_resize(memory, NULL, size);
    if (!cells) return false;
    memset(cells, 0, size);
    cells->side = side;
    cells->first_stale = NONE;
    cells->cell_size = longer / (float)side;
    if (!box_tree_reserve(&cells->top, memory, side * side)) {
        box_cells_free(tree, memory);
        return false;
    }
    for (uint32_t i = 0; i < side * side; i++) cells->top.items.at[cells->top.items.count++] = i;
    box_tree_stack(&cells->top, no_box, NULL);
    return true;
}

static Cell *stale_cell_at(BoxCells *cells, Vec at) {
    uint32_t column = (uint32_t)clamp(at.x / cells->cell_size, 0, (float)(cells->side - 1)),
             row = (uint32_t)clamp(at.y / cells->cell_size, 0, (float)(cells->side - 1)), index = 0;
    for (uint32_t bit = 0; 1u << bit < cells->side; bit++)
        index |= ((column >> bit & 1) | (row >> bit & 1) << 1) << 2 * bit;
    Cell *cell = &cells->list[index];
    if (cell->is_stale) return cell;
    cell->is_stale = true;
    cell->next_stale = cells->first_stale;
    cells->first_stale = index;
    return cell;
}

bool box_cells_put(BoxTree *tree, Memory *memory, Vec map_size, Vec at, uint32_t item) {
    if (!tree->cells && !create(tree, memory, map_size)) return false;
    BoxTree *own = &stale_cell_at(tree->cells, at)->tree;
    if (!box_tree_reserve(own, memory, own->items.count + 1)) return false;
    own->items.at[own->items.count++] = item;
    return true;
}

void box_cells_touch(BoxTree *tree, Vec at) {
    if (tree->cells) stale_cell_at(tree->cells, at);
}

// By the lower half of the rank, and then by the upper.
static void sort_by_rank(Keys *list, BoxItems items) {
    for (int shift = 0; shift <= (items.rank_of ? 32 : 0); shift += 32) {
        for (uint32_t i = 0; i < list->count; i++) {
            uint32_t item = key_index(list->at[i]);
            uint64_t rank = items.rank_of ? items.rank_of(items.context, item) : item;
            list->at[i] = key_of_whole((uint32_t)(rank >> shift), item);
        }
        keys_sort(list->at, list->at + list->count, list->count);
    }
}

static void repack(BoxTree *tree, BoxItems items) {
    Keys *list = &tree->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!box_is_empty(items.box_of(items.context, key_index(list->at[i]))))
            list->at[kept++] = list->at[i];
    list->count = kept;
    if (kept) sort_by_rank(list, items);
    kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!kept || list->at[i] != list->at[kept - 1]) list->at[kept++] = list->at[i];
    list->count = kept;
    box_tree_pack(tree, items.box_of, items.context);
}

void box_cells_refresh(BoxTree *tree, BoxItems items) {
    BoxCells *cells = tree->cells;
    while (cells && cells->first_stale != NONE) {
        Cell *cell = &cells->list[cells->first_stale];
        repack(&cell->tree, items);
        box_tree_refit(&cells->top, cells->first_stale, box_tree_bounds(&cell->tree));
        cell->is_stale = false;
        cells->first_stale = cell->next_stale;
    }
}

void box_cells_renumber(BoxTree *tree, const uint32_t *numbers) {
    for (uint32_t cell = 0; tree->cells && cell < tree->cells->top.items.count; cell++) {
        Keys *items = &tree->cells->list[cell].tree.items;
        for (uint32_t i = 0; i < items->count; i++) items->at[i] = numbers[key_index(items->at[i])];
    }
}

static void free_packed(BoxTree *tree, Memory *memory) {
    array_free(memory, &tree->nodes);
    array_free(memory, &tree->items);
}

void box_cells_free(BoxTree *tree, Memory *memory) {
    BoxCells *cells = tree->cells;
    if (!cells) return;
    for (uint32_t i = 0; i < cells->side * cells->side; i++) free_packed(&cells->list[i].tree, memory);
    free_packed(&cells->top, memory);
    memory_free(memory, cells);
    tree->cells = NULL;
}

CellCursor box_cells_next(const BoxCells *cells, BoxProbe probe, CellCursor cursor) {
    int root = cells->top.levels - 1;
    if (!cursor.tree) cursor.pending = box_node_test(&cells->top, root, 0, probe) << BOX_FAN * root;
    while (cursor.pending) {
        uint32_t bit = take_bit(&cursor.pending), level = bit / BOX_FAN, shift = FAN_BITS * level;
        uint32_t child = (cursor.cell >> shift & ~(BOX_FAN - 1u)) | bit % BOX_FAN;
        cursor.cell = child << shift;
        if (!level) return (CellCursor){&cells->list[child].tree, child, cursor.pending};
        cursor.pending |= box_node_test(&cells->top, (int)level - 1, child, probe) << BOX_FAN * (level - 1);
    }
    return (CellCursor){0};
}
