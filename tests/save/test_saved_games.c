// A saved game goes on to the same hash, or is loaded whole and planned again; a damaged one is refused.
#include "save/campaign.h"
#include "support/contact.h"

#include <stdio.h>
#include <xxhash.h>

#define FIXTURE MUSTER_SOURCE_FOLDER "/tests/save/format_1.save"

enum { SIMULATION_AT = 12, DESCRIPTION_SIZE_AT = 16, MESHES_AT = 40, HEADER_SIZE = 48, CHECKSUM_SIZE = 8 };

static muster_unit_info read_unit(const muster_world *world, uint32_t serial) {
    muster_unit_info unit;
    assert_int_equal(muster_unit_read(world, (muster_unit_id){serial}, &unit), MUSTER_OK);
    return unit;
}

static void check_same_rules(const muster_world *a, const muster_world *b) {
    assert_int_equal(muster_tick(a), muster_tick(b));
    muster_type_def one, other;
    muster_type_id type = {0};
    for (; muster_type_read(a, type, &one) == MUSTER_OK; type.serial++) {
        assert_int_equal(muster_type_read(b, type, &other), MUSTER_OK);
        assert_memory_equal(&one, &other, sizeof one);
        for (int setting = 0; setting < muster_setting_count(); setting++)
            assert_true(muster_type_setting_value(a, type, setting) ==
                        muster_type_setting_value(b, type, setting));
    }
    assert_int_equal(muster_type_read(b, type, &other), MUSTER_ERROR_STALE_ID);
    for (muster_wall_id wall = {1}; wall.serial < MOST_WALLS; wall.serial++)
        assert_int_equal(muster_wall_exists(a, wall), muster_wall_exists(b, wall));
}

static void check_same_units(const muster_world *a, const muster_world *b) {
    assert_int_equal(muster_unit_count(a), muster_unit_count(b));
    for (uint32_t serial = 1; serial < MOST_SERIALS; serial++) {
        if (!muster_unit_exists(a, (muster_unit_id){serial})) continue;
        muster_unit_info was = read_unit(a, serial), is = read_unit(b, serial);
        assert_true(was.type.serial == is.type.serial && was.tag == is.tag && was.team == is.team);
        assert_true(was.speed_factor == is.speed_factor && degrees_between(was.heading, is.heading) < 0.01);
        assert_true(was.state == MUSTER_JUMPING || apart(was.position, is.position) == 0);
        assert_true(was.state == MUSTER_JUMPING ||
                    (was.state == MUSTER_HOLDING) == (is.state == MUSTER_HOLDING));
        assert_int_equal(was.order.serial, is.order.serial);
        assert_true(is.revision >= was.revision);
    }
}

static void check_same_orders(const muster_world *a, const muster_world *b) {
    muster_order_id ids[MOST_SERIALS];
    for (uint32_t i = 0, count = muster_order_list(a, ids, MOST_SERIALS); i < count; i++) {
        muster_order_info was, is;
        muster_order_read(a, ids[i], &was);
        assert_int_equal(muster_order_read(b, ids[i], &is) == MUSTER_OK, !was.closed);
        if (was.closed) continue;
        assert_true(was.mode == is.mode && was.tick == is.tick &&
                    (was.matched_speed > 0) == (is.matched_speed > 0));
        if (was.verb == MUSTER_DO_MOVE || was.verb == MUSTER_DO_PATROL)
            assert_true(was.verb == is.verb && apart(was.to, is.to) < ROUNDING && was.range == is.range);
    }
}

static void check_same_world(const muster_world *a, const muster_world *b) {
    check_same_rules(a, b);
    check_same_units(a, b);
    check_same_orders(a, b);
}

static void check_no_overlap(const muster_world *world) {
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t a = 0; a < bodies.count; a++)
        for (uint32_t b = 0; b < a; b++) {
            bool meet = bodies.id[a].serial && bodies.id[b].serial && bodies.layer[a] == bodies.layer[b] &&
                        !bodies.is_ghostly[a] && !bodies.is_ghostly[b] && bodies.state[a] != MUSTER_JUMPING &&
                        bodies.state[b] != MUSTER_JUMPING;
            if (meet)
                assert_true(apart(bodies.position[a], bodies.position[b]) >
                            bodies.radius[a] + bodies.radius[b] - 2 * ROUNDING);
        }
}

static void step(muster_world *world, int ticks) {
    while (ticks-- > 0) assert_int_equal(muster_step(world), MUSTER_OK);
}

// One world is never saved, and the other is saved and loaded all the time, also between commands.
static void random_games_survive_both_ways_of_loading(void **state) {
    (void)state;
    static Terrain terrain;
    Seeds seeds = seeds_to_try(4);
    for (uint32_t first = seeds.first; first <= seeds.last; first++) {
        uint32_t seed = first * 7919;
        terrain = (Terrain){.size = AT(800, 600)};
        add_clutter(&terrain, &seed, 6, 120);
        add_random_terrain(&terrain, &seed);
        muster_world_def def = def_of(&terrain);
        muster_world *kept = muster_world_create(&def, NULL);
        define_random_types(kept, &seed, 9, 20, 200);
        define_army_types(kept, &seed);
        if (first % 2) layer_types(kept, &seed);
        Saved saved = save(kept);
        muster_world *moved = load(saved, false);
        for (int round = 0; round < 120; round++) {
            muster_unit_id ids[MOST_SERIALS];
            muster_vec line[3];
            muster_command command = round % 8 == 7 ? random_wall_command(&seed, &terrain, kept)
                                                    : random_command(&seed, &terrain, kept, ids);
            arm_command(&seed, &terrain, &command, line);
            muster_wall_id stops[2];
            contact_command(&seed, &terrain, kept, &command, stops);
            assert_int_equal(muster_apply(kept, &command, NULL, NULL),
                             muster_apply(moved, &command, NULL, NULL));
            int ticks = round % 2 && next_random(&seed) % 2 ? 0 : (int)(next_random(&seed) % 40);
            step(kept, ticks);
            step(moved, ticks);
            assert_true(muster_hash(kept) == muster_hash(moved));
            if (round % 5) continue;
            free(saved.bytes);
            saved = save(moved);
            muster_world_destroy(moved);
            moved = load(saved, false);
            assert_true(muster_hash(kept) == muster_hash(moved));
            muster_world *again = load(saved, true);
            check_same_world(kept, again);
            for (int i = 0; i < 4; i++, step(again, 20)) check_no_overlap(again);
            muster_world_destroy(again);
        }
        free(saved.bytes);
        muster_world_destroy(kept);
        muster_world_destroy(moved);
    }
}

typedef struct Ledger {
    int open[LAST_UNIT];        // journeys
    uint32_t visits[LAST_WALL]; // of the first miner
    uint32_t first_visit;
    double least_x, most_x; // of the sentry, after its first turn
} Ledger;

static void play_on(muster_world *world, Ledger *ledger) {
    for (int tick = 0; tick < 25 * SECOND; tick++) {
        step(world, 1);
        uint32_t count;
        for (const muster_event *event = muster_events(world, &count); count--; event++) {
            ledger->open[event->unit.serial] +=
                (event->kind == MUSTER_EVENT_JOURNEY_RESUMED) - (event->kind == MUSTER_EVENT_JOURNEY_ENDED);
            if (event->kind != MUSTER_EVENT_CONTACT || event->unit.serial != MINER) continue;
            ledger->visits[event->wall.serial]++;
            if (!ledger->first_visit) ledger->first_visit = event->wall.serial;
        }
        ledger->most_x = fmax(ledger->most_x, read_unit(world, SENTRY).position.x);
        ledger->least_x = fmin(ledger->least_x, read_unit(world, SENTRY).position.x);
        if (tick % 30 == 0) check_no_overlap(world);
    }
}

static void check_arrived(const muster_world *world, uint32_t serial, muster_vec at, double within) {
    muster_unit_info unit = read_unit(world, serial);
    if (unit.state != MUSTER_ARRIVED || apart(unit.position, at) > within)
        fail_msg("unit %u is %s at %g, %g", serial, muster_state_name(unit.state), unit.position.x,
                 unit.position.y);
}

static void check_next_ids(muster_world *world) {
    muster_outcome made;
    muster_apply(world, &(muster_command){MUSTER_DO_SPAWN, .block = {.at = {20, 20}, .count = 1}}, &made,
                 NULL);
    assert_int_equal(made.first_unit.serial, LAST_UNIT + 1);
    muster_apply(world, &(muster_command){.verb = MUSTER_DO_MOVE}, &made, NULL);
    assert_int_equal(made.order.serial, LAST_ORDER + 1);
    muster_apply(world, &(muster_command){MUSTER_DO_ADD_WALL, .shape = CIRCLE(620, 560, 8)}, &made, NULL);
    assert_int_equal(made.wall.serial, LAST_WALL + 1);
}

static void check_the_ground(const muster_world *world) {
    muster_hit hit;
    muster_cast_ray(world, (muster_type_id){0}, AT(500, 375), AT(630, 375), &hit);
    assert_int_equal(hit.wall.serial, TOWER);
    muster_cast_ray(world, (muster_type_id){BOAT}, AT(555, 400), AT(555, 100), &hit);
    assert_false(hit.hit);
    muster_walk on_foot, by_tank;
    muster_measure_walk(world, (muster_type_id){0}, AT(240, 300), AT(260, 300), &on_foot);
    muster_measure_walk(world, (muster_type_id){TANK}, AT(240, 300), AT(260, 300), &by_tank);
    assert_true(fabs(on_foot.cost - 80.0) < 1 && fabs(by_tank.cost - 20.0) < 1);
    assert_false(muster_wall_exists(world, (muster_wall_id){RUBBLE}));
}

// What the campaign comes to, however its orders were planned. It destroys the world.
static void check_the_campaign_ends(muster_world *world) {
    assert_int_equal(muster_tick(world), CAMPAIGN_TICK);
    assert_true(muster_setting_value(world, muster_setting_find("margin")) == 6);
    assert_true(muster_type_setting_value(world, (muster_type_id){TANK}, muster_setting_find("patience")) ==
                9);
    check_the_ground(world);
    muster_unit_info settler = read_unit(world, SETTLER), guard = read_unit(world, GUARD);
    assert_true(settler.state == MUSTER_ARRIVED && settler.order.serial == SETTLE && settler.tag == 11);
    assert_true(guard.state == MUSTER_HOLDING && guard.team == 2 &&
                degrees_between(guard.heading, 135) < 0.01);
    assert_true(read_unit(world, CREEP).speed_factor == 0.5f);
    // Journeys that have yet to end. The scout has two.
    Ledger ledger = {{[MARCHER] = 1, 1, 1, [SCOUT] = 2, [SAILOR] = 1, [PILOT] = 1, [RAIDER] = 1, [CREEP] = 1},
                     .least_x = INFINITY};
    play_on(world, &ledger);
    for (uint32_t serial = 1; serial < LAST_UNIT; serial++)
        if (serial != ESCORT && ledger.open[serial])
            fail_msg("unit %u has %d journeys open", serial, ledger.open[serial]);
    check_arrived(world, SETTLER, settler.position, 0);
    check_arrived(world, MARCHER, AT(440, 220), 15);
    check_arrived(world, SCOUT, AT(500, 600), 45);
    check_arrived(world, SAILOR, AT(580, 270), 5);
    check_arrived(world, PILOT, AT(580, 150), 5);
    check_arrived(world, RAIDER, guard.position, 14 + 10 + 5 + ROUNDING);
    assert_false(muster_unit_exists(world, (muster_unit_id){CREEP}));
    assert_true(apart(read_unit(world, ESCORT).position, read_unit(world, SENTRY).position) < 150);
    assert_true(ledger.least_x < 70 && ledger.most_x > 300);
    assert_true(ledger.first_visit == DEPOT && ledger.visits[MINE] > 2 && ledger.visits[DEPOT] > 2);
    muster_slot_info slot;
    assert_int_equal(muster_slot_read(world, (muster_unit_id){MARCHER}, &slot), MUSTER_OK);
    assert_true(strcmp(slot.name, "chief") == 0 && slot.commander);
    check_next_ids(world);
    muster_world_destroy(world);
}

static void a_campaign_ends_alike_however_it_is_loaded(void **state) {
    (void)state;
    muster_world *world = campaign_world();
    Saved saved = save(world);
    muster_world *exact = load(saved, false), *again = load(saved, true);
    assert_true(muster_hash(exact) == muster_hash(world));
    check_same_world(world, again);
    check_the_campaign_ends(world);
    check_the_campaign_ends(exact);
    check_the_campaign_ends(again);
    free(saved.bytes);
}

static void a_frozen_unit_thaws_on_time(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(400, 200));
    Squad squad = spawn(arena, AT(50, 100), 1);
    move(arena, squad, AT(350, 100));
    freeze(arena, squad, 2);
    run(arena, SECOND);
    Saved saved = save(arena->world);
    muster_world *world = load(saved, true);
    step(world, SECOND - 1);
    assert_true(read_unit(world, 1).position.x == 50);
    step(world, SECOND);
    assert_true(read_unit(world, 1).position.x > 100);
    muster_world_destroy(world);
    free(saved.bytes);
    arena_close(arena);
}

static Saved read_fixture(void) {
    Saved saved = {0};
    FILE *file = fopen(FIXTURE, "rb");
    REQUIRE(file);
    uint8_t block[4096];
    for (size_t size; !feof(file) && !ferror(file) && (size = fread(block, 1, sizeof block, file));)
        saved_append(&saved, block, size);
    assert_int_equal(fclose(file), 0);
    return saved;
}

// Never write the fixture again: it stands for the files that players have, from another build.
static void the_first_format_still_loads(void **state) {
    (void)state;
    Saved saved = read_fixture();
    muster_load_info info;
    muster_world *world = muster_load(saved.bytes, saved.size, NULL, &info, NULL);
    REQUIRE(world && info.format_version == 1 && info.simulation_version == 2 && info.planned_again);
    check_the_campaign_ends(world);
    free(saved.bytes);
}

static size_t head_size(Saved saved) {
    size_t size = 0;
    for (int i = 0; i < 4; i++) size |= (size_t)saved.bytes[DESCRIPTION_SIZE_AT + i] << 8 * i;
    return HEADER_SIZE + size;
}

static void seal(Saved saved) {
    size_t head = head_size(saved), end = saved.size - CHECKSUM_SIZE;
    uint64_t checksum = XXH3_64bits_withSeed(saved.bytes + head, end - head, XXH3_64bits(saved.bytes, head));
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) saved.bytes[end + i] = (uint8_t)(checksum >> 8 * i);
}

static void another_builds_state_is_passed_over(void **state) {
    (void)state;
    muster_world *world = campaign_world();
    Saved saved = save(world);
    const size_t marks[] = {SIMULATION_AT, MESHES_AT - 1, MESHES_AT, saved.size - CHECKSUM_SIZE - 1};
    for (size_t i = 0; i < LENGTH_OF(marks); i++) {
        saved.bytes[marks[i]] ^= 1;
        seal(saved);
        muster_load_info info;
        muster_world *again = muster_load(saved.bytes, saved.size, NULL, &info, NULL);
        assert_true(again && info.planned_again);
        check_same_world(world, again);
        muster_world_destroy(again);
        saved.bytes[marks[i]] ^= 1;
    }
    muster_world_destroy(world);
    free(saved.bytes);
}

static void check_refused(const uint8_t *bytes, size_t size, const char *reason) {
    muster_error error;
    assert_null(muster_load(bytes, size, NULL, NULL, &error));
    assert_int_equal(error.status, MUSTER_ERROR_INVALID);
    assert_contains(error.message, reason);
}

static void damage_is_refused_with_a_reason(void **state) {
    (void)state;
    muster_world *world = campaign_world();
    Saved saved = save(world);
    for (size_t at = 0; at < saved.size; at += at < head_size(saved) ? 1 : 61) {
        check_refused(saved.bytes, at, at ? "cut short" : "empty");
        saved.bytes[at] ^= 0x10;
        check_refused(saved.bytes, saved.size, at < HEADER_SIZE ? "saved game" : "checksum");
        saved.bytes[at] ^= 0x10;
    }
    check_refused((const uint8_t *)"{\"muster\": 1}", 13, "no saved game");
    check_refused(NULL, 9, "empty");
    saved.bytes[HEADER_SIZE + 3] ^= 0x80; // the sign of the map's width
    seal(saved);
    check_refused(saved.bytes, saved.size, "the saved game's map: the map's size");
    saved.bytes[8]++;
    check_refused(saved.bytes, saved.size, "later release");
    saved.bytes[8]--;
    saved_append(&saved, "", 1);
    check_refused(saved.bytes, saved.size, "after its end");
    muster_world_destroy(world);
    free(saved.bytes);
}

static bool give_up(void *context, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    return (*(int *)context)-- > 0;
}

static bool cancel(void *context, float fraction) {
    (void)context, (void)fraction;
    return false;
}

static void the_host_can_give_up(void **state) {
    (void)state;
    muster_world *world = campaign_world();
    for (int allowed = 0; allowed < 3; allowed++) {
        int left = allowed;
        assert_int_equal(muster_save(world, (muster_writer){give_up, &left}, NULL), MUSTER_ERROR_CANCELLED);
        assert_int_equal(left, -1);
    }
    assert_int_equal(muster_save(world, (muster_writer){0}, NULL), MUSTER_ERROR_INVALID);
    Saved saved = save(world);
    for (int again = 0; again < 2; again++) {
        muster_error error;
        muster_world_def def = {.progress.report = cancel, .plan_again = again};
        assert_null(muster_load(saved.bytes, saved.size, &def, NULL, &error));
        assert_int_equal(error.status, MUSTER_ERROR_CANCELLED);
    }
    muster_world_destroy(world);
    free(saved.bytes);
}

typedef struct Rations {
    uint32_t calls, refused, blocks;
} Rations;

static void *ration(void *context, void *block, size_t size) {
    Rations *rations = context;
    if (!size) {
        rations->blocks--;
        free(block);
        return NULL;
    }
    if (++rations->calls == rations->refused) return NULL;
    rations->blocks += !block;
    return realloc(block, size);
}

static void check_loading_short_of_memory(const muster_world *original, Saved saved, bool plan_again) {
    for (uint32_t call = 1, calls = 1; call <= calls; call++) {
        Rations rations = {.refused = call};
        muster_world_def def = {.allocator = {ration, &rations}, .plan_again = plan_again};
        muster_error error;
        muster_world *world = muster_load(saved.bytes, saved.size, &def, NULL, &error);
        calls = rations.calls + !world;
        rations.refused = 0;
        if (world) check_same_world(original, world);
        if (world && !plan_again) assert_true(muster_hash(world) == muster_hash(original));
        if (!world) assert_int_equal(error.status, MUSTER_ERROR_NO_MEMORY);
        muster_world_destroy(world);
        assert_int_equal(rations.blocks, 0);
    }
}

static void a_refusal_of_memory_at_any_point(void **state) {
    (void)state;
    muster_world *original = campaign_world();
    Saved saved = save(original);
    check_loading_short_of_memory(original, saved, false);
    check_loading_short_of_memory(original, saved, true);
    Rations rations = {0};
    muster_world *world = muster_load(saved.bytes, saved.size,
                                      &(muster_world_def){.allocator = {ration, &rations}}, NULL, NULL);
    uint32_t blocks = rations.blocks;
    Saved second = {0};
    muster_status status = MUSTER_ERROR_NO_MEMORY;
    for (uint32_t call = 1; status == MUSTER_ERROR_NO_MEMORY; call++) {
        assert_int_equal(second.size, 0);
        rations.refused = rations.calls + call;
        status = muster_save(world, (muster_writer){saved_append, &second}, NULL);
        assert_int_equal(rations.blocks, blocks);
    }
    assert_int_equal(second.size, saved.size);
    assert_memory_equal(second.bytes, saved.bytes, saved.size);
    muster_world_destroy(world);
    muster_world_destroy(original);
    free(second.bytes);
    free(saved.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_survive_both_ways_of_loading),
        cmocka_unit_test(a_campaign_ends_alike_however_it_is_loaded),
        cmocka_unit_test(a_frozen_unit_thaws_on_time),
        cmocka_unit_test(the_first_format_still_loads),
        cmocka_unit_test(another_builds_state_is_passed_over),
        cmocka_unit_test(damage_is_refused_with_a_reason),
        cmocka_unit_test(the_host_can_give_up),
        cmocka_unit_test(a_refusal_of_memory_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
