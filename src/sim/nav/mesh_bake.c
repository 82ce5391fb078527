// Bakes a size class's tiles, a batch at a time on all threads.
#include "sim/nav/mesh.h"

#include "sim/base/error.h"
#include "sim/nav/raster.h"

// A cell of a quarter radius opens every gap of 2.5 radii; on large maps half a radius opens those of 3.
#define LARGE_MAP_SIDE 8192
#define SPARE_RADII 0.02f

// A tile that was taken out of a mesh.
typedef struct SwappedTile {
    uint32_t tile;
    BakedTile baked;
} SwappedTile;
typedef ARRAY(SwappedTile) SwappedTiles;

typedef struct Batch {
    Mesh *mesh;
    Landscape ground;
    bool is_strict;
    const uint32_t *tiles;
    BakedTile baked[MESH_BATCH];
    bool done[MESH_BATCH];
} Batch;

// Two open cells side by side must have a whole radius of room between their centres too.
float mesh_cell_clearance(const Mesh *mesh) {
    return length(vec(mesh->radius, mesh->cell_size / 2)) + SPARE_RADII * mesh->radius;
}

Box mesh_touched_box(const Mesh *mesh, Box changed) {
    return box_grown(changed, mesh_cell_clearance(mesh) + (TILE_BORDER + 1) * mesh->cell_size);
}

static bool bake_tile(const Batch *batch, uint32_t tile, BakedTile *baked) {
    const Mesh *mesh = batch->mesh;
    int margin = (int)ceilf(AREA_MARGIN_RADII * mesh->radius / mesh->cell_size);
    uint32_t column = tile % mesh->columns, row = tile / mesh->columns;
    uint8_t cells[TILE_SPAN * TILE_SPAN];
    raster_tile(batch->ground.walls, mesh->cell_size, mesh_cell_clearance(mesh), column, row, cells);
    raster_areas(batch->ground.areas, mesh->cell_size, margin, column, row, cells);
    for (int block = 2; recast_bake(cells, column, row, baked); block *= 2) {
        if (batch->is_strict || baked->polygon_count <= detour_most_polygons(mesh->detour)) return true;
        recast_discard(baked);
        raster_coarsen(cells, block);
    }
    return false;
}

static void bake_tiles(void *context, uint32_t begin, uint32_t end) {
    Batch *batch = context;
    for (uint32_t i = begin; i < end; i++)
        batch->done[i] = bake_tile(batch, batch->tiles[i], &batch->baked[i]);
}

static muster_status check_tile(const Batch *batch, uint32_t i, muster_error *error) {
    uint32_t most = detour_most_polygons(batch->mesh->detour);
    if (batch->baked[i].polygon_count > most)
        return refuse(error, MUSTER_ERROR_LIMIT,
                      "the walls are too intricate for radius %g: past the limit of %u polygons in one tile",
                      batch->mesh->radius, most);
    return batch->done[i] ? MUSTER_OK : refuse_memory(error);
}

// `former` has room for the tiles that are replaced, or is NULL if there are none.
static muster_status bake_batch(Batch *batch, const Indices *tiles, uint32_t first, Workers *workers,
                                SwappedTiles *former, muster_error *error) {
    uint32_t count = tiles->count - first < MESH_BATCH ? tiles->count - first : MESH_BATCH;
    muster_status status = MUSTER_OK;
    batch->tiles = tiles->at + first;
    workers_run(workers, bake_tiles, batch, count, 1);
    for (uint32_t i = 0; i < count; i++) {
        if (status == MUSTER_OK) status = check_tile(batch, i, error);
        if (status == MUSTER_OK) detour_swap_tile(batch->mesh->detour, batch->tiles[i], &batch->baked[i]);
        if (status == MUSTER_OK && former)
            former->at[former->count++] = (SwappedTile){batch->tiles[i], batch->baked[i]};
        else
            recast_discard(&batch->baked[i]);
    }
    batch->mesh->tiles_baked += count;
    return status;
}

muster_status mesh_bake_tiles(Mesh *mesh, Landscape ground, const Indices *tiles, Workers *workers,
                              muster_error *error) {
    return bake_batch(&(Batch){.mesh = mesh, .ground = ground, .is_strict = true}, tiles, 0, workers, NULL,
                      error);
}

bool mesh_lay_out(Mesh *mesh, Memory *memory, Landscape ground, float radius) {
    *mesh = (Mesh){.radius = radius};
    Vec size = ground.walls->size;
    mesh->cell_size = mesh->radius / (greater(size.x, size.y) > LARGE_MAP_SIDE ? 2.0f : 4.0f);
    mesh->columns = (uint32_t)ceilf(size.x / (mesh->cell_size * TILE_CELLS));
    mesh->rows = (uint32_t)ceilf(size.y / (mesh->cell_size * TILE_CELLS));
    mesh->detour = detour_create(mesh->columns, mesh->rows);
    uint32_t count = mesh->columns * mesh->rows, ends = 2 * ground.links->list.count;
    if (!mesh->detour || !array_resize(memory, &mesh->tiles, count + 1, 0) ||
        !array_resize(memory, &mesh->nodes, ends, 0xff))
        return false;
    mesh->tiles.at[count].nodes.count = ends;
    return true;
}

muster_status mesh_bake(Mesh *mesh, Memory *memory, Landscape ground, float radius, bool is_strict,
                        Workers *workers, muster_progress progress, muster_error *error) {
    Indices tiles = {0};
    bool has_room = mesh_lay_out(mesh, memory, ground, radius) &&
                    array_resize(memory, &tiles, (size_t)mesh->columns * mesh->rows, 0);
    for (uint32_t tile = 0; tile < tiles.count; tile++) tiles.at[tile] = tile;
    muster_status status = has_room ? MUSTER_OK : refuse_memory(error);
    Batch batch = {.mesh = mesh, .ground = ground, .is_strict = is_strict};
    for (uint32_t first = 0; first < tiles.count && status == MUSTER_OK; first += MESH_BATCH) {
        status = bake_batch(&batch, &tiles, first, workers, NULL, error);
        if (status == MUSTER_OK && progress.report &&
            !progress.report(progress.context, (float)mesh->tiles_baked / (float)tiles.count))
            status = refuse(error, MUSTER_ERROR_CANCELLED, "the bake was cancelled");
    }
    if (status == MUSTER_OK && !mesh_mend_graph(mesh, memory, ground, &tiles)) status = refuse_memory(error);
    array_free(memory, &tiles);
    if (status == MUSTER_OK)
        mesh_settle(mesh);
    else
        mesh_free(mesh, memory);
    return status;
}

static bool list_touched(Mesh *mesh, Memory *memory, const Boxes *changed, Indices *tiles) {
    bool fine = true;
    for (uint32_t i = 0; i < changed->count; i++) {
        TileRange range = mesh_tiles_under(mesh, mesh_touched_box(mesh, changed->at[i]));
        for (uint32_t row = range.top; row <= range.bottom; row++)
            for (uint32_t tile = row * mesh->columns + range.left;
                 fine && tile <= row * mesh->columns + range.right; tile++)
                if (!mesh->tiles.at[tile].is_listed)
                    fine = mesh->tiles.at[tile].is_listed = array_push(memory, tiles, tile);
    }
    for (uint32_t i = 0; i < tiles->count; i++) mesh->tiles.at[tiles->at[i]].is_listed = false;
    return fine;
}

bool mesh_rebake(Mesh *mesh, Memory *memory, Landscape ground, const Boxes *changed, Workers *workers) {
    if (!changed->count) return true;
    Indices tiles = {0};
    SwappedTiles former = {0};
    Batch batch = {.mesh = mesh, .ground = ground};
    bool fine = list_touched(mesh, memory, changed, &tiles) && array_reserve(memory, &former, tiles.count);
    for (uint32_t first = 0; fine && first < tiles.count; first += MESH_BATCH)
        fine = bake_batch(&batch, &tiles, first, workers, &former, NULL) == MUSTER_OK;
    fine = fine && mesh_mend_graph(mesh, memory, ground, &tiles);
    for (uint32_t i = 0; i < former.count; i++) {
        if (!fine) detour_swap_tile(mesh->detour, former.at[i].tile, &former.at[i].baked);
        recast_discard(&former.at[i].baked);
    }
    array_free(memory, &former);
    array_free(memory, &tiles);
    memory->failed |= !fine; // Recast's memory is not the world's
    return fine;
}

void mesh_free(Mesh *mesh, Memory *memory) {
    detour_destroy(mesh->detour);
    void *arrays[] = {&mesh->tiles,   &mesh->polygons,      &mesh->nodes,         &mesh->polygon_nodes,
                      &mesh->pieces,  &mesh->seams,         &mesh->region_bounds, &mesh->hops,
                      &mesh->reached, &mesh->changed_tiles, &mesh->heirs};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
    *mesh = (Mesh){0};
}
