// Playing a session as the player.
#include "play/commanding.h"

#include "play/saved_session.h"
#include "play/timeline.h"

#include <string.h>

#define MUST(call)                                                                                           \
    do {                                                                                                     \
        if (!(call)) fail_msg("%s", error.text);                                                             \
    } while (0)

enum { REWIND_BYTES = 16 << 20 };

const char *const PARADE_GROUND =
    "{'map': {'size': [900, 600], 'areas': [{'rect': [0, 500, 200, 100], 'name': 'marsh', 'cost': 2}],"
    "   'walls': [{'rect': [440, 0, 20, 260]}, {'rect': [440, 260, 20, 80], 'id': 'door'},"
    "             {'circle': [700, 500, 40], 'kind': 'water'}]},"
    " 'types': {'horse': {'speed': 150}},"
    " 'layouts': {'six': [{'id': 'a', 'at': [-90, 0]}, {'id': 'b', 'at': [-50, 0]}, {'id': 'c', 'at': [0, "
    "0]},"
    "                     {'id': 'd', 'at': [50, 0]}, {'id': 'e', 'at': [90, 0]}, {'id': 'f', 'at': [0, "
    "50]}]},"
    " 'units': [{'group': 'a', 'at': [150, 150], 'count': 6},"
    "           {'group': 'b', 'at': [150, 400], 'count': 6, 'type': 'horse'}],"
    " 'script': [{'time': 1, 'do': 'spawn', 'group': 'c', 'at': [700, 100], 'count': 2},"
    "            {'time': 1, 'do': 'patrol', 'group': 'c', 'to': [700, 300]}]}";

session *must_record(const scenario *plan, const session *repeats) {
    problem error;
    session *play = session_create(
        plan, &(session_options){.threads = 1, .rewind_bytes = REWIND_BYTES, .repeats = repeats}, &error);
    MUST(play);
    REQUIRE(play);
    return play;
}

session *must_save_and_resume(const session *play) {
    problem error;
    saved_game saved;
    MUST(session_save(play, "game.save", NULL, NULL, &error));
    MUST(saved_game_open(&saved, "game.save", &error));
    session *resumed = session_resume(&saved, &(session_options){1, .rewind_bytes = REWIND_BYTES}, NULL);
    MUST(resumed);
    saved.plan = NULL;
    saved_game_close(&saved);
    REQUIRE(resumed);
    return resumed;
}

void must_seek(session *play, uint32_t tick) {
    problem error;
    MUST(timeline_seek(play, tick, &error));
}

muster_outcome must_give(session *play, muster_command command) {
    problem error;
    muster_outcome outcome = {0};
    MUST(session_apply(play, &command, &outcome, &error));
    return outcome;
}

muster_command order_for(const session *play, uint32_t group, muster_verb verb, muster_vec to) {
    muster_command command = muster_command_default(verb);
    command.units = session_group_units(play, group, &command.unit_count);
    command.to = to;
    return command;
}

void must_set(session *play, const char *key, double value) {
    muster_command command = muster_command_default(MUSTER_DO_SET);
    command.setting = muster_setting_find(key);
    command.value = value;
    must_give(play, command);
}

void must_set_mode(session *play, muster_mode mode) {
    const char *const *choices = muster_setting_describe(muster_setting_find("mode"))->choices;
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], muster_mode_name(mode)) == 0) must_set(play, "mode", i);
}

static uint32_t below(uint32_t *seed, uint32_t limit) {
    return next_random(seed) % limit;
}

static muster_vec any_spot(uint32_t *seed) {
    float x = 50 + (float)below(seed, 8000) / 10;
    return (muster_vec){x, 50 + (float)below(seed, 5000) / 10};
}

static void vary_order(muster_command *command, const muster_vec *line, uint32_t *seed) {
    command->mode = below(seed, MUSTER_MODE_COUNT);
    command->queue = below(seed, 4) == 0;
    command->match_speed = below(seed, 2);
    command->stance.layout.serial = below(seed, MUSTER_LAYOUT_FIRST_DEFINED + 1);
    command->stance.spacing = 40 * (float)below(seed, 2);
    command->stance.width = 120 * (float)below(seed, 2);
    if (command->verb == MUSTER_DO_LAYOUT) return;
    command->stance.companies = below(seed, 2);
    command->stance.has_facing = below(seed, 2);
    command->stance.facing = 30;
    uint32_t manner = below(seed, 6);
    if (manner == 0) command->range = 60;
    if (command->verb != MUSTER_DO_MOVE) return;
    command->route_limit = 5000 * (float)below(seed, 2);
    command->within = manner == 1 ? 50 : 0;
    command->line = manner == 2 ? line : NULL;
    command->line_count = manner == 2 ? 2 : 0;
}

static bool add_any_type(session *play, uint32_t *seed) {
    problem error;
    muster_type_def def = muster_type_def_default();
    def.priority = -(int32_t)below(seed, 3);
    type_traits traits = {&(muster_cost){0, 3}, (const uint32_t[]){1}, 1, .pass_count = 1};
    return session_type_add(play, format_text("type %u", session_type_count(play)), &def, &traits, NULL,
                            &error);
}

bool give_any(session *play, muster_verb verb, uint32_t *seed) {
    problem error;
    uint32_t group = below(seed, 2);
    const muster_vec line[] = {any_spot(seed), {300, 300}};
    muster_command command = order_for(play, group, verb, line[0]);
    muster_command others = order_for(play, !group, verb, line[0]);
    const muster_wall_id stops[] = {{1}, {3}};
    command.block.type = session_type_id(play, below(seed, session_type_count(play)));
    command.with = others.units[0];
    command.setting = muster_setting_find("patience");
    command.value = 0.1 * (1 + below(seed, 9)) + (verb != MUSTER_DO_SET_SPEED);
    switch (verb) {
    case MUSTER_DO_DEFINE_TYPE: return add_any_type(play, seed);
    case MUSTER_DO_REMOVE_WALL: return session_door_set(play, 0, !session_door_read(play, 0).is_shut, &error);
    case MUSTER_DO_DEFINE_LAYOUT:
    case MUSTER_DO_HOST:
    case MUSTER_DO_REPORT: return true; // the player has none of these here
    case MUSTER_DO_ADD_WALL:
        command.shape = (muster_shape){MUSTER_SHAPE_CIRCLE, line[0], .radius = 15};
        break;
    case MUSTER_DO_REMOVE: command.unit_count = command.unit_count > 3; break;
    case MUSTER_DO_FREEZE: command.seconds = 0.3f; break;
    case MUSTER_DO_KNOCKBACK: command.by = (muster_vec){20, -10}; break;
    case MUSTER_DO_SPAWN:
        command.block.at = line[0];
        command.block.count = 2;
        REQUIRE(session_group_add(play, format_text("squad %u", below(seed, 3)), &command.block.tag, &error));
        break;
    case MUSTER_DO_CHANGE_TYPE:
        REQUIRE(muster_type_read(session_world(play), command.block.type, &command.type) == MUSTER_OK);
        command.type.speed = (float)(100 * command.value);
        break;
    case MUSTER_DO_APPROACH:
        command.target = below(seed, MUSTER_TARGET_COUNT);
        command.targets = others.units;
        command.target_count = others.unit_count;
        command.wall = stops[0];
        break;
    case MUSTER_DO_SHUTTLE:
        command.walls = stops;
        command.wall_count = LENGTH_OF(stops);
        break;
    case MUSTER_DO_MOVE:
    case MUSTER_DO_PATROL:
    case MUSTER_DO_FOLLOW:
    case MUSTER_DO_LAYOUT: vary_order(&command, line, seed); break;
    default: break;
    }
    bool may_attack =
        verb == MUSTER_DO_MOVE || (verb == MUSTER_DO_APPROACH && command.target != MUSTER_TARGET_WALL);
    if (may_attack && session_has_rules(play)) {
        command.purpose = below(seed, 2) ? PURPOSE_ATTACK : PURPOSE_NONE;
        command.mode = below(seed, MUSTER_MODE_COUNT);
    }
    return session_apply(play, &command, NULL, &error);
}

scenario *must_export(const session *play, run_writer *write) {
    problem error;
    FILE *stream = fopen("export.json", "w");
    REQUIRE(stream);
    MUST(write(play, stream, &error));
    assert_int_equal(fclose(stream), 0);
    scenario *plan = must_load("export.json");
    if (plan->warnings.count) fail_msg("%s", plan->warnings.items[0].text);
    return plan;
}

session *must_verify_replay(const session *play) {
    session *replay = must_record(must_export(play, session_write_replay), NULL);
    must_play_to_the_end(replay);
    if (session_divergence(replay)) fail_msg("%s", session_divergence(replay)->text);
    assert_true(have_same_hash(play, replay));
    return replay;
}

bool have_same_hash(const session *a, const session *b) {
    return session_hash(a) == session_hash(b);
}
