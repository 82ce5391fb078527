// Two armies go for each other, and those in contact strike until one side is gone.
//   cc melee.c $(pkg-config --cflags --libs muster)
#include <muster.h>

#include <stdio.h>
#include <stdlib.h>

enum { BLUE = 60, RED = 40, HEALTH = 120, MOST_TICKS = 120 * MUSTER_TICKS_PER_SECOND };

static muster_outcome apply(muster_world *world, const muster_command *command) {
    muster_outcome outcome;
    muster_error error;
    if (muster_apply(world, command, &outcome, &error) == MUSTER_OK) return outcome;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static muster_unit_id spawn_army(muster_world *world, uint32_t team, uint32_t count, muster_vec at) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.at = at;
    spawn.block.count = count;
    spawn.block.team = team;
    return apply(world, &spawn).first_unit;
}

// One order lasts the whole fight: each member takes the next enemy when its own is gone.
static void charge(muster_world *world, muster_unit_id first, uint32_t count, uint32_t enemy_team) {
    muster_unit_id army[BLUE];
    for (uint32_t i = 0; i < count; i++) army[i].serial = first.serial + i;
    muster_command approach = muster_command_default(MUSTER_DO_APPROACH);
    approach.units = army;
    approach.unit_count = count;
    approach.target = MUSTER_TARGET_TEAM;
    approach.team = enemy_team;
    approach.reach = 5;
    apply(world, &approach);
}

int main(void) {
    muster_world_def def = muster_world_def_default();
    def.size = (muster_vec){1600, 1600};
    muster_world *world = muster_world_create(&def, NULL);
    if (!world) return EXIT_FAILURE;
    muster_unit_id blue = spawn_army(world, 0, BLUE, (muster_vec){400, 800}),
                   red = spawn_army(world, 1, RED, (muster_vec){1200, 800});
    charge(world, blue, BLUE, 1);
    charge(world, red, RED, 0);

    // By serial.
    muster_unit_id foes[1 + BLUE + RED] = {{0}};
    int wounds[1 + BLUE + RED] = {0}, living[2] = {BLUE, RED};
    while (living[0] && living[1] && muster_tick(world) < MOST_TICKS && muster_step(world) == MUSTER_OK) {
        uint32_t count;
        const muster_event *events = muster_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind == MUSTER_EVENT_CONTACT) foes[events[i].unit.serial] = events[i].target;
            if (events[i].kind == MUSTER_EVENT_CONTACT_LOST) foes[events[i].unit.serial].serial = 0;
        }
        for (uint32_t serial = 1; serial <= BLUE + RED; serial++) wounds[foes[serial].serial]++;
        for (muster_unit_id unit = {1}; unit.serial <= BLUE + RED; unit.serial++) {
            if (wounds[unit.serial] < HEALTH || !muster_unit_exists(world, unit)) continue;
            muster_command remove = muster_command_default(MUSTER_DO_REMOVE);
            remove.units = &unit;
            remove.unit_count = 1;
            apply(world, &remove);
            foes[unit.serial].serial = 0;
            living[unit.serial >= red.serial]--;
        }
    }
    printf("after %u ticks, %d blue and %d red are left\n", muster_tick(world), living[0], living[1]);
    muster_world_destroy(world);
    return living[0] && !living[1] ? EXIT_SUCCESS : EXIT_FAILURE;
}
