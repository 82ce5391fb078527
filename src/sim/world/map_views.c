// The views of muster_inspect.h that show the map: walls, navmeshes and gates.
#include "muster_inspect.h"
#include "sim/nav/rebuild.h"
#include "sim/world/world.h"

#include <xxhash.h>

uint32_t muster_inspect_map_revision(const muster_world *world) {
    return world->nav.state.edit_count + world->nav.state.map_revision;
}

uint32_t muster_inspect_tiles_baked(const muster_world *world) {
    uint32_t count = 0;
    for (uint32_t size = 0; size < world->nav.state.size_count; size++)
        count += world->nav.meshes[size].tiles_baked;
    return count;
}

muster_status muster_inspect_walls(const muster_world *world, muster_vec low, muster_vec high,
                                   void (*visit)(void *context, muster_wall_id wall,
                                                 const muster_shape *shape),
                                   void *context) {
    const Walls *walls = &world->nav.walls;
    Memory memory = {.allocator = world->memory.allocator};
    Points points = {0};
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, (Box){low, high});
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Wall *wall = &walls->list.at[index];
        const Edge *edges = &walls->edges.at[wall->first_edge];
        if (!array_resize(&memory, &points, wall->edge_count, 0)) break;
        for (uint32_t i = 0; i < wall->edge_count; i++) points.at[i] = edges[i].a;
        muster_shape shape = {.kind = MUSTER_SHAPE_POLYGON, .points = points.at, .point_count = points.count};
        if (edges->radius > 0)
            shape = (muster_shape){.kind = MUSTER_SHAPE_CIRCLE, .at = edges->a, .radius = edges->radius};
        visit(context, (muster_wall_id){wall->serial}, &shape);
    }
    array_free(&memory, &points);
    return memory.failed ? MUSTER_ERROR_NO_MEMORY : MUSTER_OK;
}

uint32_t muster_inspect_wall_kind(const muster_world *world, muster_wall_id wall) {
    uint32_t index = nav_find_wall(&world->nav, wall.serial);
    return index == NONE ? 0 : world->nav.walls.list.at[index].kind;
}

bool muster_inspect_type_passes(const muster_world *world, muster_type_id type, uint32_t kind) {
    return type.serial < world->units.types.count &&
           passes_has(&world->nav.passes, world->units.types.at[type.serial].passes, kind);
}

int32_t muster_inspect_type_size(const muster_world *world, muster_type_id type) {
    uint32_t size =
        type.serial < world->units.types.count ? world->units.types.at[type.serial].size_class : NONE;
    return size == NONE ? -1 : (int32_t)size;
}

uint32_t muster_inspect_size_count(const muster_world *world) {
    return world->nav.state.size_count;
}

float muster_inspect_size_radius(const muster_world *world, uint32_t size_class) {
    return size_class < world->nav.state.size_count ? world->nav.state.radii[size_class] : 0;
}

static muster_polygon describe_polygon(const Mesh *mesh, uint32_t number) {
    const Polygon *polygon = mesh_polygon(mesh, number);
    muster_polygon view = {.point_count = polygon->point_count,
                           .wall_edges = ~(uint32_t)polygon->open_edges & ((1u << polygon->point_count) - 1),
                           .region = mesh_region(mesh, number),
                           .area = (int32_t)polygon->area};
    memcpy(view.points, polygon->points, sizeof view.points);
    return view;
}

void muster_inspect_navmesh(const muster_world *world, uint32_t size_class, muster_vec low, muster_vec high,
                            void (*visit)(void *context, const muster_polygon *polygon), void *context) {
    if (size_class >= world->nav.state.size_count) return;
    const Mesh *mesh = &world->nav.meshes[size_class];
    TileRange range = mesh_tiles_under(mesh, (Box){low, high});
    for (uint32_t row = range.top; row <= range.bottom; row++)
        for (uint32_t tile = row * mesh->columns + range.left; tile <= row * mesh->columns + range.right;
             tile++)
            for (uint32_t place = 0; place < mesh->tiles.at[tile].polygons.count; place++) {
                muster_polygon view = describe_polygon(mesh, mesh_number(tile, place));
                visit(context, &view);
            }
}

static muster_gate describe_gate(const muster_world *world, uint32_t number) {
    const Gates *gates = &world->nav.gates;
    const Gate *gate = &gates->list.at[number];
    const GateState *flow = queues_gate(&world->queues, number);
    muster_gate view = {.number = number,
                        .width = gate->width,
                        .length = gate->length,
                        .link = gates_is_link(gates, number) ? (int32_t)(number - gates->first_link) : -1,
                        .dead_end = gate_is_dead_end(gate),
                        .serving = -1};
    for (uint32_t side = 0; side < 2; side++) {
        view.mouths[side][0] = gates->portals.at[gate->mouth[side]].a;
        view.mouths[side][1] = gates->portals.at[gate->mouth[side]].b;
        view.inward[side] = gates_mouth(gates, 2 * number + side).inward;
        view.at_crossing |= gate->beyond[side] == BEYOND_CROSSING;
        view.bound[side] = flow ? flow->sides[side].count : 0;
        view.queued[side] = flow ? flow->sides[side].queued : 0;
    }
    if (!flow) return view;
    view.sharing = (muster_sharing)flow->sharing;
    view.serving = flow->turn;
    view.flow = flow->flow;
    return view;
}

void muster_inspect_gates(const muster_world *world, uint32_t size_class, muster_vec low, muster_vec high,
                          void (*visit)(void *context, const muster_gate *gate), void *context) {
    const Gates *gates = &world->nav.gates;
    Box box = {low, high};
    BoxWalk walk;
    box_walk_box(&walk, &gates->tree, box);
    for (uint32_t index; gates_walk_next(gates, nav_walls(&world->nav, size_class), &walk, &index);) {
        const Gate *gate = &gates->list.at[gates->portals.at[index].gate];
        const Portal *first = &gates->portals.at[gate->mouth[0]];
        if (index != gate->mouth[!boxes_touch(box, box_of(first->a, first->b))] ||
            !gate_fits(gate, muster_inspect_size_radius(world, size_class)))
            continue;
        muster_gate view = describe_gate(world, first->gate);
        visit(context, &view);
    }
    for (uint32_t gate = gates->first_link; gates_is_link(gates, gate); gate++) {
        const Vec *ends = world->nav.links.list.at[gate - gates->first_link].ends;
        if (!boxes_touch(box, box_of(ends[0], ends[1]))) continue;
        muster_gate view = describe_gate(world, gate);
        visit(context, &view);
    }
}

static uint64_t hash_tile(const Mesh *mesh, const MeshTile *tile, uint64_t hash) {
    for (uint32_t i = 0; i < tile->polygons.count; i++) {
        const Polygon *polygon = &mesh->polygons.at[tile->polygons.first + i];
        hash = XXH3_64bits_withSeed(polygon->points, polygon->point_count * sizeof(Vec), hash);
        for (uint32_t k = 0; k < polygon->node_count; k++)
            hash = XXH3_64bits_withSeed(&mesh->polygon_nodes.at[polygon->first_node + k], sizeof(uint32_t),
                                        hash);
    }
    for (uint32_t i = 0; i < tile->nodes.count; i++)
        hash = XXH3_64bits_withSeed(&mesh->nodes.at[tile->nodes.first + i], sizeof(Node), hash);
    return hash;
}

uint64_t muster_inspect_mesh_hash(const muster_world *world) {
    uint64_t hash = 0;
    for (const Mesh *mesh = world->nav.meshes; mesh < world->nav.meshes + world->nav.state.size_count; mesh++)
        for (uint32_t tile = 0; tile < mesh->tiles.count; tile++)
            hash = hash_tile(mesh, &mesh->tiles.at[tile], hash);
    return hash;
}
