// Bakes a flat tile with Recast, and packs it for Detour.
#include "sim/nav/recast_shim.h"

#include "sim/nav/long_contours.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>
#include <iterator>

namespace {

constexpr int CELL_COUNT = TILE_SPAN * TILE_SPAN;
constexpr int MERGE_AREA = 400;    // cells
constexpr float EDGE_ERROR = 1.0F; // cells by which a smoothed outline may stray
constexpr unsigned short TILE_PORTAL = 0x8000;

template <typename Item> Item *allocate(int count) {
    return static_cast<Item *>(rcAlloc(sizeof(Item) * static_cast<size_t>(count), RC_ALLOC_TEMP));
}

// By a bit for each side that has ground.
constexpr std::array<unsigned, 16> CONNECTIONS = [] {
    std::array<unsigned, 16> table{};
    for (unsigned open = 0; open < table.size(); open++)
        for (unsigned side = 0; side < 4; side++)
            if (!(open >> side & 1)) table[open] |= unsigned{RC_NOT_CONNECTED} << 6 * side;
    return table;
}();

// In Recast's order of sides.
unsigned open_sides(const uint8_t *cell, int x, int y) {
    return unsigned{x > 0 && cell[-1]} | unsigned{y + 1 < TILE_SPAN && cell[TILE_SPAN]} << 1 |
           unsigned{x + 1 < TILE_SPAN && cell[1]} << 2 | unsigned{y > 0 && cell[-TILE_SPAN]} << 3;
}

// The ground is flat and already eroded, so the compact field is written directly.
bool fill_field(rcCompactHeightfield &field, const uint8_t *cells) {
    field.width = field.height = TILE_SPAN;
    field.walkableHeight = field.walkableClimb = 1;
    field.cs = field.ch = 1;
    field.bmax[0] = field.bmax[1] = field.bmax[2] = TILE_SPAN;
    field.cells = allocate<rcCompactCell>(CELL_COUNT);
    field.spans = allocate<rcCompactSpan>(CELL_COUNT);
    field.areas = allocate<unsigned char>(CELL_COUNT);
    if (!field.cells || !field.spans || !field.areas) return false;
    unsigned spans = 0;
    for (int y = 0, cell = 0; y < TILE_SPAN; y++)
        for (int x = 0; x < TILE_SPAN; x++, cell++) {
            field.cells[cell] = rcCompactCell{spans & 0xffffffU, cells[cell] != 0};
            if (!cells[cell]) continue;
            field.spans[spans] =
                rcCompactSpan{0, 0, CONNECTIONS[open_sides(cells + cell, x, y)] & 0xffffffU, 1};
            field.areas[spans++] = cells[cell];
        }
    field.spanCount = static_cast<int>(spans);
    return true;
}

// Up to twice round.
const int *corner(const rcContour &contour, int index) {
    return &contour.verts[ptrdiff_t{4} * (index < contour.nverts ? index : index - contour.nverts)];
}

int turn(const int *a, const int *b, const int *c) {
    return (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]);
}

bool lies_on(const int *a, const int *b, const int *point) {
    return turn(a, b, point) == 0 &&
           (point[0] - a[0]) * (point[0] - b[0]) + (point[2] - a[2]) * (point[2] - b[2]) <= 0;
}

// It winds the right way, and neither touches nor crosses itself.
bool is_sound(const rcContour &contour) {
    int winding = 0;
    for (int side = 0; side < contour.nverts; side++) {
        const int *a = corner(contour, side), *b = corner(contour, side + 1);
        winding += turn(contour.verts, a, b);
        int top = std::min(a[2], b[2]), bottom = std::max(a[2], b[2]);
        for (int other = side + 2; other < side + contour.nverts; other++) {
            const int *c = corner(contour, other), *d = corner(contour, other + 1);
            if (std::max(c[2], d[2]) < top || std::min(c[2], d[2]) > bottom) continue;
            if (lies_on(a, b, c) || (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0))
                return false;
        }
    }
    return winding < 0;
}

// Recast's own count takes in numbers that no cell has.
int count_regions(const rcCompactHeightfield &field) {
    std::bitset<RC_BORDER_REG> seen;
    for (int span = 0, last = 0; span < field.spanCount; last = field.spans[span++].reg)
        if (field.spans[span].reg != last && field.spans[span].reg < RC_BORDER_REG)
            seen[field.spans[span].reg] = true;
    return static_cast<int>(seen.reset(0).count());
}

// Smoothing can collapse a region that is a cell or two wide, and so cut a way that the cells leave open.
// Such a region keeps its exact outline, which meets its neighbours at the same corners.
bool trace_contours(rcContext &context, rcCompactHeightfield &field, rcContourSet &contours) {
    if (!rcBuildContours(&context, field, EDGE_ERROR, 0, contours, 0)) return false;
    rcContour *end = contours.conts + contours.nconts;
    if (contours.nconts == count_regions(field) && std::all_of(contours.conts, end, is_sound)) return true;
    rcContourSet exact;
    if (!rcBuildContours(&context, field, 0, 0, exact, 0)) return false;
    for (rcContour *outline = exact.conts; outline < exact.conts + exact.nconts; outline++)
        for (rcContour *smooth = contours.conts; outline->nverts && smooth < end; smooth++) {
            if (smooth->reg != outline->reg || !is_sound(*smooth)) continue;
            std::swap(*smooth, *outline);
            break;
        }
    std::swap(contours.conts, exact.conts);
    std::swap(contours.nconts, exact.nconts);
    return true;
}

// A region of one cell that leads somewhere.
bool is_lone_cell(const rcCompactHeightfield &field, int x, int y) {
    const rcCompactCell &cell = field.cells[y * TILE_SPAN + x];
    bool connected = false;
    for (int side = 0; cell.count && side < 4; side++) {
        const rcCompactCell &next =
            field.cells[(y + rcGetDirOffsetY(side)) * TILE_SPAN + x + rcGetDirOffsetX(side)];
        if (next.count && field.spans[next.index].reg == field.spans[cell.index].reg) return false;
        connected |= next.count;
    }
    return connected;
}

bool add_square(rcContourSet &contours, int x, int y, unsigned char area, unsigned short region) {
    const int corners[] = {x, 0, y, 0, x, 0, y + 1, 0, x + 1, 0, y + 1, 0, x + 1, 0, y, 0};
    auto *longer = allocate<rcContour>(contours.nconts + 1);
    if (!longer) return false;
    std::copy_n(contours.conts, contours.nconts, longer);
    rcFree(contours.conts);
    contours.conts = longer;
    int *kept = allocate<int>(std::size(corners));
    if (!kept) return false;
    std::copy_n(corners, std::size(corners), kept);
    longer[contours.nconts++] = rcContour{kept, 4, nullptr, 0, region, area};
    return true;
}

// Recast traces no outline for a region of one cell, though a way across a tile's corner may need it.
bool add_lone_cells(const rcCompactHeightfield &field, rcContourSet &contours) {
    for (int y = TILE_BORDER; y < TILE_BORDER + TILE_CELLS; y++)
        for (int x = TILE_BORDER; x < TILE_BORDER + TILE_CELLS; x++) {
            unsigned span = field.cells[y * TILE_SPAN + x].index;
            if (is_lone_cell(field, x, y) && !add_square(contours, x - TILE_BORDER, y - TILE_BORDER,
                                                         field.areas[span], field.spans[span].reg))
                return false;
        }
    return true;
}

bool pack_tile(dtNavMeshCreateParams &params, uint32_t column, uint32_t row, BakedTile *baked) {
    params.nvp = POLYGON_POINTS;
    params.tileX = static_cast<int>(column);
    params.tileY = static_cast<int>(row);
    params.bmin[0] = static_cast<float>(column * TILE_CELLS);
    params.bmin[2] = static_cast<float>(row * TILE_CELLS);
    params.bmax[0] = params.bmin[0] + TILE_CELLS;
    params.bmax[2] = params.bmin[2] + TILE_CELLS;
    params.bmax[1] = params.cs = params.ch = params.walkableHeight = params.walkableClimb = 1;
    params.buildBvTree = true;
    baked->polygon_count = static_cast<uint32_t>(params.polyCount);
    return dtCreateNavMeshData(&params, &baked->data, &baked->size);
}

bool bake_open_tile(uint8_t area, uint32_t column, uint32_t row, BakedTile *baked) {
    const unsigned short corners[] = {0, 0, 0, 0, 0, TILE_CELLS, TILE_CELLS, 0, TILE_CELLS, TILE_CELLS, 0, 0};
    const unsigned short flags = 1;
    unsigned short square[2 * POLYGON_POINTS];
    std::fill_n(square, 2 * POLYGON_POINTS, RC_MESH_NULL_IDX);
    for (unsigned short side = 0; side < 4; side++) {
        square[side] = side;
        square[POLYGON_POINTS + side] = TILE_PORTAL | side;
    }
    dtNavMeshCreateParams params{};
    params.verts = corners;
    params.vertCount = 4;
    params.polys = square;
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    return pack_tile(params, column, row, baked);
}

} // namespace

bool recast_bake(const uint8_t *cells, uint32_t column, uint32_t row, BakedTile *baked) {
    *baked = BakedTile{};
    if (std::memcmp(cells, cells + 1, CELL_COUNT - 1) == 0)
        return !cells[0] || bake_open_tile(cells[0], column, row, baked);
    rcContext context(false);
    rcCompactHeightfield field;
    rcContourSet contours;
    rcPolyMesh mesh;
    if (!fill_field(field, cells) || !rcBuildRegionsMonotone(&context, field, TILE_BORDER, 0, MERGE_AREA) ||
        !trace_contours(context, field, contours) || !add_lone_cells(field, contours))
        return false;
    if (contours.nconts == 0) return true;
    if (!build_polygons(context, contours, mesh)) return false;
    if (mesh.npolys == 0) return true;
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyFlags = mesh.flags;
    params.polyAreas = mesh.areas;
    params.polyCount = mesh.npolys;
    return pack_tile(params, column, row, baked);
}

void recast_discard(BakedTile *baked) {
    dtFree(baked->data);
    *baked = BakedTile{};
}
