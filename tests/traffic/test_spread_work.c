// A crowd so large that its survey takes several ticks, and that threads share its gates.
#include "sim/units/update_rate.h"
#include "sim/world/world.h"
#include "trips.h"

enum { COMPANIES = 40, COMPANY = 600, UNITS = COMPANIES * COMPANY, FRONT = 660, SURVEY_TICKS = 32 };

static Arena *wall_of_doors(void) {
    Arena *arena = arena_new(2800, COMPANIES * FRONT);
    for (int door = 0; door < COMPANIES; door++)
        for (int jamb = 0; jamb < 2; jamb++) {
            add_rect(&arena->terrain, 1100, door * FRONT + jamb * (FRONT / 2.0 + 30), 40, FRONT / 2.0 - 30);
            // Every third door leads into an airlock, so that some gates share runs.
            if (door % 3 == 0)
                add_rect(&arena->terrain, 1240, door * FRONT + jamb * (FRONT / 2.0 + 25), 40,
                         FRONT / 2.0 - 25);
        }
    return arena;
}

static muster_world *open_bare(const Arena *arena, uint32_t threads) {
    muster_world_def def = def_of(&arena->terrain);
    def.threads = threads;
    muster_world *world = muster_world_create(&def, NULL);
    REQUIRE(world);
    return world;
}

static void step(muster_world *world, uint32_t ticks) {
    while (ticks--) assert_int_equal(muster_step(world), MUSTER_OK);
}

// Some march in ranks, and some patrol a beat so short that they keep waiting for each other.
static muster_world *set_off(const Arena *arena, uint32_t threads) {
    muster_world *world = open_bare(arena, threads);
    muster_command budget = {MUSTER_DO_SET, .setting = muster_setting_find("planning_budget")};
    budget.value = muster_setting_describe(budget.setting)->most;
    assert_int_equal(muster_apply(world, &budget, NULL, NULL), MUSTER_OK);
    for (uint32_t company = 0; company < COMPANIES; company++) {
        muster_unit_id ids[COMPANY];
        for (uint32_t i = 0; i < COMPANY; i++) ids[i].serial = company * COMPANY + i + 1;
        double y = (company + 0.5) * FRONT;
        muster_command spawn = {MUSTER_DO_SPAWN,
                                .block = {.at = AT(600, y), .count = COMPANY, .columns = 30, .spacing = 30}};
        muster_command order = {MUSTER_DO_MOVE, ids, COMPANY, .to = AT(2200, y),
                                .mode = company % 5 == 1 ? MUSTER_MODE_CORRIDOR : MUSTER_MODE_ALLOCATION};
        if (company % 8 == 2) order = (muster_command){MUSTER_DO_PATROL, ids, COMPANY, .to = AT(640, y)};
        assert_int_equal(muster_apply(world, &spawn, NULL, NULL), MUSTER_OK);
        assert_int_equal(muster_apply(world, &order, NULL, NULL), MUSTER_OK);
    }
    step(world, 2 * SURVEY_TICKS + 1);
    return world;
}

static void neither_threads_nor_a_snapshot_in_mid_survey_change_the_run(void **state) {
    (void)state;
    Arena *arena = wall_of_doors();
    muster_world *alone = set_off(arena, 1), *shared = set_off(arena, 3), *restored = open_bare(arena, 2);
    uint32_t stages = 0, balancing = 0;
    for (int tick = 0; tick < 9; tick++) {
        size_t size = muster_snapshot_size(alone);
        void *bytes = malloc(size);
        REQUIRE(bytes);
        assert_int_equal(muster_snapshot_save(alone, bytes, size), MUSTER_OK);
        assert_int_equal(muster_snapshot_restore(restored, bytes, size, NULL), MUSTER_OK);
        free(bytes);
        stages |= 1u << alone->field.now.survey.stage;
        balancing |= 1u << alone->steering.balancing.stage;
        step(alone, 1);
        step(shared, 1);
        step(restored, 1);
        assert_int_equal(muster_hash(shared), muster_hash(alone));
        assert_int_equal(muster_hash(restored), muster_hash(alone));
    }
    assert_int_equal(stages, 1 << SURVEY_DONE | 1 << SURVEY_GATHERS | 1 << SURVEY_FLOODS);
    assert_int_equal(balancing, 1 << BALANCING_DONE | 1 << BALANCING_COUNTS | 1 << BALANCING_DEALS);
    assert_true(alone->queues.tickets.count > UNITS / 2);
    muster_world_destroy(alone);
    muster_world_destroy(shared);
    muster_world_destroy(restored);
    free(arena);
}

// A unit that dropped out of its stream for a few ticks would forget its dodge.
static void units_keep_their_streams_and_gates_their_queues_on_every_tick(void **state) {
    (void)state;
    Arena *arena = wall_of_doors();
    muster_world *world = set_off(arena, 2);
    for (int tick = 0; tick < SURVEY_TICKS; tick++) {
        step(world, 1);
        uint32_t in_streams = 0, bound = 0;
        for (uint32_t unit = 0; unit < UNITS; unit++) {
            uint32_t stream = field_stream_of(&world->field, unit);
            assert_true(stream == NONE || stream < world->field.streams.count);
            in_streams += stream != NONE;
        }
        assert_between(in_streams, 0.85 * UNITS, UNITS);
        for (uint32_t gate = 0; gate < world->queues.now.gate_count; gate++) {
            const GateState *known = queues_gate(&world->queues, gate);
            bound += known ? known->sides[0].count + known->sides[1].count : 0;
        }
        assert_between((double)bound / world->queues.tickets.count, 0.9, 1.1);
    }
    muster_world_destroy(world);
    free(arena);
}

// Those who steer together once looked at different times, in such a way that some ticks got five times the
// looks of others.
static void every_tick_gets_its_share_of_a_chore(void **state) {
    (void)state;
    enum { ROWS = 4096, PERIOD = 4 * LONGEST_STRIDE };
    PathCursor *paths = calloc(ROWS, sizeof *paths);
    REQUIRE(paths);
    Units units = {.now.longest_stride = LONGEST_STRIDE, .path.at = paths};
    for (uint32_t tick = PERIOD; tick < 2 * PERIOD; tick++) {
        uint32_t chores = 0;
        for (uint32_t unit = 0; unit < ROWS; unit++) {
            units.now.tick = tick - 1;
            bool steers = update_rate_next_turn(&units, unit, LONGEST_STRIDE) == 1;
            units.now.tick = tick;
            chores +=
                steers && update_rate_chore_is_due(&units, (uint8_t)(tick - LONGEST_STRIDE), unit, PERIOD);
        }
        assert_int_equal(chores, ROWS / PERIOD);
    }
    free(paths);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_threads_nor_a_snapshot_in_mid_survey_change_the_run),
        cmocka_unit_test(units_keep_their_streams_and_gates_their_queues_on_every_tick),
        cmocka_unit_test(every_tick_gets_its_share_of_a_chore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
