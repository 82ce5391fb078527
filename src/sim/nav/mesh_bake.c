// Bakes a size class's tiles, a batch at a time on all threads.
#include "sim/nav/mesh.h"

#include "sim/base/error.h"
#include "sim/nav/raster.h"

// A cell of a quarter radius opens every gap of 2.5 radii; on large maps half a radius opens those of 3.
#define LARGE_MAP_SIDE 8192
#define SPARE_RADII 0.02f

enum { BATCH = 32 };

typedef struct Batch {
    const Mesh *mesh;
    const Walls *walls;
    uint32_t first;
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
    uint8_t cells[TILE_SPAN * TILE_SPAN];
    for (uint32_t i = begin; i < end; i++) {
        uint32_t column = (batch->first + i) % mesh->columns, row = (batch->first + i) / mesh->columns;
        raster_tile(batch->walls, mesh->cell_size, cell_clearance(mesh), column, row, cells);
        batch->done[i] = recast_bake(cells, column, row, &batch->baked[i]);
    }
}

static muster_status install_tile(Mesh *mesh, Batch *batch, uint32_t i, muster_error *error) {
    if (batch->baked[i].polygon_count > detour_most_polygons(mesh->detour))
        return refuse(error, MUSTER_ERROR_LIMIT,
                      "the walls are too intricate for radius %g: past the limit of %u polygons in one tile",
                      mesh->radius, detour_most_polygons(mesh->detour));
    if (!batch->done[i] || !detour_set_tile(mesh->detour, batch->first + i, &batch->baked[i]))
        return refuse_memory(error);
    return MUSTER_OK;
}

muster_status mesh_bake(Mesh *mesh, Memory *memory, const Walls *walls, float radius, Workers *workers,
                        muster_progress progress, muster_error *error) {
    bool large = greater(walls->size.x, walls->size.y) > LARGE_MAP_SIDE;
    *mesh = (Mesh){.radius = radius, .cell_size = radius / (large ? 2.0f : 4.0f)};
    mesh->columns = (uint32_t)ceilf(walls->size.x / (mesh->cell_size * TILE_CELLS));
    mesh->rows = (uint32_t)ceilf(walls->size.y / (mesh->cell_size * TILE_CELLS));
    mesh->detour = detour_create(mesh->columns, mesh->rows);
    muster_status status = mesh->detour ? MUSTER_OK : refuse_memory(error);
    uint32_t tiles = mesh->columns * mesh->rows;
    for (uint32_t first = 0; first < tiles && status == MUSTER_OK; first += BATCH) {
        Batch batch = {.mesh = mesh, .walls = walls, .first = first};
        uint32_t count = tiles - first < BATCH ? tiles - first : BATCH;
        workers_run(workers, bake_tiles, &batch, count, 1);
        for (uint32_t i = 0; i < count; i++) {
            if (status == MUSTER_OK) status = install_tile(mesh, &batch, i, error);
            recast_discard(&batch.baked[i]);
        }
        if (status == MUSTER_OK && progress.report &&
            !progress.report(progress.context, (float)(first + count) / (float)tiles))
            status = refuse(error, MUSTER_ERROR_CANCELLED, "the bake was cancelled");
    }
    if (status == MUSTER_OK && !mesh_build_graph(mesh, memory)) status = refuse_memory(error);
    if (status != MUSTER_OK) mesh_free(mesh, memory);
    return status;
}

void mesh_free(Mesh *mesh, Memory *memory) {
    detour_destroy(mesh->detour);
    array_free(memory, &mesh->tile_start);
    array_free(memory, &mesh->polygons);
    array_free(memory, &mesh->nodes);
    array_free(memory, &mesh->polygon_nodes);
    array_free(memory, &mesh->region_bounds);
    *mesh = (Mesh){0};
}
