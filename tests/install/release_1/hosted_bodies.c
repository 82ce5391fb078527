// The host moves the bodies with physics of its own. Muster says where each wants to go, and judges arrival.
//   cc hosted_bodies.c $(pkg-config --cflags --libs muster)
#include <muster.h>

#include <stdio.h>
#include <stdlib.h>

enum { SQUAD = 4, MOST_TICKS = 60 * MUSTER_TICKS_PER_SECOND };

static const float GRIP = 0.5F; // how much of the wanted change of velocity a body manages in a tick

static void check(bool fine, const muster_error *error) {
    if (fine) return;
    (void)fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

// A game's own physics goes here. It must keep bodies out of walls; this one has the room to do without.
static muster_vec advance(muster_vec at, muster_vec *velocity, muster_vec wanted) {
    velocity->x += GRIP * (wanted.x - velocity->x);
    velocity->y += GRIP * (wanted.y - velocity->y);
    return (muster_vec){at.x + velocity->x / MUSTER_TICKS_PER_SECOND,
                        at.y + velocity->y / MUSTER_TICKS_PER_SECOND};
}

int main(void) {
    const muster_shape rock = {.kind = MUSTER_SHAPE_CIRCLE, .at = {400, 200}, .radius = 60};
    muster_world_def def = muster_world_def_default();
    def.size = (muster_vec){800, 400};
    def.walls = &rock;
    def.wall_count = 1;
    muster_error error;
    muster_world *world = muster_world_create(&def, &error);
    check(world != NULL, &error);

    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.at = (muster_vec){150, 200};
    spawn.block.count = SQUAD;
    spawn.block.hosted = true;
    muster_outcome outcome;
    check(muster_apply(world, &spawn, &outcome, &error) == MUSTER_OK, &error);

    muster_unit_id squad[SQUAD];
    muster_vec positions[SQUAD], velocities[SQUAD] = {{0, 0}};
    for (uint32_t i = 0; i < SQUAD; i++) squad[i].serial = outcome.first_unit.serial + i;
    muster_command move = muster_command_default(MUSTER_DO_MOVE),
                   report = muster_command_default(MUSTER_DO_REPORT);
    move.units = report.units = squad;
    move.unit_count = report.unit_count = SQUAD;
    move.to = (muster_vec){650, 200};
    report.positions = positions;
    check(muster_apply(world, &move, NULL, &error) == MUSTER_OK, &error);

    while (muster_state_count(world, MUSTER_ARRIVED) < SQUAD && muster_tick(world) < MOST_TICKS &&
           muster_step(world) == MUSTER_OK) {
        for (int i = 0; i < SQUAD; i++) {
            muster_unit_info unit;
            check(muster_unit_read(world, squad[i], &unit) == MUSTER_OK,
                  &(muster_error){.message = "a unit is gone"});
            positions[i] = advance(unit.position, &velocities[i], unit.wanted_velocity);
        }
        check(muster_apply(world, &report, NULL, &error) == MUSTER_OK, &error);
    }
    uint32_t arrived = muster_state_count(world, MUSTER_ARRIVED);
    printf("%u of %d have arrived on tick %u\n", arrived, SQUAD, muster_tick(world));
    muster_world_destroy(world);
    return arrived == SQUAD ? EXIT_SUCCESS : EXIT_FAILURE;
}
