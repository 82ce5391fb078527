// What the queries share.
#ifndef SIM_QUERY_ASKING_H
#define SIM_QUERY_ASKING_H

#include "sim/world/world.h"

#define TOUCHING 0.03f // an overlap that is no deeper is only rounding

// A world belongs to one thread at a time, so a const one can lend its scratch.
static inline QueryRoom *query_room(const muster_world *world) {
    return (QueryRoom *)&world->query_room;
}

bool point_is_sound(Vec point);
bool filter_is_sound(const muster_filter *filter);
muster_status check_type(const muster_world *world, muster_type_id type);

static inline bool type_passes(const muster_world *world, muster_type_id type, uint32_t kind) {
    return passes_has(&world->nav.passes, world->units.types.at[type.serial].passes, kind);
}

static inline bool type_minds(const muster_world *world, muster_type_id type, const Wall *wall) {
    return !type_passes(world, type, wall->kind);
}

static inline const Wall *wall_of_edge(const Walls *walls, uint32_t edge) {
    return &walls->list.at[walls_owner_of(walls, edge)];
}

// The jump that starts on a node, or NONE.
static inline uint32_t mesh_jump_at(const Mesh *mesh, const Nav *nav, uint32_t node) {
    uint32_t jump = node - mesh_first_link_node(mesh);
    return jump < 2 * nav->links.list.count && links_allow(&nav->links, jump) &&
                   mesh_node(mesh, node)->polygon[0] != NONE
               ? jump
               : NONE;
}

// The ground as one type sees it.
typedef struct TypeGround {
    const Nav *nav;
    const Mesh *mesh;
    const Walls *walls;
    uint32_t profile;
} TypeGround;

muster_status ground_of(const muster_world *world, muster_type_id type, TypeGround *ground);

// The point itself if a body can stand there, or else the nearest ground.
Spot ground_spot(const TypeGround *ground, Vec point);
bool ground_joins(const TypeGround *ground, Spot from, Spot to);

// Negative inside.
float signed_distance(const muster_shape *shape, Vec point);
Box bounds_of_shape(const muster_shape *shape);

// The oldest unit that overlaps a shape, or null.
muster_unit_id oldest_unit_under(const muster_world *world, const muster_shape *shape,
                                 const muster_filter *filter);

#endif
