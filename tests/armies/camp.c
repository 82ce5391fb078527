// Sets up a battlefield, and runs it.
#include "camp.h"

Arena *battlefield(double door_width) {
    Arena *arena = arena_new(1400, 800);
    for (int side = 0; side < 2 && door_width > 0; side++)
        add_rect(&arena->terrain, MIDDLE.x - 20, side ? MIDDLE.y + door_width / 2 : 0, 40,
                 MIDDLE.y - door_width / 2);
    return arena_open(arena);
}

Squad spawn_typed(Arena *arena, muster_type_id type, muster_vec at, uint32_t count) {
    return spawn_block(arena, (muster_block){type, at, count, .spacing = -1});
}

Squad spawn_file(Arena *arena, muster_block block) {
    block.columns = 1;
    block.spacing = 22;
    return spawn_block(arena, block);
}

muster_order_id give(Arena *arena, Squad squad, muster_command command) {
    return command_squad(arena, squad, command).order;
}

bool step_calmly(Arena *arena, Squad squad) {
    run(arena, 1);
    if (count_in(arena, squad, MUSTER_STALLED) + count_in(arena, squad, MUSTER_BLOCKED))
        fail_msg("run %u, tick %u: a unit gives up", arena->label, muster_tick(arena->world));
    return count_active(arena->world);
}

double seconds_to_arrive(Arena *arena, Squad squad, uint32_t most_seconds) {
    uint32_t ticks = 1;
    for (; step_calmly(arena, squad); ticks++)
        if (ticks > most_seconds * SECOND) run_until_rest(arena, 0); // which fails, and says who is left
    if (count_in(arena, squad, MUSTER_ARRIVED) != squad.count)
        fail_msg("run %u: not all arrive", arena->label);
    return (double)ticks / SECOND;
}

double speed_of(const Arena *arena, Squad squad, uint32_t index) {
    return apart(unit_of(arena, squad, index).velocity, AT(0, 0));
}
