// Gives formation orders, and follows their events while the arena checks every tick.
#include "drill.h"

#include <stdio.h>

Arena *open_field(void) {
    return arena_open(arena_new(2400, 1200));
}

void add_barrier(Arena *arena, double x, double door_width) {
    add_rect(&arena->terrain, x, 0, 40, 600 - door_width / 2);
    add_rect(&arena->terrain, x, 600 + door_width / 2, 40, 600 - door_width / 2);
}

muster_stance facing(uint32_t layout, double degrees) {
    return (muster_stance){.layout = {layout}, .has_facing = true, .facing = (float)degrees};
}

muster_layout_id define_layout(Arena *arena, const muster_slot_def *slots, uint32_t count) {
    muster_command command = {MUSTER_DO_DEFINE_LAYOUT, .slots = slots, .slot_count = count};
    return command_squad(arena, (Squad){0}, command).layout;
}

Squad spawn_one(Arena *arena, muster_block block) {
    block.count = 1;
    return spawn_block(arena, block);
}

muster_command march_command(muster_vec to, muster_stance stance) {
    return (muster_command){MUSTER_DO_MOVE, .to = to, .mode = MUSTER_MODE_FORMATION, .stance = stance};
}

Drill march(Arena *arena, Squad squad, muster_vec to, muster_stance stance) {
    return (Drill){.arena = arena, .order = command_squad(arena, squad, march_command(to, stance)).order};
}

static void note(Drill *drill, const muster_event *event) {
    if (event->kind == MUSTER_EVENT_SLOT) {
        drill->given[event->cause]++;
        drill->given_in_revision = event->revision;
    }
    if (event->kind != MUSTER_EVENT_FORMATION || event->formation_state == MUSTER_FORMATION_VALIDATING)
        return;
    size_t used = strlen(drill->states), room = sizeof drill->states - used;
    int length = snprintf(drill->states + used, room, "%s%s", used ? " " : "",
                          muster_formation_state_name(event->formation_state));
    REQUIRE(length > 0 && (size_t)length < room);
}

void drill_run(Drill *drill, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        run(drill->arena, 1);
        uint32_t count;
        const muster_event *events = muster_events(drill->arena->world, &count);
        for (uint32_t i = 0; i < count; i++)
            if (events[i].order.serial == drill->order.serial) note(drill, &events[i]);
    }
}

void drill_until(Drill *drill, muster_formation_state state, uint32_t most_seconds) {
    for (uint32_t tick = 0; formation_of(drill).state != state; tick++) {
        if (tick == most_seconds * SECOND)
            fail_msg("run %u: not %s, after: %s", drill->arena->label, muster_formation_state_name(state),
                     drill->states);
        drill_run(drill, 1);
    }
}

void drill_until_rest(Drill *drill, uint32_t most_seconds) {
    for (uint32_t tick = 0, quiet = 0; quiet < SECOND; tick++) {
        drill_run(drill, 1);
        quiet = count_active(drill->arena->world) ? 0 : quiet + 1;
        if (!quiet && tick > most_seconds * SECOND)
            fail_msg("run %u: no rest, after: %s", drill->arena->label, drill->states);
    }
}

void drill_run_with_twin(Drill *drill, muster_world *twin, uint32_t ticks) {
    const muster_world *world = drill->arena->world;
    size_t size = muster_snapshot_size(world);
    void *bytes = malloc(size);
    REQUIRE(twin && bytes);
    assert_int_equal(muster_snapshot_save(world, bytes, size), MUSTER_OK);
    for (int tick = 0; tick < 3; tick++) muster_step(twin); // so that whatever a snapshot leaves out differs
    assert_int_equal(muster_snapshot_restore(twin, bytes, size, NULL), MUSTER_OK);
    free(bytes);
    drill_run(drill, ticks);
    for (uint32_t tick = 0; tick < ticks; tick++) assert_int_equal(muster_step(twin), MUSTER_OK);
    assert_int_equal(muster_hash(twin), muster_hash(world));
}

muster_formation_info formation_of(const Drill *drill) {
    muster_formation_info info;
    REQUIRE(muster_formation_read(drill->arena->world, drill->order, &info) == MUSTER_OK);
    return info;
}

muster_slot_info slot_of(const Arena *arena, Squad squad, uint32_t index) {
    muster_slot_info info;
    REQUIRE(muster_slot_read(arena->world, (muster_unit_id){squad.first + index}, &info) == MUSTER_OK);
    return info;
}

SlotNames slot_names(const Arena *arena, Squad squad) {
    SlotNames names = {0};
    REQUIRE(squad.count <= LENGTH_OF(names.of));
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_slot_info slot;
        if (muster_slot_read(arena->world, (muster_unit_id){squad.first + i}, &slot) == MUSTER_OK)
            memcpy(names.of[i], slot.name, sizeof slot.name);
    }
    return names;
}

uint32_t count_renamed(const SlotNames *before, const SlotNames *after) {
    uint32_t count = 0;
    for (size_t i = 0; i < LENGTH_OF(before->of); i++)
        count += before->of[i][0] && after->of[i][0] && strcmp(before->of[i], after->of[i]) != 0;
    return count;
}

double farthest_from_slot(const Arena *arena, Squad squad) {
    double farthest = 0;
    for (uint32_t i = 0; i < squad.count; i++)
        farthest = fmax(farthest, apart(unit_of(arena, squad, i).position, slot_of(arena, squad, i).at));
    return farthest;
}

muster_vec extent_of(const Arena *arena, Squad squad) {
    muster_vec low = unit_of(arena, squad, 0).position, high = low;
    for (uint32_t i = 1; i < squad.count; i++) {
        muster_vec at = unit_of(arena, squad, i).position;
        low = AT(fminf(low.x, at.x), fminf(low.y, at.y));
        high = AT(fmaxf(high.x, at.x), fmaxf(high.y, at.y));
    }
    return AT(high.x - low.x, high.y - low.y);
}
