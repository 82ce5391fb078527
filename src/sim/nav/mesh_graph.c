// Flattens Detour's tiles into polygons and search nodes. A node belongs to the tile of one of its polygons,
// so a tile that was baked changes the nodes of its neighbours, and the lists of nodes one tile farther.
#include "sim/nav/mesh.h"

#include "sim/base/keys.h"
#include "sim/nav/raster.h"
#include "sim/nav/wall_edits.h"

#define NODE_SPACING_RADII 8.0f
#define END_INSET_RADII 0.25f
#define NARROW_PORTAL_RADII 3.0f
#define LINK_REACH_RADII 2.0f
#define SNAP_RADII 6.0f // a snapped point is no farther from its polygon

enum { MOST_LINKS = 4 * POLYGON_POINTS, NO_PIECE = UINT16_MAX, FEW_GAPS = 1024 };

typedef struct FormerTile {
    uint32_t number;
    MeshTile tile;
} FormerTile;

typedef struct FormerEnd {
    uint32_t jump;
    Node node;
} FormerEnd;

typedef struct Mender {
    Mesh *mesh;
    Memory *memory;
    Landscape ground;
    ARRAY(FormerTile) tiles; // that are made anew
    uint32_t tiles_read;
    ARRAY(FormerEnd) ends;
    Keys keys;    // scratch
    Indices open; // scratch
} Mender;

static bool list_tile(Mender *mender, uint32_t number) {
    MeshTile *tile = &mender->mesh->tiles.at[number];
    if (tile->is_listed) return true;
    tile->is_listed = array_push(mender->memory, &mender->tiles, (FormerTile){number, *tile});
    return tile->is_listed;
}

// A tile and those beside it, in the order of their numbers.
static uint32_t tiles_around(const Mesh *mesh, uint32_t tile, uint32_t around[5]) {
    uint32_t count = 0, column = tile % mesh->columns, row = tile / mesh->columns;
    if (row > 0) around[count++] = tile - mesh->columns;
    if (column > 0) around[count++] = tile - 1;
    around[count++] = tile;
    if (column + 1 < mesh->columns) around[count++] = tile + 1;
    if (row + 1 < mesh->rows) around[count++] = tile + mesh->columns;
    return count;
}

static bool list_neighbours(Mender *mender) {
    for (uint32_t i = 0, listed = mender->tiles.count, around[5]; i < listed; i++)
        for (uint32_t k = 0, count = tiles_around(mender->mesh, mender->tiles.at[i].number, around);
             k < count; k++)
            if (!list_tile(mender, around[k])) return false;
    return true;
}

// The last area with this mark that the polygon can belong to.
static uint32_t area_of(const Mesh *mesh, const Areas *areas, const Polygon *polygon, uint8_t mark) {
    uint32_t last = NONE;
    BoxWalk walk;
    box_walk_box(&walk, &areas->outlines.wall_tree,
                 box_around(polygon_middle(polygon), AREA_MARGIN_RADII * mesh->radius + 3 * mesh->cell_size));
    for (uint32_t area; box_walk_next(&walk, &area);)
        if (raster_area_mark(area) == mark && (last == NONE || area > last)) last = area;
    return last;
}

static bool read_polygons(Mesh *mesh, Memory *memory, const Areas *areas, uint32_t tile) {
    Span span = {mesh->polygons.count, detour_polygon_count(mesh->detour, tile)};
    for (uint32_t i = 0; i < span.count; i++) {
        Polygon polygon = {.piece = NO_PIECE};
        polygon.point_count =
            (uint8_t)detour_polygon_points(mesh->detour, (TilePolygon){tile, i}, polygon.points);
        for (int k = 0; k < polygon.point_count; k++)
            polygon.points[k] = scale(polygon.points[k], mesh->cell_size);
        polygon.area = areas->list.count ? area_of(mesh, areas, &polygon,
                                                   detour_polygon_mark(mesh->detour, (TilePolygon){tile, i}))
                                         : NONE;
        if (!array_push(memory, &mesh->polygons, polygon)) return false;
    }
    mesh->tiles.at[tile].polygons = span;
    return true;
}

// Across a tile's border, two polygons share only a part of an edge.
static void clip_to_neighbour(const Polygon *neighbour, Vec *a, Vec *b) {
    Box shared = box_empty();
    for (int i = 0; i < neighbour->point_count; i++) {
        Vec point = neighbour->points[i];
        if (a->x == b->x ? point.x == a->x : point.y == a->y) shared = box_with(shared, point);
    }
    if (shared.low.x > shared.high.x) return;
    *a = box_clamp(shared, *a);
    *b = box_clamp(shared, *b);
}

// Shortest routes turn at the ends of edges, so there are nodes there, and evenly between.
static bool add_portal(Mesh *mesh, Memory *memory, uint32_t from, uint32_t to, Vec a, Vec b) {
    float radii = distance(a, b) / mesh->radius;
    if (radii < NARROW_PORTAL_RADII)
        return array_push(memory, &mesh->nodes, (Node){mix(a, b, 0.5f), {from, to}});
    int gaps = (int)ceilf(radii / NODE_SPACING_RADII);
    float inset = END_INSET_RADII / radii;
    for (int i = 0; i <= gaps; i++) {
        Vec at = mix(a, b, inset + (1 - 2 * inset) * (float)i / (float)gaps);
        if (!array_push(memory, &mesh->nodes, (Node){at, {from, to}})) return false;
    }
    return true;
}

static bool add_portals(Mesh *mesh, Memory *memory, TilePolygon place) {
    uint32_t from = mesh_number(place.tile, place.index);
    Polygon *polygon = &mesh->polygons.at[mesh_polygon_slot(mesh, from)];
    TileLink links[MOST_LINKS];
    uint64_t order[MOST_LINKS], spare[MOST_LINKS];
    uint32_t count = detour_polygon_links(mesh->detour, place, links, MOST_LINKS);
    for (uint32_t i = 0; i < count; i++)
        order[i] = key_of_whole(mesh_number(links[i].to.tile, links[i].to.index), i);
    keys_sort(order, spare, count); // Detour's order is that of baking
    for (uint32_t i = 0; i < count; i++) {
        const TileLink *link = &links[key_index(order[i])];
        uint32_t to = key_whole(order[i]);
        polygon->open_edges |= (uint8_t)(1u << link->edge);
        if (to < from && link->mutual) continue;
        Vec a = polygon->points[link->edge], b = polygon->points[(link->edge + 1) % polygon->point_count];
        if (link->to.tile != place.tile) clip_to_neighbour(mesh_polygon(mesh, to), &a, &b);
        if (!add_portal(mesh, memory, from, to, a, b)) return false;
    }
    return true;
}

static bool read_listed_tiles(Mender *mender) {
    Mesh *mesh = mender->mesh;
    for (uint32_t i = mender->tiles_read; i < mender->tiles.count; i++)
        if (!read_polygons(mesh, mender->memory, mender->ground.areas, mender->tiles.at[i].number))
            return false;
    while (mender->tiles_read < mender->tiles.count) {
        uint32_t number = mender->tiles.at[mender->tiles_read++].number, first = mesh->nodes.count;
        for (uint32_t place = 0; place < mesh->tiles.at[number].polygons.count; place++)
            if (!add_portals(mesh, mender->memory, (TilePolygon){number, place})) return false;
        mesh->tiles.at[number].nodes = (Span){first, mesh->nodes.count - first};
    }
    return true;
}

// The ground nearest to an end changes only if a tile does that is no farther away. But how a point is moved
// off added walls depends, in its last bits, on the order of their edges, which other changes alter.
static bool end_is_outdated(const Mender *mender, uint32_t jump) {
    Vec end = links_start(mender->ground.links, jump), ground = mesh_link_ends(mender->mesh)[jump].at;
    float reach = SNAP_RADII * mender->mesh->radius;
    return mesh_has_changed_under(mender->mesh, box_around(end, distance(end, ground) + reach)) ||
           (!is_zero(sub(end, ground)) && walls_any_added(mender->ground.walls, box_around(ground, reach)));
}

static bool list_tile_of(Mender *mender, uint32_t polygon) {
    return polygon == NONE || list_tile(mender, polygon >> PLACE_BITS);
}

static bool snap_link(Mender *mender, uint32_t link) {
    Mesh *mesh = mender->mesh;
    const Walls *walls = mender->ground.walls;
    const Vec *wanted = mender->ground.links->list.at[link].ends;
    Spot ends[2];
    bool open = true;
    for (int end = 0; end < 2; end++) {
        ends[end] = mesh_snap(mesh, walls, wanted[end], NONE);
        open = open && ends[end].polygon != NONE &&
               distance(ends[end].at, wanted[end]) <= LINK_REACH_RADII * mesh->radius &&
               walls_fit(walls, ends[end].at, mesh->radius);
    }
    for (uint32_t jump = 2 * link; jump < 2 * link + 2; jump++) {
        Node former = mesh->nodes.at[jump],
             node = {ends[jump % 2].at, {open ? ends[jump % 2].polygon : NONE, NONE}};
        if (!array_push(mender->memory, &mender->ends, (FormerEnd){jump, former})) return false;
        mesh->nodes.at[jump] = node;
        if (node.polygon[0] != former.polygon[0] &&
            !(list_tile_of(mender, former.polygon[0]) && list_tile_of(mender, node.polygon[0])))
            return false;
    }
    return true;
}

static bool snap_links(Mender *mender) {
    const Links *links = mender->ground.links;
    bool had_ground = mender->mesh->region_bounds.count > 0;
    for (uint32_t link = 0; link < links->list.count; link++)
        if ((!had_ground || end_is_outdated(mender, 2 * link) || end_is_outdated(mender, 2 * link + 1)) &&
            !snap_link(mender, link))
            return false;
    return true;
}

static bool offer_node(Mender *mender, uint32_t tile, uint32_t node) {
    const uint32_t *polygons = mesh_node(mender->mesh, node)->polygon;
    for (int side = 0; side < 2; side++)
        if (polygons[side] >> PLACE_BITS == tile &&
            !array_push(mender->memory, &mender->keys, key_of_whole(polygons[side] & PLACE_MASK, node)))
            return false;
    return true;
}

static bool offer_link_ends(Mender *mender, uint32_t tile) {
    const Mesh *mesh = mender->mesh;
    Keys *keys = &mender->keys;
    uint32_t first = keys->count;
    BoxWalk walk;
    box_walk_box(&walk, &mender->ground.links->tree,
                 box_grown(mesh_tile_bounds(mesh, tile), (LINK_REACH_RADII + SNAP_RADII) * mesh->radius));
    for (uint32_t jump; box_walk_next(&walk, &jump);) {
        if (!offer_node(mender, tile, mesh_first_link_node(mesh) + jump)) return false;
        for (uint32_t i = keys->count; i > first + 1 && keys->at[i - 1] < keys->at[i - 2]; i--)
            SWAP(uint64_t, keys->at[i - 1], keys->at[i - 2]);
    }
    return true;
}

// Each polygon's nodes come in the order of their numbers.
static bool list_nodes(Mender *mender, uint32_t number) {
    Mesh *mesh = mender->mesh;
    Keys *keys = &mender->keys;
    keys->count = 0;
    for (uint32_t around[5], count = tiles_around(mesh, number, around), i = 0; i < count; i++)
        for (uint32_t place = 0; place < mesh->tiles.at[around[i]].nodes.count; place++)
            if (!offer_node(mender, number, mesh_number(around[i], place))) return false;
    if (!offer_link_ends(mender, number) || !keys_sort_all(mender->memory, keys) ||
        !array_reserve(mender->memory, &mesh->polygon_nodes, (size_t)mesh->polygon_nodes.count + keys->count))
        return false;
    MeshTile *tile = &mesh->tiles.at[number];
    tile->polygon_nodes = (Span){mesh->polygon_nodes.count, keys->count};
    for (uint32_t place = 0, i = 0; place < tile->polygons.count; place++) {
        Polygon *polygon = &mesh->polygons.at[tile->polygons.first + place];
        polygon->first_node = mesh->polygon_nodes.count;
        for (; i < keys->count && key_whole(keys->at[i]) == place; i++, polygon->node_count++)
            mesh->polygon_nodes.at[mesh->polygon_nodes.count++] = key_index(keys->at[i]);
    }
    return true;
}

// `open` has room for the tile's polygons. Returns the piece's bounds.
static Box fill_piece(Mesh *mesh, uint32_t seed, uint16_t piece, uint32_t *open) {
    uint32_t count = 0;
    Box bounds = box_empty();
    mesh->polygons.at[mesh_polygon_slot(mesh, seed)].piece = piece;
    open[count++] = seed;
    while (count) {
        uint32_t number = open[--count];
        const Polygon *polygon = mesh_polygon(mesh, number);
        bounds = box_joined(bounds, polygon_bounds(polygon));
        for (uint32_t i = 0; i < polygon->node_count; i++) {
            const Node *node = mesh_node(mesh, mesh->polygon_nodes.at[polygon->first_node + i]);
            uint32_t other = node->polygon[node->polygon[0] == number];
            if (other >> PLACE_BITS != seed >> PLACE_BITS || mesh_polygon(mesh, other)->piece != NO_PIECE)
                continue;
            mesh->polygons.at[mesh_polygon_slot(mesh, other)].piece = piece;
            open[count++] = other;
        }
    }
    return bounds;
}

static bool find_pieces(Mender *mender, const FormerTile *former) {
    Mesh *mesh = mender->mesh;
    MeshTile *tile = &mesh->tiles.at[former->number];
    if (!array_reserve(mender->memory, &mender->open, tile->polygons.count)) return false;
    tile->pieces = (Span){mesh->pieces.count, 0};
    for (uint32_t place = 0; place < tile->polygons.count; place++) {
        uint32_t seed = mesh_number(former->number, place), index = tile->pieces.count;
        if (mesh_polygon(mesh, seed)->piece != NO_PIECE) continue;
        Piece piece = {fill_piece(mesh, seed, (uint16_t)index, mender->open.at), NONE,
                       tile->has_changed ? NONE
                                         : mesh->pieces.at[former->tile.pieces.first + index].settled_region};
        if (!array_push(mender->memory, &mesh->pieces, piece)) return false;
        tile->pieces.count++;
    }
    return true;
}

static bool find_seams(Mender *mender, uint32_t number) {
    Mesh *mesh = mender->mesh;
    MeshTile *tile = &mesh->tiles.at[number];
    tile->seams = (Span){mesh->seams.count, 0};
    for (uint32_t place = 0; place < tile->nodes.count; place++) {
        const uint32_t *polygons = mesh->nodes.at[tile->nodes.first + place].polygon;
        if (polygons[1] >> PLACE_BITS == number) continue;
        Seam seam = {mesh_polygon(mesh, polygons[0])->piece,
                     mesh_number(polygons[1] >> PLACE_BITS, mesh_polygon(mesh, polygons[1])->piece)};
        uint32_t known = tile->seams.first;
        while (known < mesh->seams.count && memcmp(&mesh->seams.at[known], &seam, sizeof seam) != 0) known++;
        if (known < mesh->seams.count) continue;
        if (!array_push(mender->memory, &mesh->seams, seam)) return false;
        tile->seams.count++;
    }
    return true;
}

static bool mend(Mender *mender, const Indices *baked) {
    Mesh *mesh = mender->mesh;
    for (uint32_t i = 0; i < baked->count; i++) {
        MeshTile *tile = &mesh->tiles.at[baked->at[i]];
        if (!list_tile(mender, baked->at[i]) ||
            (!tile->has_changed && !array_push(mender->memory, &mesh->changed_tiles, baked->at[i])))
            return false;
        tile->has_changed = true;
    }
    for (int ring = 0; ring < 2; ring++)
        if (!list_neighbours(mender)) return false;
    bool fine = read_listed_tiles(mender) && snap_links(mender) && read_listed_tiles(mender);
    for (uint32_t i = 0; fine && i < mender->tiles.count; i++)
        fine = list_nodes(mender, mender->tiles.at[i].number) && find_pieces(mender, &mender->tiles.at[i]);
    for (uint32_t i = 0; fine && i < mender->tiles.count; i++)
        fine = find_seams(mender, mender->tiles.at[i].number);
    return fine && mesh_label_regions(mesh, mender->memory, mender->ground.links);
}

// Closes up one array, whose spans lie at this offset in a tile. The links' come first.
static void close_up(Mesh *mesh, void *array, size_t item_size, size_t span_offset, char *spare) {
    AnyArray items;
    memcpy(&items, array, sizeof items);
    items.count = 0;
    for (uint32_t i = mesh->tiles.count; i-- > 0;) {
        Span *span = (Span *)((char *)&mesh->tiles.at[i] + span_offset);
        if (span->count)
            memcpy(spare + items.count * item_size, (char *)items.at + span->first * item_size,
                   span->count * item_size);
        span->first = items.count;
        items.count += span->count;
    }
    if (items.count) memcpy(items.at, spare, items.count * item_size);
    memcpy(array, &items, sizeof items);
}

#define EACH_ARRAY(X) X(polygons) X(nodes) X(polygon_nodes) X(pieces) X(seams)

// It can wait, so a lack of memory does no harm.
static void tidy(Mesh *mesh, Memory memory) {
    if (2 * mesh->polygon_gaps < mesh->polygons.count + FEW_GAPS) return;
    size_t room = 0;
#define X(name)                                                                                              \
    if (room < mesh->name.count * array_item_size(&mesh->name))                                              \
        room = mesh->name.count * array_item_size(&mesh->name);
    EACH_ARRAY(X)
#undef X
    char *spare = memory_resize(&memory, NULL, room);
    if (!spare) return;
#define X(name) close_up(mesh, &mesh->name, array_item_size(&mesh->name), offsetof(MeshTile, name), spare);
    EACH_ARRAY(X)
#undef X
    memory_free(&memory, spare);
    mesh->polygon_gaps = 0;
    for (const MeshTile *tile = mesh->tiles.at; tile < mesh->tiles.at + mesh->tiles.count; tile++)
        for (uint32_t place = 0, first = tile->polygon_nodes.first; place < tile->polygons.count; place++) {
            Polygon *polygon = &mesh->polygons.at[tile->polygons.first + place];
            polygon->first_node = first;
            first += polygon->node_count;
        }
}

static void undo(const Mender *mender, const Mesh *before) {
    Mesh *mesh = mender->mesh;
    for (uint32_t i = 0; i < mender->tiles.count; i++)
        mesh->tiles.at[mender->tiles.at[i].number] = mender->tiles.at[i].tile;
    for (uint32_t i = 0; i < mender->ends.count; i++)
        mesh->nodes.at[mender->ends.at[i].jump] = mender->ends.at[i].node;
#define X(name) mesh->name.count = before->name.count;
    EACH_ARRAY(X) X(changed_tiles)
#undef X
}

bool mesh_mend_graph(Mesh *mesh, Memory *memory, Landscape ground, const Indices *baked) {
    Mender mender = {.mesh = mesh, .memory = memory, .ground = ground};
    Mesh before = *mesh;
    bool fine = mend(&mender, baked);
    if (!fine) undo(&mender, &before);
    for (uint32_t i = 0; fine && i < mender.tiles.count; i++) {
        mesh->tiles.at[mender.tiles.at[i].number].is_listed = false;
        mesh->polygon_gaps += mender.tiles.at[i].tile.polygons.count;
    }
    if (fine) tidy(mesh, *memory);
    void *arrays[] = {&mender.tiles, &mender.ends, &mender.keys, &mender.open};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
    return fine;
}
