// Creeps make for an exit while towers go up in their way. A tower that would shut the way is refused.
//   cc tower_maze.c $(pkg-config --cflags --libs muster)
#include <muster.h>

#include <stdio.h>
#include <stdlib.h>

enum { CREEPS = 60, SPAWN_TICKS = 20, BUILD_TICKS = 15, TOWER = 50, ROWS = 8, FENCES = 3 };
enum { MOST_TICKS = 180 * MUSTER_TICKS_PER_SECOND };

static const muster_vec ENTRY = {40, 200}, EXIT = {860, 200};
static const muster_type_id CREEP = {0}; // the default type

static muster_outcome apply(muster_world *world, const muster_command *command) {
    muster_outcome outcome;
    muster_error error;
    if (muster_apply(world, command, &outcome, &error) == MUSTER_OK) return outcome;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static void send_creep(muster_world *world) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.at = ENTRY;
    muster_unit_id creep = apply(world, &spawn).first_unit;
    muster_command move = muster_command_default(MUSTER_DO_MOVE);
    move.units = &creep;
    move.unit_count = 1;
    move.to = EXIT;
    move.within = 30;
    move.then = MUSTER_THEN_REMOVE;
    apply(world, &move);
}

// Fences of towers, built from the top and from the bottom by turns. False if this one would close its fence.
static bool build_tower(muster_world *world, int number) {
    int fence = number / ROWS, row = fence % 2 ? ROWS - 1 - number % ROWS : number % ROWS;
    muster_command build = muster_command_default(MUSTER_DO_ADD_WALL);
    build.shape = (muster_shape){.kind = MUSTER_SHAPE_RECT,
                                 .at = {(float)(250 + 180 * fence), (float)(TOWER * row)},
                                 .size = {TOWER, TOWER}};
    bool cuts;
    if (muster_would_cut(world, CREEP, &build.shape, 0, ENTRY, EXIT, &cuts) != MUSTER_OK || cuts)
        return false;
    apply(world, &build);
    return true;
}

int main(void) {
    muster_world_def def = muster_world_def_default();
    def.size = (muster_vec){900, TOWER * ROWS};
    muster_world *world = muster_world_create(&def, NULL);
    if (!world) return EXIT_FAILURE;

    int sent = 0, through = 0, towers = 0, refused = 0;
    while (through < CREEPS && muster_tick(world) < MOST_TICKS) {
        if (muster_tick(world) % SPAWN_TICKS == 0 && sent++ < CREEPS) send_creep(world);
        if (muster_tick(world) % BUILD_TICKS == 0 && towers < FENCES * ROWS)
            refused += !build_tower(world, towers++);
        if (muster_step(world) != MUSTER_OK) break;
        uint32_t count;
        const muster_event *events = muster_events(world, &count);
        for (uint32_t i = 0; i < count; i++)
            through +=
                events[i].kind == MUSTER_EVENT_JOURNEY_ENDED && events[i].ending == MUSTER_ENDING_ARRIVED;
    }
    printf("%d creeps got through in %u ticks; %d towers were refused\n", through, muster_tick(world),
           refused);
    muster_world_destroy(world);
    return through == CREEPS && refused == FENCES ? EXIT_SUCCESS : EXIT_FAILURE;
}
