// The navmesh of one size class: Detour's tiles, and a flat graph over them for searching.
//
// The number of a polygon or a node is that of its tile and its place within that. So it does not depend on
// the order of baking, and a change of the map leaves those of other tiles alone. Its slot in the arrays
// does.
#ifndef SIM_NAV_MESH_H
#define SIM_NAV_MESH_H

#include "sim/base/workers.h"
#include "sim/nav/areas.h"
#include "sim/nav/links.h"
#include "sim/nav/recast_shim.h"

#define WALL_ALLOWANCE 0.5f    // kept between a wall and a body on its place
#define AREA_MARGIN_RADII 0.7f // by which the mesh widens an area

enum { MESH_BATCH = 32 }; // the most tiles that are baked side by side
enum { PLACE_BITS = 17, PLACE_MASK = (1 << PLACE_BITS) - 1 };

typedef struct Polygon {
    Vec points[POLYGON_POINTS];
    uint32_t first_node, node_count; // in Mesh.polygon_nodes
    uint32_t area;                   // or NONE
    uint16_t piece;                  // within its tile
    uint8_t point_count, open_edges;
} Polygon;

// A point on the edge between two polygons. Long edges have several. Or the end of a link, which has one
// polygon, or none if the link is closed to this size.
typedef struct Node {
    Vec at;
    uint32_t polygon[2];
} Node;

// The polygons of a tile that are connected within it. Regions are made of these.
typedef struct Piece {
    Box bounds;
    uint32_t region;
    uint32_t settled_region; // as of mesh_settle; NONE if its tile has been baked since
} Piece;

// Joins a piece to one of another tile, which is numbered as polygons are.
typedef struct Seam {
    uint32_t own, other;
} Seam;

// A tile that changes gets new room at the ends of the mesh's arrays, and leaves gaps.
typedef struct MeshTile {
    Span polygons, nodes, polygon_nodes, pieces, seams;
    bool has_changed; // since mesh_settle
    bool is_listed;   // while the graph is mended
} MeshTile;

typedef struct Mesh {
    float radius, cell_size;
    uint32_t columns, rows;
    uint32_t tiles_baked; // so far
    Detour *detour;
    ARRAY(MeshTile) tiles; // and one more, whose nodes are the ends of the links
    ARRAY(Polygon) polygons;
    ARRAY(Node) nodes;
    Indices polygon_nodes;
    ARRAY(Piece) pieces;
    ARRAY(Seam) seams;
    uint32_t polygon_gaps;
    Boxes region_bounds;
    Keys hops;       // the regions that a jump leaves and enters, sorted
    Indices reached; // scratch of mesh_reaches
    // Since mesh_settle:
    Indices changed_tiles;
    Indices
        heirs; // by the region as it was: what it is outside those tiles, or NONE if that is not one region
    bool regions_moved; // some region is not its own heir
} Mesh;

// What a mesh is baked from.
typedef struct Landscape {
    const Walls *walls;
    const Areas *areas;
    const Links *links;
} Landscape;

STATE_BEGIN
typedef struct Spot {
    Vec at;
    uint32_t polygon; // NONE if there is no such spot
} Spot;
STATE_END

// A tile with more polygons than Detour can number is refused if `is_strict`, and else baked more coarsely.
muster_status mesh_bake(Mesh *mesh, Memory *memory, Landscape ground, float radius, bool is_strict,
                        Workers *workers, muster_progress progress, muster_error *error);
void mesh_free(Mesh *mesh, Memory *memory);

// The parts of a strict bake: a mesh with no tiles yet, which is to be freed even on failure, and one batch
// of tiles. mesh_mend_graph comes last.
bool mesh_lay_out(Mesh *mesh, Memory *memory, Landscape ground, float radius);
muster_status mesh_bake_tiles(Mesh *mesh, Landscape ground, const Indices *tiles, Workers *workers,
                              muster_error *error);

// Bakes anew the tiles that changes in these boxes touch. For want of memory it changes nothing.
bool mesh_rebake(Mesh *mesh, Memory *memory, Landscape ground, const Boxes *changed, Workers *workers);

// Says that all who hold numbers of polygons or regions have caught up.
void mesh_settle(Mesh *mesh);

float mesh_cell_clearance(const Mesh *mesh);
Box mesh_touched_box(const Mesh *mesh, Box changed); // the tiles under it are baked again

// mesh_graph.c: brings the graph up to date for these of Detour's tiles. For want of memory it changes
// nothing.
bool mesh_mend_graph(Mesh *mesh, Memory *memory, Landscape ground, const Indices *baked);

// mesh_regions.c, likewise
bool mesh_label_regions(Mesh *mesh, Memory *memory, const Links *links);

static inline uint32_t mesh_number(uint32_t tile, uint32_t place) {
    return tile << PLACE_BITS | place;
}

static inline const MeshTile *mesh_tile_of(const Mesh *mesh, uint32_t number) {
    return &mesh->tiles.at[number >> PLACE_BITS];
}

static inline uint32_t mesh_polygon_slot(const Mesh *mesh, uint32_t polygon) {
    return mesh_tile_of(mesh, polygon)->polygons.first + (polygon & PLACE_MASK);
}

static inline uint32_t mesh_node_slot(const Mesh *mesh, uint32_t node) {
    return mesh_tile_of(mesh, node)->nodes.first + (node & PLACE_MASK);
}

static inline const Polygon *mesh_polygon(const Mesh *mesh, uint32_t polygon) {
    return &mesh->polygons.at[mesh_polygon_slot(mesh, polygon)];
}

static inline const Node *mesh_node(const Mesh *mesh, uint32_t node) {
    return &mesh->nodes.at[mesh_node_slot(mesh, node)];
}

static inline uint32_t mesh_first_link_node(const Mesh *mesh) {
    return mesh_number(mesh->columns * mesh->rows, 0);
}

// By jump.
static inline const Node *mesh_link_ends(const Mesh *mesh) {
    return mesh->nodes.at;
}

// A search may number nodes of its own from here. Their slots follow the mesh's.
#define FIRST_OWN_NODE 0xf0000000u

static inline uint32_t mesh_any_node_slot(const Mesh *mesh, uint32_t node) {
    return node < FIRST_OWN_NODE ? mesh_node_slot(mesh, node) : mesh->nodes.count + (node - FIRST_OWN_NODE);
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
    if (polygon == NONE) return NONE;
    return mesh->pieces.at[mesh_tile_of(mesh, polygon)->pieces.first + mesh_polygon(mesh, polygon)->piece]
        .region;
}

// The column or row of a coordinate, out of `tiles`.
static inline uint32_t mesh_tile_at(const Mesh *mesh, float coordinate, uint32_t tiles) {
    return (uint32_t)clamp(coordinate / (mesh->cell_size * TILE_CELLS), 0, (float)(tiles - 1));
}

// The tiles under a box.
typedef struct TileRange {
    uint32_t left, top, right, bottom;
} TileRange;

static inline TileRange mesh_tiles_under(const Mesh *mesh, Box box) {
    return (TileRange){
        mesh_tile_at(mesh, box.low.x, mesh->columns), mesh_tile_at(mesh, box.low.y, mesh->rows),
        mesh_tile_at(mesh, box.high.x, mesh->columns), mesh_tile_at(mesh, box.high.y, mesh->rows)};
}

static inline Box mesh_tile_bounds(const Mesh *mesh, uint32_t tile) {
    uint32_t column = tile % mesh->columns, row = tile / mesh->columns;
    float side = mesh->cell_size * TILE_CELLS;
    return (Box){scale(vec((float)column, (float)row), side),
                 scale(vec((float)column + 1, (float)row + 1), side)};
}

// Whether a polygon that was found before mesh_settle is still there. NONE is.
static inline bool mesh_keeps(const Mesh *mesh, uint32_t polygon) {
    return polygon == NONE || !mesh_tile_of(mesh, polygon)->has_changed;
}

bool mesh_has_changed_under(const Mesh *mesh, Box box); // since mesh_settle

bool polygon_contains(const Polygon *polygon, Vec point);
Vec polygon_nearest(const Polygon *polygon, Vec point);
Vec polygon_middle(const Polygon *polygon);
Box polygon_bounds(const Polygon *polygon);

#endif
