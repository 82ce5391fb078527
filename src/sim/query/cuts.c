// Tells whether a new wall would cut two points apart, without baking anything. It floods from the first
// point: over the cells that a bake would leave open in the tiles that the wall touches, and over the mesh's
// polygons everywhere else. A mesh joins just what its cells join, so the answer is the one that building
// the wall would give. The tiles of the changes that have yet to be baked count as touched too.
#include "sim/base/keys.h"
#include "sim/nav/raster.h"
#include "sim/nav/shape.h"
#include "sim/query/asking.h"

static const float LOOK_RADII_FOR_A_CELL[] = {0.5f, 1.5f, 8};
#define SIGHT_RADII 0.9f
#define CELL_ROUNDING 1.002f // so that a cell that is judged open here is open in the raster
#define NUDGE_CELLS 0.1f

enum { BLOCKED, OPEN, FLOODED };
enum { WEST, EAST, NORTH, SOUTH, SIDES }; // a side's opposite differs in the lowest bit
enum { LAST_CELL = TILE_CELLS - 1 };

// Counted from the map's corner. It also names a tile, by column and row.
typedef struct Cell {
    int32_t x, y;
} Cell;

static const Cell OUTWARD[SIDES] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
static const Cell NO_CELL = {-1, -1};

typedef struct Cut {
    TypeGround ground;
    QueryRoom *room;
    const muster_shape *wall; // or NULL
    Cell first, last;         // of the touched tiles
    uint32_t goal_polygon;
    Cell goal_cell;
    bool has_arrived;
} Cut;

typedef struct Run {
    uint8_t row, first, last;
} Run;

typedef struct Tile {
    Cell place;
    uint8_t cells[TILE_SPAN * TILE_SPAN];
} Tile;

static Cell tile_of(Cell cell) {
    return (Cell){cell.x / TILE_CELLS, cell.y / TILE_CELLS};
}

static bool is_touched(const Cut *cut, Cell tile) {
    return tile.x >= cut->first.x && tile.x <= cut->last.x && tile.y >= cut->first.y && tile.y <= cut->last.y;
}

static Cell tile_at(const Mesh *mesh, Vec point) {
    return (Cell){(int32_t)mesh_tile_at(mesh, point.x, mesh->columns),
                  (int32_t)mesh_tile_at(mesh, point.y, mesh->rows)};
}

static Cell tile_of_polygon(const Mesh *mesh, uint32_t polygon) {
    return tile_at(mesh, polygon_middle(mesh_polygon(mesh, polygon)));
}

static Vec centre_of(const Mesh *mesh, Cell cell) {
    return scale(vec((float)cell.x + 0.5f, (float)cell.y + 0.5f), mesh->cell_size);
}

static float distance_to_wall(const Cut *cut, Vec at) {
    return cut->wall ? signed_distance(cut->wall, at) : FAR_AWAY;
}

static bool leaves_room(const Cut *cut, Vec at) {
    float radius = cut->ground.mesh->radius - TOUCHING;
    return distance_to_wall(cut, at) >= radius && walls_fit(cut->ground.walls, at, radius);
}

static bool is_open_from(const Cut *cut, Vec point, Vec centre) {
    const Mesh *mesh = cut->ground.mesh;
    float clearance = CELL_ROUNDING * mesh_cell_clearance(mesh), sight = SIGHT_RADII * mesh->radius;
    if (distance_to_wall(cut, centre) < clearance ||
        walls_clearance(cut->ground.walls, centre, clearance) < clearance ||
        !walls_passable(cut->ground.walls, point, centre, sight))
        return false;
    int steps = (int)(distance(point, centre) / mesh->cell_size);
    for (int i = 1; i <= steps; i++)
        if (distance_to_wall(cut, mix(point, centre, (float)i / (float)(steps + 1))) < sight) return false;
    return true;
}

// The nearest open cell of the touched tiles that a body on a point can get to, or NO_CELL.
static Cell cell_for(const Cut *cut, Vec point) {
    const Mesh *mesh = cut->ground.mesh;
    Cell own = {(int32_t)(point.x / mesh->cell_size), (int32_t)(point.y / mesh->cell_size)}, best = NO_CELL;
    for (size_t look = 0; look < COUNT_OF(LOOK_RADII_FOR_A_CELL) && best.x < 0; look++) {
        float nearest = LOOK_RADII_FOR_A_CELL[look] * mesh->radius;
        int32_t reach = (int32_t)(nearest / mesh->cell_size) + 1;
        for (Cell cell = {0, own.y - reach}; cell.y <= own.y + reach; cell.y++)
            for (cell.x = own.x - reach; cell.x <= own.x + reach; cell.x++) {
                Vec centre = centre_of(mesh, cell);
                if (cell.x < 0 || cell.y < 0 || distance(point, centre) >= nearest ||
                    !is_touched(cut, tile_of(cell)) || !is_open_from(cut, point, centre))
                    continue;
                nearest = distance(point, centre);
                best = cell;
            }
    }
    return best;
}

// ---- Reaching things

static uint32_t rim_index(const Cut *cut, Cell tile) {
    return (uint32_t)((tile.y - cut->first.y) * (cut->last.x - cut->first.x + 1) + tile.x - cut->first.x);
}

static void list_tile(Cut *cut, Cell tile) {
    QueryRoom *room = cut->room;
    TileRim *rim = &room->rims.at[rim_index(cut, tile)];
    if (!rim->is_listed) room->tiles.at[room->tiles.count++] = (uint32_t)tile.y << 16 | (uint32_t)tile.x;
    rim->is_listed = true;
}

// Returns whether the bit was set already.
static bool mark_rim(const Cut *cut, Cell tile, int side, int along) {
    uint8_t *byte = &cut->room->rims.at[rim_index(cut, tile)].reached[side][along / 8], bit = 1u << along % 8;
    bool was_set = *byte & bit;
    *byte |= bit;
    return was_set;
}

static void reach_rim(Cut *cut, Cell tile, int side, int along) {
    if (!mark_rim(cut, tile, side, along)) list_tile(cut, tile);
}

static void reach_polygon(Cut *cut, uint32_t polygon) {
    QueryRoom *room = cut->room;
    uint8_t *seen = &room->seen.at[mesh_polygon_slot(cut->ground.mesh, polygon)];
    if (*seen) return;
    *seen = true;
    room->polygons.at[room->polygons.count++] = polygon;
    cut->has_arrived |= polygon == cut->goal_polygon;
}

static void reach_spot(Cut *cut, Spot spot) {
    if (!is_touched(cut, tile_of_polygon(cut->ground.mesh, spot.polygon))) {
        reach_polygon(cut, spot.polygon);
        return;
    }
    Cell cell = cell_for(cut, spot.at);
    if (cell.x < 0) return;
    cut->room->landings.at[cut->room->landings.count++] = key_of_whole((uint32_t)cell.x, (uint32_t)cell.y);
    list_tile(cut, tile_of(cell));
}

static void take_jump(Cut *cut, uint32_t jump) {
    const Mesh *mesh = cut->ground.mesh;
    const Node *ends = mesh_link_ends(mesh);
    uint8_t *is_taken = &cut->room->seen.at[mesh->polygons.count + jump];
    if (*is_taken || !leaves_room(cut, ends[jump].at) || !leaves_room(cut, ends[jump ^ 1].at)) return;
    *is_taken = true;
    reach_spot(cut, (Spot){ends[jump ^ 1].at, ends[jump ^ 1].polygon[0]});
}

// ---- Polygons

// The wall keeps clear of the rim of the touched tiles, so any cell of a portal there stands for them all.
static void enter_tile(Cut *cut, Cell from, Cell tile, Vec at) {
    int side = from.x != tile.x ? (from.x < tile.x ? WEST : EAST) : (from.y < tile.y ? NORTH : SOUTH);
    float along = (side < NORTH ? at.y : at.x) / cut->ground.mesh->cell_size -
                  (float)((side < NORTH ? tile.y : tile.x) * TILE_CELLS);
    reach_rim(cut, tile, side, (int)clamp(along, 0, LAST_CELL));
}

static void flood_polygon(Cut *cut, uint32_t index) {
    const Mesh *mesh = cut->ground.mesh;
    const Polygon *polygon = mesh_polygon(mesh, index);
    for (uint32_t i = 0; i < polygon->node_count; i++) {
        uint32_t number = mesh->polygon_nodes.at[polygon->first_node + i];
        const Node *node = mesh_node(mesh, number);
        uint32_t other = node->polygon[node->polygon[0] == index];
        if (other == NONE) {
            uint32_t jump = mesh_jump_at(mesh, cut->ground.nav, number);
            if (jump != NONE) take_jump(cut, jump);
        } else if (!cut->room->seen.at[mesh_polygon_slot(mesh, other)]) {
            Cell tile = tile_of_polygon(mesh, other);
            if (is_touched(cut, tile))
                enter_tile(cut, tile_of_polygon(mesh, index), tile, node->at);
            else
                reach_polygon(cut, other);
        }
    }
}

// ---- Tiles. Within one, cells count from its own corner

static uint8_t *cell_in(Tile *tile, int x, int y) {
    return &tile->cells[(y + TILE_BORDER) * TILE_SPAN + x + TILE_BORDER];
}

static Cell on_map(const Tile *tile, int x, int y) {
    return (Cell){tile->place.x * TILE_CELLS + x, tile->place.y * TILE_CELLS + y};
}

static Cell rim_cell(int side, int along) {
    int edge = side % 2 ? LAST_CELL : 0;
    return side < NORTH ? (Cell){edge, along} : (Cell){along, edge};
}

static void draw_tile(const Cut *cut, Tile *tile) {
    const Mesh *mesh = cut->ground.mesh;
    float clearance = mesh_cell_clearance(mesh);
    raster_tile(cut->ground.walls, mesh->cell_size, clearance, (uint32_t)tile->place.x,
                (uint32_t)tile->place.y, tile->cells);
    for (int y = -1; y <= TILE_CELLS; y++)
        for (int x = -1, alike; x <= TILE_CELLS; x += alike) {
            float spare = distance_to_wall(cut, centre_of(mesh, on_map(tile, x, y))) - clearance;
            alike = (int)clamp(fabsf(spare) / mesh->cell_size, 1, (float)(TILE_CELLS + 1 - x));
            if (spare < 0) memset(cell_in(tile, x, y), BLOCKED, (size_t)alike);
        }
}

static Run flood_run(Tile *tile, int x, int y) {
    uint8_t *row = cell_in(tile, 0, y);
    int first = x, last = x;
    while (first > 0 && row[first - 1] == OPEN) first--;
    while (last < LAST_CELL && row[last + 1] == OPEN) last++;
    memset(row + first, FLOODED, (size_t)last - (size_t)first + 1);
    return (Run){(uint8_t)y, (uint8_t)first, (uint8_t)last};
}

static void flood_cells(Tile *tile, Cell seed) {
    if (*cell_in(tile, seed.x, seed.y) != OPEN) return;
    Run runs[TILE_CELLS * TILE_CELLS / 2];
    size_t count = 0;
    runs[count++] = flood_run(tile, seed.x, seed.y);
    while (count) {
        Run run = runs[--count];
        for (int y = run.row - 1; y <= run.row + 1; y += 2) {
            const uint8_t *row = cell_in(tile, 0, y), *open;
            while (y >= 0 && y <= LAST_CELL &&
                   (open = memchr(row + run.first, OPEN, (size_t)run.last - run.first + 1)))
                runs[count++] = flood_run(tile, (int)(open - row), y);
        }
    }
}

static bool holds(const Tile *tile, Cell cell) {
    return cell.x >= 0 && tile_of(cell).x == tile->place.x && tile_of(cell).y == tile->place.y;
}

static bool has_flooded(Tile *tile, Cell cell) {
    return holds(tile, cell) && *cell_in(tile, cell.x % TILE_CELLS, cell.y % TILE_CELLS) == FLOODED;
}

static void leave_by_side(Cut *cut, Tile *tile, int side) {
    const Mesh *mesh = cut->ground.mesh;
    Cell out = OUTWARD[side], next = {tile->place.x + out.x, tile->place.y + out.y};
    bool was_open = false;
    for (int along = 0; along < TILE_CELLS; along++) {
        Cell cell = rim_cell(side, along);
        bool is_open = *cell_in(tile, cell.x, cell.y) == FLOODED &&
                       *cell_in(tile, cell.x + out.x, cell.y + out.y) != BLOCKED;
        bool begins_portal = is_open && !was_open;
        was_open = is_open;
        if (!begins_portal) continue;
        mark_rim(cut, tile->place, side, along); // so that the neighbour does not send the flood back
        if (is_touched(cut, next)) {
            reach_rim(cut, next, side ^ 1, along);
            continue;
        }
        Vec beyond = add_scaled(centre_of(mesh, on_map(tile, cell.x, cell.y)),
                                vec((float)out.x, (float)out.y), (0.5f + NUDGE_CELLS) * mesh->cell_size);
        uint32_t polygon = mesh_nearest(mesh, beyond, NONE).polygon;
        if (polygon != NONE && !is_touched(cut, tile_of_polygon(mesh, polygon))) reach_polygon(cut, polygon);
    }
}

static void leave_by_links(Cut *cut, Tile *tile) {
    const Mesh *mesh = cut->ground.mesh;
    Box bounds =
        box_of(centre_of(mesh, on_map(tile, 0, 0)), centre_of(mesh, on_map(tile, LAST_CELL, LAST_CELL)));
    BoxWalk walk;
    box_walk_box(&walk, &cut->ground.nav->links.tree, box_grown(bounds, 4 * mesh->radius));
    for (uint32_t jump; box_walk_next(&walk, &jump);) {
        uint32_t node = mesh_first_link_node(mesh) + jump;
        if (mesh_jump_at(mesh, cut->ground.nav, node) != NONE &&
            has_flooded(tile, cell_for(cut, mesh_node(mesh, node)->at)))
            take_jump(cut, jump);
    }
}

// A tile is drawn anew each time that the flood comes back to it, so only its rim needs remembering.
static void flood_tile(Cut *cut, Cell place) {
    Tile tile;
    tile.place = place;
    draw_tile(cut, &tile);
    TileRim *rim = &cut->room->rims.at[rim_index(cut, place)];
    rim->is_listed = false;
    for (int side = 0; side < SIDES; side++)
        for (int along = 0; along < TILE_CELLS; along++)
            if (rim->reached[side][along / 8] >> along % 8 & 1) flood_cells(&tile, rim_cell(side, along));
    const Keys *landings = &cut->room->landings;
    for (uint32_t i = 0; i < landings->count; i++) {
        Cell cell = {(int32_t)key_whole(landings->at[i]), (int32_t)key_index(landings->at[i])};
        if (holds(&tile, cell)) flood_cells(&tile, (Cell){cell.x % TILE_CELLS, cell.y % TILE_CELLS});
    }
    cut->has_arrived |= has_flooded(&tile, cut->goal_cell);
    for (int side = 0; side < SIDES; side++) leave_by_side(cut, &tile, side);
    leave_by_links(cut, &tile);
}

// Polygons are cheaper than tiles, so they go first, and may find a way round before any tile is drawn.
static bool finds_a_way(Cut *cut, Spot from, Spot to) {
    const Mesh *mesh = cut->ground.mesh;
    QueryRoom *room = cut->room;
    const WallList *pending = &cut->ground.nav->changes.pending;
    Box changed = cut->wall ? bounds_of_shape(cut->wall) : box_empty();
    for (uint32_t i = 0; i < pending->count; i++) changed = box_joined(changed, pending->at[i].bounds);
    changed = mesh_touched_box(mesh, changed);
    cut->has_arrived = false;
    cut->first = tile_at(mesh, changed.low);
    cut->last = tile_at(mesh, changed.high);
    bool ends_in_tile = is_touched(cut, tile_of_polygon(mesh, to.polygon));
    cut->goal_polygon = ends_in_tile ? NONE : to.polygon;
    cut->goal_cell = ends_in_tile ? cell_for(cut, to.at) : NO_CELL;
    memset(room->seen.at, 0, mesh->polygons.count + 2 * (size_t)cut->ground.nav->links.list.count);
    memset(room->rims.at, 0, (rim_index(cut, cut->last) + 1) * sizeof(TileRim));
    room->polygons.count = room->tiles.count = room->landings.count = 0;
    reach_spot(cut, from);
    for (uint32_t next = 0; !cut->has_arrived;) {
        if (next < room->polygons.count) {
            flood_polygon(cut, room->polygons.at[next++]);
            continue;
        }
        if (!room->tiles.count) return false;
        uint32_t tile = room->tiles.at[--room->tiles.count];
        flood_tile(cut, (Cell){(int32_t)(tile & UINT16_MAX), (int32_t)(tile >> 16)});
    }
    return true;
}

muster_status muster_would_cut(const muster_world *world, muster_type_id type, const muster_shape *wall,
                               uint32_t wall_kind, muster_vec from, muster_vec to, bool *cuts) {
    if (!wall || !cuts || !point_is_sound(from) || !point_is_sound(to)) return MUSTER_ERROR_INVALID;
    Cut cut = {.wall = wall};
    muster_status status = shape_check(wall, NULL, NULL);
    if (status == MUSTER_OK) status = ground_of(world, type, &cut.ground);
    if (status != MUSTER_OK) return status;
    cut.room = query_room(world);
    if (!query_room_fits(cut.room, NULL, &world->nav, cut.ground.mesh)) return MUSTER_ERROR_NO_MEMORY;
    Spot start = ground_spot(&cut.ground, from), end = ground_spot(&cut.ground, to);
    *cuts = false;
    bool is_baked = !world->nav.changes.pending.count;
    if (type_passes(world, type, wall_kind) || start.polygon == NONE || end.polygon == NONE ||
        (is_baked && !ground_joins(&cut.ground, start, end)))
        return MUSTER_OK;
    float room = cut.ground.mesh->radius - TOUCHING;
    if (distance_to_wall(&cut, start.at) >= room && distance_to_wall(&cut, end.at) >= room &&
        finds_a_way(&cut, start, end))
        return MUSTER_OK;
    cut.wall = NULL;
    *cuts = is_baked || finds_a_way(&cut, start, end);
    return MUSTER_OK;
}
