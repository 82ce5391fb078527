// Labels the connected regions. It reads only the pieces, of which most tiles have one.
#include "sim/base/clusters.h"
#include "sim/base/keys.h"
#include "sim/nav/mesh.h"

#define MANY (NONE - 1)

typedef struct Labels {
    Indices roots, regions; // by piece
    Boxes bounds;
    Keys hops;
    Indices reached;
} Labels;

static uint32_t piece_slot(const Mesh *mesh, uint32_t piece) {
    return mesh_tile_of(mesh, piece)->pieces.first + (piece & PLACE_MASK);
}

static void join_pieces(const Mesh *mesh, uint32_t *roots) {
    for (uint32_t i = 0; i < mesh->pieces.count; i++) roots[i] = i;
    for (const MeshTile *tile = mesh->tiles.at; tile < mesh->tiles.at + mesh->tiles.count; tile++)
        for (uint32_t i = 0; i < tile->seams.count; i++) {
            Seam seam = mesh->seams.at[tile->seams.first + i];
            uint32_t own = clusters_root(roots, tile->pieces.first + seam.own);
            roots[clusters_root(roots, piece_slot(mesh, seam.other))] = own;
        }
}

// In the order of their first polygons.
static bool number_regions(const Mesh *mesh, Memory *memory, Labels *labels) {
    for (const MeshTile *tile = mesh->tiles.at; tile < mesh->tiles.at + mesh->tiles.count; tile++)
        for (uint32_t piece = tile->pieces.first; piece < tile->pieces.first + tile->pieces.count; piece++) {
            uint32_t *region = &labels->regions.at[clusters_root(labels->roots.at, piece)];
            if (*region == NONE) {
                *region = labels->bounds.count;
                if (!array_push(memory, &labels->bounds, box_empty())) return false;
            }
            labels->regions.at[piece] = *region;
            labels->bounds.at[*region] =
                box_joined(labels->bounds.at[*region], mesh->pieces.at[piece].bounds);
        }
    return true;
}

static uint32_t region_of_end(const Mesh *mesh, const Labels *labels, uint32_t jump) {
    uint32_t polygon = mesh_link_ends(mesh)[jump].polygon[0];
    if (polygon == NONE) return NONE;
    return labels->regions.at[mesh_tile_of(mesh, polygon)->pieces.first + mesh_polygon(mesh, polygon)->piece];
}

static bool list_hops(const Mesh *mesh, Memory *memory, const Links *links, Labels *labels) {
    for (uint32_t jump = 0; jump < 2 * links->list.count; jump++) {
        uint32_t from = region_of_end(mesh, labels, jump), to = region_of_end(mesh, labels, jump ^ 1);
        if (from != to && links_allow(links, jump) &&
            !array_push(memory, &labels->hops, key_of_whole(from, to)))
            return false;
    }
    return !labels->hops.count ||
           (keys_sort_all(memory, &labels->hops) &&
            array_reset(memory, &labels->reached, 2 * (size_t)labels->bounds.count, 0xff));
}

static void take_labels(Mesh *mesh, Labels *labels) {
    uint32_t *heirs = mesh->heirs.at;
    for (uint32_t region = 0; region < mesh->heirs.count; region++) heirs[region] = NONE;
    for (const MeshTile *tile = mesh->tiles.at; tile < mesh->tiles.at + mesh->tiles.count; tile++)
        for (uint32_t slot = tile->pieces.first; slot < tile->pieces.first + tile->pieces.count; slot++) {
            Piece *piece = &mesh->pieces.at[slot];
            piece->region = labels->regions.at[slot];
            if (piece->settled_region == NONE) continue;
            uint32_t *heir = &heirs[piece->settled_region];
            *heir = *heir == NONE || *heir == piece->region ? piece->region : MANY;
        }
    mesh->regions_moved = false;
    for (uint32_t region = 0; region < mesh->heirs.count; region++) {
        if (heirs[region] == MANY) heirs[region] = NONE;
        mesh->regions_moved |= heirs[region] != region;
    }
    SWAP(Boxes, mesh->region_bounds, labels->bounds);
    SWAP(Keys, mesh->hops, labels->hops);
    SWAP(Indices, mesh->reached, labels->reached);
}

bool mesh_label_regions(Mesh *mesh, Memory *memory, const Links *links) {
    Labels labels = {0};
    bool fine = array_reserve(memory, &labels.roots, mesh->pieces.count) &&
                array_reset(memory, &labels.regions, mesh->pieces.count, 0xff);
    if (fine) join_pieces(mesh, labels.roots.at);
    fine = fine && number_regions(mesh, memory, &labels) && list_hops(mesh, memory, links, &labels) &&
           array_reserve(memory, &mesh->heirs, labels.bounds.count); // for mesh_settle
    if (fine) take_labels(mesh, &labels);
    void *arrays[] = {&labels.roots, &labels.regions, &labels.bounds, &labels.hops, &labels.reached};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
    return fine;
}

void mesh_settle(Mesh *mesh) {
    if (!mesh->changed_tiles.count) return;
    for (uint32_t i = 0; i < mesh->pieces.count; i++)
        mesh->pieces.at[i].settled_region = mesh->pieces.at[i].region;
    while (mesh->changed_tiles.count)
        mesh->tiles.at[mesh->changed_tiles.at[--mesh->changed_tiles.count]].has_changed = false;
    mesh->heirs.count = mesh->region_bounds.count;
    mesh->regions_moved = false;
}
