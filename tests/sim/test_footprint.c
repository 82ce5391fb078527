// A large order leaves no memory behind it, and does not hold all that its stages need at once.
#include "bench/memory_meter.h"
#include "sim/world/world.h"
#include "support/arena.h"

enum { ARMY = 20000 };

typedef struct March {
    memory_meter meter;
    Arena *arena;
    muster_unit_id ids[ARMY];
    size_t at_rest; // bytes
} March;

static void step(const March *march, int ticks) {
    for (int tick = 0; tick < ticks; tick++) assert_int_equal(muster_step(march->arena->world), MUSTER_OK);
}

static void apply_to(const March *march, muster_command command) {
    assert_int_equal(muster_apply(march->arena->world, &command, NULL, NULL), MUSTER_OK);
}

// Rocks give nearly every unit a route of its own, and make many look for ground as they are spawned.
static March *spawn_among_rocks(void) {
    March *march = calloc(1, sizeof *march);
    REQUIRE(march);
    march->arena = arena_new(11000, 5000);
    uint32_t seed = 1;
    for (int x = 300; x < 11000; x += 330)
        for (int y = 300; y < 5000; y += 330)
            add_circle(&march->arena->terrain, AT(x, y + random_between(&seed, -80, 80)), 40);
    muster_world_def def = def_of(&march->arena->terrain);
    def.allocator = memory_meter_allocator(&march->meter);
    march->arena->world = muster_world_create(&def, NULL);
    apply_to(march, (muster_command){MUSTER_DO_SET, .setting = muster_setting_find("planning_budget"),
                                     .value = 1e7f});
    apply_to(march, (muster_command){MUSTER_DO_SPAWN, .block = {.at = {2500, 2500}, ARMY, .spacing = -1}});
    step(march, 1);
    for (uint32_t i = 0; i < ARMY; i++) march->ids[i].serial = i + 1;
    march->meter.peak = march->at_rest = march->meter.held;
    return march;
}

static void finish(March *march) {
    arena_close(march->arena);
    assert_int_equal(march->meter.held, 0);
    free(march);
}

static void a_march_gives_back_what_its_planning_took(void **state) {
    (void)state;
    March *march = spawn_among_rocks();
    const muster_world *world = march->arena->world;
    for (int heap = 0; heap < MOST_HEAPS; heap++)
        assert_null(world->heaps.list[heap].flood.search.visit_of.at);
    apply_to(march, (muster_command){MUSTER_DO_MOVE, march->ids, ARMY, .to = {8500, 2500}});
    step(march, SECOND);
    assert_int_equal(muster_state_count(world, MUSTER_PLANNING), 0);
    assert_in_range((march->meter.peak - march->at_rest) / ARMY, 100, 300);
    assert_true(march->meter.held < march->at_rest + (size_t)120 * ARMY); // for the field and the tickets
    assert_true(world->orders.routes.waypoints.capacity < ARMY / 2 && world->units.events.capacity < ARMY);
    finish(march);
}

static void the_routes_of_those_who_stop_are_given_back(void **state) {
    (void)state;
    March *march = spawn_among_rocks();
    const muster_world *world = march->arena->world;
    apply_to(march, (muster_command){MUSTER_DO_MOVE, march->ids, ARMY, .to = {8500, 2500}});
    step(march, 1);
    assert_true(world->orders.routes.waypoints.count > ARMY);
    apply_to(march, (muster_command){MUSTER_DO_STOP, march->ids, .unit_count = ARMY});
    step(march, 3);
    assert_true(world->orders.routes.waypoints.capacity < ARMY / 2);
    finish(march);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_march_gives_back_what_its_planning_took),
        cmocka_unit_test(the_routes_of_those_who_stop_are_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
