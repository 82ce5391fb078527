// The true walls, which bodies collide with. The navmesh only approximates them.
#ifndef SIM_NAV_WALLS_H
#define SIM_NAV_WALLS_H

#include "sim/base/box_tree.h"

STATE_BEGIN
// A side of an outline, which runs clockwise on the screen; or, with equal ends and a radius, a circle.
typedef struct Edge {
    Vec a, b;
    float radius;
} Edge;

typedef struct Wall {
    uint32_t serial; // the host's id
    uint32_t kind;
    uint32_t first_edge, edge_count;
    Box bounds;
} Wall;
STATE_END

typedef ARRAY(Wall) WallList;
typedef ARRAY(Edge) EdgeList;

// See small_obstacles.h.
typedef struct SmallObstacle {
    Vec at;
    float radius; // FAR_AWAY for a wall that is not convex
    float gap;    // from its circle to the nearest other wall
} SmallObstacle;

// The lists are in the order of serials, and keep gaps where walls have gone: find walls through the trees.
typedef struct Walls {
    Vec size;
    WallList list;
    EdgeList edges;
    BoxTree wall_tree, edge_tree;
    ARRAY(SmallObstacle) obstacles; // by wall
    uint32_t edges_gone;
    uint64_t view; // the bit of the first size class that sees just these walls, or 0
} Walls;

muster_status walls_build(Walls *walls, Memory *memory, const muster_world_def *def, muster_error *error);
void walls_free(Walls *walls, Memory *memory);

// Appends a checked shape's outline.
bool outline_add(WallList *list, EdgeList *edges, Memory *memory, const muster_shape *shape, uint32_t serial);
bool walls_index(Walls *walls, Memory *memory); // after `list` and `edges` have changed

Box walls_wall_box(const void *walls, uint32_t wall);
Box walls_edge_box(const void *walls, uint32_t index);
uint32_t walls_owner_of(const Walls *walls, uint32_t edge);

bool wall_contains(const Walls *walls, const Wall *wall, Vec point);

// The last of the walls that hold a point, or NONE.
uint32_t walls_last_at(const Walls *walls, Vec point);

// Whether a body there is clear of the walls, but for rounding.
bool walls_fit(const Walls *walls, Vec point, float radius);

// Inside a wall, or off the map.
bool walls_contain(const Walls *walls, Vec point);

// The edges within `reach` of a point, the map's border among them. Returns how many there are, but stops
// counting one past `capacity`.
uint32_t walls_gather(const Walls *walls, Vec point, float reach, Edge *edges, uint32_t capacity);

// From a point on the ground to the nearest wall, or `reach` if that is less.
float walls_clearance(const Walls *walls, Vec point, float reach);

// Whether a body can walk the segment. Where an end is nearer to a wall than `radius`, that distance will do.
bool walls_passable(const Walls *walls, Vec from, Vec to, float radius);

// Moves a point on the ground away from the walls, to `radius` or as far as there is room.
Vec walls_keep_off(const Walls *walls, Vec point, float radius);

static inline float edge_distance(const Edge *edge, Vec point) {
    return sqrtf(segment_distance_squared(point, edge->a, edge->b)) - edge->radius;
}

// The rule of walls_passable, for one edge.
bool edge_blocks(const Edge *edge, Vec from, Vec to, float radius);

static inline Box walls_bounds(const Walls *walls) {
    return box_of(vec(0, 0), walls->size);
}

#endif
