// A* over the nodes of a navmesh. Within a convex polygon every node sees every other.
#include "sim/route/search.h"

#include "sim/base/keys.h"
#include "sim/base/wide_vec.h"

#define RING_WIDENING 1.06f // the ring's sides must clear the body, and not only its corners
#define RING_ALLOWANCE 1.0f
#define JUMP_PRICE_RADII 2.0f // so that a link beside an open way is left alone

enum { RING_POINTS = 12, MOST_TOLL_PORTALS = 32, NODES_PER_STEP = 8, STEPS_BETWEEN_CHECKS = 8 };

_Static_assert(RING_POINTS % WIDE_LANES == 0, "a ring is tested in whole vectors");

static const Vec RING[RING_POINTS] = {{1, 0},           {0.866f, 0.5f},  {0.5f, 0.866f},  {0, 1},
                                      {-0.5f, 0.866f},  {-0.866f, 0.5f}, {-1, 0},         {-0.866f, -0.5f},
                                      {-0.5f, -0.866f}, {0, -1},         {0.5f, -0.866f}, {0.866f, -0.5f}};

typedef struct PricedPortal {
    const Portal *line;
    float prices[2]; // by side
} PricedPortal;

// One polygon, as a walk from `from` sees it.
typedef struct Room {
    const Seeker *seeker;
    const Mesh *mesh;
    uint32_t polygon;
    bool has_standing, has_parked;
    const StandingBody *blocker; // for standing_blocks
    PricedPortal *portals;       // room for MOST_TOLL_PORTALS
    uint32_t portal_count;
    Vec from;
    uint32_t visit; // being expanded, or the best so far
    float cost, toll;
    float going; // what a unit of length costs in it
} Room;

typedef void (*NodeAction)(Room *room, uint32_t node, Vec at);

static const Mesh *mesh_of(const Seeker *seeker) {
    return &seeker->nav->meshes[seeker->search->aim.size_class];
}

static inline uint32_t find_visit(const Search *search, const Mesh *mesh, uint32_t node) {
    uint32_t visit = search->visit_of.at[mesh_any_node_slot(mesh, node)];
    return visit < search->visits.count && search->visits.at[visit].node == node ? visit : NONE;
}

static inline Vec ring_point(const Room *room, uint32_t ring_node) {
    const StandingBody *body = &room->seeker->nav->standing.bodies.at[ring_node / RING_POINTS];
    float reach = (body->radius + room->mesh->radius) * RING_WIDENING + RING_ALLOWANCE;
    return add_scaled(body->at, RING[ring_node % RING_POINTS], reach);
}

static void list_priced_portals(Room *room, Box bounds) {
    const Gates *gates = &room->seeker->nav->gates;
    const Toll *toll = room->seeker->toll;
    BoxWalk walk;
    box_walk_box(&walk, &gates->tree, bounds);
    for (uint32_t portal; room->portal_count < MOST_TOLL_PORTALS &&
                          gates_walk_next(gates, seeker_walls(room->seeker), &walk, &portal);) {
        uint32_t gate = gates->portals.at[portal].gate;
        PricedPortal priced = {&gates->portals.at[portal],
                               {toll->price(toll->context, gate, 0), toll->price(toll->context, gate, 1)}};
        if (greater(priced.prices[0], priced.prices[1]) > room->toll)
            room->portals[room->portal_count++] = priced;
    }
}

// polygon_contains, as a bit for each lane.
static uint32_t lanes_within(const Polygon *polygon, WideVec points) {
    WideTest is_outside = {0};
    for (int i = 0, before = polygon->point_count - 1; i < polygon->point_count; before = i++) {
        Vec from = polygon->points[before], side = sub(polygon->points[i], from);
        is_outside |= side.x * (points.y - from.y) - side.y * (points.x - from.x) > 0;
    }
    return wide_bits(~is_outside);
}

static void for_each_ring_node(Room *room, Box bounds, NodeAction action) {
    const Polygon *polygon = mesh_polygon(room->mesh, room->polygon);
    BoxWalk walk;
    box_walk_box(&walk, &room->seeker->nav->standing.tree, box_grown(bounds, 2 * room->mesh->radius));
    for (uint32_t body; box_walk_next(&walk, &body);) {
        if (push_yields(room->seeker->nav->standing.bodies.at[body].push, room->seeker->search->aim.push))
            continue;
        room->has_standing = true;
        --*room->seeker->budget;
        for (uint32_t first = body * RING_POINTS; first < (body + 1) * RING_POINTS; first += WIDE_LANES) {
            VecLanes points;
            FOR_EACH_LANE (lane) vec_put(&points, lane, ring_point(room, first + lane));
            FOR_LANES_IN (lane, lanes_within(polygon, wide_load_vec(&points)))
                action(room, FIRST_OWN_NODE + first + lane, vec_in(&points, lane));
        }
    }
}

static float going_in(const Room *room) {
    const SearchAim *aim = &room->seeker->search->aim;
    uint32_t area = aim->walker ? mesh_polygon(room->mesh, room->polygon)->area : NONE;
    return area == NONE ? 1 : areas_cost(&room->seeker->nav->areas, aim->profile, area);
}

// Inlined, so that the action is too: this is the inner loop of all planning.
__attribute__((always_inline)) static inline void for_each_node(Room *room, NodeAction action) {
    const Seeker *seeker = room->seeker;
    const Polygon *polygon = mesh_polygon(room->mesh, room->polygon);
    Box bounds = polygon_bounds(polygon);
    room->going = going_in(room);
    if (seeker->toll) list_priced_portals(room, bounds);
    room->has_parked = seeker->field && field_may_be_parked(seeker->field, seeker_layer(seeker), bounds);
    if (seeker->search->aim.walker && seeker->nav->standing.bodies.count)
        for_each_ring_node(room, bounds, action);
    const uint32_t *nodes = room->mesh->polygon_nodes.at;
    for (uint32_t i = polygon->first_node; i < polygon->first_node + polygon->node_count; i++)
        action(room, nodes[i], mesh_node(room->mesh, nodes[i])->at);
    *seeker->budget -=
        (1 + polygon->node_count / NODES_PER_STEP) * (1 + room->has_parked) + room->portal_count / 2;
}

// The dearest toll so far, after a straight walk within the room. `near` is the end nearer the origin.
static float toll_after(const Room *room, float toll, Vec near, Vec far) {
    for (const PricedPortal *portal = room->portals; portal < room->portals + room->portal_count; portal++)
        if (segments_cross(near, far, portal->line->a, portal->line->b))
            toll = greater(toll, portal->prices[portal_side(portal->line, near, far)]);
    return toll;
}

// What that walk costs for the bodies on it. It stops counting once `cost` with it is no less than `best`.
static float surcharge(Room *room, Vec near, Vec far, float cost, float best) {
    const Seeker *seeker = room->seeker;
    float sum = 0;
    if (room->has_standing) {
        --*seeker->budget;
        if (standing_blocks(&seeker->nav->standing, seeker->search->aim.push, far, near, room->mesh->radius,
                            &room->blocker))
            sum = PLUG_PRICE;
    }
    if (room->has_parked && cost + sum < best)
        sum += field_surcharge(seeker->field, seeker_layer(seeker), near, far);
    return sum;
}

static inline float walk_cost(const Room *room, Vec to) {
    return distance(room->from, to) * room->going;
}

static uint32_t add_visit(const Room *room, uint32_t node, Vec at) {
    Search *search = room->seeker->search;
    Visit visit = {at, FAR_AWAY, 0, node, NONE, NONE, {room->polygon, NONE}, false, false};
    if (node < FIRST_OWN_NODE) {
        memcpy(visit.polygon, mesh_node(room->mesh, node)->polygon, sizeof visit.polygon);
    } else if (standing_in_the_way(&room->seeker->nav->standing, search->aim.push, at, at,
                                   room->mesh->radius) != NONE) {
        visit.closed = true; // a ring point within another body leads nowhere
    }
    if (!array_push(room->seeker->nav->memory, &search->visits, visit)) return NONE;
    return search->visit_of.at[mesh_any_node_slot(room->mesh, node)] = search->visits.count - 1;
}

// NULL if it is settled already.
static inline Visit *open_visit(const Room *room, uint32_t node, Vec at) {
    Search *search = room->seeker->search;
    uint32_t index = find_visit(search, room->mesh, node);
    if (index == NONE) index = add_visit(room, node, at);
    return index == NONE || search->visits.at[index].closed ? NULL : &search->visits.at[index];
}

static void improve(const Room *room, Visit *visit, float cost, float toll, bool jumps) {
    Search *search = room->seeker->search;
    cost += toll - room->toll;
    if (cost >= visit->cost) return;
    visit->cost = cost;
    visit->toll = toll;
    visit->parent = room->visit;
    visit->jumps = jumps;
    float estimate = cost + distance(visit->at, box_clamp(search->aim.toward, visit->at));
    heap_push(room->seeker->nav->memory, &search->open,
              key_of(estimate, (uint32_t)(visit - search->visits.at)));
}

static inline void relax(Room *room, uint32_t node, Vec at) {
    Visit *visit = open_visit(room, node, at);
    if (!visit) return;
    float cost = room->cost + walk_cost(room, at);
    if (cost < visit->cost)
        improve(room, visit, cost + surcharge(room, room->from, at, cost, visit->cost),
                toll_after(room, room->toll, room->from, at), false);
}

// The search runs against the walk, so it is at the end on which the jump lands.
static void relax_over_link(const Room *room, uint32_t jump) {
    const Seeker *seeker = room->seeker;
    uint32_t node = mesh_first_link_node(room->mesh) + jump;
    if (!links_allow(&seeker->nav->links, jump)) return;
    Visit *visit = open_visit(room, node, mesh_node(room->mesh, node)->at);
    if (!visit) return;
    float toll = seeker->toll ? seeker->toll->price(seeker->toll->context,
                                                    seeker->nav->gates.first_link + jump / 2, jump % 2 == 0)
                              : 0;
    improve(room, visit, room->cost + distance(room->from, visit->at) + JUMP_PRICE_RADII * room->mesh->radius,
            greater(room->toll, toll), true);
}

// A ring may lie across several polygons, with no node between them where the body leaves room.
static void relax_along_ring(Room room, uint32_t ring_node) {
    const Walls *walls = seeker_walls(room.seeker);
    room.has_standing = true;
    for (uint32_t turn = 1; turn < RING_POINTS; turn += RING_POINTS - 2) {
        uint32_t next = ring_node - ring_node % RING_POINTS + (ring_node + turn) % RING_POINTS;
        Vec at = ring_point(&room, next);
        if (walls_clearance(walls, at, room.mesh->radius) < room.mesh->radius ||
            !walls_passable(walls, room.from, at, room.mesh->radius))
            continue;
        room.polygon = mesh_locate(room.mesh, walls, at, room.polygon);
        if (room.polygon == NONE) continue;
        room.going = going_in(&room);
        relax(&room, FIRST_OWN_NODE + next, at);
    }
}

uint32_t search_step(const Seeker *seeker) {
    Search *search = seeker->search;
    PricedPortal portals[MOST_TOLL_PORTALS];
    while (search->open.count) {
        uint32_t index = key_index(heap_pop(&search->open));
        if (search->visits.at[index].closed) continue;
        search->visits.at[index].closed = true;
        Visit visit = search->visits.at[index];
        Room room = {.seeker = seeker,
                     .mesh = mesh_of(seeker),
                     .portals = portals,
                     .from = visit.at,
                     .visit = index,
                     .cost = visit.cost,
                     .toll = visit.toll};
        for (int side = 0; side < 2 && visit.polygon[side] != NONE; side++) {
            room.polygon = visit.polygon[side];
            room.portal_count = 0;
            for_each_node(&room, relax);
        }
        if (index > 0 && visit.node >= FIRST_OWN_NODE)
            relax_along_ring(room, visit.node - FIRST_OWN_NODE);
        else if (index > 0 && search->aim.walker && visit.node >= mesh_first_link_node(room.mesh))
            relax_over_link(&room, (visit.node - mesh_first_link_node(room.mesh)) ^ 1);
        return index;
    }
    return NONE;
}

static void weigh_visit(Room *room, uint32_t index) {
    const Visit *visit = &room->seeker->search->visits.at[index];
    float cost = visit->cost + walk_cost(room, visit->at);
    if (!visit->closed || cost >= room->cost) return;
    cost += surcharge(room, visit->at, room->from, cost, FAR_AWAY) +
            toll_after(room, visit->toll, visit->at, room->from) - visit->toll;
    if (cost >= room->cost) return;
    room->cost = cost;
    room->visit = index;
}

static void weigh_node(Room *room, uint32_t node, Vec at) {
    (void)at;
    uint32_t index = find_visit(room->seeker->search, room->mesh, node);
    if (index != NONE) weigh_visit(room, index);
}

uint32_t search_best_from(const Seeker *seeker, Spot spot, float *cost) {
    PricedPortal portals[MOST_TOLL_PORTALS];
    Room room = {.seeker = seeker,
                 .portals = portals,
                 .mesh = mesh_of(seeker),
                 .polygon = spot.polygon,
                 .from = spot.at,
                 .visit = NONE,
                 .cost = FAR_AWAY};
    for_each_node(&room, weigh_node);
    if (spot.polygon == seeker->search->aim.origin.polygon) weigh_visit(&room, 0);
    *cost = room.cost;
    return room.visit;
}

Reached search_reach(const Seeker *seeker, Spot spot, uint32_t *visit, float *cost) {
    const SearchAim *aim = &seeker->search->aim;
    const Mesh *mesh = mesh_of(seeker);
    if (!mesh_reaches(mesh, mesh_region(mesh, spot.polygon), mesh_region(mesh, aim->origin.polygon)))
        return NEVER;
    float outside = distance(spot.at, box_clamp(aim->toward, spot.at));
    for (;;) {
        float frontier = search_frontier(seeker->search);
        *visit = search_best_from(seeker, spot, cost);
        if (*visit != NONE && frontier >= *cost + outside) return REACHED;
        if (frontier == FAR_AWAY) return NEVER;
        for (int i = 0; i < STEPS_BETWEEN_CHECKS; i++) search_step(seeker);
        if (*seeker->budget <= 0 || seeker->nav->memory->failed) return NOT_YET;
    }
}

bool search_opens(const Seeker *seeker, uint32_t visit, uint32_t polygon) {
    const Search *search = seeker->search;
    if (polygon == search->aim.origin.polygon) return visit == 0;
    const Mesh *mesh = mesh_of(seeker);
    const Polygon *opened = mesh_polygon(mesh, polygon);
    for (uint32_t i = 0; i < opened->node_count; i++) {
        uint32_t other = find_visit(search, mesh, mesh->polygon_nodes.at[opened->first_node + i]);
        if (other != NONE && other != visit && search->visits.at[other].closed) return false;
    }
    return true;
}

float search_frontier(const Search *search) {
    return search->open.count ? key_value(search->open.at[0]) : FAR_AWAY;
}

// One that has ended may name nodes that are no more.
bool search_reindex(Search *search, const Nav *nav) {
    const Mesh *mesh = &nav->meshes[search->aim.size_class];
    size_t slots = mesh->nodes.count + (size_t)nav->standing.bodies.count * RING_POINTS;
    if (slots > search->visit_of.count && !array_resize(nav->memory, &search->visit_of, slots, 0))
        return false;
    for (uint32_t visit = 1; visit < search->visits.count; visit++) {
        uint32_t node = search->visits.at[visit].node;
        if ((node >= FIRST_OWN_NODE || node >> PLACE_BITS < mesh->tiles.count) &&
            mesh_any_node_slot(mesh, node) < slots)
            search->visit_of.at[mesh_any_node_slot(mesh, node)] = visit;
    }
    return true;
}

// A tile beside one that was baked numbers its nodes afresh, and a link may have been shut at its other end.
static uint32_t node_now(const Mesh *mesh, const Visit *visit) {
    if (visit->node >= FIRST_OWN_NODE) return visit->node;
    const Polygon *polygon = mesh_polygon(mesh, visit->polygon[0]);
    uint32_t found = NONE;
    for (uint32_t i = polygon->first_node; i < polygon->first_node + polygon->node_count; i++) {
        uint32_t number = mesh->polygon_nodes.at[i];
        const Node *node = mesh_node(mesh, number);
        if (memcmp(node->polygon, visit->polygon, sizeof node->polygon) == 0 &&
            is_zero(sub(node->at, visit->at)) &&
            (number == visit->node || (found == NONE && node->polygon[1] != NONE)))
            found = number;
    }
    return found;
}

bool search_follow_map(Search *search, const Nav *nav) {
    const Mesh *mesh = &nav->meshes[search->aim.size_class];
    for (uint32_t i = 0; mesh->changed_tiles.count && i < search->visits.count; i++) {
        Visit *visit = &search->visits.at[i];
        if (!mesh_keeps(mesh, visit->polygon[0]) || !mesh_keeps(mesh, visit->polygon[1])) return false;
        if (i) visit->node = node_now(mesh, visit);
        if (i && visit->node == NONE) return false;
    }
    return search_reindex(search, nav);
}

bool search_start(const Seeker *seeker, SearchAim aim) {
    Search *search = seeker->search;
    Memory *memory = seeker->nav->memory;
    search->aim = aim;
    search->visits.count = search->open.count = 0;
    Visit origin = {aim.origin.at, 0, 0, NONE, NONE, NONE, {aim.origin.polygon, NONE}, false, false};
    return search_reindex(search, seeker->nav) && array_push(memory, &search->visits, origin) &&
           heap_push(memory, &search->open, key_of(0, 0));
}

void search_free(Search *search, Memory *memory) {
    array_free(memory, &search->visits);
    array_free(memory, &search->open);
    array_free(memory, &search->visit_of);
}
