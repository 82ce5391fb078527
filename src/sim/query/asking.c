// Checks the arguments of queries, and measures the host's shapes.
#include "sim/query/asking.h"

#include "sim/nav/shape.h"
#include "sim/world/commands.h"
#include "sim/world/reserved.h"

bool point_is_sound(Vec point) {
    return command_check_point(&(Call){0}, point, "") == MUSTER_OK;
}

bool filter_is_sound(const muster_filter *filter) {
    return !filter || ((unsigned)filter->teams < MUSTER_TEAMS_COUNT && RESERVED_IS_CLEAR(*filter));
}

muster_status check_type(const muster_world *world, muster_type_id type) {
    if (!world) return MUSTER_ERROR_INVALID;
    return type.serial < world->units.types.count ? MUSTER_OK : MUSTER_ERROR_STALE_ID;
}

muster_status ground_of(const muster_world *world, muster_type_id type, TypeGround *ground) {
    muster_status status = check_type(world, type);
    if (status != MUSTER_OK) return status;
    const UnitType *own = &world->units.types.at[type.serial];
    if (own->size_class == NONE) return MUSTER_ERROR_NO_NAVMESH;
    const Nav *nav = &world->nav;
    *ground = (TypeGround){nav, &nav->meshes[own->size_class], nav_walls(nav, own->size_class), own->profile};
    return MUSTER_OK;
}

// A body in a gap that is too tight to be baked belongs to the ground that it sees, and not to the nearest.
Spot ground_spot(const TypeGround *ground, Vec point) {
    uint32_t polygon = walls_fit(ground->walls, point, ground->mesh->radius)
                           ? mesh_locate(ground->mesh, ground->walls, point, NONE)
                           : NONE;
    return polygon != NONE ? (Spot){point, polygon} : mesh_snap(ground->mesh, ground->walls, point, NONE);
}

bool ground_joins(const TypeGround *ground, Spot from, Spot to) {
    const Mesh *mesh = ground->mesh;
    return mesh_reaches(mesh, mesh_region(mesh, from.polygon), mesh_region(mesh, to.polygon));
}

float signed_distance(const muster_shape *shape, Vec point) {
    if (shape->kind == MUSTER_SHAPE_CIRCLE) return distance(shape->at, point) - shape->radius;
    uint32_t count = shape_point_count(shape);
    float nearest = FAR_AWAY;
    bool inside = false;
    Vec a = shape_point(shape, count - 1);
    for (uint32_t i = 0; i < count; i++) {
        Vec b = shape_point(shape, i);
        nearest = lesser(nearest, segment_distance_squared(point, a, b));
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= (cross(sub(b, a), sub(point, a)) > 0) == (b.y > a.y);
        a = b;
    }
    return inside ? -sqrtf(nearest) : sqrtf(nearest);
}

Box bounds_of_shape(const muster_shape *shape) {
    if (shape->kind == MUSTER_SHAPE_CIRCLE) return box_around(shape->at, shape->radius);
    Box bounds = box_empty();
    for (uint32_t i = 0; i < shape_point_count(shape); i++) bounds = box_with(bounds, shape_point(shape, i));
    return bounds;
}
