// Draws a world through the host's callbacks, as lines and circles.
#include "sim/world/reserved.h"
#include "sim/world/world.h"

#define VELOCITY_SECONDS 0.3f

enum { MOST_ROUTE_POINTS = 64 };

typedef struct Pen {
    const muster_painter *painter;
    muster_layer layer;
} Pen;

static void draw_line(const Pen *pen, Vec from, Vec to) {
    if (pen->painter->line) pen->painter->line(pen->painter->context, pen->layer, from, to);
}

static void draw_circle(const Pen *pen, Vec at, float radius) {
    if (pen->painter->circle) pen->painter->circle(pen->painter->context, pen->layer, at, radius);
}

static void draw_walls(const Pen *pen, const Walls *walls, Box view) {
    BoxWalk walk;
    box_walk_box(&walk, &walls->edge_tree, view);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Edge *edge = &walls->edges.at[index];
        if (edge->radius > 0)
            draw_circle(pen, edge->a, edge->radius);
        else
            draw_line(pen, edge->a, edge->b);
    }
}

static void draw_polygon(void *pen, const muster_polygon *polygon) {
    for (uint32_t i = 0; i < polygon->point_count; i++)
        draw_line(pen, polygon->points[i], polygon->points[(i + 1) % polygon->point_count]);
}

static void draw_gate(void *pen, const muster_gate *gate) {
    for (int side = 0; side < 2; side++) draw_line(pen, gate->mouths[side][0], gate->mouths[side][1]);
}

static void draw_route(const Pen *pen, const muster_world *world, muster_unit_id id) {
    Vec points[MOST_ROUTE_POINTS];
    for (uint32_t i = 1, count = muster_route_read(world, id, points, MOST_ROUTE_POINTS); i < count; i++)
        draw_line(pen, points[i - 1], points[i]);
}

static void draw_units(const Pen *pen, const muster_world *world, Box view) {
    const Units *units = &world->units;
    for (uint32_t unit = 0; unit < units->slots.counts.rows; unit++) {
        Vec at = (pen->layer == MUSTER_LAYER_PLACES ? units->goal.at : units->position.at)[unit];
        if (!units->id.at[unit].serial || !boxes_touch(view, box_around(at, units->radius.at[unit])))
            continue;
        bool is_active = state_is_active(units->state.at[unit]);
        if (pen->layer == MUSTER_LAYER_ROUTES && is_active) draw_route(pen, world, units->id.at[unit]);
        if (pen->layer == MUSTER_LAYER_VELOCITIES && is_active)
            draw_line(pen, at, add_scaled(at, units->velocity.at[unit], VELOCITY_SECONDS));
        if (pen->layer == MUSTER_LAYER_BODIES ||
            (pen->layer == MUSTER_LAYER_PLACES && units->has_goal.at[unit]))
            draw_circle(pen, at, units->radius.at[unit]);
    }
}

muster_status muster_draw(const muster_world *world, const muster_painter *painter) {
    if (!world || !painter || !RESERVED_IS_CLEAR(*painter) || !is_finite(painter->low) ||
        !is_finite(painter->high))
        return MUSTER_ERROR_INVALID;
    Box view = box_of(painter->low, is_zero(painter->low) && is_zero(painter->high) ? world->nav.walls.size
                                                                                    : painter->high);
    for (uint32_t layer = MUSTER_LAYER_WALLS; layer <= MUSTER_LAYER_VELOCITIES; layer <<= 1) {
        Pen pen = {painter, (muster_layer)layer};
        if (painter->layers && !(painter->layers & layer)) continue;
        if (layer == MUSTER_LAYER_WALLS) draw_walls(&pen, &world->nav.walls, view);
        for (uint32_t size = 0; size < world->nav.state.size_count; size++) {
            if (layer == MUSTER_LAYER_NAVMESH)
                muster_inspect_navmesh(world, size, view.low, view.high, draw_polygon, &pen);
            if (layer == MUSTER_LAYER_GATES)
                muster_inspect_gates(world, size, view.low, view.high, draw_gate, &pen);
        }
        if (layer >= MUSTER_LAYER_ROUTES) draw_units(&pen, world, view);
    }
    return MUSTER_OK;
}
