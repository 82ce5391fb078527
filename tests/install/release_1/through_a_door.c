// Sends a squad through a door, and says when each unit arrives.
//   cc through_a_door.c $(pkg-config --cflags --libs muster)
#include <muster.h>

#include <stdio.h>
#include <stdlib.h>

enum { SQUAD = 12, MOST_TICKS = 60 * MUSTER_TICKS_PER_SECOND };

static void check(bool fine, const muster_error *error) {
    if (fine) return;
    (void)fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

int main(void) {
    const muster_shape walls[] = {{.kind = MUSTER_SHAPE_RECT, .at = {390, 0}, .size = {20, 180}},
                                  {.kind = MUSTER_SHAPE_RECT, .at = {390, 220}, .size = {20, 180}}};
    muster_world_def def = muster_world_def_default();
    def.size = (muster_vec){800, 400};
    def.walls = walls;
    def.wall_count = 2;
    muster_error error;
    muster_world *world = muster_world_create(&def, &error);
    check(world != NULL, &error);

    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.at = (muster_vec){150, 200};
    spawn.block.count = SQUAD;
    muster_outcome outcome;
    check(muster_apply(world, &spawn, &outcome, &error) == MUSTER_OK, &error);

    muster_unit_id squad[SQUAD];
    for (uint32_t i = 0; i < SQUAD; i++) squad[i].serial = outcome.first_unit.serial + i;
    muster_command move = muster_command_default(MUSTER_DO_MOVE);
    move.units = squad;
    move.unit_count = SQUAD;
    move.to = (muster_vec){650, 200};
    check(muster_apply(world, &move, NULL, &error) == MUSTER_OK, &error);

    int arrived = 0;
    while (arrived < SQUAD && muster_tick(world) < MOST_TICKS && muster_step(world) == MUSTER_OK) {
        uint32_t count;
        const muster_event *events = muster_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind != MUSTER_EVENT_JOURNEY_ENDED || events[i].ending != MUSTER_ENDING_ARRIVED)
                continue;
            printf("unit %u arrives on tick %u\n", events[i].unit.serial, muster_tick(world));
            arrived++;
        }
    }
    muster_world_destroy(world);
    return arrived == SQUAD ? EXIT_SUCCESS : EXIT_FAILURE;
}
