// The views of muster_inspect.h for corridor mode.
#include "muster_inspect.h"
#include "sim/world/world.h"

// NULL unless its members are on their way.
static const Corridor *corridor_of(const muster_world *world, uint32_t number) {
    const Corridors *corridors = &world->corridors;
    if (number >= corridors->list.count) return NULL;
    const Corridor *corridor = &corridors->list.at[number];
    bool in_use =
        corridor->clump_serial && muster_tick(world) <= corridor->used_tick + 2 * MUSTER_TICKS_PER_SECOND / 3;
    return in_use && corridor->clump_serial == world->orders.clumps.at[number].serial ? corridor : NULL;
}

uint32_t muster_inspect_clumps(const muster_world *world, muster_clump *clumps, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < world->corridors.list.count && count < capacity; number++) {
        const Corridor *corridor = corridor_of(world, number);
        if (!corridor) continue;
        const Clump *clump = corridor_clump(&world->corridors, corridor);
        clumps[count++] =
            (muster_clump){number, {clump->order_serial}, clump->members, corridor->radius, corridor->pitch};
    }
    return count;
}

uint32_t muster_inspect_base_route(const muster_world *world, uint32_t clump, muster_vec *points,
                                   uint32_t capacity) {
    if (!corridor_of(world, clump) || !capacity) return 0;
    const Waypoint *waypoints = world->orders.routes.waypoints.at;
    uint32_t count = 0;
    points[count++] = world->orders.clumps.at[clump].start;
    for (uint32_t at = world->orders.clumps.at[clump].waypoint; at != NONE && count < capacity;
         at = waypoints[at].next)
        points[count++] = waypoints[at].at;
    return count;
}

void muster_inspect_positions(const muster_world *world, uint32_t clump, muster_vec low, muster_vec high,
                              void (*visit)(void *context, muster_vec at, muster_unit_id reserved_by),
                              void *context) {
    const Corridors *corridors = &world->corridors;
    const Corridor *corridor = corridor_of(world, clump);
    for (uint32_t index = 0; corridor && index < corridor->rows.count; index++) {
        const Row *row = corridor_row(corridors, corridor, index);
        if (row->laid != corridor->revision || row->loose ||
            !boxes_touch((Box){low, high}, box_of(row_point(corridors, corridor, index, -corridor->flank),
                                                  row_point(corridors, corridor, index, corridor->flank))))
            continue;
        for (int32_t lane = -corridor->flank; lane <= corridor->flank; lane++) {
            Vec at = row_point(corridors, corridor, index, lane);
            uint32_t position = corridor_position(corridor, index, lane),
                     holder = corridors->holders.at[position];
            if (corridors->pressures.at[position] == SHUT || !boxes_touch((Box){low, high}, (Box){at, at}))
                continue;
            bool holds = holder != NONE && corridors_of_unit(corridors, holder) == corridor &&
                         corridors->files.at[holder].row == index && corridors->files.at[holder].lane == lane;
            visit(context, at, holds ? world->units.id.at[holder] : (muster_unit_id){0});
        }
    }
}

bool muster_inspect_reservation(const muster_world *world, muster_unit_id id, uint32_t *clump,
                                muster_vec *at) {
    uint32_t unit = slots_find(&world->units.slots, id.serial);
    const Corridor *corridor = unit == NONE ? NULL : corridors_of_unit(&world->corridors, unit);
    if (!corridor) return false;
    const File *file = &world->corridors.files.at[unit];
    *clump = (uint32_t)(corridor - world->corridors.list.at);
    *at = row_point(&world->corridors, corridor, file->row, file->lane);
    return true;
}
