// Workers carry gold from a mine to a hall, until the mine is spent.
//   cc mining.c $(pkg-config --cflags --libs muster)
#include <muster.h>

#include <stdio.h>
#include <stdlib.h>

enum { WORKERS = 8, LOADS = 40, MOST_TICKS = 120 * MUSTER_TICKS_PER_SECOND };

static const muster_wall_id MINE = {1}, HALL = {2}; // the map's walls count from 1

static muster_outcome apply(muster_world *world, const muster_command *command) {
    muster_outcome outcome;
    muster_error error;
    if (muster_apply(world, command, &outcome, &error) == MUSTER_OK) return outcome;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static void hire_workers(muster_world *world) {
    muster_command define = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    define.type.ghost = 1; // at work they walk through each other
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.type = apply(world, &define).type;
    spawn.block.at = (muster_vec){400, 450};
    spawn.block.count = WORKERS;
    muster_unit_id first = apply(world, &spawn).first_unit, workers[WORKERS];
    for (uint32_t i = 0; i < WORKERS; i++) workers[i].serial = first.serial + i;

    const muster_wall_id round[] = {MINE, HALL};
    muster_command shuttle = muster_command_default(MUSTER_DO_SHUTTLE);
    shuttle.units = workers;
    shuttle.unit_count = WORKERS;
    shuttle.walls = round;
    shuttle.wall_count = 2;
    shuttle.seconds = 1;
    apply(world, &shuttle);
}

int main(void) {
    const muster_shape walls[] = {{.kind = MUSTER_SHAPE_CIRCLE, .at = {120, 200}, .radius = 40},
                                  {.kind = MUSTER_SHAPE_RECT, .at = {480, 160}, .size = {140, 140}}};
    muster_world_def def = muster_world_def_default();
    def.size = (muster_vec){800, 600};
    def.walls = walls;
    def.wall_count = 2;
    muster_world *world = muster_world_create(&def, NULL);
    if (!world) return EXIT_FAILURE;
    hire_workers(world);

    bool is_laden[1 + WORKERS] = {false}; // by serial
    int in_mine = LOADS, delivered = 0;
    while (delivered < LOADS && muster_tick(world) < MOST_TICKS && muster_step(world) == MUSTER_OK) {
        uint32_t count;
        const muster_event *events = muster_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind != MUSTER_EVENT_CONTACT) continue;
            bool *laden = &is_laden[events[i].unit.serial], at_mine = events[i].wall.serial == MINE.serial;
            delivered += !at_mine && *laden;
            *laden = at_mine && in_mine > 0;
            in_mine -= *laden;
        }
        // Each worker stops when it is next bound for the mine, so the last loads still come home.
        muster_command spend = muster_command_default(MUSTER_DO_REMOVE_WALL);
        spend.wall = MINE;
        if (!in_mine && muster_wall_exists(world, MINE)) apply(world, &spend);
    }
    printf("%d loads in %u ticks\n", delivered, muster_tick(world));
    muster_world_destroy(world);
    return delivered == LOADS ? EXIT_SUCCESS : EXIT_FAILURE;
}
