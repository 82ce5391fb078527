// Gives commands that must succeed, and steps a world under the checks.
#include "support/arena.h"

Arena *arena_new(double width, double height) {
    Arena *arena = calloc(1, sizeof *arena);
    REQUIRE(arena);
    arena->terrain.size = AT(width, height);
    return arena;
}

Arena *arena_open(Arena *arena) {
    muster_world_def def = def_of(&arena->terrain);
    def.allocator = arena->allocator;
    muster_error error;
    arena->world = muster_world_create(&def, &error);
    if (!arena->world) fail_msg("run %u: %s", arena->label, error.message);
    return arena;
}

void arena_close(Arena *arena) {
    muster_world_destroy(arena->world);
    free(arena);
}

muster_status try_command(Arena *arena, const muster_command *command, muster_outcome *outcome) {
    muster_outcome unwanted;
    if (!outcome) outcome = &unwanted;
    muster_status status = muster_apply(arena->world, command, outcome, NULL);
    if (status == MUSTER_OK) note_command(arena, command, outcome);
    return status;
}

muster_outcome command_squad(Arena *arena, Squad squad, muster_command command) {
    muster_unit_id ids[MOST_SERIALS];
    for (uint32_t i = 0; i < squad.count; i++) ids[i].serial = squad.first + i;
    command.units = ids;
    command.unit_count = squad.count;
    muster_outcome outcome;
    assert_int_equal(try_command(arena, &command, &outcome), MUSTER_OK);
    return outcome;
}

void set(Arena *arena, const char *key, double value) {
    command_squad(arena, (Squad){0},
                  (muster_command){MUSTER_DO_SET, .setting = muster_setting_find(key), .value = value});
}

double setting_of(const Arena *arena, const char *key) {
    return muster_setting_value(arena->world, muster_setting_find(key));
}

muster_type_id define_type(Arena *arena, double radius, double speed) {
    muster_type_def def = {(float)radius, (float)speed, .acceleration = (float)(6 * speed)};
    return command_squad(arena, (Squad){0}, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = def}).type;
}

void let_pass(muster_command *command, uint32_t passed_kinds, uint32_t *kinds) {
    command->passes = kinds;
    command->pass_count = 0;
    for (uint32_t kind = 32; kind-- > 0;)
        if (passed_kinds >> kind & 1) kinds[command->pass_count++] = kind;
    if (passed_kinds == UINT32_MAX) kinds[0] = MUSTER_EVERY_KIND;
}

muster_type_id define_passer(Arena *arena, double radius, uint32_t passed_kinds) {
    uint32_t kinds[32];
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    command.type.radius = (float)radius;
    let_pass(&command, passed_kinds, kinds);
    return command_squad(arena, (Squad){0}, command).type;
}

muster_type_id define_vehicle(Arena *arena, double radius, double speed, double turn_rate) {
    muster_type_def def = {(float)radius, (float)speed, (float)(6 * speed), .turn_rate = (float)turn_rate};
    return command_squad(arena, (Squad){0}, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = def}).type;
}

Squad spawn_block(Arena *arena, muster_block block) {
    muster_outcome outcome =
        command_squad(arena, (Squad){0}, (muster_command){MUSTER_DO_SPAWN, .block = block});
    return (Squad){outcome.first_unit.serial, block.count};
}

Squad spawn(Arena *arena, muster_vec at, uint32_t count) {
    return spawn_block(arena, (muster_block){.at = at, .count = count, .spacing = -1});
}

Squad spawn_sized(Arena *arena, muster_vec at, uint32_t count, double radius) {
    return spawn_block(arena, (muster_block){define_type(arena, radius, 100), at, count, .spacing = -1});
}

muster_order_id move(Arena *arena, Squad squad, muster_vec to) {
    return command_squad(arena, squad, (muster_command){MUSTER_DO_MOVE, .to = to}).order;
}

muster_order_id move_next(Arena *arena, Squad squad, muster_vec to) {
    return command_squad(arena, squad, (muster_command){MUSTER_DO_MOVE, .to = to, .queue = true}).order;
}

muster_order_id patrol(Arena *arena, Squad squad, muster_vec to) {
    return command_squad(arena, squad, (muster_command){MUSTER_DO_PATROL, .to = to}).order;
}

void tell(Arena *arena, Squad squad, muster_verb verb) {
    command_squad(arena, squad, muster_command_default(verb));
}

void teleport(Arena *arena, Squad squad, muster_vec to) {
    command_squad(arena, squad, (muster_command){MUSTER_DO_TELEPORT, .to = to});
}

void knock(Arena *arena, Squad squad, muster_vec by) {
    command_squad(arena, squad, (muster_command){MUSTER_DO_KNOCKBACK, .by = by});
}

void freeze(Arena *arena, Squad squad, double seconds) {
    command_squad(arena, squad, (muster_command){MUSTER_DO_FREEZE, .seconds = (float)seconds});
}

muster_wall_id build_wall(Arena *arena, muster_shape shape) {
    return build_of_kind(arena, shape, 0);
}

muster_wall_id build_of_kind(Arena *arena, muster_shape shape, uint32_t kind) {
    return command_squad(arena, (Squad){0},
                         (muster_command){MUSTER_DO_ADD_WALL, .shape = shape, .wall_kind = kind})
        .wall;
}

void remove_wall(Arena *arena, muster_wall_id wall) {
    command_squad(arena, (Squad){0}, (muster_command){MUSTER_DO_REMOVE_WALL, .wall = wall});
}

Squad one_of(Squad squad, uint32_t index) {
    return (Squad){squad.first + index, 1};
}

Squad both(Squad first, Squad second) {
    assert_int_equal(first.first + first.count, second.first);
    return (Squad){first.first, first.count + second.count};
}

muster_unit_info unit_of(const Arena *arena, Squad squad, uint32_t index) {
    muster_unit_info info;
    REQUIRE(muster_unit_read(arena->world, (muster_unit_id){squad.first + index}, &info) == MUSTER_OK);
    return info;
}

muster_order_info order_of(const Arena *arena, muster_order_id order) {
    muster_order_info info;
    if (muster_order_read(arena->world, order, &info) == MUSTER_OK) return info;
    REQUIRE(order.serial < MOST_SERIALS && arena->closed[order.serial].closed);
    return arena->closed[order.serial];
}

uint32_t count_in(const Arena *arena, Squad squad, muster_state state) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < squad.count; i++) count += unit_of(arena, squad, i).state == state;
    return count;
}

uint32_t count_active(const muster_world *world) {
    uint32_t count = 0;
    for (muster_state state = 0; state < MUSTER_STATE_COUNT; state++)
        if (muster_state_is_active(state)) count += muster_state_count(world, state);
    return count;
}

void run(Arena *arena, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        check_before_step(arena);
        assert_int_equal(muster_step(arena->world), MUSTER_OK);
        check_after_step(arena);
    }
}

void run_until_planned(Arena *arena, muster_order_id order) {
    for (uint32_t tick = 0; !order_of(arena, order).planned; tick++) {
        if (tick == 600 * SECOND) fail_msg("run %u: order %u is never planned", arena->label, order.serial);
        run(arena, 1);
    }
}

static void describe_formation(const Arena *arena, muster_order_id order) {
    muster_formation_info formation;
    if (muster_formation_read(arena->world, order, &formation) != MUSTER_OK) return;
    print_error("  its formation, order %u, is %s in revision %u (%s), at %.1f, %.1f with %.1f to go; it "
                "waits for %u\n",
                order.serial, muster_formation_state_name(formation.state), formation.revision,
                muster_cause_name(formation.cause), formation.anchor.x, formation.anchor.y,
                formation.route_left, formation.waits_for.serial);
}

static void list_active(const Arena *arena) {
    muster_unit_info unit;
    for (uint32_t serial = 1; serial < MOST_SERIALS; serial++) {
        if (muster_unit_read(arena->world, (muster_unit_id){serial}, &unit) != MUSTER_OK ||
            !muster_state_is_active(unit.state))
            continue;
        print_error("unit %u of radius %g at %.1f, %.1f is %s (%s), bound for %.1f, %.1f\n", serial,
                    unit.radius, unit.position.x, unit.position.y, muster_state_name(unit.state),
                    muster_reason_text(unit.reason), unit.goal.x, unit.goal.y);
        describe_formation(arena, unit.order);
    }
}

// A stalled unit may take a moment to see that its way is clear, so one quiet tick is not yet rest.
void run_until_rest(Arena *arena, uint32_t most_seconds) {
    for (uint32_t tick = 0, quiet = 0; quiet < SECOND / 2; tick++) {
        run(arena, 1);
        quiet = count_active(arena->world) ? 0 : quiet + 1;
        if (quiet || tick < most_seconds * SECOND) continue;
        list_active(arena);
        fail_msg("run %u: no rest after %u s", arena->label, most_seconds);
    }
}
