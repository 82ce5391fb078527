// The navmesh of one size class: Detour's tiles, and a flat graph over them for searching.
//
// Polygons and nodes are numbered by tile position, so the numbers do not depend on the order of baking.
#ifndef SIM_NAV_MESH_H
#define SIM_NAV_MESH_H

#include "sim/base/workers.h"
#include "sim/nav/areas.h"
#include "sim/nav/links.h"
#include "sim/nav/recast_shim.h"

#define WALL_ALLOWANCE 0.5f    // kept between a wall and a body on its place
#define AREA_MARGIN_RADII 0.7f // by which the mesh widens an area

typedef struct Polygon {
    Vec points[POLYGON_POINTS];
    uint32_t first_node, node_count; // in Mesh.polygon_nodes
    uint32_t region;
    uint32_t area; // or NONE
    uint8_t point_count, open_edges;
} Polygon;

// A point on the edge between two polygons. Long edges have several. Or the end of a link, which has one
// polygon, or none if the link is closed to this size.
typedef struct Node {
    Vec at;
    uint32_t polygon[2];
} Node;

typedef struct Mesh {
    float radius, cell_size;
    uint32_t columns, rows;
    uint32_t tiles_baked; // so far
    Detour *detour;
    Indices tile_start; // each tile's first polygon, and then their count
    ARRAY(Polygon) polygons;
    ARRAY(Node) nodes;
    Indices polygon_nodes;
    ARRAY(Box) region_bounds;
    Indices tile_first_node; // likewise; after the last tile's come two for each link
    Keys hops;               // the regions that a jump leaves and enters, sorted
    Indices reached;         // scratch of mesh_reaches
} Mesh;

// What a mesh is baked from.
typedef struct Landscape {
    const Walls *walls;
    const Areas *areas;
    const Links *links;
} Landscape;

// A tile that was taken out of a mesh.
typedef struct SwappedTile {
    Detour *detour;
    uint32_t tile;
    BakedTile baked;
} SwappedTile;
typedef ARRAY(SwappedTile) SwappedTiles;

STATE_BEGIN
typedef struct Spot {
    Vec at;
    uint32_t polygon; // NONE if there is no such spot
} Spot;
STATE_END

muster_status mesh_bake(Mesh *mesh, Memory *memory, Landscape ground, float radius, Workers *workers,
                        muster_progress progress, muster_error *error);
void mesh_free(Mesh *mesh, Memory *memory);

// Bakes anew the tiles that a change in these boxes touches, and appends the old ones to `former`, even if it
// fails. The graph is then out of date.
muster_status mesh_rebake(Mesh *mesh, Memory *memory, Landscape ground, const Box *changed, uint32_t count,
                          Workers *workers, SwappedTiles *former, muster_error *error);

// Builds the graph and the region labels from Detour's tiles, into empty arrays.
bool mesh_build_graph(Mesh *mesh, Memory *memory, Landscape ground);
void mesh_free_graph(Mesh *mesh, Memory *memory);

static inline uint32_t mesh_first_link_node(const Mesh *mesh) {
    return array_last(&mesh->tile_first_node);
}

// Whether one can get from a region to another, by links if need be. Not for parallel phases.
bool mesh_reaches(const Mesh *mesh, uint32_t from, uint32_t to);

// The polygon for a point on the ground: the one that holds it, or the nearest that no wall hides.
// `hint` is a polygon to try first, or NONE.
uint32_t mesh_locate(const Mesh *mesh, const Walls *walls, Vec point, uint32_t hint);

// The nearest point of a region, or of any if `region` is NONE.
Spot mesh_nearest(const Mesh *mesh, Vec point, uint32_t region);

// The point itself if a body can stand there, or else the nearest ground; in one region, unless that is NONE.
Spot mesh_snap(const Mesh *mesh, const Walls *walls, Vec point, uint32_t region);

static inline uint32_t mesh_region(const Mesh *mesh, uint32_t polygon) {
    return polygon == NONE ? NONE : mesh->polygons.at[polygon].region;
}

// The column or row of a coordinate, out of `tiles`.
static inline uint32_t mesh_tile_at(const Mesh *mesh, float coordinate, uint32_t tiles) {
    return (uint32_t)clamp(coordinate / (mesh->cell_size * TILE_CELLS), 0, (float)(tiles - 1));
}

bool polygon_contains(const Polygon *polygon, Vec point);
Vec polygon_nearest(const Polygon *polygon, Vec point);
Vec polygon_middle(const Polygon *polygon);
Box polygon_bounds(const Polygon *polygon);

#endif
