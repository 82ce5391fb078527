// Marks each tile that the walls outdate, so a bake may be spread over any number of steps and restores.
#include "sim/nav/prebake.h"

#include "sim/base/error.h"
#include "sim/nav/rebuild.h"

enum { TILE_STALE, TILE_BAKED, TILE_JOINED };
enum { TILES_FOR_A_THREAD = 4 };

#define MESH_SHARE 0.75f // of the whole work, roughly

static void forget(Nav *nav, Prebake *job) {
    passes_free(&job->passes, nav->memory);
    mesh_free(&job->mesh, nav->memory);
    walls_free(&job->view, nav->memory);
    array_free(nav->memory, &job->marks);
    lookahead_drop(&job->ahead, nav->memory);
    *job = nav->prebakes.at[--nav->prebakes.count];
}

void prebake_forget_all(Nav *nav) {
    while (nav->prebakes.count) forget(nav, nav->prebakes.at);
    array_free(nav->memory, &nav->prebakes);
}

static Prebake *find(const Nav *nav, float radius, const Passes *passes, uint32_t set) {
    for (uint32_t i = 0; i < nav->prebakes.count; i++) {
        Prebake *job = &nav->prebakes.at[i];
        if (job->radius == radius && passes_equal(&job->passes, job->set, passes, set)) return job;
    }
    return NULL;
}

static bool has_class(const Nav *nav, float radius, const Passes *passes, uint32_t set) {
    for (uint32_t size = 0; size < nav->state.size_count; size++)
        if (nav->state.radii[size] == radius &&
            passes_equal(&nav->passes, nav->state.passes[size], passes, set))
            return true;
    return false;
}

// The new job takes the passes.
static muster_status begin(Nav *nav, float radius, Passes *passes, uint32_t set, muster_error *error) {
    if (nav->prebakes.count == MUSTER_MAX_CLASSES)
        return refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d navmeshes that are baked ahead",
                      MUSTER_MAX_CLASSES);
    if (!array_push(nav->memory, &nav->prebakes, (Prebake){radius, *passes, set, .lent_to = NONE}))
        return refuse_memory(error);
    *passes = (Passes){0};
    Prebake *job = &array_last(&nav->prebakes);
    if (mesh_lay_out(&job->mesh, nav->memory, (Landscape){&nav->walls, &nav->areas, &nav->links}, radius) &&
        array_resize(nav->memory, &job->marks, (size_t)job->mesh.columns * job->mesh.rows, TILE_STALE)) {
        job->stale_count = job->marks.count;
        return MUSTER_OK;
    }
    forget(nav, job);
    return refuse_memory(error);
}

static muster_status bake_some(Nav *nav, Prebake *job, Landscape ground, uint32_t most, muster_error *error) {
    uint32_t tiles[MESH_BATCH], count = 0;
    for (uint32_t tile = 0; tile < job->marks.count && count < most && count < MESH_BATCH; tile++) {
        if (job->marks.at[tile] != TILE_STALE) continue;
        job->marks.at[tile] = TILE_BAKED;
        tiles[count++] = tile;
    }
    job->stale_count -= count;
    return mesh_bake_tiles(&job->mesh, ground, &(Indices){tiles, count, count}, nav->workers, error);
}

static muster_status join(Nav *nav, Prebake *job, Landscape ground, muster_error *error) {
    Indices tiles = {0};
    bool fine = array_reserve(nav->memory, &tiles, job->marks.count);
    for (uint32_t tile = 0; fine && tile < job->marks.count; tile++) {
        if (job->marks.at[tile] == TILE_BAKED) tiles.at[tiles.count++] = tile;
        job->marks.at[tile] = TILE_JOINED;
    }
    job->is_joined = fine && mesh_mend_graph(&job->mesh, nav->memory, ground, &tiles);
    array_free(nav->memory, &tiles);
    if (!job->is_joined) return refuse_memory(error);
    mesh_settle(&job->mesh);
    return MUSTER_OK;
}

// After a failure the job is gone.
static muster_status work_on(Nav *nav, Prebake *job, const Walls *walls, uint32_t most_tiles,
                             muster_error *error) {
    Landscape ground = {walls, &nav->areas, &nav->links};
    muster_status status =
        job->stale_count ? bake_some(nav, job, ground, most_tiles, error) : join(nav, job, ground, error);
    if (status != MUSTER_OK)
        forget(nav, job);
    else if (job->is_joined)
        walls_free(&job->view, nav->memory);
    return status;
}

// The joining counts as one more tile.
static float fraction_of(const Prebake *job) {
    return job->is_joined ? 1 : (float)(job->marks.count - job->stale_count) / (float)(job->marks.count + 1);
}

// It expects the sizes to be spawned in the order in which they were baked. If they are not, or some pass
// walls, the spawn looks for itself.
static void begin_looking(Nav *nav, Prebake *job) {
    Outlook outlook = nav_outlook(nav, nav->state.size_count);
    bool sees_all = true;
    for (uint32_t size = 0; size < outlook.size_count; size++) sees_all &= outlook.seen[size] == outlook.all;
    for (const Prebake *other = nav->prebakes.at; other <= job; other++) {
        outlook.least_radius = lesser(outlook.least_radius, other->radius);
        outlook.largest_radius = greater(outlook.largest_radius, other->radius);
        sees_all &= other->set == PASSES_NOTHING;
    }
    bool is_known = false;
    for (const Prebake *other = nav->prebakes.at; other < job; other++)
        is_known |= lookahead_suits(&other->ahead, &outlook);
    if (sees_all && !is_known)
        lookahead_begin(&job->ahead, outlook.least_radius, outlook.largest_radius);
    else
        lookahead_drop(&job->ahead, nav->memory);
}

static muster_status look_ahead(Nav *nav, Prebake *job, muster_error *error) {
    if (job->ahead.fraction == 0) begin_looking(nav, job);
    if (job->ahead.fraction == 1 || lookahead_advance(&job->ahead, nav->memory, &nav->walls))
        return MUSTER_OK;
    forget(nav, job);
    return refuse_memory(error);
}

static muster_status advance(Nav *nav, Prebake *job, float *fraction, muster_error *error) {
    muster_status status = MUSTER_OK;
    bool needs_view = job->set != PASSES_NOTHING;
    if (!job->is_joined && needs_view && !job->has_view) {
        job->has_view = nav_gather_walls_for(nav, &job->passes, job->set, &job->view);
        if (!job->has_view) status = refuse_memory(error);
    } else if (!job->is_joined) {
        status = work_on(nav, job, needs_view ? &job->view : &nav->walls,
                         TILES_FOR_A_THREAD * workers_count(nav->workers), error);
    }
    if (status == MUSTER_OK && job->is_joined) status = look_ahead(nav, job, error);
    if (status == MUSTER_OK)
        *fraction = MESH_SHARE * fraction_of(job) + (1 - MESH_SHARE) * job->ahead.fraction;
    return status;
}

muster_status prebake_advance(Nav *nav, float radius, const uint32_t *kinds, uint32_t kind_count,
                              float *fraction, muster_error *error) {
    Passes passes = {0};
    uint32_t set;
    muster_status status = passes_number(&passes, nav->memory, kinds, kind_count, &set, error);
    if (status == MUSTER_OK && has_class(nav, radius, &passes, set)) {
        *fraction = 1;
    } else if (status == MUSTER_OK) {
        Prebake *job = find(nav, radius, &passes, set);
        if (!job) status = begin(nav, radius, &passes, set, error);
        if (status == MUSTER_OK)
            status = advance(nav, job ? job : &array_last(&nav->prebakes), fraction, error);
    }
    passes_free(&passes, nav->memory);
    return status;
}

muster_status prebake_lend(Nav *nav, muster_error *error) {
    uint32_t size = nav->state.size_count - 1;
    Prebake *job = find(nav, nav->state.radii[size], &nav->passes, nav->state.passes[size]);
    if (!job) return MUSTER_ERROR_NO_NAVMESH;
    while (!job->is_joined) {
        muster_status status = work_on(nav, job, nav->seen[size], MESH_BATCH, error);
        if (status != MUSTER_OK) return status == MUSTER_ERROR_LIMIT ? MUSTER_ERROR_NO_NAVMESH : status;
        if (nav->progress.report && !nav->progress.report(nav->progress.context, fraction_of(job)))
            return refuse(error, MUSTER_ERROR_CANCELLED, "the bake was cancelled");
    }
    SWAP(Mesh, nav->meshes[size], job->mesh);
    job->lent_to = size;
    return MUSTER_OK;
}

// The tiles that the size class has baked since are marked, like any others under a change.
void prebake_take_back(Nav *nav, uint32_t size_class) {
    for (uint32_t i = 0; i < nav->prebakes.count; i++) {
        Prebake *job = &nav->prebakes.at[i];
        if (job->lent_to != size_class) continue;
        SWAP(Mesh, nav->meshes[size_class], job->mesh);
        mesh_settle(&job->mesh);
        job->lent_to = NONE;
    }
}

void prebake_note_change(Nav *nav, Box changed) {
    for (uint32_t i = 0; i < nav->prebakes.count; i++) {
        Prebake *job = &nav->prebakes.at[i];
        const Mesh *mesh = job->lent_to == NONE ? &job->mesh : &nav->meshes[job->lent_to];
        TileRange range = mesh_tiles_under(mesh, mesh_touched_box(mesh, changed));
        for (uint32_t row = range.top; row <= range.bottom; row++)
            for (uint32_t column = range.left; column <= range.right; column++) {
                uint8_t *mark = &job->marks.at[row * mesh->columns + column];
                job->stale_count += *mark != TILE_STALE;
                *mark = TILE_STALE;
            }
        job->is_joined = job->has_view = false;
        if (job->ahead.fraction > 0) lookahead_drop(&job->ahead, nav->memory);
    }
}
