// The host's allocator: a refusal at any point costs no crash, no leak and no order.
#include "support/arena.h"

typedef struct Ledger {
    uint32_t calls, blocks;
    uint32_t first_refused, last_refused;
} Ledger;

static void *resize(void *context, void *block, size_t size) {
    Ledger *ledger = context;
    if (!size) {
        ledger->blocks--;
        free(block);
        return NULL;
    }
    if (++ledger->calls >= ledger->first_refused && ledger->calls <= ledger->last_refused) return NULL;
    ledger->blocks += !block;
    return realloc(block, size);
}

static muster_world *create(const Terrain *terrain, Ledger *ledger) {
    muster_world_def def = def_of(terrain);
    def.allocator = (muster_allocator){resize, ledger};
    muster_error error;
    muster_world *world = muster_world_create(&def, &error);
    if (!world) assert_int_equal(error.status, MUSTER_ERROR_NO_MEMORY);
    return world;
}

// A host tries again, and a refused attempt must have left nothing behind.
static void insist(muster_world *world, muster_command command) {
    muster_status status;
    uint32_t units = muster_unit_count(world), active = count_active(world),
             map = muster_inspect_map_revision(world);
    while ((status = muster_apply(world, &command, NULL, NULL)) == MUSTER_ERROR_NO_MEMORY) {
        assert_int_equal(muster_unit_count(world), units);
        assert_int_equal(count_active(world), active);
        assert_int_equal(muster_inspect_map_revision(world), map);
    }
    assert_int_equal(status, MUSTER_OK);
}

static void step(muster_world *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        muster_status status = muster_step(world);
        assert_true(status == MUSTER_OK || status == MUSTER_ERROR_NO_MEMORY);
    }
}

static const muster_unit_id IDS[] = {{1}, {2}, {3}, {4}, {5}, {6}};

static void give_orders(muster_world *world, muster_mode mode) {
    insist(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 600, .acceleration = 6000}});
    insist(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {14, 600, .acceleration = 6000}});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {50, 50}, .count = 4}});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{2}, {50, 150}, .count = 2}});
    insist(world, (muster_command){MUSTER_DO_HOLD, IDS + 5, .unit_count = 1});
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS, 5, .to = {100, 250}, .mode = mode});
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS, 5, .to = {230, 60}, .mode = mode, .queue = true});
    step(world, 5);
    insist(world, (muster_command){MUSTER_DO_TELEPORT, IDS, 2, .to = {30, 30}});
    insist(world, (muster_command){MUSTER_DO_FREEZE, IDS, 1, .seconds = 0.1f});
    step(world, 5);
}

static muster_world *move_house(muster_world *world, const Terrain *terrain, Ledger *ledger) {
    size_t size = muster_snapshot_size(world);
    void *bytes = malloc(size);
    assert_int_equal(muster_snapshot_save(world, bytes, size), MUSTER_OK);
    muster_world_destroy(world);
    while (!(world = create(terrain, ledger))) continue;
    muster_status status;
    while ((status = muster_snapshot_restore(world, bytes, size, NULL)) == MUSTER_ERROR_NO_MEMORY) continue;
    assert_int_equal(status, MUSTER_OK);
    free(bytes);
    return world;
}

static void refuse_each_call_in_turn(uint32_t more_refusals, muster_mode mode) {
    Arena *arena = arena_new(300, 300);
    add_polygon(&arena->terrain, (muster_vec[]){{140, 0}, {160, 0}, {150, 180}}, 3);
    for (uint32_t call = 1, calls = 1; call <= calls; call++) {
        Ledger ledger = {.first_refused = call, .last_refused = call + more_refusals};
        muster_world *world;
        while (!(world = create(&arena->terrain, &ledger))) assert_int_equal(ledger.blocks, 0);
        give_orders(world, mode);
        world = move_house(world, &arena->terrain, &ledger);
        for (int second = 0; second < 20 && count_active(world); second++) step(world, SECOND);
        if (muster_state_count(world, MUSTER_ARRIVED) != 5)
            fail_msg("with call %u refused, %u arrive", call, muster_state_count(world, MUSTER_ARRIVED));
        muster_world_destroy(world);
        assert_int_equal(ledger.blocks, 0);
        calls = ledger.calls;
    }
    arena_close(arena);
}

static void one_refusal_at_any_point(void **state) {
    (void)state;
    refuse_each_call_in_turn(0, MUSTER_MODE_ALLOCATION);
    refuse_each_call_in_turn(0, MUSTER_MODE_FORMATION);
}

static void a_run_of_refusals_from_any_point(void **state) {
    (void)state;
    refuse_each_call_in_turn(6, MUSTER_MODE_ALLOCATION);
    refuse_each_call_in_turn(6, MUSTER_MODE_FORMATION);
}

// A wall lands on a unit and shuts the way, which leaves a link. Returns the calls made from then on.
static uint32_t change_the_map(const Terrain *terrain, muster_mode mode, uint32_t refused) {
    Ledger ledger = {0};
    muster_world *world = create(terrain, &ledger);
    insist(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {16, 900, .acceleration = 9000}});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {110, 200}, .count = 3, .spacing = -1}});
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS, 3, .to = {240, 70}, .mode = mode});
    step(world, 1);
    ledger.calls = 0;
    ledger.first_refused = ledger.last_refused = refused;
    insist(world, (muster_command){MUSTER_DO_ADD_WALL, .shape = RECT(135, 0, 25, 300)});
    step(world, 5);
    insist(world, (muster_command){MUSTER_DO_REMOVE_WALL, .wall = {1}});
    for (int second = 0; second < 20 && count_active(world); second++) step(world, SECOND);
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0; row < bodies.count; row++)
        if (bodies.state[row] != MUSTER_ARRIVED || bodies.position[row].x < 160)
            fail_msg("with call %u refused, a unit in %s mode does not arrive", refused,
                     muster_mode_name(mode));
    muster_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
    return ledger.calls;
}

static void a_refusal_at_any_point_of_a_change_of_the_map(void **state) {
    (void)state;
    Arena *arena = arena_new(300, 300);
    add_rect(&arena->terrain, 140, 0, 20, 100);
    add_area(&arena->terrain, RECT(170, 130, 60, 60), 0, 2);
    add_link(&arena->terrain, AT(100, 270), AT(200, 270), false);
    for (muster_mode mode = MUSTER_MODE_ALLOCATION; mode <= MUSTER_MODE_FORMATION; mode++)
        for (uint32_t call = 1; call <= change_the_map(&arena->terrain, mode, call); call++) continue;
    arena_close(arena);
}

// A gate and a wall go up, and a new type is spawned and sent, all on one tick. Returns the calls made from
// then on.
static uint32_t build_a_gate(const Terrain *terrain, uint32_t refused, uint32_t more_refusals) {
    static const uint32_t OURS[] = {1};
    Ledger ledger = {0};
    muster_world *world = create(terrain, &ledger);
    muster_command define = {MUSTER_DO_DEFINE_TYPE, .type = {16, 900, .acceleration = 9000}};
    insist(world, define);
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {110, 200}, .count = 3, .spacing = -1}});
    ledger.calls = 0;
    ledger.first_refused = refused;
    ledger.last_refused = refused + more_refusals;
    define.passes = OURS;
    define.pass_count = 1;
    insist(world, define);
    insist(world, (muster_command){MUSTER_DO_ADD_WALL, .shape = RECT(135, 100, 25, 100), .wall_kind = 1});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{2}, {50, 50}, .count = 2, .spacing = -1}});
    insist(world, (muster_command){MUSTER_DO_ADD_WALL, .shape = RECT(135, 200, 25, 100)});
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS, 5, .to = {240, 70}});
    world = move_house(world, terrain, &ledger);
    step(world, 5);
    insist(world, (muster_command){MUSTER_DO_ADD_WALL, .shape = CIRCLE(250, 250, 10)});
    step(world, 6 * SECOND);
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0; row < bodies.count; row++)
        if (bodies.state[row] != MUSTER_ARRIVED || (bodies.position[row].x > 160) != (row >= 3))
            fail_msg("with call %u refused, unit %u does not arrive on its side of the gate", refused, row);
    muster_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
    return ledger.calls;
}

static void a_refusal_at_any_point_of_kinds_and_pending_walls(void **state) {
    (void)state;
    Arena *arena = arena_new(300, 300);
    add_rect(&arena->terrain, 140, 0, 20, 100);
    for (uint32_t call = 1; call <= build_a_gate(&arena->terrain, call, call % 2 * 3); call++) continue;
    arena_close(arena);
}

// A line, then a ring behind a wall, with an escort, past an enemy at rest. Returns the calls that it makes.
static uint32_t command_an_army(const Terrain *terrain, uint32_t refused) {
    static const muster_vec LINE[] = {{40, 200}, {40, 270}, {110, 270}};
    Ledger ledger = {0};
    muster_world *world = create(terrain, &ledger);
    insist(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 600, 6000, .turn_rate = 720}});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {60, 60}, .count = 5, .spacing = -1}});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {60, 140}, .count = 1, .team = 1}});
    ledger.calls = 0;
    ledger.first_refused = ledger.last_refused = refused;
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS, 3, .line = LINE, .line_count = LENGTH_OF(LINE)});
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS, 3, .to = {230, 80}, .range = 40, .queue = true});
    insist(world, (muster_command){MUSTER_DO_FOLLOW, IDS + 3, 2, .with = IDS[0]});
    step(world, 8 * SECOND);
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0; row < 5; row++)
        if (bodies.state[row] != MUSTER_ARRIVED || bodies.position[row].x < 160)
            fail_msg("with call %u refused, unit %u does not arrive", refused, row);
    muster_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
    return ledger.calls;
}

static void a_refusal_at_any_point_of_lines_rings_and_following(void **state) {
    (void)state;
    Arena *arena = arena_new(300, 300);
    add_rect(&arena->terrain, 140, 0, 20, 180);
    for (uint32_t call = 1; call <= command_an_army(&arena->terrain, call); call++) continue;
    arena_close(arena);
}

// Returns the calls made from the order on.
static uint32_t march_in_ranks(const Terrain *terrain, uint32_t refused) {
    muster_unit_id ids[12];
    for (uint32_t i = 0; i < LENGTH_OF(ids); i++) ids[i].serial = i + 1;
    Ledger ledger = {0};
    muster_world *world = create(terrain, &ledger);
    insist(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 300, .acceleration = 3000}});
    insist(world,
           (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {100, 150}, LENGTH_OF(ids), .spacing = -1}});
    ledger.calls = 0;
    ledger.first_refused = ledger.last_refused = refused;
    insist(world, (muster_command){MUSTER_DO_MOVE, ids, LENGTH_OF(ids), .to = {900, 150},
                                   .mode = MUSTER_MODE_CORRIDOR});
    step(world, SECOND);
    uint32_t clump;
    muster_vec at;
    assert_true(muster_inspect_reservation(world, ids[0], &clump, &at));
    step(world, 4 * SECOND);
    assert_int_equal(muster_state_count(world, MUSTER_ARRIVED), LENGTH_OF(ids));
    muster_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
    return ledger.calls;
}

static void a_refusal_at_any_point_of_a_march_in_ranks(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 300);
    for (uint32_t call = 1; call <= march_in_ranks(&arena->terrain, call); call++) continue;
    arena_close(arena);
}

// Ghosts and flyers cross a door to one spot, where the ghosts have to spread out. Returns the calls made.
static uint32_t pile_up_ghosts(const Terrain *terrain, uint32_t refused) {
    Ledger ledger = {0};
    muster_world *world = create(terrain, &ledger);
    insist(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 600, 6000, .ghost = 1}});
    insist(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 600, 6000, .layer = 7}});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {60, 60}, .count = 4, .spacing = -1}});
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS, 4, .to = {230, 80}, .mode = MUSTER_MODE_SHARED});
    step(world, 2);
    ledger.calls = 0;
    ledger.first_refused = ledger.last_refused = refused;
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{2}, {60, 60}, .count = 2, .spacing = -1}});
    insist(world, (muster_command){MUSTER_DO_SET_FOR_TYPE, .block.type = {2},
                                   .setting = muster_setting_find("arrival_tolerance"), .value = 6});
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS + 3, 3, .to = {230, 80}});
    step(world, 4 * SECOND);
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0; row < bodies.count; row++)
        if (bodies.state[row] != MUSTER_ARRIVED || bodies.is_ghostly[row] || bodies.position[row].x < 160)
            fail_msg("with call %u refused, unit %u does not arrive and turn solid", refused, row);
    muster_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
    return ledger.calls;
}

static void a_refusal_at_any_point_among_layers_and_ghosts(void **state) {
    (void)state;
    Arena *arena = arena_new(300, 300);
    add_rect(&arena->terrain, 140, 0, 20, 120);
    add_rect(&arena->terrain, 140, 160, 20, 140);
    for (uint32_t call = 1; call <= pile_up_ghosts(&arena->terrain, call); call++) continue;
    arena_close(arena);
}

// They go for a team behind a wall, for a set, for the wall, and to an exit. Returns the calls made.
static uint32_t make_contact(const Terrain *terrain, uint32_t refused) {
    Ledger ledger = {0};
    muster_world *world = create(terrain, &ledger);
    insist(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 600, .acceleration = 6000}});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {60, 60}, .count = 5, .spacing = -1}});
    insist(world, (muster_command){MUSTER_DO_SPAWN, .block = {{1}, {240, 80}, .count = 1, .team = 1}});
    ledger.calls = 0;
    ledger.first_refused = ledger.last_refused = refused;
    const muster_wall_id wall = {1};
    insist(world,
           (muster_command){MUSTER_DO_APPROACH, IDS, 2, .target = MUSTER_TARGET_TEAM, .team = 1, .reach = 3});
    insist(world, (muster_command){MUSTER_DO_APPROACH, IDS + 2, 1, .targets = IDS + 5, .target_count = 1,
                                   .reach = 3});
    insist(world, (muster_command){MUSTER_DO_SHUTTLE, IDS + 3, 1, .seconds = 9, .walls = &wall,
                                   .wall_count = 1, .reach = 3});
    insist(world, (muster_command){MUSTER_DO_MOVE, IDS + 4, 1, .to = {260, 260}, .within = 20,
                                   .then = MUSTER_THEN_REMOVE});
    step(world, 10);
    world = move_house(world, terrain, &ledger);
    step(world, 4 * SECOND);
    muster_unit_info unit;
    for (uint32_t i = 0; i < 4; i++)
        if (muster_unit_read(world, IDS[i], &unit) != MUSTER_OK || !unit.in_reach)
            fail_msg("with call %u refused, unit %u does not get in reach", refused, i);
    assert_false(muster_unit_exists(world, IDS[4]));
    muster_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
    return ledger.calls;
}

static void a_refusal_at_any_point_of_making_contact(void **state) {
    (void)state;
    Arena *arena = arena_new(300, 300);
    add_rect(&arena->terrain, 140, 0, 20, 180);
    for (uint32_t call = 1; call <= make_contact(&arena->terrain, call); call++) continue;
    arena_close(arena);
}

// Returns the calls made from the first order on.
static uint32_t count_endings(const Terrain *terrain, uint32_t refused) {
    muster_unit_id ids[40];
    for (uint32_t i = 0; i < LENGTH_OF(ids); i++) ids[i].serial = i + 1;
    Ledger ledger = {0};
    muster_world *world = create(terrain, &ledger);
    insist(world,
           (muster_command){MUSTER_DO_SPAWN, .block = {.at = {150, 150}, LENGTH_OF(ids), .spacing = -1}});
    ledger.calls = 0;
    ledger.first_refused = ledger.last_refused = refused;
    insist(world, (muster_command){MUSTER_DO_MOVE, ids, LENGTH_OF(ids), .to = {250, 150}});
    insist(world, (muster_command){MUSTER_DO_STOP, ids, .unit_count = LENGTH_OF(ids)});
    muster_status status = muster_step(world);
    uint32_t count, endings = 0;
    const muster_event *events = muster_events(world, &count);
    for (uint32_t i = 0; i < count; i++) endings += events[i].kind == MUSTER_EVENT_JOURNEY_ENDED;
    if (status == MUSTER_OK) assert_int_equal(endings, LENGTH_OF(ids));
    assert_int_equal(muster_step(world), MUSTER_OK);
    muster_world_destroy(world);
    return ledger.calls;
}

static void no_event_is_lost_without_a_word(void **state) {
    (void)state;
    Arena *arena = arena_new(300, 300);
    for (uint32_t call = 1; call <= count_endings(&arena->terrain, call); call++) continue;
    arena_close(arena);
}

static void a_march_allocates_nothing(void **state) {
    (void)state;
    Arena *arena = arena_new(3000, 1000);
    Ledger ledger = {0};
    arena->world = create(&arena->terrain, &ledger);
    run_until_planned(arena, move(arena, spawn(arena, AT(400, 500), 200), AT(2500, 500)));
    run(arena, SECOND); // for its ribbon, and the field's first survey
    uint32_t calls = ledger.calls;
    run(arena, 10 * SECOND);
    assert_int_equal(ledger.calls, calls);
    arena_close(arena);
}

static void endless_orders_do_not_grow_the_world(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 600);
    add_rect(&arena->terrain, 490, 100, 20, 400);
    Squad squad = spawn(arena_open(arena), AT(200, 300), 10);
    size_t largest[2] = {0};
    for (uint32_t round = 0; round < 8000; round++) {
        set(arena, "mode", round % 4);
        move(arena, squad, AT(800, 200 + round % 200));
        move_next(arena, squad, AT(200, 300));
        step(arena->world, 1);
        if (round % 50 == 0) teleport(arena, squad, AT(200, 300));
        size_t size = muster_snapshot_size(arena->world);
        if (size > largest[round / 4000]) largest[round / 4000] = size;
    }
    assert_true(largest[1] < largest[0] + largest[0] / 10);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_refusal_at_any_point),
        cmocka_unit_test(a_run_of_refusals_from_any_point),
        cmocka_unit_test(a_refusal_at_any_point_of_a_change_of_the_map),
        cmocka_unit_test(a_refusal_at_any_point_of_kinds_and_pending_walls),
        cmocka_unit_test(a_refusal_at_any_point_of_lines_rings_and_following),
        cmocka_unit_test(a_refusal_at_any_point_of_a_march_in_ranks),
        cmocka_unit_test(a_refusal_at_any_point_among_layers_and_ghosts),
        cmocka_unit_test(a_refusal_at_any_point_of_making_contact),
        cmocka_unit_test(no_event_is_lost_without_a_word),
        cmocka_unit_test(a_march_allocates_nothing),
        cmocka_unit_test(endless_orders_do_not_grow_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
