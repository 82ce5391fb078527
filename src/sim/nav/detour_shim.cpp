// Keeps baked tiles in a Detour mesh, and queries it.
#include "sim/nav/recast_shim.h"

#include <DetourAlloc.h>
#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <new>

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    uint32_t columns = 0;
    bool ready = false; // its tiles own their data, and Detour does not
};

namespace {

constexpr int REFERENCE_BITS = 22; // for tile and polygon together
constexpr unsigned MOST_POLYGON_BITS = 15;

const dtMeshTile *tile_at(const Detour *detour, uint32_t tile) {
    return detour->mesh.getTileAt(static_cast<int>(tile % detour->columns),
                                  static_cast<int>(tile / detour->columns), 0);
}

TilePolygon polygon_of(const Detour *detour, const dtMeshTile *tile, const dtPoly *polygon) {
    return {static_cast<uint32_t>(tile->header->y) * detour->columns + static_cast<uint32_t>(tile->header->x),
            static_cast<uint32_t>(polygon - tile->polys)};
}

bool links_to(const dtMeshTile *tile, const dtPoly *polygon, dtPolyRef target) {
    for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next)
        if (tile->links[link].ref == target) return true;
    return false;
}

struct NearbyQuery final : dtPolyQuery {
    const Detour *detour = nullptr;
    float centre[3] = {0, 0, 0};
    void (*visit)(void *, TilePolygon, muster_vec) = nullptr;
    void *context = nullptr;

    void process(const dtMeshTile *tile, dtPoly **polygons, dtPolyRef *references, int count) override {
        for (int i = 0; i < count; i++) {
            float nearest[3];
            if (dtStatusSucceed(detour->query.closestPointOnPolyBoundary(references[i], centre, nearest)))
                visit(context, polygon_of(detour, tile, polygons[i]), muster_vec{nearest[0], nearest[2]});
        }
    }
};

} // namespace

Detour *detour_create(uint32_t columns, uint32_t rows) {
    void *room = dtAlloc(sizeof(Detour), DT_ALLOC_PERM);
    if (!room) return nullptr;
    auto *detour = new (room) Detour;
    detour->columns = columns;
    unsigned tile_bits = dtIlog2(dtNextPow2(columns * rows));
    dtNavMeshParams params{};
    params.tileWidth = params.tileHeight = TILE_CELLS;
    params.maxTiles = static_cast<int>(columns * rows);
    params.maxPolys = 1 << std::min(REFERENCE_BITS - tile_bits, MOST_POLYGON_BITS);
    // Routes come from our own search, so the query needs next to no nodes.
    detour->ready =
        dtStatusSucceed(detour->mesh.init(&params)) && dtStatusSucceed(detour->query.init(&detour->mesh, 16));
    if (detour->ready) return detour;
    detour_destroy(detour);
    return nullptr;
}

void detour_destroy(Detour *detour) {
    if (!detour) return;
    const dtNavMesh &mesh = detour->mesh;
    // A tile that was removed has no header, but still points at the data that it gave back.
    for (int tile = 0; detour->ready && tile < mesh.getMaxTiles(); tile++)
        if (mesh.getTile(tile)->header) dtFree(mesh.getTile(tile)->data);
    detour->~Detour();
    dtFree(detour);
}

uint32_t detour_most_polygons(const Detour *detour) {
    return static_cast<uint32_t>(detour->mesh.getParams()->maxPolys);
}

void detour_swap_tile(Detour *detour, uint32_t tile, BakedTile *baked) {
    BakedTile former{};
    if (const dtMeshTile *old = tile_at(detour, tile)) {
        former.polygon_count = static_cast<uint32_t>(old->header->polyCount);
        detour->mesh.removeTile(detour->mesh.getTileRef(old), &former.data, &former.size);
    }
    // This allocates nothing, and the mesh has a place for every tile, so it cannot fail.
    if (baked->data) detour->mesh.addTile(baked->data, baked->size, 0, 0, nullptr);
    *baked = former;
}

uint8_t detour_polygon_mark(const Detour *detour, TilePolygon polygon) {
    return tile_at(detour, polygon.tile)->polys[polygon.index].getArea();
}

uint32_t detour_polygon_count(const Detour *detour, uint32_t tile) {
    const dtMeshTile *found = tile_at(detour, tile);
    return found ? static_cast<uint32_t>(found->header->polyCount) : 0;
}

uint32_t detour_polygon_points(const Detour *detour, TilePolygon polygon, muster_vec *points) {
    const dtMeshTile *tile = tile_at(detour, polygon.tile);
    const dtPoly &found = tile->polys[polygon.index];
    for (int i = 0; i < found.vertCount; i++) {
        const float *point = &tile->verts[size_t{3} * found.verts[i]];
        points[i] = muster_vec{point[0], point[2]};
    }
    return found.vertCount;
}

uint32_t detour_polygon_links(const Detour *detour, TilePolygon polygon, TileLink *links, uint32_t capacity) {
    const dtMeshTile *tile = tile_at(detour, polygon.tile);
    dtPolyRef own = detour->mesh.getPolyRefBase(tile) | polygon.index;
    uint32_t count = 0;
    for (unsigned link = tile->polys[polygon.index].firstLink; link != DT_NULL_LINK && count < capacity;
         link = tile->links[link].next) {
        const dtMeshTile *far_tile = nullptr;
        const dtPoly *far_polygon = nullptr;
        detour->mesh.getTileAndPolyByRefUnsafe(tile->links[link].ref, &far_tile, &far_polygon);
        links[count++] = TileLink{polygon_of(detour, far_tile, far_polygon), tile->links[link].edge,
                                  links_to(far_tile, far_polygon, own)};
    }
    return count;
}

void detour_nearby(const Detour *detour, muster_vec point, float reach,
                   void (*visit)(void *context, TilePolygon polygon, muster_vec nearest), void *context) {
    NearbyQuery nearby;
    nearby.detour = detour;
    nearby.centre[0] = point.x;
    nearby.centre[2] = point.y;
    nearby.visit = visit;
    nearby.context = context;
    const float extents[] = {reach, 2, reach};
    const dtQueryFilter filter;
    detour->query.queryPolygons(nearby.centre, extents, &filter, &nearby);
}
