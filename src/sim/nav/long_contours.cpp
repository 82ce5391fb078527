// Recast merges an outline's triangles by trying every pair again after each merge, and among many small
// walls one outline winds through a whole tile. So Recast only triangulates such an outline, the triangles
// are merged here by the same rule, and Recast gets each polygon back as an outline of its own.
#include "sim/nav/long_contours.h"

#include "sim/nav/recast_shim.h"

#include <RecastAlloc.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace {

constexpr int LONG_CONTOUR = 32;     // corners; Recast is as quick with fewer
constexpr int MOST_CORNERS = 0xfffd; // that Recast takes in one set
constexpr ptrdiff_t STRIDE = 4;      // of a corner in a contour: x, height, y and flags

template <typename Item> struct Scratch : rcScopedDelete<Item> {
    explicit Scratch(ptrdiff_t count)
        : rcScopedDelete<Item>(
              static_cast<Item *>(rcAlloc(sizeof(Item) * static_cast<size_t>(count), RC_ALLOC_TEMP))) {}
};

// A set of contours that belong to others.
struct Loan {
    rcContourSet set;

    Loan(const rcContourSet &like, rcContour *contours, int count) {
        set.conts = contours;
        set.nconts = count;
        set.width = like.width;
        set.height = like.height;
        set.borderSize = like.borderSize;
    }
    Loan(const Loan &) = delete;
    Loan &operator=(const Loan &) = delete;
    ~Loan() {
        set.conts = nullptr;
        set.nconts = 0;
    }
};

// Begins as a triangle.
struct Piece {
    unsigned short corners[POLYGON_POINTS];
    int count;
    int owner; // the piece that it has become a part of, or itself
    int place; // in Merger.listed
};

struct Diagonal {
    int length; // squared
    unsigned short ends[2];
    int triangles[2];
};

// The longest diagonal goes first whose two sides make a convex polygon. One that cannot go never can later,
// since polygons only grow, so each is tried once.
struct Merger {
    const rcPolyMesh &triangles;
    Piece *pieces;
    int *listed; // the pieces that are left, in Recast's order
    int count;

    const unsigned short *point(unsigned short corner) const {
        return &triangles.verts[ptrdiff_t{3} * corner];
    }

    int list_diagonals(Diagonal *diagonals) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            const unsigned short *corners = &triangles.polys[ptrdiff_t{6} * i], *beyond = corners + 3;
            pieces[i] = Piece{{corners[0], corners[1], corners[2]}, 3, i, i};
            listed[i] = i;
            for (int side = 0; side < 3; side++) {
                if (beyond[side] >= i) continue; // which covers the sides that have nothing beyond
                unsigned short from = corners[side], to = corners[(side + 1) % 3];
                int x = point(to)[0] - point(from)[0], y = point(to)[2] - point(from)[2];
                diagonals[found++] = Diagonal{x * x + y * y, {from, to}, {i, beyond[side]}};
            }
        }
        return found;
    }

    // Of the pieces on its two sides, the earlier first.
    std::pair<int, int> places_at(const Diagonal &diagonal) const {
        int places[2];
        for (int side = 0; side < 2; side++) {
            int piece = diagonal.triangles[side];
            while (pieces[piece].owner != piece) piece = pieces[piece].owner;
            places[side] = pieces[piece].place;
        }
        return std::minmax(places[0], places[1]);
    }

    // Appends a piece's corners, from one end of the diagonal the long way round to just before the other.
    static unsigned short *go_round(const Piece &piece, const Diagonal &diagonal, unsigned short *corners) {
        for (int i = 0; i < piece.count; i++) {
            if (std::minmax(piece.corners[i], piece.corners[(i + 1) % piece.count]) !=
                std::minmax(diagonal.ends[0], diagonal.ends[1]))
                continue;
            for (int k = 1; k < piece.count; k++) *corners++ = piece.corners[(i + k) % piece.count];
            break;
        }
        return corners;
    }

    bool is_convex_at(const Piece &piece, int corner) const {
        const unsigned short *a = point(piece.corners[(corner ? corner : piece.count) - 1]),
                             *b = point(piece.corners[corner]),
                             *c = point(piece.corners[corner + 1 < piece.count ? corner + 1 : 0]);
        return (b[0] - a[0]) * (c[2] - a[2]) < (c[0] - a[0]) * (b[2] - a[2]);
    }

    void try_to_remove(const Diagonal &diagonal) {
        auto [earlier, later] = places_at(diagonal);
        Piece &kept = pieces[listed[earlier]], &gone = pieces[listed[later]], both = kept;
        both.count = kept.count + gone.count - 2;
        if (earlier == later || both.count > POLYGON_POINTS ||
            go_round(gone, diagonal, go_round(kept, diagonal, both.corners)) != both.corners + both.count ||
            !is_convex_at(both, 0) || !is_convex_at(both, kept.count - 1))
            return;
        kept = both;
        gone.owner = kept.owner;
        listed[later] = listed[--count];
        pieces[listed[later]].place = later;
    }

    void merge(Diagonal *diagonals) {
        Diagonal *end = diagonals + list_diagonals(diagonals);
        std::sort(diagonals, end, [](const Diagonal &a, const Diagonal &b) {
            return a.length != b.length ? a.length > b.length
                                        : std::lexicographical_compare(a.triangles, a.triangles + 2,
                                                                       b.triangles, b.triangles + 2);
        });
        for (Diagonal *next = diagonals; next < end; next++) {
            for (Diagonal *other = next + 1; other < end && other->length == next->length; other++)
                if (places_at(*other) < places_at(*next)) std::swap(*other, *next);
            try_to_remove(*next);
        }
    }
};

// Where the new contours go, and their corners.
struct Output {
    rcContour *contour;
    int *corner;
    uint64_t *opening; // of each polygon
};

// A polygon's first three corners, which are no other's.
uint64_t opening_of(const unsigned short *points, const unsigned short *corners, int first, int count) {
    static_assert(TILE_CELLS <= UINT8_MAX);
    uint64_t opening = 0;
    for (int i = 0; i < 3; i++) {
        const unsigned short *point = &points[ptrdiff_t{3} * corners[(first + i) % count]];
        opening = opening << 16 | uint64_t{point[0]} << 8 | point[2];
    }
    return opening;
}

// Recast gives a polygon back from another corner on. Sums over its corners would differ in their last bits.
void turn_back(rcPolyMesh &mesh, uint64_t *openings, uint64_t *end) {
    std::sort(openings, end);
    for (int polygon = 0; polygon < mesh.npolys; polygon++) {
        unsigned short *corners = &mesh.polys[ptrdiff_t{2} * POLYGON_POINTS * polygon],
                       *beyond = corners + POLYGON_POINTS;
        auto count = static_cast<int>(std::find(corners, beyond, RC_MESH_NULL_IDX) - corners);
        for (int first = 1; count > 3 && first < count; first++) {
            if (!std::binary_search(openings, end, opening_of(mesh.verts, corners, first, count))) continue;
            std::rotate(corners, corners + first, corners + count);
            std::rotate(beyond, beyond + first, beyond + count);
            break;
        }
    }
}

// Recast takes the marked corners on a tile's border out of the finished mesh.
void mark_corners(const rcContour &contour, int *first, const int *end) {
    for (const int *own = contour.verts; own < contour.verts + STRIDE * contour.nverts; own += STRIDE)
        for (int *corner = first; own[3] & RC_BORDER_VERTEX && corner < end; corner += STRIDE)
            if (corner[0] == own[0] && corner[2] == own[2]) corner[3] = RC_BORDER_VERTEX;
}

// Borrows the output's room for the corners without their marks.
bool triangulate(rcContext &context, const rcContourSet &set, rcContour contour, int *room,
                 rcPolyMesh &triangles) {
    for (ptrdiff_t i = 0; i < STRIDE * contour.nverts; i++) room[i] = i % STRIDE == 3 ? 0 : contour.verts[i];
    contour.verts = room;
    Loan alone(set, &contour, 1);
    return rcBuildPolyMesh(&context, alone.set, 3, triangles);
}

bool cut_up(rcContext &context, const rcContourSet &set, const rcContour &contour, Output &output) {
    rcPolyMesh triangles;
    Scratch<Piece> pieces(contour.nverts);
    Scratch<int> listed(contour.nverts);
    Scratch<Diagonal> diagonals(ptrdiff_t{2} * contour.nverts);
    if (!pieces || !listed || !diagonals || !triangulate(context, set, contour, output.corner, triangles))
        return false;
    Merger merger{triangles, pieces, listed, triangles.npolys};
    merger.merge(diagonals);
    int *first = output.corner;
    for (int place = 0; place < merger.count; place++) {
        const Piece &piece = merger.pieces[merger.listed[place]];
        *output.contour++ = rcContour{output.corner, piece.count, nullptr, 0, contour.reg, contour.area};
        *output.opening++ = opening_of(triangles.verts, piece.corners, 0, piece.count);
        for (int i = 0; i < piece.count; i++, output.corner += STRIDE) {
            std::copy_n(merger.point(piece.corners[i]), 3, output.corner);
            output.corner[3] = 0;
        }
    }
    mark_corners(contour, first, output.corner);
    return true;
}

} // namespace

bool build_polygons(rcContext &context, rcContourSet &contours, rcPolyMesh &mesh) {
    const rcContour *end = contours.conts + contours.nconts;
    int corners = 0, long_corners = 0;
    for (const rcContour *contour = contours.conts; contour < end; contour++)
        (contour->nverts > LONG_CONTOUR ? long_corners : corners) += contour->nverts;
    if (!long_corners || corners + 3 * long_corners > MOST_CORNERS)
        return rcBuildPolyMesh(&context, contours, POLYGON_POINTS, mesh);
    Scratch<rcContour> parts(contours.nconts + long_corners);
    Scratch<int> room(STRIDE * 3 * long_corners);
    Scratch<uint64_t> openings(long_corners);
    if (!parts || !room || !openings) return false;
    Output output{parts, room, openings};
    for (const rcContour *contour = contours.conts; contour < end; contour++) {
        if (contour->nverts <= LONG_CONTOUR)
            *output.contour++ = *contour;
        else if (!cut_up(context, contours, *contour, output))
            return false;
    }
    Loan cut(contours, parts, static_cast<int>(output.contour - parts));
    if (!rcBuildPolyMesh(&context, cut.set, POLYGON_POINTS, mesh)) return false;
    turn_back(mesh, openings, output.opening);
    return true;
}
