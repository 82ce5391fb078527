// Builds maps for tests, and measures them in double precision.
#include "support/arena.h"

void add_shape(Terrain *terrain, muster_shape shape) {
    REQUIRE(terrain->count < MOST_WALLS);
    terrain->walls[terrain->count++] = shape;
}

void add_of_kind(Terrain *terrain, muster_shape shape, uint32_t kind) {
    add_shape(terrain, shape);
    terrain->kinds[terrain->count - 1] = kind;
}

void add_area(Terrain *terrain, muster_shape shape, uint32_t kind, double cost) {
    REQUIRE(terrain->area_count < MOST_AREAS);
    terrain->areas[terrain->area_count++] = (muster_area){shape, kind, .cost = (float)cost};
}

void add_link(Terrain *terrain, muster_vec from, muster_vec to, bool both_ways) {
    REQUIRE(terrain->link_count < MOST_LINKS);
    terrain->links[terrain->link_count++] = (muster_link){from, to, .both_ways = both_ways};
}

void add_random_terrain(Terrain *terrain, uint32_t *seed) {
    for (uint32_t i = 0; i < 4; i++) {
        muster_vec at = random_point(seed, terrain), to = random_point(seed, terrain);
        double size = random_between(seed, 0.05, 0.3) * terrain->size.x, cost = random_between(seed, 1, 4);
        add_area(terrain, i < 2 ? RECT(at.x, at.y, size, size / 2) : CIRCLE(at.x, at.y, size / 2), i % 2,
                 cost);
        add_link(terrain, random_point(seed, terrain), to, i % 2);
    }
}

void add_rect(Terrain *terrain, double x, double y, double width, double height) {
    add_shape(terrain, (muster_shape){.kind = MUSTER_SHAPE_RECT, .at = AT(x, y), .size = AT(width, height)});
}

void add_circle(Terrain *terrain, muster_vec at, double radius) {
    add_shape(terrain, (muster_shape){.kind = MUSTER_SHAPE_CIRCLE, .at = at, .radius = (float)radius});
}

void add_polygon(Terrain *terrain, const muster_vec *points, uint32_t count) {
    REQUIRE(count <= MOST_CORNERS && terrain->count < MOST_WALLS);
    muster_vec *kept = memcpy(terrain->corners[terrain->count], points, count * sizeof *points);
    add_shape(terrain, (muster_shape){.kind = MUSTER_SHAPE_POLYGON, .points = kept, .point_count = count});
}

muster_vec turned(muster_vec origin, double degrees, muster_vec offset) {
    double cosine = cos(degrees * M_PI / 180), sine = sin(degrees * M_PI / 180);
    return AT(origin.x + offset.x * cosine - offset.y * sine, origin.y + offset.x * sine + offset.y * cosine);
}

void add_turned_rect(Terrain *terrain, muster_vec origin, double degrees, muster_vec low, muster_vec high) {
    muster_vec corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (int i = 0; i < 4; i++) corners[i] = turned(origin, degrees, corners[i]);
    add_polygon(terrain, corners, 4);
}

// Its corners go once around the centre, so it is simple, and seldom convex.
static void add_star(Terrain *terrain, uint32_t *seed, muster_vec centre, double size) {
    muster_vec corners[MOST_CORNERS];
    double start = random_between(seed, 0, 360), turn = next_random(seed) % 2 ? 360 : -360;
    uint32_t count = 3 + next_random(seed) % (MOST_CORNERS - 2);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = turned(centre, start + turn * i / count, AT(random_between(seed, size / 5, size), 0));
    add_polygon(terrain, corners, count);
}

void add_clutter(Terrain *terrain, uint32_t *seed, uint32_t count, double largest) {
    for (uint32_t i = 0; i < count; i++) {
        muster_vec at = random_point(seed, terrain);
        double size = random_between(seed, largest / 10, largest), other = random_between(seed, 0.5, size);
        switch (next_random(seed) % 4) {
        case 0: add_rect(terrain, at.x, at.y, size, other); break;
        case 1: add_circle(terrain, at, size / 2); break;
        case 2: add_star(terrain, seed, at, size); break;
        default: add_turned_rect(terrain, at, random_between(seed, 0, 180), AT(-size, 0), AT(size, 1));
        }
    }
}

double degrees_between(double a, double b) {
    return fabs(remainder(a - b, 360));
}

double bearing_of(muster_vec way) {
    return atan2(way.y, (double)way.x) * 180 / M_PI;
}

double apart(muster_vec a, muster_vec b) {
    double x = (double)a.x - b.x, y = (double)a.y - b.y;
    return sqrt(x * x + y * y);
}

static double outline_distance(const muster_vec *corners, uint32_t count, muster_vec point) {
    double least = INFINITY;
    bool inside = false;
    for (uint32_t i = 0; i < count; i++) {
        muster_vec a = corners[i], b = corners[(i + 1) % count];
        double run = (double)b.x - a.x, rise = (double)b.y - a.y;
        double x = (double)point.x - a.x, y = (double)point.y - a.y;
        double share = (x * run + y * rise) / (run * run + rise * rise);
        share = share < 0 ? 0 : share > 1 ? 1 : share;
        double square = (x - share * run) * (x - share * run) + (y - share * rise) * (y - share * rise);
        if (square < least) least = square;
        if ((a.y > point.y) != (b.y > point.y) && x < y * run / rise) inside = !inside;
    }
    return inside ? -sqrt(least) : sqrt(least);
}

double wall_distance(const muster_shape *wall, muster_vec point) {
    if (wall->kind == MUSTER_SHAPE_CIRCLE) return apart(wall->at, point) - wall->radius;
    if (wall->kind == MUSTER_SHAPE_POLYGON) return outline_distance(wall->points, wall->point_count, point);
    muster_vec low = wall->at, high = {low.x + wall->size.x, low.y + wall->size.y};
    return outline_distance((muster_vec[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, point);
}

double clearance(const Terrain *terrain, muster_vec point) {
    return clearance_for(terrain, 0, point);
}

double clearance_for(const Terrain *terrain, uint32_t passed_kinds, muster_vec point) {
    double least =
        fminf(fminf(point.x, terrain->size.x - point.x), fminf(point.y, terrain->size.y - point.y));
    for (uint32_t i = 0; i < terrain->count; i++)
        if (!terrain->gone[i] && !(passed_kinds >> terrain->kinds[i] & 1))
            least = fmin(least, wall_distance(&terrain->walls[i], point));
    return least;
}

double random_between(uint32_t *seed, double low, double high) {
    return low + (high - low) * next_random(seed) / UINT32_MAX;
}

muster_vec random_point(uint32_t *seed, const Terrain *terrain) {
    double x = random_between(seed, 0, terrain->size.x);
    return AT(x, random_between(seed, 0, terrain->size.y));
}

muster_world_def def_of(const Terrain *terrain) {
    muster_world_def def = muster_world_def_default();
    def.size = terrain->size;
    def.walls = terrain->walls;
    def.wall_kinds = terrain->kinds;
    def.wall_count = terrain->count - terrain->added;
    def.areas = terrain->areas;
    def.area_count = terrain->area_count;
    def.links = terrain->links;
    def.link_count = terrain->link_count;
    return def;
}
