// The calls into Recast and DetourCrowd. The figures that are not ours are those of Recast's demo.
#include "bench/crowd_shim.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <new>
#include <vector>

struct crowd {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtCrowd agents;
    float scale = 1; // metres a world unit
    int cells = CROWD_DEMO_CELLS;
    float cell = 1;
    bool tuned = false;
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
constexpr int LONGEST_PATH = 255; // a corridor holds no more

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

// The demo's "good" and "medium" qualities.
void set_avoidance(crowd *peer) {
    dtObstacleAvoidanceParams avoidance = *peer->agents.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = peer->tuned ? 5 : 7;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = peer->tuned ? 2 : 3;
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

} // namespace

crowd *crowd_create(const crowd_def *def) {
    auto *peer = new (std::nothrow) crowd;
    if (!peer) return nullptr;
    peer->scale = NATIVE_RADIUS / def->radius;
    peer->tuned = def->tuned;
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
    params.collisionQueryRange = params.radius * (peer->tuned ? 4.0F : 12.0F);
    params.pathOptimizationRange = params.radius * 30;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO;
    Point at = native(peer, position);
    snap(peer, at);
    int agent = peer->agents.addAgent(at.data(), &params);
    if (agent >= 0) dtVcopy(peer->agents.getEditableAgent(agent)->vel, native(peer, velocity).data());
    return agent;
}

void crowd_send(crowd *peer, int agent, muster_vec goal) {
    dtCrowdAgent *body = peer->agents.getEditableAgent(agent);
    Point target = native(peer, goal);
    dtPolyRef last = snap(peer, target), path[LONGEST_PATH];
    if (!peer->agents.requestMoveTarget(agent, last, target.data())) return;
    int length = 0;
    peer->query.findPath(body->corridor.getFirstPoly(), last, body->npos, target.data(),
                         peer->agents.getFilter(0), path, &length, LONGEST_PATH);
    if (length == 0) return;
    Point end = target; // of a partial path, from where the crowd searches again
    peer->query.closestPointOnPoly(path[length - 1], target.data(), end.data(), nullptr);
    body->corridor.setCorridor(end.data(), path, length);
    body->boundary.reset();
    body->targetState = DT_CROWDAGENT_TARGET_VALID;
    body->targetReplanTime = 0;
}

void crowd_step(crowd *peer) {
    peer->agents.update(1.0F / MUSTER_TICKS_PER_SECOND, nullptr);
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
    std::array<Point, LONGEST_PATH> corners;
    int count = 0;
    peer->query.findStraightPath(body->npos, body->corridor.getTarget(), body->corridor.getPath(),
                                 body->corridor.getPathCount(), corners[0].data(), nullptr, nullptr, &count,
                                 LONGEST_PATH);
    float left = dtVdist2D(count > 0 ? corners[count - 1].data() : body->npos, body->targetPos);
    for (int i = 1; i < count; i++) left += dtVdist2D(corners[i - 1].data(), corners[i].data());
    return left / peer->scale;
}

muster_vec crowd_slide(crowd *peer, int agent, muster_vec by) {
    const dtCrowdAgent *body = peer->agents.getAgent(agent);
    Point wanted = native(peer, by), end = {body->npos[0], 0, body->npos[2]};
    dtVadd(wanted.data(), wanted.data(), body->npos);
    dtPolyRef visited[LONGEST_PATH];
    int count = 0;
    peer->query.moveAlongSurface(body->corridor.getFirstPoly(), body->npos, wanted.data(),
                                 peer->agents.getFilter(0), end.data(), visited, &count, LONGEST_PATH);
    return {end[0] / peer->scale, end[2] / peer->scale};
}

void crowd_pin(crowd *peer, int agent, muster_vec position) {
    dtCrowdAgent *body = peer->agents.getEditableAgent(agent);
    if (body->state != DT_CROWDAGENT_STATE_WALKING) return;
    body->corridor.movePosition(native(peer, position).data(), &peer->query, peer->agents.getFilter(0));
    dtVcopy(body->npos, body->corridor.getPos());
    dtVset(body->vel, 0, 0, 0);
}
