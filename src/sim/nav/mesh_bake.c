// Bakes a size class's tiles, a batch at a time on all threads.
#include "sim/nav/mesh.h"

#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/nav/raster.h"

// A cell of a quarter radius opens every gap of 2.5 radii; on large maps half a radius opens those of 3.
#define LARGE_MAP_SIDE 8192
#define SPARE_RADII 0.02f

enum { BATCH = 32 };

typedef struct Batch {
    Mesh *mesh;
    Landscape ground;
    uint32_t count, tiles[BATCH];
    BakedTile baked[BATCH];
    bool done[BATCH];
} Batch;

// Two open cells side by side must have a whole radius of room between their centres too.
static float cell_clearance(const Mesh *mesh) {
    return length(vec(mesh->radius, mesh->cell_size / 2)) + SPARE_RADII * mesh->radius;
}

static void bake_tiles(void *context, uint32_t begin, uint32_t end) {
    Batch *batch = context;
    const Mesh *mesh = batch->mesh;
    int margin = (int)ceilf(AREA_MARGIN_RADII * mesh->radius / mesh->cell_size);
    uint8_t cells[TILE_SPAN * TILE_SPAN];
    for (uint32_t i = begin; i < end; i++) {
        uint32_t column = batch->tiles[i] % mesh->columns, row = batch->tiles[i] / mesh->columns;
        raster_tile(batch->ground.walls, mesh->cell_size, cell_clearance(mesh), column, row, cells);
        raster_areas(batch->ground.areas, mesh->cell_size, margin, column, row, cells);
        batch->done[i] = recast_bake(cells, column, row, &batch->baked[i]);
    }
}

static muster_status check_tile(const Batch *batch, uint32_t i, muster_error *error) {
    uint32_t most = detour_most_polygons(batch->mesh->detour);
    if (batch->baked[i].polygon_count > most)
        return refuse(error, MUSTER_ERROR_LIMIT,
                      "the walls are too intricate for radius %g: past the limit of %u polygons in one tile",
                      batch->mesh->radius, most);
    return batch->done[i] ? MUSTER_OK : refuse_memory(error);
}

// Empties the batch. `former` has room for the tiles that are replaced, or is NULL if there are none.
static muster_status bake_batch(Batch *batch, Workers *workers, SwappedTiles *former, muster_error *error) {
    muster_status status = MUSTER_OK;
    workers_run(workers, bake_tiles, batch, batch->count, 1);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (status == MUSTER_OK) status = check_tile(batch, i, error);
        if (status == MUSTER_OK) detour_swap_tile(batch->mesh->detour, batch->tiles[i], &batch->baked[i]);
        if (status == MUSTER_OK && former)
            former->at[former->count++] =
                (SwappedTile){batch->mesh->detour, batch->tiles[i], batch->baked[i]};
        else
            recast_discard(&batch->baked[i]);
    }
    batch->mesh->tiles_baked += batch->count;
    batch->count = 0;
    return status;
}

muster_status mesh_bake(Mesh *mesh, Memory *memory, Landscape ground, float radius, Workers *workers,
                        muster_progress progress, muster_error *error) {
    Vec size = ground.walls->size;
    *mesh = (Mesh){.radius = radius,
                   .cell_size = radius / (greater(size.x, size.y) > LARGE_MAP_SIDE ? 2.0f : 4.0f)};
    mesh->columns = (uint32_t)ceilf(size.x / (mesh->cell_size * TILE_CELLS));
    mesh->rows = (uint32_t)ceilf(size.y / (mesh->cell_size * TILE_CELLS));
    mesh->detour = detour_create(mesh->columns, mesh->rows);
    muster_status status = mesh->detour ? MUSTER_OK : refuse_memory(error);
    Batch batch = {.mesh = mesh, .ground = ground};
    for (uint32_t next = 0, tiles = mesh->columns * mesh->rows; next < tiles && status == MUSTER_OK;) {
        while (batch.count < BATCH && next < tiles) batch.tiles[batch.count++] = next++;
        status = bake_batch(&batch, workers, NULL, error);
        if (status == MUSTER_OK && progress.report &&
            !progress.report(progress.context, (float)next / (float)tiles))
            status = refuse(error, MUSTER_ERROR_CANCELLED, "the bake was cancelled");
    }
    if (status == MUSTER_OK && !mesh_build_graph(mesh, memory, ground)) status = refuse_memory(error);
    if (status != MUSTER_OK) mesh_free(mesh, memory);
    return status;
}

static bool list_touched(const Mesh *mesh, Memory *memory, Box changed, Keys *tiles) {
    Box box = box_grown(changed, cell_clearance(mesh) + (TILE_BORDER + 1) * mesh->cell_size);
    for (uint32_t row = mesh_tile_at(mesh, box.low.y, mesh->rows);
         row <= mesh_tile_at(mesh, box.high.y, mesh->rows); row++)
        for (uint32_t column = mesh_tile_at(mesh, box.low.x, mesh->columns);
             column <= mesh_tile_at(mesh, box.high.x, mesh->columns); column++)
            if (!array_push(memory, tiles, key_of_whole(row * mesh->columns + column, 0))) return false;
    return true;
}

muster_status mesh_rebake(Mesh *mesh, Memory *memory, Landscape ground, const Box *changed, uint32_t count,
                          Workers *workers, SwappedTiles *former, muster_error *error) {
    Keys tiles = {0};
    bool fine = true;
    for (uint32_t i = 0; fine && i < count; i++) fine = list_touched(mesh, memory, changed[i], &tiles);
    fine = fine && keys_sort_all(memory, &tiles) &&
           array_reserve(memory, former, (size_t)former->count + tiles.count);
    muster_status status = fine ? MUSTER_OK : refuse_memory(error);
    Batch batch = {.mesh = mesh, .ground = ground};
    for (uint32_t i = 0; i < tiles.count && status == MUSTER_OK; i++) {
        if (!i || tiles.at[i] != tiles.at[i - 1]) batch.tiles[batch.count++] = key_whole(tiles.at[i]);
        if (batch.count == BATCH || i + 1 == tiles.count) status = bake_batch(&batch, workers, former, error);
    }
    array_free(memory, &tiles);
    return status;
}

void mesh_free(Mesh *mesh, Memory *memory) {
    detour_destroy(mesh->detour);
    mesh_free_graph(mesh, memory);
    *mesh = (Mesh){0};
}
