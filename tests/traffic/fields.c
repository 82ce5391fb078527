// The maps that the traffic tests share, and the gates found in them.
#include "trips.h"

Arena *field(void) {
    return arena_new(FIELD_WIDTH, FIELD_HEIGHT);
}

static void add_wall_between(Arena *arena, double top, double bottom, double thickness) {
    add_rect(&arena->terrain, MID_X - thickness / 2, top, thickness, bottom - top);
}

Arena *field_with_door(double width, double length) {
    Arena *arena = field();
    add_wall_between(arena, 0, MID_Y - width / 2, length);
    add_wall_between(arena, MID_Y + width / 2, FIELD_HEIGHT, length);
    return arena;
}

Arena *field_with_two_doors(double width, double second_y) {
    Arena *arena = field();
    add_wall_between(arena, 0, MID_Y - width / 2, 30);
    add_wall_between(arena, MID_Y + width / 2, second_y - width / 2, 30);
    add_wall_between(arena, second_y + width / 2, FIELD_HEIGHT, 30);
    return arena;
}

Arena *field_with_dead_end(double width, double depth) {
    Arena *arena = field();
    add_rect(&arena->terrain, MID_X, 0, depth, MID_Y - width / 2);
    add_rect(&arena->terrain, MID_X, MID_Y + width / 2, depth, MID_Y - width / 2);
    add_rect(&arena->terrain, MID_X + depth, 0, FIELD_WIDTH - MID_X - depth, FIELD_HEIGHT);
    return arena;
}

Arena *field_with_crossing(double width) {
    Arena *arena = field();
    for (int quarter = 0; quarter < 4; quarter++)
        add_turned_rect(&arena->terrain, CENTRE, 90 * quarter, AT(width / 2, width / 2), AT(250, 250));
    return arena;
}

Squad spawn_grid(Arena *arena, muster_vec at, uint32_t count, uint32_t columns, double spacing) {
    return spawn_block(
        arena, (muster_block){.at = at, .count = count, .columns = columns, .spacing = (float)spacing});
}

static void collect_gate(void *context, const muster_gate *gate) {
    GateList *list = context;
    REQUIRE(list->count < MOST_GATES);
    list->items[list->count++] = *gate;
}

GateList gates_for(const Arena *arena, double radius) {
    uint32_t size = 0;
    while (size < muster_inspect_size_count(arena->world) &&
           muster_inspect_size_radius(arena->world, size) != radius)
        size++;
    REQUIRE(size < muster_inspect_size_count(arena->world));
    GateList list = {0};
    muster_inspect_gates(arena->world, size, AT(0, 0), arena->terrain.size, collect_gate, &list);
    return list;
}
