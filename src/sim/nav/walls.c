// Stores the walls as edges in a box tree, and answers distance and sweep queries.
#include "sim/nav/walls.h"

#include "sim/base/error.h"
#include "sim/nav/shape.h"

#define SWEEP_ROUNDING 0.02f
#define FIT_ROUNDING 0.01f

enum { KEEP_OFF_ROUNDS = 3, KEEP_OFF_EDGES = 24 };

Box walls_edge_box(const void *walls, uint32_t index) {
    const Edge *edge = &((const Walls *)walls)->edges.at[index];
    return box_grown(box_of(edge->a, edge->b), edge->radius);
}

Box walls_wall_box(const void *walls, uint32_t wall) {
    return ((const Walls *)walls)->list.at[wall].bounds;
}

uint32_t walls_owner_of(const Walls *walls, uint32_t edge) {
    uint32_t low = 0, high = walls->list.count - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (walls->list.at[middle].first_edge <= edge)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

bool outline_add(WallList *list, EdgeList *edges, Memory *memory, const muster_shape *shape,
                 uint32_t serial) {
    uint32_t count = shape_point_count(shape);
    float radius = shape->kind == MUSTER_SHAPE_CIRCLE ? shape->radius : 0;
    bool clockwise = shape_winding(shape) >= 0;
    Wall wall = {serial, 0, edges->count, 0, box_empty()};
    for (uint32_t i = 0; i < count; i++) {
        Vec a = shape_point(shape, clockwise ? i : count - i);
        Vec b = shape_point(shape, clockwise ? i + 1 : count - i - 1);
        if (radius == 0 && is_zero(sub(a, b)) && (wall.edge_count || i + 1 < count)) continue;
        if (!array_push(memory, edges, (Edge){a, b, radius})) return false;
        wall.bounds = box_with(wall.bounds, a);
        wall.edge_count++;
    }
    wall.bounds = box_grown(wall.bounds, radius);
    return array_push(memory, list, wall);
}

bool walls_index(Walls *walls, Memory *memory) {
    return box_tree_build(&walls->wall_tree, memory, walls->list.count, walls_wall_box, walls) &&
           box_tree_build(&walls->edge_tree, memory, walls->edges.count, walls_edge_box, walls);
}

muster_status walls_build(Walls *walls, Memory *memory, const muster_world_def *def, muster_error *error) {
    if (!(def->size.x >= 1 && def->size.y >= 1))
        return refuse(error, MUSTER_ERROR_INVALID, "the map's size must be at least 1 by 1");
    if (def->size.x > MUSTER_MAX_MAP_SIDE || def->size.y > MUSTER_MAX_MAP_SIDE)
        return refuse(error, MUSTER_ERROR_LIMIT, "the map's size is past the limit of %d",
                      MUSTER_MAX_MAP_SIDE);
    if (def->wall_count && !def->walls) return refuse(error, MUSTER_ERROR_INVALID, "the walls are missing");
    walls->size = def->size;
    for (uint32_t i = 0; i < def->wall_count; i++) {
        muster_status status = shape_check(&def->walls[i], memory, error);
        if (status == MUSTER_OK &&
            walls->edges.count + shape_point_count(&def->walls[i]) > MUSTER_MAX_WALL_VERTICES)
            status = refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d wall vertices",
                            MUSTER_MAX_WALL_VERTICES);
        uint32_t kind = def->wall_kinds ? def->wall_kinds[i] : 0;
        if (status == MUSTER_OK && kind == MUSTER_EVERY_KIND)
            status = refuse(error, MUSTER_ERROR_INVALID, "a wall cannot be of every kind");
        if (status != MUSTER_OK) return blame(error, status, i);
        if (!outline_add(&walls->list, &walls->edges, memory, &def->walls[i], i + 1))
            return refuse_memory(error);
        array_last(&walls->list).kind = kind;
    }
    return walls_index(walls, memory) ? MUSTER_OK : refuse_memory(error);
}

void walls_free(Walls *walls, Memory *memory) {
    array_free(memory, &walls->list);
    array_free(memory, &walls->edges);
    array_free(memory, &walls->obstacles);
    box_tree_free(&walls->wall_tree, memory);
    box_tree_free(&walls->edge_tree, memory);
    walls->edges_gone = 0;
}

bool wall_contains(const Walls *walls, const Wall *wall, Vec point) {
    const Edge *edges = &walls->edges.at[wall->first_edge];
    if (edges->radius > 0) return distance_squared(point, edges->a) < squared(edges->radius);
    bool inside = false;
    for (const Edge *edge = edges; edge < edges + wall->edge_count; edge++)
        if ((edge->a.y > point.y) != (edge->b.y > point.y))
            inside ^= (cross(sub(edge->b, edge->a), sub(point, edge->a)) > 0) == (edge->b.y > edge->a.y);
    return inside;
}

static float border_distance(const Walls *walls, Vec point) {
    return lesser(lesser(point.x, walls->size.x - point.x), lesser(point.y, walls->size.y - point.y));
}

bool walls_contain(const Walls *walls, Vec point) {
    if (border_distance(walls, point) < 0) return true;
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_around(point, 0));
    for (uint32_t wall; box_walk_next(&walk, &wall);)
        if (wall_contains(walls, &walls->list.at[wall], point)) return true;
    return false;
}

uint32_t walls_last_at(const Walls *walls, Vec point) {
    uint32_t last = NONE;
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_around(point, 0));
    for (uint32_t wall; box_walk_next(&walk, &wall);)
        if ((last == NONE || wall > last) && wall_contains(walls, &walls->list.at[wall], point)) last = wall;
    return last;
}

bool walls_fit(const Walls *walls, Vec point, float radius) {
    return walls_clearance(walls, point, radius) >= radius - FIT_ROUNDING && !walls_contain(walls, point);
}

uint32_t walls_gather(const Walls *walls, Vec point, float reach, Edge *edges, uint32_t capacity) {
    uint32_t count = 0;
    if (border_distance(walls, point) < reach) {
        Vec corners[] = {{0, 0}, {0, walls->size.y}, walls->size, {walls->size.x, 0}, {0, 0}};
        for (int side = 0; side < 4; side++) {
            Edge border = {corners[side], corners[side + 1], 0};
            if (edge_distance(&border, point) < reach && count++ < capacity) edges[count - 1] = border;
        }
    }
    BoxWalk walk;
    box_walk_box(&walk, &walls->edge_tree, box_around(point, reach));
    for (uint32_t index; count <= capacity && box_walk_next(&walk, &index);) {
        const Edge *edge = &walls->edges.at[index];
        if (segment_distance_squared(point, edge->a, edge->b) < squared(reach + edge->radius) &&
            count++ < capacity)
            edges[count - 1] = *edge;
    }
    return count;
}

float walls_clearance(const Walls *walls, Vec point, float reach) {
    float nearest = lesser(reach, border_distance(walls, point));
    BoxWalk walk;
    box_walk_box(&walk, &walls->edge_tree, box_around(point, nearest));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        nearest = lesser(nearest, edge_distance(&walls->edges.at[index], point));
        walk.probe.half = vec(nearest, nearest); // what is farther than the nearest so far no longer matters
    }
    return nearest;
}

bool edge_blocks(const Edge *edge, Vec from, Vec to, float radius) {
    if (segments_cross(from, to, edge->a, edge->b)) return true;
    float nearest =
        lesser(segment_distance_squared(edge->a, from, to), segment_distance_squared(edge->b, from, to));
    if (nearest >= squared(radius + edge->radius)) return false;
    float at_ends = lesser(segment_distance_squared(from, edge->a, edge->b),
                           segment_distance_squared(to, edge->a, edge->b));
    bool ends_in_circle = sqrtf(at_ends) + SWEEP_ROUNDING < edge->radius;
    return ends_in_circle || sqrtf(nearest) + SWEEP_ROUNDING < sqrtf(at_ends);
}

bool walls_passable(const Walls *walls, Vec from, Vec to, float radius) {
    BoxWalk walk;
    box_walk_segment(&walk, &walls->edge_tree, from, to, radius);
    for (uint32_t index; box_walk_next(&walk, &index);)
        if (edge_blocks(&walls->edges.at[index], from, to, radius)) return false;
    return true;
}

// The way out from the nearest edge. Where another edge is ahead, it ends midway between the two.
static Vec keep_off_nearest(const Edge *edges, uint32_t count, Vec point, float radius) {
    const Edge *nearest = edges;
    for (const Edge *edge = edges + 1; edge < edges + count; edge++)
        if (edge_distance(edge, point) < edge_distance(nearest, point)) nearest = edge;
    float clearance = edge_distance(nearest, point), push = radius - clearance;
    if (push <= 0) return point;
    Vec away = direction(nearest_on_segment(point, nearest->a, nearest->b), point);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        float closing = dot(away, direction(point, nearest_on_segment(point, edge->a, edge->b)));
        if (closing > 0.5f) push = lesser(push, (edge_distance(edge, point) - clearance) / (1 + closing));
    }
    return add_scaled(point, away, push);
}

Vec walls_keep_off(const Walls *walls, Vec point, float radius) {
    if (walls_clearance(walls, point, radius) >= radius) return point;
    Edge edges[KEEP_OFF_EDGES];
    uint32_t count = walls_gather(walls, point, 1.5f * radius, edges, KEEP_OFF_EDGES);
    if (count > KEEP_OFF_EDGES) count = KEEP_OFF_EDGES;
    for (int round = 0; count && round < KEEP_OFF_ROUNDS; round++)
        point = keep_off_nearest(edges, count, point, radius);
    return point;
}
