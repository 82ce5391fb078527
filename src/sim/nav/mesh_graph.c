// Flattens Detour's tiles into polygons and search nodes, and labels the connected regions.
#include "sim/nav/mesh.h"

#include "sim/base/keys.h"
#include "sim/nav/raster.h"

#define NODE_SPACING_RADII 8.0f
#define END_INSET_RADII 0.25f
#define NARROW_PORTAL_RADII 3.0f
#define LINK_REACH_RADII 2.0f

enum { MOST_LINKS = 4 * POLYGON_POINTS };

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

static bool read_polygons(Mesh *mesh, Memory *memory, const Areas *areas) {
    for (uint32_t tile = 0; tile < mesh->columns * mesh->rows; tile++) {
        if (!array_push(memory, &mesh->tile_start, mesh->polygons.count)) return false;
        for (uint32_t i = 0, count = detour_polygon_count(mesh->detour, tile); i < count; i++) {
            Polygon polygon = {.region = NONE};
            polygon.point_count =
                (uint8_t)detour_polygon_points(mesh->detour, (TilePolygon){tile, i}, polygon.points);
            for (int k = 0; k < polygon.point_count; k++)
                polygon.points[k] = scale(polygon.points[k], mesh->cell_size);
            polygon.area = areas->list.count
                               ? area_of(mesh, areas, &polygon,
                                         detour_polygon_mark(mesh->detour, (TilePolygon){tile, i}))
                               : NONE;
            if (!array_push(memory, &mesh->polygons, polygon)) return false;
        }
    }
    return array_push(memory, &mesh->tile_start, mesh->polygons.count);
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
    uint32_t from = mesh->tile_start.at[place.tile] + place.index;
    Polygon *polygon = &mesh->polygons.at[from];
    TileLink links[MOST_LINKS];
    uint64_t order[MOST_LINKS], spare[MOST_LINKS];
    uint32_t count = detour_polygon_links(mesh->detour, place, links, MOST_LINKS);
    for (uint32_t i = 0; i < count; i++)
        order[i] = key_of_whole(mesh->tile_start.at[links[i].to.tile] + links[i].to.index, i);
    keys_sort(order, spare, count); // Detour's order is that of baking
    for (uint32_t i = 0; i < count; i++) {
        const TileLink *link = &links[key_index(order[i])];
        uint32_t to = key_whole(order[i]);
        polygon->open_edges |= (uint8_t)(1u << link->edge);
        if (to < from && link->mutual) continue;
        Vec a = polygon->points[link->edge], b = polygon->points[(link->edge + 1) % polygon->point_count];
        if (link->to.tile != place.tile) clip_to_neighbour(&mesh->polygons.at[to], &a, &b);
        if (!add_portal(mesh, memory, from, to, a, b)) return false;
    }
    return true;
}

static bool list_nodes_by_polygon(Mesh *mesh, Memory *memory) {
    if (!array_reset(memory, &mesh->polygon_nodes, 2 * (size_t)mesh->nodes.count, 0)) return false;
    Polygon *polygons = mesh->polygons.at;
    for (uint32_t node = 0; node < mesh->nodes.count; node++)
        for (int side = 0; side < 2 && mesh->nodes.at[node].polygon[side] != NONE; side++)
            polygons[mesh->nodes.at[node].polygon[side]].node_count++;
    for (uint32_t i = 0, total = 0; i < mesh->polygons.count; i++) {
        polygons[i].first_node = total;
        total += polygons[i].node_count;
        polygons[i].node_count = 0;
    }
    for (uint32_t node = 0; node < mesh->nodes.count; node++)
        for (int side = 0; side < 2 && mesh->nodes.at[node].polygon[side] != NONE; side++) {
            Polygon *polygon = &polygons[mesh->nodes.at[node].polygon[side]];
            mesh->polygon_nodes.at[polygon->first_node + polygon->node_count++] = node;
        }
    return true;
}

// `open` has room for every polygon.
static Box label_region(Mesh *mesh, uint32_t seed, uint32_t *open) {
    uint32_t region = mesh->region_bounds.count, count = 0;
    Box bounds = box_empty();
    mesh->polygons.at[seed].region = region;
    open[count++] = seed;
    while (count) {
        uint32_t index = open[--count];
        const Polygon *polygon = &mesh->polygons.at[index];
        for (int i = 0; i < polygon->point_count; i++) bounds = box_with(bounds, polygon->points[i]);
        for (uint32_t i = 0; i < polygon->node_count; i++) {
            const Node *node = &mesh->nodes.at[mesh->polygon_nodes.at[polygon->first_node + i]];
            uint32_t other = node->polygon[node->polygon[0] == index];
            if (other == NONE || mesh->polygons.at[other].region != NONE) continue;
            mesh->polygons.at[other].region = region;
            open[count++] = other;
        }
    }
    return bounds;
}

static bool label_regions(Mesh *mesh, Memory *memory) {
    Indices open = {0};
    bool fine = array_reserve(memory, &open, mesh->polygons.count);
    mesh->region_bounds.count = 0;
    for (uint32_t seed = 0; fine && seed < mesh->polygons.count; seed++) {
        if (mesh->polygons.at[seed].region != NONE) continue;
        Box bounds = label_region(mesh, seed, open.at);
        fine = array_push(memory, &mesh->region_bounds, bounds);
    }
    array_free(memory, &open);
    return fine;
}

static bool add_link_nodes(Mesh *mesh, Memory *memory, const Walls *walls, const Link *link) {
    Spot ends[2];
    bool open = true;
    for (int end = 0; end < 2; end++) {
        ends[end] = mesh_snap(mesh, walls, link->ends[end], NONE);
        open = open && ends[end].polygon != NONE &&
               distance(ends[end].at, link->ends[end]) <= LINK_REACH_RADII * mesh->radius &&
               walls_fit(walls, ends[end].at, mesh->radius);
    }
    for (int end = 0; end < 2; end++)
        if (!array_push(memory, &mesh->nodes, (Node){ends[end].at, {open ? ends[end].polygon : NONE, NONE}}))
            return false;
    return true;
}

static bool list_hops(Mesh *mesh, Memory *memory, const Links *links) {
    for (uint32_t jump = 0; jump < 2 * links->list.count; jump++) {
        const Node *ends = &mesh->nodes.at[mesh_first_link_node(mesh)];
        uint32_t from = mesh_region(mesh, ends[jump].polygon[0]),
                 to = mesh_region(mesh, ends[jump ^ 1].polygon[0]);
        if (from != to && links_allow(links, jump) &&
            !array_push(memory, &mesh->hops, key_of_whole(from, to)))
            return false;
    }
    return !mesh->hops.count ||
           (keys_sort_all(memory, &mesh->hops) &&
            array_reset(memory, &mesh->reached, 2 * (size_t)mesh->region_bounds.count, 0xff));
}

bool mesh_build_graph(Mesh *mesh, Memory *memory, Landscape ground) {
    if (!read_polygons(mesh, memory, ground.areas) || !array_push(memory, &mesh->tile_first_node, 0))
        return false;
    for (uint32_t tile = 0; tile < mesh->columns * mesh->rows; tile++) {
        for (uint32_t i = 0; i < mesh->tile_start.at[tile + 1] - mesh->tile_start.at[tile]; i++)
            if (!add_portals(mesh, memory, (TilePolygon){tile, i})) return false;
        if (!array_push(memory, &mesh->tile_first_node, mesh->nodes.count)) return false;
    }
    for (uint32_t link = 0; link < ground.links->list.count; link++)
        if (!add_link_nodes(mesh, memory, ground.walls, &ground.links->list.at[link])) return false;
    return list_nodes_by_polygon(mesh, memory) && label_regions(mesh, memory) &&
           list_hops(mesh, memory, ground.links);
}

void mesh_free_graph(Mesh *mesh, Memory *memory) {
    void *arrays[] = {&mesh->tile_start,    &mesh->polygons,        &mesh->nodes, &mesh->polygon_nodes,
                      &mesh->region_bounds, &mesh->tile_first_node, &mesh->hops,  &mesh->reached};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
}
