// Finds where a point lies on a navmesh.
#include "sim/base/keys.h"
#include "sim/nav/mesh.h"

// A body may stand off the mesh: against a wall, or some way into a gap that is too tight to be baked.
static const float LOCATE_REACH_RADII[] = {0.01f, 1.5f, 8, 64};
#define SIGHT_RADII 0.9f

enum { MOST_SNAP_CELLS = 8 };

bool polygon_contains(const Polygon *polygon, Vec point) {
    for (int i = 0, before = polygon->point_count - 1; i < polygon->point_count; before = i++)
        if (cross(sub(polygon->points[i], polygon->points[before]), sub(point, polygon->points[before])) > 0)
            return false;
    return true;
}

Vec polygon_nearest(const Polygon *polygon, Vec point) {
    if (polygon_contains(polygon, point)) return point;
    Vec best = polygon->points[0];
    for (int i = 0, before = polygon->point_count - 1; i < polygon->point_count; before = i++) {
        Vec nearest = nearest_on_segment(point, polygon->points[before], polygon->points[i]);
        if (distance_squared(nearest, point) < distance_squared(best, point)) best = nearest;
    }
    return best;
}

Vec polygon_middle(const Polygon *polygon) {
    Vec sum = vec(0, 0);
    for (int i = 0; i < polygon->point_count; i++) sum = add(sum, polygon->points[i]);
    return scale(sum, 1 / (float)polygon->point_count);
}

Box polygon_bounds(const Polygon *polygon) {
    Box box = box_empty();
    for (int i = 0; i < polygon->point_count; i++) box = box_with(box, polygon->points[i]);
    return box;
}

typedef struct Nearest {
    const Mesh *mesh;
    const Walls *walls; // if set, the spot must be in sight
    Vec point;
    uint32_t region;
    Spot best;
    float best_squared;
} Nearest;

static void consider(void *context, TilePolygon place, Vec cells) {
    Nearest *search = context;
    const Mesh *mesh = search->mesh;
    uint32_t polygon = mesh_number(place.tile, place.index);
    Vec at = scale(cells, mesh->cell_size);
    float apart = distance_squared(at, search->point);
    if (apart > search->best_squared || (apart == search->best_squared && polygon > search->best.polygon))
        return;
    if (search->region != NONE && mesh_region(mesh, polygon) != search->region) return;
    if (search->walls && apart > squared(mesh->cell_size) &&
        !walls_passable(search->walls, search->point, at, SIGHT_RADII * mesh->radius))
        return;
    search->best = (Spot){at, polygon};
    search->best_squared = apart;
}

static bool look_within(Nearest *search, float reach) {
    float cells_per_unit = 1 / search->mesh->cell_size;
    search->best.polygon = NONE;
    search->best_squared = squared(reach);
    detour_nearby(search->mesh->detour, scale(search->point, cells_per_unit), reach * cells_per_unit,
                  consider, search);
    return search->best.polygon != NONE;
}

uint32_t mesh_locate(const Mesh *mesh, const Walls *walls, Vec point, uint32_t hint) {
    if (hint != NONE && polygon_contains(mesh_polygon(mesh, hint), point)) return hint;
    Nearest search = {.mesh = mesh, .walls = walls, .point = point, .region = NONE};
    for (size_t i = 0; i < COUNT_OF(LOCATE_REACH_RADII); i++)
        if (look_within(&search, LOCATE_REACH_RADII[i] * mesh->radius)) break;
    return search.best.polygon;
}

// A small region is quicker to read whole than to reach with ever wider looks.
static void read_region(Nearest *search, Box bounds) {
    const Mesh *mesh = search->mesh;
    float tile_size = mesh->cell_size * TILE_CELLS;
    for (uint32_t row = (uint32_t)(bounds.low.y / tile_size);
         row < mesh->rows && (float)row * tile_size < bounds.high.y; row++)
        for (uint32_t column = (uint32_t)(bounds.low.x / tile_size);
             column < mesh->columns && (float)column * tile_size < bounds.high.x; column++) {
            uint32_t tile = row * mesh->columns + column;
            for (uint32_t place = 0; place < mesh->tiles.at[tile].polygons.count; place++) {
                uint32_t polygon = mesh_number(tile, place);
                if (mesh_region(mesh, polygon) != search->region) continue;
                Vec at = polygon_nearest(mesh_polygon(mesh, polygon), search->point);
                if (distance_squared(at, search->point) >= search->best_squared) continue;
                search->best = (Spot){at, polygon};
                search->best_squared = distance_squared(at, search->point);
            }
        }
}

Spot mesh_nearest(const Mesh *mesh, Vec point, uint32_t region) {
    Nearest search = {.mesh = mesh, .point = point, .region = region, .best.polygon = NONE};
    if (region != NONE && region >= mesh->region_bounds.count) return search.best;
    float across = (float)((mesh->columns + mesh->rows) * TILE_CELLS) * mesh->cell_size;
    Box bounds = region == NONE ? box_of(vec(0, 0), vec(across, across)) : mesh->region_bounds.at[region];
    float reach = mesh->radius;
    while (reach < 2 * distance(bounds.low, bounds.high)) {
        if (look_within(&search, reach)) return search.best;
        reach *= 2;
    }
    search.best_squared = FAR_AWAY;
    if (region != NONE) read_region(&search, bounds);
    return search.best;
}

// Moves a point off the walls. False if a body still does not fit there, as in a wedge or a slot.
static bool make_room(const Walls *walls, Vec *at, float radius) {
    if (walls_clearance(walls, *at, radius) < radius)
        *at = walls_keep_off(walls, *at, radius + WALL_ALLOWANCE);
    return walls_clearance(walls, *at, radius) >= radius;
}

// The mesh is only near the truth: the point may be good ground just off it, or on it and too near a wall.
Spot mesh_snap(const Mesh *mesh, const Walls *walls, Vec point, uint32_t region) {
    point = box_clamp(walls_bounds(walls), point);
    Spot spot = mesh_nearest(mesh, point, region);
    if (spot.polygon == NONE) return spot;
    if (distance(point, spot.at) < mesh->radius && !walls_contain(walls, point) &&
        walls_passable(walls, spot.at, point, mesh->radius) && make_room(walls, &point, mesh->radius))
        return (Spot){point, spot.polygon};
    Vec middle = polygon_middle(mesh_polygon(mesh, spot.polygon));
    for (int cells = 0; cells <= MOST_SNAP_CELLS; cells++) {
        point = add(spot.at, at_most(sub(middle, spot.at), (float)cells * mesh->cell_size));
        if (make_room(walls, &point, mesh->radius)) break;
    }
    return (Spot){point, spot.polygon};
}

bool mesh_has_changed_under(const Mesh *mesh, Box box) {
    TileRange range = mesh_tiles_under(mesh, box);
    for (uint32_t row = range.top; row <= range.bottom; row++)
        for (uint32_t column = range.left; column <= range.right; column++)
            if (mesh->tiles.at[row * mesh->columns + column].has_changed) return true;
    return false;
}

static uint32_t first_hop(const Keys *hops, uint32_t region) {
    uint32_t low = 0, high = hops->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (key_whole(hops->at[middle]) < region)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The scratch holds, for each region, the last one from which it was found in reach, and then a queue. The
// queue's first entry is the region that was last asked about, whose answers are all there.
bool mesh_reaches(const Mesh *mesh, uint32_t from, uint32_t to) {
    if (from == NONE || to == NONE || from == to || !mesh->hops.count) return from == to && from != NONE;
    if (from >= mesh->region_bounds.count || to >= mesh->region_bounds.count) return false;
    uint32_t *reached_from = mesh->reached.at, *queue = reached_from + mesh->region_bounds.count;
    if (queue[0] == from) return reached_from[to] == from;
    memset(reached_from, 0xff, mesh->region_bounds.count * sizeof *reached_from);
    queue[0] = reached_from[from] = from;
    for (uint32_t next = 0, count = 1; next < count; next++)
        for (uint32_t hop = first_hop(&mesh->hops, queue[next]);
             hop < mesh->hops.count && key_whole(mesh->hops.at[hop]) == queue[next]; hop++) {
            uint32_t region = key_index(mesh->hops.at[hop]);
            if (reached_from[region] == from) continue;
            reached_from[region] = from;
            queue[count++] = region;
        }
    return reached_from[to] == from;
}
