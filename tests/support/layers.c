// Types with layers, ghosts and settings of their own.
#include "support/arena.h"

muster_type_id define_layered(Arena *arena, uint32_t layer, bool ghost) {
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    command.type.layer = (uint16_t)layer;
    command.type.ghost = ghost;
    return command_squad(arena, (Squad){0}, command).type;
}

void set_for_type(Arena *arena, muster_type_id type, const char *key, double value) {
    command_squad(arena, (Squad){0},
                  (muster_command){MUSTER_DO_SET_FOR_TYPE, .block.type = type,
                                   .setting = muster_setting_find(key), .value = value});
}

Squad spawn_of(Arena *arena, muster_type_id type, muster_vec at, uint32_t count) {
    return spawn_block(arena, (muster_block){type, at, count, .spacing = -1});
}

void layer_types(muster_world *world, uint32_t *seed) {
    static const uint16_t LAYERS[] = {0, 0, 1, MUSTER_MAX_LAYER};
    static const double TOLERANCES[] = {-1, -1, 1, 8};
    muster_command change = {MUSTER_DO_CHANGE_TYPE, .block.type = {1}};
    for (; muster_type_read(world, change.block.type, &change.type) == MUSTER_OK;
         change.block.type.serial++) {
        change.type.layer = LAYERS[next_random(seed) % LENGTH_OF(LAYERS)];
        change.type.ghost = change.block.type.serial % 2;
        muster_command set = {MUSTER_DO_SET_FOR_TYPE, .block.type = change.block.type,
                              .setting = muster_setting_find("arrival_tolerance"),
                              .value = TOLERANCES[next_random(seed) % LENGTH_OF(TOLERANCES)]};
        assert_int_equal(muster_apply(world, &change, NULL, NULL), MUSTER_OK);
        assert_int_equal(muster_apply(world, &set, NULL, NULL), MUSTER_OK);
    }
}

muster_command random_type_command(uint32_t *seed, const muster_world *world) {
    static const double VALUES[] = {-1, 0.2, 2};
    muster_command command = {MUSTER_DO_SET_FOR_TYPE, .block.type = {1 + next_random(seed) % 3}};
    uint32_t dice = next_random(seed) % 3;
    command.setting = muster_setting_find(dice ? "patience" : "repath_cooldown");
    command.value = VALUES[next_random(seed) % LENGTH_OF(VALUES)];
    if (dice < 2 || muster_type_read(world, command.block.type, &command.type) != MUSTER_OK) return command;
    command.verb = MUSTER_DO_CHANGE_TYPE;
    command.type.ghost = !command.type.ghost;
    return command;
}
