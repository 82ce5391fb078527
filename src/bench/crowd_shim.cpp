// The calls into Recast and DetourCrowd. The figures that are not ours are those of Recast's demo.
#include "bench/crowd_shim.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <vector>

struct crowd {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtCrowd agents;
    float scale = 1; // metres a world unit
    int cells = CROWD_DEMO_CELLS;
    float cell = 1;
    crowd_tuning tuning{};
    std::vector<int> corridor_room; // by agent, in polygons; 0 while it has DetourCrowd's own corridor
    std::vector<dtPolyRef> path;    // scratch, and so is
    std::vector<float> corners;
    // By link, as Detour wants them:
    std::vector<float> link_ends, link_reaches;
    std::vector<unsigned short> link_flags;
    std::vector<unsigned char> link_areas, link_ways;
};

namespace {

constexpr float NATIVE_RADIUS = 0.6F, NATIVE_HEIGHT = 2;
constexpr float CELL_HEIGHT = 0.2F, EDGE_ERROR = 1.3F;
constexpr int HEIGHT_CELLS = 10, CLIMB_CELLS = 4, LONGEST_EDGE_CELLS = 40, LEAST_REGION = 64,
              MERGED_REGION = 400;
constexpr int REFERENCE_BITS = 22, SEARCH_NODES = 65535, WIDEST_SNAP = 256;
constexpr int CROWDS_LONGEST_PATH = 256; // that its own searches give
constexpr int LONGEST_SLIDE = 255;

using Point = std::array<float, 3>;

Point native(const crowd *peer, muster_vec point) {
    return {point.x * peer->scale, 0, point.y * peer->scale};
}

bool fill_field(const crowd *peer, rcContext &context, const uint8_t *cells, const Point &low,
                rcCompactHeightfield &compact) {
    const Point high = {low[0] + CROWD_TILE_SPAN * peer->cell, NATIVE_HEIGHT,
                        low[2] + CROWD_TILE_SPAN * peer->cell};
    rcHeightfield field;
    if (!rcCreateHeightfield(&context, field, CROWD_TILE_SPAN, CROWD_TILE_SPAN, low.data(), high.data(),
                             peer->cell, CELL_HEIGHT))
        return false;
    for (int i = 0; i < CROWD_TILE_SPAN * CROWD_TILE_SPAN; i++) {
        if (cells[i] &&
            !rcAddSpan(&context, field, i % CROWD_TILE_SPAN, i / CROWD_TILE_SPAN, 0, 1, cells[i], 1))
            return false;
    }
    return rcBuildCompactHeightfield(&context, HEIGHT_CELLS, CLIMB_CELLS, field, compact);
}

bool bake_polygons(const crowd *peer, const uint8_t *cells, const Point &low, rcPolyMesh &polygons) {
    rcContext context(false);
    rcCompactHeightfield field;
    rcContourSet contours;
    return fill_field(peer, context, cells, low, field) &&
           rcErodeWalkableArea(&context, peer->cells, field) && rcBuildDistanceField(&context, field) &&
           rcBuildRegions(&context, field, CROWD_TILE_BORDER, LEAST_REGION, MERGED_REGION) &&
           rcBuildContours(&context, field, EDGE_ERROR, LONGEST_EDGE_CELLS, contours) &&
           (contours.nconts == 0 || rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons));
}

dtNavMeshCreateParams tile_of(const rcPolyMesh &polygons, int column, int row) {
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyFlags = polygons.flags;
    tile.polyAreas = polygons.areas;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.tileX = column;
    tile.tileY = row;
    dtVcopy(tile.bmin, polygons.bmin);
    dtVcopy(tile.bmax, polygons.bmax);
    tile.walkableHeight = NATIVE_HEIGHT;
    tile.walkableRadius = NATIVE_RADIUS;
    tile.walkableClimb = CLIMB_CELLS * CELL_HEIGHT;
    tile.cs = polygons.cs;
    tile.ch = CELL_HEIGHT;
    tile.buildBvTree = true;
    return tile;
}

void take_links(crowd *peer, const crowd_def *def) {
    for (const muster_link *link = def->links; link < def->links + def->link_count; link++) {
        for (const Point &end : {native(peer, link->from), native(peer, link->to)})
            peer->link_ends.insert(peer->link_ends.end(), end.begin(), end.end());
        peer->link_ways.push_back(link->both_ways ? DT_OFFMESH_CON_BIDIR : 0);
    }
    peer->link_reaches.assign(def->link_count, 2 * NATIVE_RADIUS);
    peer->link_flags.assign(def->link_count, 1);
    peer->link_areas.assign(def->link_count, 1);
}

// Detour keeps those that begin in the tile, and joins them only to the tiles around it.
void add_links(const crowd *peer, dtNavMeshCreateParams &tile) {
    tile.offMeshConCount = static_cast<int>(peer->link_ways.size());
    tile.offMeshConVerts = peer->link_ends.data();
    tile.offMeshConRad = peer->link_reaches.data();
    tile.offMeshConFlags = peer->link_flags.data();
    tile.offMeshConAreas = peer->link_areas.data();
    tile.offMeshConDir = peer->link_ways.data();
}

void set_avoidance(crowd *peer) {
    const crowd_tuning &tuning = peer->tuning;
    dtObstacleAvoidanceParams avoidance = *peer->agents.getObstacleAvoidanceParams(0);
    avoidance.velBias = tuning.bias;
    avoidance.horizTime = tuning.horizon;
    avoidance.weightDesVel = tuning.desired_weight;
    avoidance.weightCurVel = tuning.current_weight;
    avoidance.weightSide = tuning.side_weight;
    avoidance.weightToi = tuning.impact_weight;
    avoidance.adaptiveDivs = static_cast<unsigned char>(tuning.divisions);
    avoidance.adaptiveRings = static_cast<unsigned char>(tuning.rings);
    avoidance.adaptiveDepth = static_cast<unsigned char>(tuning.depth);
    peer->agents.setObstacleAvoidanceParams(0, &avoidance);
}

// Moves the point onto the mesh, from however deep in a wall. 0 if there is none.
dtPolyRef snap(crowd *peer, Point &point) {
    dtPolyRef polygon = 0;
    const Point wanted = point;
    for (int growth = 1; polygon == 0 && growth <= WIDEST_SNAP; growth *= 4) {
        Point reach;
        dtVscale(reach.data(), peer->agents.getQueryHalfExtents(), static_cast<float>(growth));
        peer->query.findNearestPoly(wanted.data(), reach.data(), peer->agents.getFilter(0), &polygon,
                                    point.data());
    }
    return polygon;
}

// DetourCrowd gives a corridor room for 256 polygons, and asserts that it never holds that many, though its
// own searches can. Nor do they have the nodes to find the rest of a longer way. So a corridor gets room for
// its whole path, and for any of those.
bool make_room(crowd *peer, int agent, int length) {
    if (peer->corridor_room[agent] > std::max(length, CROWDS_LONGEST_PATH)) return true;
    int room = length + CROWDS_LONGEST_PATH + 1;
    dtCrowdAgent *body = peer->agents.getEditableAgent(agent);
    dtPolyRef first = body->corridor.getFirstPoly();
    // It can be neither grown nor assigned, so one that is known to be good is moved into its place.
    alignas(dtPathCorridor) std::array<unsigned char, sizeof(dtPathCorridor)> storage;
    auto *roomy = new (storage.data()) dtPathCorridor;
    if (!roomy->init(room)) return false;
    roomy->reset(first, body->npos);
    body->corridor.~dtPathCorridor();
    std::memcpy(static_cast<void *>(&body->corridor), storage.data(), storage.size());
    peer->corridor_room[agent] = room;
    return true;
}

} // namespace

crowd *crowd_create(const crowd_def *def) {
    auto *peer = new (std::nothrow) crowd;
    if (!peer) return nullptr;
    peer->scale = NATIVE_RADIUS / def->radius;
    peer->tuning = def->tuning;
    peer->cells = def->cells;
    peer->cell = NATIVE_RADIUS / static_cast<float>(def->cells);
    dtNavMeshParams params{};
    params.tileWidth = params.tileHeight = CROWD_TILE_CELLS * peer->cell;
    params.maxTiles = static_cast<int>(def->columns * def->rows);
    params.maxPolys = 1 << (REFERENCE_BITS - dtIlog2(dtNextPow2(def->columns * def->rows)));
    if (dtStatusFailed(peer->mesh.init(&params)) ||
        dtStatusFailed(peer->query.init(&peer->mesh, SEARCH_NODES)) ||
        !peer->agents.init(static_cast<int>(def->capacity), def->largest_radius * peer->scale, &peer->mesh)) {
        delete peer;
        return nullptr;
    }
    set_avoidance(peer);
    for (int step = 0; step <= CROWD_MOST_COST_STEPS; step++)
        peer->agents.getEditableFilter(0)->setAreaCost(1 + step,
                                                       1 + static_cast<float>(step) / CROWD_STEPS_PER_COST);
    try {
        take_links(peer, def);
        peer->corridor_room.resize(def->capacity);
        peer->path.resize(SEARCH_NODES);
        peer->corners.resize(3 * size_t{SEARCH_NODES});
    } catch (const std::bad_alloc &) {
        delete peer;
        return nullptr;
    }
    return peer;
}

void crowd_destroy(crowd *peer) {
    delete peer;
}

bool crowd_bake_tile(crowd *peer, uint32_t column, uint32_t row, const uint8_t *cells) {
    int x = static_cast<int>(column), y = static_cast<int>(row);
    peer->mesh.removeTile(peer->mesh.getTileRefAt(x, y, 0), nullptr, nullptr);
    const Point low = {
        static_cast<float>(x) * CROWD_TILE_CELLS * peer->cell - CROWD_TILE_BORDER * peer->cell, 0,
        static_cast<float>(y) * CROWD_TILE_CELLS * peer->cell - CROWD_TILE_BORDER * peer->cell};
    rcPolyMesh polygons;
    if (!bake_polygons(peer, cells, low, polygons)) return false;
    if (polygons.npolys == 0) return true;
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams tile = tile_of(polygons, x, y);
    add_links(peer, tile);
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &data, &size)) return false;
    if (dtStatusSucceed(peer->mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) return true;
    dtFree(data);
    return false;
}

int crowd_add(crowd *peer, const muster_type_def *type, muster_vec position, muster_vec velocity) {
    dtCrowdAgentParams params{};
    params.radius = type->radius * peer->scale;
    params.height = NATIVE_HEIGHT;
    params.maxSpeed = type->speed * peer->scale;
    params.maxAcceleration = type->acceleration * peer->scale;
    params.collisionQueryRange = params.radius * peer->tuning.range;
    params.separationWeight = peer->tuning.separation;
    params.pathOptimizationRange = params.radius * 30;
    params.updateFlags = DT_CROWD_OPTIMIZE_TOPO;
    if (peer->tuning.shortcuts > 0) params.updateFlags |= DT_CROWD_OPTIMIZE_VIS;
    if (peer->tuning.anticipate > 0) params.updateFlags |= DT_CROWD_ANTICIPATE_TURNS;
    if (peer->tuning.depth > 0) params.updateFlags |= DT_CROWD_OBSTACLE_AVOIDANCE;
    if (peer->tuning.separation > 0) params.updateFlags |= DT_CROWD_SEPARATION;
    Point at = native(peer, position);
    snap(peer, at);
    int agent = peer->agents.addAgent(at.data(), &params);
    if (agent >= 0) dtVcopy(peer->agents.getEditableAgent(agent)->vel, native(peer, velocity).data());
    return agent;
}

bool crowd_send(crowd *peer, int agent, muster_vec goal) {
    dtCrowdAgent *body = peer->agents.getEditableAgent(agent);
    Point target = native(peer, goal);
    dtPolyRef last = snap(peer, target), *path = peer->path.data();
    int length = 0;
    peer->query.findPath(body->corridor.getFirstPoly(), last, body->npos, target.data(),
                         peer->agents.getFilter(0), path, &length, SEARCH_NODES);
    if (!make_room(peer, agent, length)) {
        crowd_stop(peer, agent);
        return false;
    }
    if (!peer->agents.requestMoveTarget(agent, last, target.data()) || length == 0) return true;
    Point end = target; // of a partial path, from where the crowd searches again
    peer->query.closestPointOnPoly(path[length - 1], target.data(), end.data(), nullptr);
    body->corridor.setCorridor(end.data(), path, length);
    body->boundary.reset();
    body->targetState = DT_CROWDAGENT_TARGET_VALID;
    body->targetReplanTime = 0;
    return true;
}

void crowd_step(crowd *peer) {
    peer->agents.update(1 / peer->tuning.rate, nullptr);
}

void crowd_stop(crowd *peer, int agent) {
    peer->agents.resetMoveTarget(agent);
}

void crowd_remove(crowd *peer, int agent) {
    peer->agents.removeAgent(agent);
}

void crowd_set_pace(crowd *peer, int agent, float speed, float acceleration) {
    dtCrowdAgentParams &params = peer->agents.getEditableAgent(agent)->params;
    params.maxSpeed = speed * peer->scale;
    params.maxAcceleration = acceleration * peer->scale;
}

muster_vec crowd_position(crowd *peer, int agent) {
    const dtCrowdAgent *body = peer->agents.getAgent(agent);
    return {body->npos[0] / peer->scale, body->npos[2] / peer->scale};
}

muster_vec crowd_velocity(crowd *peer, int agent) {
    const dtCrowdAgent *body = peer->agents.getAgent(agent);
    return {body->vel[0] / peer->scale, body->vel[2] / peer->scale};
}

bool crowd_is_jumping(crowd *peer, int agent) {
    return peer->agents.getAgent(agent)->state == DT_CROWDAGENT_STATE_OFFMESH;
}

float crowd_way_left(crowd *peer, int agent) {
    const dtCrowdAgent *body = peer->agents.getAgent(agent);
    float *corner = peer->corners.data();
    int count = 0;
    peer->query.findStraightPath(body->npos, body->corridor.getTarget(), body->corridor.getPath(),
                                 body->corridor.getPathCount(), corner, nullptr, nullptr, &count,
                                 SEARCH_NODES);
    float left = 0;
    for (int i = 1; i < count; i++, corner += 3) left += dtVdist2D(corner, corner + 3);
    left += dtVdist2D(count > 0 ? corner : body->npos, body->targetPos);
    return left / peer->scale;
}

muster_vec crowd_slide(crowd *peer, int agent, muster_vec by) {
    const dtCrowdAgent *body = peer->agents.getAgent(agent);
    Point wanted = native(peer, by), end = {body->npos[0], 0, body->npos[2]};
    dtVadd(wanted.data(), wanted.data(), body->npos);
    dtPolyRef visited[LONGEST_SLIDE];
    int count = 0;
    peer->query.moveAlongSurface(body->corridor.getFirstPoly(), body->npos, wanted.data(),
                                 peer->agents.getFilter(0), end.data(), visited, &count, LONGEST_SLIDE);
    return {end[0] / peer->scale, end[2] / peer->scale};
}

void crowd_pin(crowd *peer, int agent, muster_vec position) {
    dtCrowdAgent *body = peer->agents.getEditableAgent(agent);
    if (body->state != DT_CROWDAGENT_STATE_WALKING) return;
    body->corridor.movePosition(native(peer, position).data(), &peer->query, peer->agents.getFilter(0));
    dtVcopy(body->npos, body->corridor.getPos());
    dtVset(body->vel, 0, 0, 0);
}
