// The map's own walls stay in the packed trees, and added ones go into the cells. One that goes leaves a gap.
#include "sim/nav/wall_edits.h"

#include "sim/base/box_cells.h"
#include "sim/nav/small_obstacles.h"

enum { FEW_GAPS = 256 };

bool outline_copy(WallList *list, EdgeList *edges, Memory *memory, Wall wall, const EdgeList *from) {
    if (!array_reserve(memory, edges, (size_t)edges->count + wall.edge_count) ||
        !array_reserve(memory, list, (size_t)list->count + 1))
        return false;
    for (uint32_t i = 0; i < wall.edge_count; i++)
        edges->at[edges->count + i] = from->at[wall.first_edge + i];
    wall.first_edge = edges->count;
    edges->count += wall.edge_count;
    list->at[list->count++] = wall;
    return true;
}

uint32_t outline_find(const WallList *list, uint32_t serial) {
    for (uint32_t low = 0, high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (list->at[middle].serial == serial) return middle;
        if (list->at[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return NONE;
}

uint32_t walls_find(const Walls *walls, uint32_t serial) {
    uint32_t index = outline_find(&walls->list, serial);
    return index == NONE || box_is_empty(walls->list.at[index].bounds) ? NONE : index;
}

bool walls_any_added(const Walls *walls, Box box) {
    BoxWalk walk;
    uint32_t edge;
    box_walk_box(&walk, &(BoxTree){.cells = walls->edge_tree.cells}, box);
    return box_walk_next(&walk, &edge);
}

static Vec middle_of(Box box) {
    return mix(box.low, box.high, 0.5f);
}

static void refresh(Walls *walls) {
    box_cells_refresh(&walls->wall_tree, (BoxItems){walls_wall_box, NULL, walls});
    box_cells_refresh(&walls->edge_tree, (BoxItems){walls_edge_box, NULL, walls});
}

static void leave_tree(BoxTree *tree, uint32_t item, Box box) {
    if (item < tree->items.count)
        box_tree_hide(tree, item, box);
    else
        box_cells_touch(tree, middle_of(box));
}

void walls_strike(Walls *walls, uint32_t index) {
    Wall *wall = &walls->list.at[index];
    for (uint32_t edge = wall->first_edge; edge < wall->first_edge + wall->edge_count; edge++) {
        leave_tree(&walls->edge_tree, edge, walls_edge_box(walls, edge));
        walls->edges.at[edge].radius = -FAR_AWAY; // which empties its box
    }
    leave_tree(&walls->wall_tree, index, wall->bounds);
    wall->bounds = box_empty();
    walls->edges_gone += wall->edge_count;
}

// So that its serial can be given again.
static void drop_last(Walls *walls) {
    uint32_t edge_count = array_last(&walls->list).edge_count;
    walls->edges_gone -= edge_count;
    walls->edges.count -= edge_count;
    walls->obstacles.count = --walls->list.count;
}

bool walls_append(Walls *walls, Memory *memory, Wall wall, const EdgeList *from) {
    uint32_t index = walls->list.count, first = walls->edges.count;
    if (!array_reserve(memory, &walls->obstacles, (size_t)index + 1) ||
        !outline_copy(&walls->list, &walls->edges, memory, wall, from))
        return false;
    walls->obstacles.count = walls->list.count;
    bool fine = box_cells_put(&walls->wall_tree, memory, walls->size, middle_of(wall.bounds), index);
    for (uint32_t edge = first; fine && edge < walls->edges.count; edge++)
        fine = box_cells_put(&walls->edge_tree, memory, walls->size, middle_of(walls_edge_box(walls, edge)),
                             edge);
    if (fine) return true;
    walls_strike(walls, index);
    refresh(walls);
    drop_last(walls);
    return false;
}

bool walls_finish(Walls *walls, Memory *memory) {
    refresh(walls);
    return small_obstacles_find(walls, memory);
}

bool walls_add(Walls *walls, Memory *memory, Wall wall, const EdgeList *from) {
    if (!walls_append(walls, memory, wall, from)) return false;
    refresh(walls);
    small_obstacles_measure(walls, walls->list.count - 1);
    small_obstacles_follow(walls, wall.bounds);
    return true;
}

void walls_remove(Walls *walls, uint32_t serial) {
    uint32_t index = walls_find(walls, serial);
    if (index == NONE) return;
    Box bounds = walls->list.at[index].bounds;
    walls_strike(walls, index);
    refresh(walls);
    small_obstacles_follow(walls, bounds);
    if (index + 1 == walls->list.count && index >= walls->wall_tree.items.count) drop_last(walls);
}

static void close_up(Walls *walls, uint32_t *wall_numbers, uint32_t *edge_numbers) {
    uint32_t kept = walls->wall_tree.items.count, edges = walls->edge_tree.items.count;
    for (uint32_t index = kept; index < walls->list.count; index++) {
        Wall wall = walls->list.at[index];
        if (box_is_empty(wall.bounds)) continue;
        for (uint32_t i = 0; i < wall.edge_count; i++) {
            walls->edges.at[edges + i] = walls->edges.at[wall.first_edge + i];
            edge_numbers[wall.first_edge + i] = edges + i;
        }
        wall.first_edge = edges;
        edges += wall.edge_count;
        walls->obstacles.at[kept] = walls->obstacles.at[index];
        walls->list.at[kept] = wall;
        wall_numbers[index] = kept++;
    }
    walls->edges_gone -= walls->edges.count - edges;
    walls->edges.count = edges;
    walls->obstacles.count = walls->list.count = kept;
    box_cells_renumber(&walls->wall_tree, wall_numbers);
    box_cells_renumber(&walls->edge_tree, edge_numbers);
}

void walls_tidy(Walls *walls, Memory *memory) {
    uint32_t packed = walls->edge_tree.items.count; // their gaps stay
    if (walls->edges_gone < packed + (walls->edges.count - packed) / 2 + FEW_GAPS) return;
    Memory own = {.allocator = memory->allocator};
    uint32_t *numbers =
        memory_resize(&own, NULL, ((size_t)walls->list.count + walls->edges.count) * sizeof *numbers);
    if (numbers) close_up(walls, numbers, numbers + walls->list.count);
    memory_free(&own, numbers);
}
