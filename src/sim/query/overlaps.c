// Tells what lies under a shape. The shape is shrunk by a hair, so that a building may abut another.
#include "sim/nav/shape.h"
#include "sim/query/asking.h"

#define SHARPEST_MITRE 0.02f

typedef struct Probe {
    const muster_world *world;
    muster_type_id type;
    uint32_t oldest; // serial, or 0
} Probe;

static bool matters(const Probe *probe, const Wall *wall) {
    return (!probe->oldest || wall->serial < probe->oldest) && type_minds(probe->world, probe->type, wall);
}

// To the next point that differs; `step` is 1, or one less than the count.
static Vec way_from(const muster_shape *shape, uint32_t index, uint32_t step) {
    uint32_t count = shape_point_count(shape);
    Vec at = shape_point(shape, index), way = vec(0, 0);
    for (uint32_t tries = 0; tries < count && is_zero(way); tries++) {
        index = (index + step) % count;
        way = direction(at, shape_point(shape, index));
    }
    return way;
}

// `inward` is positive for a clockwise outline.
static Vec shrunk_point(const muster_shape *shape, uint32_t index, float inward) {
    Vec before = scale(right_of(way_from(shape, index, shape_point_count(shape) - 1)), -1),
        after = right_of(way_from(shape, index, 1));
    return add_scaled(shape_point(shape, index), add(before, after),
                      inward / greater(1 + dot(before, after), SHARPEST_MITRE));
}

// For a side, or with equal ends and a radius a circle. Only one of the two may be round to count as near.
static void probe_edges(Probe *probe, Edge own) {
    const Walls *walls = &probe->world->nav.walls;
    BoxWalk walk;
    box_walk_segment(&walk, &walls->edge_tree, own.a, own.b, own.radius + TOUCHING);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Edge *edge = &walls->edges.at[index];
        bool meets = own.radius > 0     ? edge_distance(edge, own.a) < own.radius
                     : edge->radius > 0 ? edge_distance(&own, edge->a) < edge->radius
                                        : segments_cross(own.a, own.b, edge->a, edge->b);
        if (meets && matters(probe, wall_of_edge(walls, index)))
            probe->oldest = wall_of_edge(walls, index)->serial;
    }
}

// Where no outlines cross, one holds the other whole or not at all.
static void probe_insides(Probe *probe, const muster_shape *shape, Vec inside) {
    const Walls *walls = &probe->world->nav.walls;
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, bounds_of_shape(shape));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Wall *wall = &walls->list.at[index];
        if (matters(probe, wall) && (wall_contains(walls, wall, inside) ||
                                     signed_distance(shape, walls->edges.at[wall->first_edge].a) < -TOUCHING))
            probe->oldest = wall->serial;
    }
}

static uint32_t oldest_wall_under(const muster_world *world, muster_type_id type, const muster_shape *shape) {
    Probe probe = {world, type, 0};
    Vec at = shape->at;
    if (shape->kind == MUSTER_SHAPE_CIRCLE) {
        probe_edges(&probe, (Edge){at, at, greater(shape->radius - TOUCHING, 0)});
    } else {
        float inward = shape_winding(shape) > 0 ? TOUCHING : -TOUCHING;
        at = shrunk_point(shape, 0, inward);
        for (uint32_t i = shape_point_count(shape); i-- > 0;) {
            Vec next = shrunk_point(shape, i, inward);
            probe_edges(&probe, (Edge){at, next, 0});
            at = next;
        }
    }
    probe_insides(&probe, shape, at);
    return probe.oldest;
}

muster_status muster_shape_overlap(const muster_world *world, muster_type_id type, const muster_shape *shape,
                                   const muster_filter *filter, muster_overlap *overlap) {
    muster_status status = check_type(world, type);
    if (status != MUSTER_OK) return status;
    if (!shape || !overlap || !filter_is_sound(filter)) return MUSTER_ERROR_INVALID;
    status = shape_check(shape, NULL, NULL);
    if (status != MUSTER_OK) return status;
    Box bounds = bounds_of_shape(shape), map = box_grown(nav_bounds(&world->nav), TOUCHING);
    *overlap = (muster_overlap){.off_map = bounds.low.x < map.low.x || bounds.low.y < map.low.y ||
                                           bounds.high.x > map.high.x || bounds.high.y > map.high.y,
                                .wall = {oldest_wall_under(world, type, shape)},
                                .unit = oldest_unit_under(world, shape, filter)};
    overlap->is_free = !overlap->off_map && !overlap->wall.serial && !overlap->unit.serial;
    return MUSTER_OK;
}
