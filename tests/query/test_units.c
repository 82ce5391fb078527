// The queries for units, against a look at every unit, while random commands and steps go on.
#include "query/survey.h"
#include "support/contact.h"

enum { ROUNDS = 150, TEAMS = 3 };

typedef struct Census {
    uint32_t count;
    muster_unit_id ids[MOST_SERIALS];
    muster_unit_info units[MOST_SERIALS];
} Census;

static void take_census(const muster_world *world, Census *census) {
    census->count = 0;
    for (muster_unit_id id = {1}; census->count < muster_unit_count(world); id.serial++)
        if (muster_unit_read(world, id, &census->units[census->count]) == MUSTER_OK)
            census->ids[census->count++] = id;
}

static bool is_even(void *context, muster_unit_id unit) {
    (void)context;
    return unit.serial % 2 == 0;
}

static muster_filter random_filter(uint32_t *seed, const Census *census) {
    muster_filter filter = {0};
    filter.teams = next_random(seed) % MUSTER_TEAMS_COUNT;
    filter.team = next_random(seed) % TEAMS;
    filter.has_layer = next_random(seed) % 4 == 0;
    filter.layer = next_random(seed) % 2;
    if (census->count) filter.except = census->ids[next_random(seed) % census->count];
    if (next_random(seed) % 4 == 0) filter.accept = is_even;
    return filter;
}

static bool passes(const muster_world *world, const muster_filter *filter, const Census *census, uint32_t i) {
    muster_type_def type;
    muster_type_read(world, census->units[i].type, &type);
    bool is_own = census->units[i].team == filter->team;
    return (filter->teams != MUSTER_TEAMS_OWN || is_own) &&
           (filter->teams != MUSTER_TEAMS_OTHERS || !is_own) &&
           (!filter->has_layer || type.layer == filter->layer) &&
           census->ids[i].serial != filter->except.serial &&
           (!filter->accept || is_even(NULL, census->ids[i]));
}

static double gap_between(const muster_shape *shape, const muster_unit_info *unit) {
    return wall_distance(shape, unit->position) - unit->radius;
}

static uint32_t list_in(const muster_world *world, const muster_shape *shape, const muster_filter *filter,
                        muster_unit_id *ids, uint32_t capacity) {
    if (shape->kind == MUSTER_SHAPE_CIRCLE)
        return muster_units_in_circle(world, shape->at, shape->radius, filter, ids, capacity);
    return muster_units_in_box(world, shape->at, AT(shape->at.x + shape->size.x, shape->at.y + shape->size.y),
                               filter, ids, capacity);
}

static uint32_t check_list(const muster_world *world, const Census *census, const muster_shape *shape,
                           const muster_filter *filter) {
    muster_unit_id all[MOST_SERIALS], few[6] = {0};
    uint32_t count = list_in(world, shape, filter, all, MOST_SERIALS), next = 0;
    for (uint32_t i = 0; i < census->count; i++) {
        bool listed = next < count && all[next].serial == census->ids[i].serial;
        double gap = gap_between(shape, &census->units[i]);
        next += listed;
        if (fabs(gap) > ROUNDING) assert_int_equal(listed, gap < 0 && passes(world, filter, census, i));
    }
    assert_int_equal(next, count);
    assert_int_equal(list_in(world, shape, filter, NULL, 0), count);
    assert_int_equal(list_in(world, shape, filter, few, 5), count);
    for (uint32_t i = 0; i < LENGTH_OF(few); i++)
        assert_int_equal(few[i].serial, i < count && i < 5 ? all[i].serial : 0);
    return count;
}

static void check_nearest(const muster_world *world, const Census *census, muster_vec at, double range,
                          const muster_filter *filter) {
    muster_unit_id nearest = muster_nearest_unit(world, at, (float)range, filter);
    double least = INFINITY, its = INFINITY;
    for (uint32_t i = 0; i < census->count; i++) {
        if (!passes(world, filter, census, i)) continue;
        double gap = apart(at, census->units[i].position) - census->units[i].radius;
        least = fmin(least, gap);
        if (census->ids[i].serial == nearest.serial) its = gap;
    }
    if (nearest.serial)
        assert_true(isfinite(its) && its <= least + ROUNDING && its <= range + ROUNDING);
    else
        assert_true(least >= range - ROUNDING);
}

static void check_under(const muster_world *world, const Census *census, const muster_shape *shape,
                        const muster_filter *filter) {
    muster_overlap overlap;
    assert_int_equal(muster_shape_overlap(world, PLAIN, shape, filter, &overlap), MUSTER_OK);
    for (uint32_t i = 0; i < census->count; i++) {
        double gap = passes(world, filter, census, i) ? gap_between(shape, &census->units[i]) : INFINITY;
        if (census->ids[i].serial == overlap.unit.serial) {
            assert_true(gap < 0 && !overlap.is_free);
            return;
        }
        assert_true(gap > -ROUNDING);
    }
    assert_int_equal(overlap.unit.serial, 0);
}

static void check_bulk_read(const muster_world *world, const Census *census) {
    static muster_unit_id ids[MOST_SERIALS];
    static muster_vec positions[MOST_SERIALS];
    static float headings[MOST_SERIALS];
    static uint8_t states[MOST_SERIALS];
    muster_unit_arrays arrays = {ids, positions, headings, .states = states};
    assert_int_equal(muster_units_read(world, &arrays, MOST_SERIALS), census->count);
    uint64_t serials = 0;
    for (uint32_t i = 0; i < census->count; i++) {
        muster_unit_info unit;
        assert_int_equal(muster_unit_read(world, ids[i], &unit), MUSTER_OK);
        assert_true(apart(unit.position, positions[i]) == 0 && unit.heading == headings[i]);
        assert_int_equal(unit.state, states[i]);
        serials += (uint64_t)ids[i].serial - census->ids[i].serial;
    }
    assert_int_equal(serials, 0);
    ids[1].serial = 0;
    assert_int_equal(muster_units_read(world, &(muster_unit_arrays){.ids = ids}, 1), census->count);
    assert_int_equal(ids[1].serial, 0);
}

// Returns how many units were found.
static uint32_t ask_around(uint32_t *seed, const Terrain *terrain, const muster_world *world) {
    static Census census;
    take_census(world, &census);
    uint32_t found = check_list(world, &census, &CIRCLE(0, 0, 1e5), &(muster_filter){0});
    assert_int_equal(found, census.count);
    // A small circle on each unit shows one that the grid has in the wrong place.
    for (uint32_t i = 0; i < census.count; i++)
        assert_true(muster_units_in_circle(world, census.units[i].position, 0, NULL, NULL, 0) > 0);
    found = 0;
    for (int i = 0; i < 6; i++) {
        muster_filter filter = random_filter(seed, &census);
        muster_vec corners[MOST_CORNERS], at = random_point(seed, terrain);
        muster_shape shape = random_shape(seed, at, i ? 300 : 3000, corners);
        if (shape.kind != MUSTER_SHAPE_POLYGON) found += check_list(world, &census, &shape, &filter);
        check_under(world, &census, &shape, &filter);
        check_nearest(world, &census, AT(2 * at.x - 300, at.y), i ? random_between(seed, 0, 400) : INFINITY,
                      &filter);
    }
    check_bulk_read(world, &census);
    return found;
}

static muster_world *busy_world(uint32_t seed, const Terrain *terrain) {
    muster_world_def def = def_of(terrain);
    muster_world *world = muster_world_create(&def, NULL);
    REQUIRE(world);
    define_random_types(world, &seed, 4, 30, 300);
    define_army_types(world, &seed);
    layer_types(world, &seed);
    return world;
}

static void they_agree_with_brute_force_and_change_nothing(void **state) {
    (void)state;
    static Terrain terrain;
    Seeds seeds = seeds_to_try(6);
    uint32_t found = 0;
    for (uint32_t first = seeds.first; first <= seeds.last; first++) {
        uint32_t seed = first * 7919, asking = first;
        terrain = (Terrain){.size = AT(1200, 900)};
        add_clutter(&terrain, &seed, 10, 150);
        add_random_terrain(&terrain, &seed);
        muster_world *asked = busy_world(seed, &terrain), *quiet = busy_world(seed, &terrain);
        for (int round = 0; round < ROUNDS; round++) {
            muster_unit_id ids[MOST_SERIALS];
            muster_vec line[3];
            muster_command command = round % 16 == 15 ? random_wall_command(&seed, &terrain, quiet)
                                                      : random_command(&seed, &terrain, quiet, ids);
            arm_command(&seed, &terrain, &command, line);
            muster_wall_id stops[2];
            contact_command(&seed, &terrain, quiet, &command, stops);
            assert_int_equal(muster_apply(asked, &command, NULL, NULL),
                             muster_apply(quiet, &command, NULL, NULL));
            found += ask_around(&asking, &terrain, asked);
            for (uint32_t ticks = round % 3 ? 0 : next_random(&seed) % 60; ticks > 0; ticks--) {
                muster_step(asked);
                muster_step(quiet);
                if (ticks % 16 == 1) found += ask_around(&asking, &terrain, asked);
            }
            assert_true(muster_hash(asked) == muster_hash(quiet));
        }
        muster_world_destroy(asked);
        muster_world_destroy(quiet);
    }
    assert_true(found > ROUNDS);
}

static uint32_t unit_at(const Arena *arena, muster_vec at) {
    return muster_nearest_unit(arena->world, at, 0, NULL).serial;
}

static void they_follow_reports_jumps_and_restores(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 400);
    add_rect(&arena->terrain, 400, 0, 200, 400);
    add_link(&arena->terrain, AT(380, 200), AT(620, 200), true);
    arena_open(arena);
    Squad jumper = spawn(arena, AT(340, 200), 1);
    Squad hosted = spawn_block(arena, (muster_block){.at = AT(50, 50), .count = 1, .hosted = true});
    move(arena, jumper, AT(900, 200));
    while (unit_of(arena, jumper, 0).position.x < 500) muster_step(arena->world);
    muster_vec aloft = unit_of(arena, jumper, 0).position;
    assert_int_equal(unit_at(arena, aloft), jumper.first);

    size_t size = muster_snapshot_size(arena->world);
    void *snapshot = test_malloc(size);
    assert_int_equal(muster_snapshot_save(arena->world, snapshot, size), MUSTER_OK);
    move(arena, hosted, AT(50, 350));
    for (int tick = 0; tick < SECOND; tick++) muster_step(arena->world);
    assert_int_equal(unit_at(arena, aloft), 0);
    muster_command report = muster_command_default(MUSTER_DO_REPORT);
    report.units = &(muster_unit_id){hosted.first};
    report.positions = &AT(250, 300);
    report.unit_count = 1;
    assert_int_equal(muster_apply(arena->world, &report, NULL, NULL), MUSTER_OK);
    assert_int_equal(unit_at(arena, AT(250, 300)), hosted.first);

    assert_int_equal(muster_snapshot_restore(arena->world, snapshot, size, NULL), MUSTER_OK);
    assert_int_equal(unit_at(arena, aloft), jumper.first);
    assert_int_equal(unit_at(arena, AT(250, 300)), 0);
    test_free(snapshot);
    arena_close(arena);
}

static void the_oldest_of_equals_is_nearest_and_nonsense_finds_nobody(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(400, 400));
    Squad squad = spawn_block(arena, (muster_block){.at = AT(200, 200), .count = 4, .spacing = 64});
    const muster_world *world = arena->world;
    assert_int_equal(muster_nearest_unit(world, AT(200, 200), INFINITY, NULL).serial, squad.first);
    assert_int_equal(
        muster_units_in_box(world, AT(-INFINITY, -INFINITY), AT(INFINITY, INFINITY), NULL, NULL, 0), 4);
    assert_int_equal(muster_units_in_circle(world, AT(0, 0), INFINITY, NULL, NULL, 0), 4);
    assert_int_equal(muster_units_in_circle(world, AT(NAN, 0), 900, NULL, NULL, 0), 0);
    assert_int_equal(muster_units_in_circle(world, AT(168, 168), -1, NULL, NULL, 0), 0);
    assert_int_equal(muster_units_in_box(world, AT(400, 400), AT(0, 0), NULL, NULL, 0), 0);
    assert_int_equal(muster_nearest_unit(world, AT(200, 200), NAN, NULL).serial, 0);
    assert_int_equal(muster_nearest_unit(world, AT(200, 200), 900, &(muster_filter){.reserved = {1}}).serial,
                     0);
    assert_int_equal(muster_units_in_circle(world, AT(0, 0), 900, &(muster_filter){.teams = 9}, NULL, 0), 0);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_with_brute_force_and_change_nothing),
        cmocka_unit_test(they_follow_reports_jumps_and_restores),
        cmocka_unit_test(the_oldest_of_equals_is_nearest_and_nonsense_finds_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
