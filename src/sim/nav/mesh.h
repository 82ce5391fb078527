// The navmesh of one size class: Detour's tiles, and a flat graph over them for searching.
//
// Polygons and nodes are numbered by tile position, so the numbers do not depend on the order of baking.
#ifndef SIM_NAV_MESH_H
#define SIM_NAV_MESH_H

#include "sim/base/workers.h"
#include "sim/nav/recast_shim.h"
#include "sim/nav/walls.h"

typedef struct Polygon {
    Vec points[POLYGON_POINTS];
    uint32_t first_node, node_count; // in Mesh.polygon_nodes
    uint32_t region;
    uint8_t point_count, open_edges;
} Polygon;

// A point on the edge between two polygons. Long edges have several.
typedef struct Node {
    Vec at;
    uint32_t polygon[2];
} Node;

typedef struct Mesh {
    float radius, cell_size;
    uint32_t columns, rows;
    Detour *detour;
    Indices tile_start; // each tile's first polygon, and then their count
    ARRAY(Polygon) polygons;
    ARRAY(Node) nodes;
    Indices polygon_nodes;
    ARRAY(Box) region_bounds;
} Mesh;

STATE_BEGIN
typedef struct Spot {
    Vec at;
    uint32_t polygon; // NONE if there is no such spot
} Spot;
STATE_END

muster_status mesh_bake(Mesh *mesh, Memory *memory, const Walls *walls, float radius, Workers *workers,
                        muster_progress progress, muster_error *error);
void mesh_free(Mesh *mesh, Memory *memory);

// Rebuilds the graph and the region labels from Detour's tiles.
bool mesh_build_graph(Mesh *mesh, Memory *memory);

// The polygon for a point on the ground: the one that holds it, or the nearest that no wall hides.
// `hint` is a polygon to try first, or NONE.
uint32_t mesh_locate(const Mesh *mesh, const Walls *walls, Vec point, uint32_t hint);

// The nearest point of a region, or of any if `region` is NONE.
Spot mesh_nearest(const Mesh *mesh, Vec point, uint32_t region);

static inline uint32_t mesh_region(const Mesh *mesh, uint32_t polygon) {
    return polygon == NONE ? NONE : mesh->polygons.at[polygon].region;
}

bool polygon_contains(const Polygon *polygon, Vec point);
Vec polygon_nearest(const Polygon *polygon, Vec point);
Vec polygon_middle(const Polygon *polygon);
Box polygon_bounds(const Polygon *polygon);

#endif
