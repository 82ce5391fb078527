// Spreads a search over the mesh, and queues the lattice points of each polygon that it reaches.
#include "sim/route/flood.h"

#include <stdlib.h>

#include "sim/base/keys.h"

#define ROW_HEIGHT 0.8660254f // pitches
#define FARTHEST_FIT 0.6f     // pitches that a point may be moved to reach the ground
#define FITTED_DELAY 0.7f     // pitches; a moved point must not crowd out the lattice's own
#define LINK_PITCHES 1.5f     // kept clear around the end of a link
#define MOUTH_PITCHES 1.0f    // kept clear in front of a gate
// The search knows distances only at its nodes, so it has to be this far past a point to be sure of its turn.
#define LEAD_FACTOR 1.1f
#define LEAD_RADII 8.0f

enum { AXIS_EDGES = 16, POINTS_PER_STEP = 4, MEASURE_STEPS = 4 };

typedef struct Flooder {
    Flood *flood;
    Seeker seeker;
    Toll toll;
} Flooder;

static float gate_price(const void *context, uint32_t index, int side) {
    const Flooder *flooder = context;
    const Gate *gate = &flooder->seeker.nav->gates.list.at[index];
    (void)side;
    return gate->width <= flooder->flood->aim.widest_gate && !gate_is_dead_end(gate)
               ? flooder->flood->aim.gate_price
               : 0;
}

static const Walls *flood_walls(const Flooder *flooder) {
    return nav_walls(flooder->seeker.nav, flooder->flood->aim.size_class);
}

static const Mesh *mesh_of(const Flooder *flooder) {
    return &flooder->seeker.nav->meshes[flooder->flood->aim.size_class];
}

static void offer(Flood *flood, Memory *memory, Candidate candidate, float key) {
    if (array_push(memory, &flood->candidates, candidate))
        heap_push(memory, &flood->order, key_of(key, flood->candidates.count - 1));
}

// The nearest point of the polygon, if a wall and not another polygon lies between.
static bool fit_to_polygon(const Polygon *polygon, Vec point, float reach, Vec *fitted) {
    *fitted = polygon_nearest(polygon, point);
    float apart = distance(*fitted, point);
    for (int i = 0; apart <= reach && i < polygon->point_count; i++) {
        Edge side = {polygon->points[i], polygon->points[(i + 1) % polygon->point_count], 0};
        if (!(polygon->open_edges >> i & 1) && edge_distance(&side, point) < apart + 0.01f) return true;
    }
    return false;
}

static void offer_point(const Flooder *flooder, uint32_t index, Vec point) {
    const FloodAim *aim = &flooder->flood->aim;
    const Nav *nav = flooder->seeker.nav;
    const Mesh *mesh = mesh_of(flooder);
    const Polygon *polygon = mesh_polygon(mesh, index);
    Vec at = point;
    if (!polygon_contains(polygon, point)) {
        if (!fit_to_polygon(polygon, point, FARTHEST_FIT * aim->pitch, &at)) return;
        if (distance(at, point) < mesh->radius &&
            walls_passable(flood_walls(flooder), at, point, mesh->radius) &&
            walls_clearance(flood_walls(flooder), point, mesh->radius) >= mesh->radius)
            at = point;
    }
    float delay = is_zero(sub(at, point)) ? 0 : FITTED_DELAY * aim->pitch;
    offer(flooder->flood, nav->memory, (Candidate){at, index, false, false},
          distance(at, aim->origin.at) + delay);
}

static void offer_polygon(const Flooder *flooder, uint32_t index) {
    const FloodAim *aim = &flooder->flood->aim;
    const Polygon *polygon = mesh_polygon(mesh_of(flooder), index);
    Box box = box_empty(); // in pitches along the axis and across it
    for (int i = 0; i < polygon->point_count; i++) {
        Vec offset = scale(sub(polygon->points[i], aim->origin.at), 1 / aim->pitch);
        box = box_with(box, vec(dot(offset, aim->axis), cross(aim->axis, offset)));
    }
    box = box_grown(box, FARTHEST_FIT);
    int points = 0;
    for (int row = (int)ceilf(box.low.y / ROW_HEIGHT); (float)row * ROW_HEIGHT <= box.high.y; row++) {
        float shift = (float)row / 2;
        Vec start = add_scaled(aim->origin.at, right_of(aim->axis), (float)row * ROW_HEIGHT * aim->pitch);
        for (int column = (int)ceilf(box.low.x - shift); (float)column + shift <= box.high.x;
             column++, points++) {
            int ring = (abs(row) + abs(column) + abs(row + column)) / 2;
            if (ring > 0 && (aim->rings < 0 || ring <= aim->rings))
                offer_point(flooder, index,
                            add_scaled(start, aim->axis, ((float)column + shift) * aim->pitch));
        }
    }
    *flooder->seeker.budget -= points / POINTS_PER_STEP;
}

static void spread(const Flooder *flooder) {
    uint32_t visit = search_step(&flooder->seeker);
    for (int side = 0; visit != NONE && side < 2; side++) {
        uint32_t polygon = flooder->flood->search.visits.at[visit].polygon[side];
        if (polygon != NONE && search_opens(&flooder->seeker, visit, polygon))
            offer_polygon(flooder, polygon);
    }
}

// A body just outside a mouth plugs it as well as one inside.
static float mouth_price(const Flooder *flooder, Vec at) {
    const Gates *gates = &flooder->seeker.nav->gates;
    float reach = MOUTH_PITCHES * flooder->flood->aim.pitch;
    BoxWalk walk;
    box_walk_box(&walk, &gates->tree, box_around(at, reach));
    for (uint32_t index; gates_walk_next(gates, flood_walls(flooder), &walk, &index);) {
        const Portal *portal = &gates->portals.at[index];
        float price = gate_price(flooder, portal->gate, 0);
        if (price > 0 && segment_distance_squared(at, portal->a, portal->b) < squared(reach))
            return price / 2;
    }
    const FloodAim *aim = &flooder->flood->aim;
    return links_end_near(&flooder->seeker.nav->links, at, LINK_PITCHES * aim->pitch) ? aim->gate_price / 2
                                                                                      : 0;
}

// What the way on foot costs beyond the straight line, or FAR_AWAY if a body does not fit there.
static float measure(const Flooder *flooder, Candidate *candidate) {
    const Nav *nav = flooder->seeker.nav;
    Vec origin = flooder->flood->aim.origin.at;
    float radius = mesh_of(flooder)->radius;
    *flooder->seeker.budget -= MEASURE_STEPS;
    if (walls_clearance(flood_walls(flooder), candidate->at, radius) < radius) {
        candidate->at = walls_keep_off(flood_walls(flooder), candidate->at, radius + WALL_ALLOWANCE);
        if (walls_clearance(flood_walls(flooder), candidate->at, radius) < radius) return FAR_AWAY;
    }
    float extra = FAR_AWAY, cost;
    if (walls_passable(flood_walls(flooder), origin, candidate->at, radius))
        extra = gates_toll(&nav->gates, flood_walls(flooder), flooder->seeker.toll, origin, candidate->at);
    if (extra > 0 &&
        search_best_from(&flooder->seeker, (Spot){candidate->at, candidate->polygon}, &cost) != NONE)
        extra = lesser(extra, greater(0, cost - distance(origin, candidate->at)));
    return extra + mouth_price(flooder, candidate->at);
}

static float farthest_key(const FloodAim *aim) {
    return aim->rings < 0 ? FAR_AWAY / 2
                          : 2 * (float)aim->rings * aim->pitch + (aim->rings ? aim->gate_price : 0);
}

FloodResult flood_next(Flood *flood, const Nav *nav, int64_t *budget, Spot *spot) {
    Flooder flooder = {flood, {&flood->search, nav, NULL, budget, NULL}, {gate_price, &flooder}};
    if (flood->aim.gate_price > 0) flooder.seeker.toll = &flooder.toll;
    float limit = farthest_key(&flood->aim), lead = LEAD_RADII * mesh_of(&flooder)->radius;
    for (; *budget > 0 && !nav->memory->failed; --*budget) {
        float key = flood->order.count ? key_value(flood->order.at[0]) : FAR_AWAY;
        if (key > 0 && search_frontier(&flood->search) < lesser(key, limit) * LEAD_FACTOR + lead) {
            spread(&flooder);
            continue;
        }
        if (key > limit) return FLOOD_DRY;
        uint32_t index = key_index(flood->last = heap_pop(&flood->order));
        Candidate *candidate = &flood->candidates.at[index];
        float extra = candidate->measured ? 0 : measure(&flooder, candidate);
        candidate->measured = true;
        if (extra == 0) {
            *spot = (Spot){candidate->at, candidate->polygon};
            return FLOOD_FOUND;
        }
        if (extra < FAR_AWAY) heap_push(nav->memory, &flood->order, key_of(key + extra, index));
    }
    return FLOOD_OUT_OF_BUDGET;
}

void flood_offer(Flood *flood, Memory *memory, Spot spot, float key) {
    offer(flood, memory, (Candidate){spot.at, spot.polygon, false, false}, key);
}

void flood_put_off(Flood *flood, Memory *memory, float extra) {
    flood->candidates.at[key_index(flood->last)].put_off = true;
    heap_push(memory, &flood->order, key_of(key_value(flood->last) + extra, key_index(flood->last)));
}

bool flood_is_open_to(Flood *flood, const Nav *nav, Vec at) {
    Flooder flooder = {flood, {.nav = nav}, {gate_price, &flooder}};
    return walls_passable(flood_walls(&flooder), flood->aim.origin.at, at, mesh_of(&flooder)->radius / 2) &&
           gates_toll(&nav->gates, flood_walls(&flooder), &flooder.toll, flood->aim.origin.at, at) +
                   mouth_price(&flooder, at) ==
               0;
}

// Rows that run along a nearby wall fill a corridor without gaps.
static Vec choose_axis(const Nav *nav, const FloodAim *aim) {
    Edge edges[AXIS_EDGES];
    Vec origin = aim->origin.at, axis = vec(1, 0);
    float radius = nav->meshes[aim->size_class].radius, nearest = FAR_AWAY;
    uint32_t count = walls_gather(nav_walls(nav, aim->size_class), origin, 2 * aim->pitch, edges, AXIS_EDGES);
    for (const Edge *edge = edges; count <= AXIS_EDGES && edge < edges + count; edge++) {
        Vec along = direction(edge->a, edge->b), run = scale(along, 2 * aim->pitch);
        if (is_zero(along) || edge_distance(edge, origin) >= nearest) continue;
        if (!walls_passable(nav_walls(nav, aim->size_class), origin, add(origin, run), radius) &&
            !walls_passable(nav_walls(nav, aim->size_class), origin, sub(origin, run), radius))
            continue;
        nearest = edge_distance(edge, origin);
        axis = along;
    }
    return axis;
}

bool flood_start(Flood *flood, const Nav *nav, FloodAim aim) {
    aim.axis = choose_axis(nav, &aim);
    flood->aim = aim;
    flood->candidates.count = flood->order.count = 0;
    float radius = nav->meshes[aim.size_class].radius;
    if (walls_clearance(nav_walls(nav, aim.size_class), aim.origin.at, radius) >= radius)
        offer(flood, nav->memory, (Candidate){aim.origin.at, aim.origin.polygon, true, false}, 0);
    SearchAim everywhere = {.size_class = aim.size_class, .origin = aim.origin, .toward = nav_bounds(nav)};
    return search_start(&(Seeker){.search = &flood->search, .nav = nav}, everywhere) && !nav->memory->failed;
}

void flood_free(Flood *flood, Memory *memory) {
    search_free(&flood->search, memory);
    array_free(memory, &flood->candidates);
    array_free(memory, &flood->order);
}
