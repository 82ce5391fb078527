// The views of muster_inspect.h for corridor mode.
#include "muster_inspect.h"
#include "sim/world/world.h"

// NULL unless its members are on their way.
static const Ribbon *corridor_of(const muster_world *world, uint32_t number) {
    const Ribbon *ribbon =
        number < world->orders.ribbons.list.count ? &world->orders.ribbons.list.at[number] : NULL;
    return ribbon && ribbon->files && ribbon->walkers ? ribbon : NULL;
}

uint32_t muster_inspect_clumps(const muster_world *world, muster_clump *clumps, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < world->orders.ribbons.list.count && count < capacity; number++) {
        const Ribbon *ribbon = corridor_of(world, number);
        if (ribbon)
            clumps[count++] = (muster_clump){
                number, {ribbon->order_serial}, ribbon->members, ribbon->radius, rows_pitch(ribbon)};
    }
    return count;
}

uint32_t muster_inspect_base_route(const muster_world *world, uint32_t clump, muster_vec *points,
                                   uint32_t capacity) {
    const Ribbon *ribbon = corridor_of(world, clump);
    if (!ribbon || !capacity) return 0;
    const Waypoint *waypoints = world->orders.routes.waypoints.at;
    uint32_t count = 0;
    points[count++] = ribbon_sections(&world->orders.ribbons, ribbon)->at;
    for (uint32_t at = ribbon->waypoint; at != NONE && count < capacity; at = waypoints[at].next)
        points[count++] = waypoints[at].at;
    return count;
}

static bool is_in_ranks(const muster_world *world, uint32_t unit) {
    return unit != NONE && state_is_awake(world->units.state.at[unit]) && world->units.path.at[unit].in_ranks;
}

void muster_inspect_positions(const muster_world *world, uint32_t clump, muster_vec low, muster_vec high,
                              void (*visit)(void *context, muster_vec at, muster_unit_id reserved_by),
                              void *context) {
    const Ribbon *ribbon = corridor_of(world, clump);
    Box view = {low, high}, near = box_grown(view, ribbon ? ribbon->largest_obstacle + ribbon->radius : 0);
    for (uint32_t number = 0; ribbon && number < ribbon->rows.count; number++) {
        const Row *row = &world->orders.ribbons.rows.at[ribbon->rows.first + number];
        for (uint32_t file = 0; file < row->files; file++) {
            Vec at = row_point(row, file, 0);
            if (!boxes_touch(near, (Box){at, at})) continue;
            const Position *position = rows_position(&world->orders.ribbons, ribbon, number, file);
            at = row_point(row, file,
                           isnan(position->shift)
                               ? rows_shift(nav_walls(&world->nav, ribbon->size_class), ribbon, row, file)
                               : position->shift);
            bool holds = is_in_ranks(world, position->holder) &&
                         is_zero(sub(world->units.path.at[position->holder].aim, at));
            if (boxes_touch(view, (Box){at, at}))
                visit(context, at, holds ? world->units.id.at[position->holder] : (muster_unit_id){0});
        }
    }
}

bool muster_inspect_reservation(const muster_world *world, muster_unit_id id, uint32_t *clump,
                                muster_vec *at) {
    uint32_t unit = slots_find(&world->units.slots, id.serial);
    if (!is_in_ranks(world, unit)) return false;
    *clump = world->units.path.at[unit].ribbon - 1u;
    *at = world->units.path.at[unit].aim;
    return true;
}
