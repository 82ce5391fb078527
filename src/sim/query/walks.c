// Tells where a body can stand and go, and how far that is. The planner's search grows its arrays and minds
// bodies and queues; this one runs to its end in the room that was set aside, over the ground alone.
#include "sim/base/keys.h"
#include "sim/query/asking.h"

#define JUMP_PRICE_RADII 2.0f // as the planner has it
#define COST_ROUNDING 0.05f
#define SLIDE_PRECISION_RADII 0.1f

enum { LOOKS_PAST_A_MISS = 6, TIGHTEN_PASSES = 3 };

// The nodes are the mesh's, then the goal, then the start.
typedef struct Walk {
    TypeGround ground;
    QueryRoom *room;
    Spot from, to;
} Walk;

static Node node_of(const Walk *walk, uint32_t node) {
    if (node < FIRST_OWN_NODE) return *mesh_node(walk->ground.mesh, node);
    Spot end = node == FIRST_OWN_NODE ? walk->to : walk->from;
    return (Node){end.at, {end.polygon, NONE}};
}

static void list_as_open(const Walk *walk, uint32_t index) {
    const WalkVisit *visit = &walk->room->visits.at[index];
    float estimate = visit->cost + distance(node_of(walk, visit->node).at, walk->to.at);
    (void)heap_push(walk->ground.nav->memory, &walk->room->open, key_of(estimate, index));
}

static void relax(const Walk *walk, WalkVisit offer) {
    QueryRoom *room = walk->room;
    uint32_t *listed = &room->visit_of.at[mesh_any_node_slot(walk->ground.mesh, offer.node)], index = *listed;
    if (index >= room->visits.count || room->visits.at[index].node != offer.node)
        index = *listed = room->visits.count++;
    else if (room->visits.at[index].closed || room->visits.at[index].cost <= offer.cost)
        return;
    room->visits.at[index] = offer;
    if (room->open.count < room->open.capacity) {
        list_as_open(walk, index);
        return;
    }
    // At least half of a full heap is outdated.
    room->open.count = 0;
    for (uint32_t i = 0; i < room->visits.count; i++)
        if (!room->visits.at[i].closed) list_as_open(walk, i);
}

static void expand(const Walk *walk, uint32_t index) {
    const Mesh *mesh = walk->ground.mesh;
    WalkVisit visit = walk->room->visits.at[index];
    Node node = node_of(walk, visit.node);
    for (int side = 0; side < 2 && node.polygon[side] != NONE; side++) {
        const Polygon *polygon = mesh_polygon(mesh, node.polygon[side]);
        float price = areas_cost(&walk->ground.nav->areas, walk->ground.profile, polygon->area);
        for (uint32_t i = 0; i < polygon->node_count + (node.polygon[side] == walk->to.polygon); i++) {
            uint32_t next =
                i < polygon->node_count ? mesh->polygon_nodes.at[polygon->first_node + i] : FIRST_OWN_NODE;
            relax(walk, (WalkVisit){next, index,
                                    .cost = visit.cost + price * distance(node.at, node_of(walk, next).at)});
        }
    }
    uint32_t jump = mesh_jump_at(mesh, walk->ground.nav, visit.node);
    if (jump == NONE) return;
    uint32_t landing = mesh_first_link_node(mesh) + (jump ^ 1);
    float cost =
        visit.cost + distance(node.at, mesh_node(mesh, landing)->at) + JUMP_PRICE_RADII * mesh->radius;
    relax(walk, (WalkVisit){landing, index, cost, .jumped = true});
}

// Returns the goal's visit, or NONE.
static uint32_t search(const Walk *walk) {
    QueryRoom *room = walk->room;
    uint32_t goal = FIRST_OWN_NODE;
    room->visits.count = room->open.count = 0;
    relax(walk, (WalkVisit){.node = goal + 1, .parent = NONE});
    while (room->open.count) {
        uint32_t index = key_index(heap_pop(&room->open));
        if (room->visits.at[index].node == goal) return index;
        if (room->visits.at[index].closed) continue;
        room->visits.at[index].closed = true;
        expand(walk, index);
    }
    return NONE;
}

static float weigh(const TypeGround *ground, Vec from, Vec to) {
    return areas_weigh(&ground->nav->areas, ground->profile, from, to, 0);
}

// Whether the straight way from the first point to the last is open, and no dearer than by the others.
static bool may_cut(const TypeGround *ground, const Vec *points, uint32_t count) {
    if (!walls_passable(ground->walls, points[0], points[count - 1], ground->mesh->radius)) return false;
    if (!ground->nav->areas.list.count) return true;
    float spare = COST_ROUNDING - weigh(ground, points[0], points[count - 1]);
    for (uint32_t i = 1; i < count && spare < 0; i++) spare += weigh(ground, points[i - 1], points[i]);
    return spare >= 0;
}

static void drop_points_in_sight(const TypeGround *ground, Points *line) {
    uint32_t kept = 1;
    for (uint32_t at = 0, seen; at + 1 < line->count; at = seen) {
        seen = at + 1;
        for (uint32_t look = seen + 1; look < line->count && look <= seen + LOOKS_PAST_A_MISS; look++)
            if (may_cut(ground, line->at + at, look - at + 1)) seen = look;
        line->at[kept++] = line->at[seen];
    }
    line->count = kept;
}

// Moves a corner along its leg toward `far`, for as long as `near` sees it.
static Vec slide(const TypeGround *ground, Vec near, Vec corner, Vec far) {
    float open = 0, shut = 1, leg = distance(corner, far);
    while ((shut - open) * leg > SLIDE_PRECISION_RADII * ground->mesh->radius) {
        float share = (open + shut) / 2;
        if (may_cut(ground, (Vec[]){near, corner, mix(corner, far, share)}, 3))
            open = share;
        else
            shut = share;
    }
    return mix(corner, far, open);
}

static void add_stretch(const TypeGround *ground, Points *line, muster_walk *sum) {
    Vec *at = line->at;
    for (int pass = 0; pass < TIGHTEN_PASSES; pass++) {
        drop_points_in_sight(ground, line);
        for (uint32_t i = 1; i + 1 < line->count; i++)
            at[i] = slide(ground, at[i + 1], slide(ground, at[i - 1], at[i], at[i + 1]), at[i - 1]);
    }
    for (uint32_t i = 1; i < line->count; i++) {
        sum->length += distance(at[i - 1], at[i]);
        sum->cost += weigh(ground, at[i - 1], at[i]);
    }
    line->count = 0;
}

// From the goal back, one stretch between links at a time.
static void measure(const Walk *walk, uint32_t index, muster_walk *sum) {
    const TypeGround *ground = &walk->ground;
    const WalkVisit *visits = walk->room->visits.at;
    Points *line = &walk->room->line;
    for (line->count = 0; index != NONE; index = visits[index].parent) {
        const WalkVisit *visit = &visits[index];
        Vec at = node_of(walk, visit->node).at;
        line->at[line->count++] = walls_keep_off(ground->walls, at, ground->mesh->radius);
        if (visit->jumped || visit->parent == NONE) add_stretch(ground, line, sum);
        float jump = visit->jumped ? distance(at, node_of(walk, visits[visit->parent].node).at) : 0;
        sum->length += jump;
        sum->cost += jump;
    }
}

static muster_status begin_walk(const muster_world *world, muster_type_id type, Vec from, Vec to,
                                Walk *walk) {
    muster_status status = ground_of(world, type, &walk->ground);
    if (status != MUSTER_OK) return status;
    if (!point_is_sound(from) || !point_is_sound(to)) return MUSTER_ERROR_INVALID;
    walk->room = query_room(world);
    walk->from = ground_spot(&walk->ground, from);
    walk->to = ground_spot(&walk->ground, to);
    return MUSTER_OK;
}

static bool is_one_region(const Walk *walk) {
    return mesh_region(walk->ground.mesh, walk->from.polygon) ==
           mesh_region(walk->ground.mesh, walk->to.polygon);
}

muster_status muster_measure_walk(const muster_world *world, muster_type_id type, muster_vec from,
                                  muster_vec to, muster_walk *walk) {
    Walk own;
    muster_status status = walk ? begin_walk(world, type, from, to, &own) : MUSTER_ERROR_INVALID;
    if (status != MUSTER_OK) return status;
    if (!query_room_fits(own.room, NULL, &world->nav, own.ground.mesh)) return MUSTER_ERROR_NO_MEMORY;
    *walk = (muster_walk){.reachable = ground_joins(&own.ground, own.from, own.to),
                          .from = own.from.polygon == NONE ? from : own.from.at,
                          .to = own.to.polygon == NONE ? to : own.to.at};
    if (!walk->reachable) return MUSTER_OK;
    // The nodes are far apart, so a search can miss a short, straight way.
    if (walls_passable(own.ground.walls, walk->from, walk->to, own.ground.mesh->radius) &&
        weigh(&own.ground, walk->from, walk->to) <= distance(walk->from, walk->to) && is_one_region(&own))
        walk->length = walk->cost = distance(walk->from, walk->to);
    else
        measure(&own, search(&own), walk);
    return MUSTER_OK;
}

muster_status muster_can_reach(const muster_world *world, muster_type_id type, muster_vec from, muster_vec to,
                               bool *reachable) {
    Walk walk;
    muster_status status = reachable ? begin_walk(world, type, from, to, &walk) : MUSTER_ERROR_INVALID;
    if (status == MUSTER_OK) *reachable = ground_joins(&walk.ground, walk.from, walk.to);
    return status;
}

muster_status muster_nearest_ground(const muster_world *world, muster_type_id type, muster_vec at,
                                    muster_vec *ground) {
    TypeGround own;
    muster_status status = ground && point_is_sound(at) ? ground_of(world, type, &own) : MUSTER_ERROR_INVALID;
    if (status != MUSTER_OK) return status;
    Spot spot = ground_spot(&own, at);
    if (spot.polygon == NONE) return MUSTER_ERROR_NO_ROOM;
    *ground = spot.at;
    return MUSTER_OK;
}
