// Bodies and claims meet only those of their own layer.
#include "support/arena.h"

enum { ARMY = 40 };

static muster_order_id move_in(Arena *arena, Squad squad, muster_vec to, muster_mode mode) {
    return command_squad(arena, squad, (muster_command){MUSTER_DO_MOVE, .to = to, .mode = mode}).order;
}

static Arena *arena_with_a_door(void) {
    Arena *arena = arena_new(2000, 900);
    add_rect(&arena->terrain, 980, 0, 40, 425);
    add_rect(&arena->terrain, 980, 475, 40, 425);
    return arena_open(arena);
}

// They stand on its start, its way and its goal, plug its door, and come the other way.
static void add_others(Arena *arena, muster_type_id type, muster_mode mode) {
    tell(arena, spawn_of(arena, type, AT(1000, 450), 1), MUSTER_DO_HOLD);
    spawn_of(arena, type, AT(650, 450), 60);
    move(arena, spawn_of(arena, type, AT(250, 450), 20), AT(800, 200));
    move_in(arena, spawn_of(arena, type, AT(1800, 450), ARMY), AT(1150, 450), mode);
    move(arena, spawn_of(arena, type, AT(1500, 450), ARMY), AT(300, 450));
    move(arena, spawn_of(arena, type, AT(1500, 100), ARMY), AT(1750, 450));
}

static void march(uint32_t layer, int other_layer, muster_mode mode, muster_vec *trail) {
    Arena *arena = arena_with_a_door();
    set(arena, "planning_budget", 1e8);
    Squad army = spawn_of(arena, define_layered(arena, layer, false), AT(250, 450), ARMY);
    move_in(arena, army, AT(1750, 450), mode);
    if (other_layer >= 0) add_others(arena, define_layered(arena, (uint32_t)other_layer, false), mode);
    for (uint32_t look = 0; look < 2; look++) {
        run(arena, look ? 30 * SECOND : 10 * SECOND);
        for (uint32_t i = 0; i < ARMY; i++) trail[look * ARMY + i] = unit_of(arena, army, i).position;
    }
    assert_int_equal(count_in(arena, army, MUSTER_ARRIVED), ARMY);
    arena_close(arena);
}

static void an_army_takes_the_same_steps_whatever_another_layer_does(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_ALLOCATION; mode < MUSTER_MODE_COUNT; mode++) {
        uint32_t layer = mode == MUSTER_MODE_FORMATION ? MUSTER_MAX_LAYER : 0;
        muster_vec alone[2 * ARMY], among[2 * ARMY];
        march(layer, -1, mode, alone);
        march(layer, 3, mode, among);
        for (uint32_t i = 0; i < 2 * ARMY; i++)
            if (apart(alone[i], among[i]) != 0)
                fail_msg("in %s mode, point %u is off by %g", muster_mode_name(mode), i,
                         apart(alone[i], among[i]));
    }
}

static void bodies_are_put_down_over_those_of_other_layers(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(800, 800));
    muster_type_id flyer = define_layered(arena, 1, false);
    Squad ground = spawn(arena, AT(200, 200), 9), air = spawn_of(arena, flyer, AT(200, 200), 9);
    for (uint32_t i = 0; i < 9; i++)
        assert_true(apart(unit_of(arena, ground, i).position, unit_of(arena, air, i).position) == 0);
    assert_true(apart(unit_of(arena, spawn_of(arena, flyer, AT(200, 200), 1), 0).position, AT(200, 200)) >=
                20);
    teleport(arena, both(ground, air), AT(600, 600));
    run(arena, 1);
    assert_true(apart(unit_of(arena, ground, 0).position, AT(600, 600)) == 0);
    assert_true(apart(unit_of(arena, air, 0).position, AT(600, 600)) == 0);
    build_wall(arena, RECT(560, 560, 80, 80));
    run(arena, 1);
    arena_close(arena);
}

static void one_order_gives_each_layer_all_the_ground(void **state) {
    (void)state;
    static const muster_vec LINE[] = {{900, 200}, {900, 600}};
    const muster_command orders[] = {{MUSTER_DO_MOVE, .to = {900, 400}},
                                     {MUSTER_DO_MOVE, .to = {900, 400}, .mode = MUSTER_MODE_CORRIDOR},
                                     {MUSTER_DO_MOVE, .to = {900, 400}, .range = 120},
                                     {MUSTER_DO_MOVE, .to = {260, 400}},
                                     {MUSTER_DO_MOVE, .line = LINE, .line_count = 2}};
    for (size_t kind = 0; kind < LENGTH_OF(orders); kind++) {
        Arena *arena = arena_open(arena_new(1200, 800));
        Squad ground = spawn(arena, AT(200, 400), 12),
              air = spawn_of(arena, define_layered(arena, 1, false), AT(200, 400), 12);
        muster_order_id order = command_squad(arena, both(ground, air), orders[kind]).order;
        run_until_planned(arena, order);
        assert_int_equal(order_of(arena, order).assigned, 24);
        for (uint32_t i = 0; i < 12; i++)
            assert_true(apart(unit_of(arena, ground, i).goal, unit_of(arena, air, i).goal) == 0);
        run_until_rest(arena, 20);
        assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);
        arena_close(arena);
    }
}

static void an_order_is_planned_though_a_layer_leaves_it_first(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1200, 800));
    Squad ground = spawn(arena, AT(200, 400), 4),
          air = spawn_of(arena, define_layered(arena, 1, false), AT(200, 400), 4);
    set(arena, "planning_budget", 10);
    muster_order_id order = move(arena, both(ground, air), AT(900, 400));
    run(arena, 1);
    tell(arena, air, MUSTER_DO_REMOVE);
    run_until_rest(arena, 20);
    assert_true(order_of(arena, order).planned);
    arena_close(arena);
}

static void a_formation_of_two_layers_goes_round_the_bodies_of_both(void **state) {
    (void)state;
    for (uint32_t held = 0; held < 2; held++) {
        Arena *arena = arena_open(arena_new(1600, 900));
        muster_type_id types[] = {{0}, define_layered(arena, 1, false)};
        Squad ground = spawn(arena, AT(200, 450), 8), air = spawn_of(arena, types[1], AT(200, 450), 8);
        tell(arena, spawn_block(arena, (muster_block){types[held], AT(800, 450), 12, 1, .spacing = 21}),
             MUSTER_DO_HOLD);
        muster_order_id order = move_in(arena, both(ground, air), AT(1400, 450), MUSTER_MODE_FORMATION);
        run_until_rest(arena, 40);
        run(arena, SECOND);
        assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);
        arena_close(arena);
    }
}

static void a_jumper_lands_over_a_body_of_another_layer(void **state) {
    (void)state;
    Arena *arena = arena_new(800, 400);
    add_rect(&arena->terrain, 380, 0, 40, 400);
    add_link(&arena->terrain, AT(350, 200), AT(450, 200), true);
    Squad holder = spawn(arena_open(arena), AT(450, 200), 1),
          jumper = spawn_of(arena, define_layered(arena, 1, false), AT(200, 200), 1);
    tell(arena, holder, MUSTER_DO_HOLD);
    move(arena, jumper, AT(700, 200));
    for (int tick = 0; tick < 6 * SECOND; tick++) {
        run(arena, 1);
        assert_true(fabsf(unit_of(arena, jumper, 0).position.y - 200) < 1);
    }
    assert_int_equal(count_in(arena, jumper, MUSTER_ARRIVED), 1);
    arena_close(arena);
}

static void an_escort_of_another_layer_may_keep_over_its_leader(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(800, 400));
    Squad leader = spawn(arena, AT(600, 200), 1),
          escort = spawn_of(arena, define_layered(arena, 1, false), AT(200, 200), 1);
    command_squad(arena, escort, (muster_command){MUSTER_DO_FOLLOW, .with = {leader.first}, .range = 5});
    run_until_rest(arena, 10);
    assert_true(apart(unit_of(arena, escort, 0).position, AT(600, 200)) <= 8);
    arena_close(arena);
}

static void a_bad_layer_is_refused(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(400, 400));
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    command.type.layer = MUSTER_MAX_LAYER + 1;
    assert_int_equal(try_command(arena, &command, NULL), MUSTER_ERROR_LIMIT);
    command.type.layer = 1;
    command.type.ghost = 2;
    assert_int_equal(try_command(arena, &command, NULL), MUSTER_ERROR_INVALID);
    command.verb = MUSTER_DO_CHANGE_TYPE;
    command.type.ghost = 0;
    Squad unit = spawn(arena, AT(200, 200), 1);
    assert_int_equal(try_command(arena, &command, NULL), MUSTER_ERROR_INVALID);
    tell(arena, unit, MUSTER_DO_REMOVE);
    assert_int_equal(try_command(arena, &command, NULL), MUSTER_OK);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_army_takes_the_same_steps_whatever_another_layer_does),
        cmocka_unit_test(bodies_are_put_down_over_those_of_other_layers),
        cmocka_unit_test(one_order_gives_each_layer_all_the_ground),
        cmocka_unit_test(an_order_is_planned_though_a_layer_leaves_it_first),
        cmocka_unit_test(a_formation_of_two_layers_goes_round_the_bodies_of_both),
        cmocka_unit_test(a_jumper_lands_over_a_body_of_another_layer),
        cmocka_unit_test(an_escort_of_another_layer_may_keep_over_its_leader),
        cmocka_unit_test(a_bad_layer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
