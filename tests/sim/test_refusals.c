// Every refusal of the public header: its status, a message, and no change to the world.
#include "support/arena.h"

static const muster_unit_id LIVING[] = {{1}, {2}}, ONE_REMOVED[] = {{1}, {3}}, NULL_ID[] = {{0}},
                            UNBORN[] = {{9}};

// It has events to be read, an order that has just closed, and a plan under way.
static Arena *busy_arena(void) {
    Arena *arena = arena_new(600, 400);
    add_rect(&arena->terrain, 300, 0, 20, 300);
    Squad squad = spawn(arena_open(arena), AT(100, 100), 3);
    set(arena, "planning_budget", 30);
    move(arena, squad, AT(200, 200));
    move(arena, squad, AT(500, 100));
    tell(arena, one_of(squad, 2), MUSTER_DO_REMOVE);
    run(arena, 1);
    return arena;
}

static muster_error check_refused(Arena *arena, muster_command command, muster_status status) {
    uint64_t hash = muster_hash(arena->world);
    muster_error error = {0};
    assert_int_equal(muster_apply(arena->world, &command, NULL, &error), status);
    assert_int_equal(muster_apply(arena->world, &command, NULL, NULL), status);
    assert_int_equal(error.status, status);
    assert_true(error.message[0]);
    if (muster_hash(arena->world) != hash) fail_msg("the world changed, though \"%s\"", error.message);
    return error;
}

static void malformed_commands(void **state) {
    (void)state;
    const muster_command commands[] = {
        {.verb = MUSTER_VERB_COUNT},
        {.verb = (muster_verb)-1},
        {MUSTER_DO_STOP, NULL, .unit_count = 2},
        {MUSTER_DO_MOVE, LIVING, 2, .to = {NAN, 0}},
        {MUSTER_DO_MOVE, LIVING, 2, .mode = MUSTER_MODE_COUNT},
        {MUSTER_DO_PATROL, LIVING, 2, .to = {0, 2e6f}},
        {MUSTER_DO_TELEPORT, LIVING, 2, .to = {INFINITY, 0}},
        {MUSTER_DO_KNOCKBACK, LIVING, 2, .by = {0, NAN}},
        {MUSTER_DO_FREEZE, LIVING, 2, .seconds = -1},
        {MUSTER_DO_FREEZE, LIVING, 2, .seconds = NAN},
        {MUSTER_DO_SET, .setting = -1},
        {MUSTER_DO_SET, .setting = muster_setting_count()},
        {MUSTER_DO_DEFINE_TYPE, .type = {NAN, 100, .acceleration = 600}},
        {MUSTER_DO_DEFINE_TYPE, .type = {10, 0, .acceleration = 600}},
        {MUSTER_DO_DEFINE_TYPE, .type = {10, NAN, .acceleration = 600}},
        {MUSTER_DO_DEFINE_TYPE, .type = {10, 100, .acceleration = 0}},
        {MUSTER_DO_DEFINE_TYPE, .type = {10, 100, .acceleration = INFINITY}},
        {MUSTER_DO_SPAWN, .block = {.at = {NAN, 0}, .count = 1}},
        {MUSTER_DO_SPAWN, .block = {.count = 1, .spacing = NAN}},
        {MUSTER_DO_SPAWN, .block = {.count = 1, .heading = INFINITY}},
    };
    Arena *arena = busy_arena();
    for (size_t i = 0; i < LENGTH_OF(commands); i++) check_refused(arena, commands[i], MUSTER_ERROR_INVALID);
    arena_close(arena);
}

static void settings_out_of_range(void **state) {
    (void)state;
    Arena *arena = busy_arena();
    for (int setting = 0; setting < muster_setting_count(); setting++) {
        const muster_setting_info *info = muster_setting_describe(setting);
        assert_int_equal(muster_setting_find(info->key), setting);
        double values[] = {NAN, info->least - 1, info->most + 1, info->least + 0.5};
        for (int i = 0; i < (info->kind == MUSTER_SETTING_NUMBER ? 3 : 4); i++) {
            muster_command command = {MUSTER_DO_SET, .setting = setting, .value = values[i]};
            muster_error error = check_refused(arena, command, MUSTER_ERROR_INVALID);
            assert_contains(error.message, info->key);
        }
    }
    arena_close(arena);
}

static void stale_ids(void **state) {
    (void)state;
    Arena *arena = busy_arena();
    for (muster_verb verb = MUSTER_DO_MOVE; verb <= MUSTER_DO_KNOCKBACK; verb++) {
        muster_command command = {verb, ONE_REMOVED, .unit_count = 2};
        assert_int_equal(check_refused(arena, command, MUSTER_ERROR_STALE_ID).item, 1);
        check_refused(arena, (muster_command){verb, NULL_ID, .unit_count = 1}, MUSTER_ERROR_STALE_ID);
        check_refused(arena, (muster_command){verb, UNBORN, .unit_count = 1}, MUSTER_ERROR_STALE_ID);
    }
    check_refused(arena, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, .count = 1}},
                  MUSTER_ERROR_STALE_ID);
    const uint32_t serials[] = {0, 3, UINT32_MAX};
    for (size_t i = 0; i < LENGTH_OF(serials); i++) {
        muster_unit_info unit;
        muster_order_info order;
        assert_false(muster_unit_exists(arena->world, (muster_unit_id){serials[i]}));
        assert_int_equal(muster_unit_read(arena->world, (muster_unit_id){serials[i]}, &unit),
                         MUSTER_ERROR_STALE_ID);
        assert_int_equal(muster_order_read(arena->world, (muster_order_id){serials[i]}, &order),
                         MUSTER_ERROR_STALE_ID);
    }
    muster_type_def type;
    assert_int_equal(muster_type_read(arena->world, (muster_type_id){1}, &type), MUSTER_ERROR_STALE_ID);
    arena_close(arena);
}

static muster_command spawning(muster_type_id type, muster_vec at, uint32_t count) {
    return (muster_command){MUSTER_DO_SPAWN, .block = {type, at, count, .spacing = -1}};
}

static void limits(void **state) {
    (void)state;
    Arena *arena = busy_arena();
    const muster_type_def types[] = {
        {1.9f, 100, .acceleration = 600}, {101, 100, .acceleration = 600}, {10, 3001, .acceleration = 600}};
    for (size_t i = 0; i < LENGTH_OF(types); i++)
        check_refused(arena, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = types[i]}, MUSTER_ERROR_LIMIT);
    check_refused(arena, spawning((muster_type_id){0}, AT(0, 0), MUSTER_MAX_UNITS), MUSTER_ERROR_LIMIT);
    for (int i = 1; i < MUSTER_MAX_RADII; i++) spawn_sized(arena, AT(100, 300), 1, 10 + i / 4.0);
    check_refused(arena, spawning(define_type(arena, 9, 100), AT(0, 0), 1), MUSTER_ERROR_LIMIT);
    arena_close(arena);
    arena = arena_open(arena_new(MUSTER_MAX_MAP_SIDE, 100));
    check_refused(arena, spawning(define_type(arena, 7.9, 100), AT(50, 50), 1), MUSTER_ERROR_LIMIT);
    arena_close(arena);
}

// A refused spawn must not use up one of the radii either.
static void no_room(void **state) {
    (void)state;
    Arena *arena = busy_arena();
    check_refused(arena, spawning((muster_type_id){0}, AT(300, 200), 5000), MUSTER_ERROR_NO_ROOM);
    check_refused(arena, spawning((muster_type_id){0}, AT(300, 200), 650), MUSTER_ERROR_NO_ROOM);
    check_refused(arena, spawning(define_type(arena, 100, 100), AT(300, 200), 5), MUSTER_ERROR_NO_ROOM);
    run_until_rest(arena, 20);
    assert_int_equal(muster_state_count(arena->world, MUSTER_ARRIVED), 2);
    arena_close(arena);
}

static bool cancel(void *context, float fraction) {
    *(float *)context = fraction;
    return false;
}

static void a_cancelled_bake(void **state) {
    (void)state;
    Arena *arena = arena_new(5000, 5000);
    float fraction = 0;
    muster_world_def def = def_of(&arena->terrain);
    def.progress = (muster_progress){cancel, &fraction};
    arena->world = muster_world_create(&def, NULL);
    check_refused(arena, spawning((muster_type_id){0}, AT(50, 50), 1), MUSTER_ERROR_CANCELLED);
    assert_true(fraction > 0 && fraction < 1);
    arena_close(arena);
}

static muster_error check_no_world(muster_world_def def, muster_status status) {
    muster_error error;
    assert_null(muster_world_create(&def, NULL));
    assert_null(muster_world_create(&def, &error));
    assert_int_equal(error.status, status);
    return error;
}

static void bad_maps(void **state) {
    (void)state;
    check_no_world(muster_world_def_default(), MUSTER_ERROR_INVALID);
    check_no_world((muster_world_def){.size = {100, NAN}}, MUSTER_ERROR_INVALID);
    check_no_world((muster_world_def){.size = {MUSTER_MAX_MAP_SIDE + 1, 100}}, MUSTER_ERROR_LIMIT);
    check_no_world((muster_world_def){{100, 100}, .wall_count = 1}, MUSTER_ERROR_INVALID);
    const muster_vec bow_tie[] = {{0, 0}, {10, 10}, {10, 0}, {0, 20}}, flat[] = {{0, 0}, {5, 5}, {9, 9}};
    const muster_vec broken[] = {{0, 0}, {5, NAN}, {9, 0}};
    const muster_shape shapes[] = {
        {.kind = (muster_shape_kind)7},
        {MUSTER_SHAPE_RECT, .size = {0, 10}},
        {MUSTER_SHAPE_RECT, .size = {INFINITY, 10}},
        {MUSTER_SHAPE_CIRCLE, .radius = -1},
        {MUSTER_SHAPE_CIRCLE, {NAN, 0}, .radius = 1},
        {MUSTER_SHAPE_POLYGON, .point_count = 3},
        {MUSTER_SHAPE_POLYGON, .points = flat, .point_count = 2},
        {MUSTER_SHAPE_POLYGON, .points = flat, .point_count = 3},
        {MUSTER_SHAPE_POLYGON, .points = broken, .point_count = 3},
        {MUSTER_SHAPE_POLYGON, .points = bow_tie, .point_count = 4},
    };
    for (size_t i = 0; i < LENGTH_OF(shapes); i++) {
        muster_shape walls[] = {{MUSTER_SHAPE_CIRCLE, .radius = 5}, shapes[i]};
        assert_int_equal(muster_shape_check(&shapes[i], NULL), MUSTER_ERROR_INVALID);
        muster_world_def def = {{100, 100}, walls, .wall_count = 2};
        assert_int_equal(check_no_world(def, MUSTER_ERROR_INVALID).item, 1);
    }
    muster_shape vast = {MUSTER_SHAPE_POLYGON, .points = flat, .point_count = MUSTER_MAX_WALL_VERTICES + 1};
    assert_int_equal(muster_shape_check(&vast, NULL), MUSTER_ERROR_LIMIT);
}

static void reserved_room_that_is_in_use(void **state) {
    (void)state;
    const muster_slot_def slot = {"lone", .reserved[2] = 1};
    const muster_command commands[] = {
        {MUSTER_DO_STOP, LIVING, 2, .reserved[7] = 1},
        {MUSTER_DO_DEFINE_TYPE, .type = {10, 100, 600, .reserved[0] = 1}},
        {MUSTER_DO_SPAWN, .block = {.at = {50, 300}, .count = 1, .reserved[3] = 1}},
        {MUSTER_DO_MOVE, LIVING, 2, .stance.reserved[1] = 1},
        {MUSTER_DO_DEFINE_LAYOUT, .slots = &slot, .slot_count = 1},
    };
    Arena *arena = busy_arena();
    for (size_t i = 0; i < LENGTH_OF(commands); i++) {
        muster_error error = check_refused(arena, commands[i], MUSTER_ERROR_INVALID);
        assert_contains(error.message, "reserved");
    }
    assert_int_equal(muster_draw(arena->world, &(muster_painter){.reserved[0] = 1}), MUSTER_ERROR_INVALID);
    arena_close(arena);
    const muster_world_def defs[] = {
        {{100, 100}, .reserved[5] = 1},
        {{100, 100}, .zones = &(muster_zone){RECT(0, 0, 9, 9), .reserved[0] = 1}, .zone_count = 1},
        {{100, 100}, .areas = &(muster_area){RECT(0, 0, 9, 9), .cost = 2, .reserved[0] = 1}, .area_count = 1},
        {{100, 100}, .links = &(muster_link){{9, 9}, {90, 90}, .reserved[4] = 1}, .link_count = 1},
    };
    for (size_t i = 0; i < LENGTH_OF(defs); i++) {
        muster_error error = check_no_world(defs[i], MUSTER_ERROR_INVALID);
        assert_contains(error.message, "reserved");
    }
}

static void a_preview_of_a_bad_stance_is_empty(void **state) {
    (void)state;
    Arena *arena = busy_arena();
    const muster_stance bad[] = {{.spacing = NAN}, {.width = -1}, {.layout = {99}}, {.reserved[0] = 1}};
    muster_vec offsets[2];
    for (size_t i = 0; i < LENGTH_OF(bad); i++)
        assert_int_equal(muster_layout_preview(arena->world, &bad[i], LIVING, 2, offsets, 2), 0);
    assert_int_equal(muster_layout_preview(arena->world, NULL, LIVING, 2, offsets, 2), 0);
    assert_int_equal(muster_layout_preview(arena->world, &(muster_stance){0}, LIVING, 2, NULL, 0), 2);
    arena_close(arena);
}

static void names_end_where_their_values_do(void **state) {
    (void)state;
    for (int i = 0; i <= MUSTER_REASON_COUNT; i++) {
        assert_int_equal(muster_verb_name(i) != NULL, i < MUSTER_VERB_COUNT);
        assert_int_equal(muster_mode_name(i) != NULL, i < MUSTER_MODE_COUNT);
        assert_int_equal(muster_state_name(i) != NULL, i < MUSTER_STATE_COUNT);
        assert_int_equal(muster_allocation_name(i) != NULL, i < MUSTER_ALLOCATION_COUNT);
        assert_int_equal(muster_result_name(i) != NULL, i < MUSTER_RESULT_COUNT);
        assert_int_equal(muster_status_name(i) != NULL, i < MUSTER_STATUS_COUNT);
        assert_int_equal(muster_event_name(i) != NULL, i < MUSTER_EVENT_KIND_COUNT);
        assert_int_equal(muster_ending_name(i) != NULL, i < MUSTER_ENDING_COUNT);
        assert_int_equal(muster_failure_name(i) != NULL, i < MUSTER_FAILURE_COUNT);
        assert_int_equal(muster_reason_text(i) != NULL, i < MUSTER_REASON_COUNT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_commands),
        cmocka_unit_test(settings_out_of_range),
        cmocka_unit_test(stale_ids),
        cmocka_unit_test(limits),
        cmocka_unit_test(no_room),
        cmocka_unit_test(a_cancelled_bake),
        cmocka_unit_test(bad_maps),
        cmocka_unit_test(reserved_room_that_is_in_use),
        cmocka_unit_test(a_preview_of_a_bad_stance_is_empty),
        cmocka_unit_test(names_end_where_their_values_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
