// Casts and overlaps, against geometry that owes nothing to the library's.
#include "query/survey.h"

#define SLACK 0.15

static Arena *cluttered(uint32_t *seed) {
    Arena *arena = arena_new(1000, 800);
    add_clutter(&arena->terrain, seed, 20, 120);
    arena_open(arena);
    for (int i = 0; i < 4; i++) {
        muster_vec at = random_point(seed, &arena->terrain);
        build_wall(arena, RECT(at.x, at.y, 60, 30));
        remove_wall(arena, (muster_wall_id){1 + 3 * (uint32_t)i});
    }
    return arena;
}

static muster_hit cast(const Arena *arena, double radius, muster_vec from, muster_vec to) {
    muster_hit hit;
    assert_int_equal((radius > 0 ? muster_cast_body : muster_cast_ray)(arena->world, PLAIN, from, to, &hit),
                     MUSTER_OK);
    return hit;
}

static double distance_to(const Terrain *terrain, muster_wall_id wall, muster_vec at) {
    if (!wall.serial) return fminf(fminf(at.x, terrain->size.x - at.x), fminf(at.y, terrain->size.y - at.y));
    assert_false(terrain->gone[wall.serial - 1]);
    return wall_distance(&terrain->walls[wall.serial - 1], at);
}

static bool check_cast(const Arena *arena, double radius, muster_vec from, muster_vec to) {
    const Terrain *terrain = &arena->terrain;
    muster_hit hit = cast(arena, radius, from, to);
    double start = clearance(terrain, from);
    if (start < -SLACK) assert_true(hit.hit && hit.distance == 0 && distance_to(terrain, hit.wall, from) < 0);
    if (start < radius + SLACK) return false;
    assert_true(apart(hit.at, between(from, to, hit.distance / apart(from, to))) < SLACK);
    assert_true(clearance_along(terrain, from, hit.at, 0.05) > radius - SLACK);
    if (!hit.hit) {
        assert_true(apart(hit.at, to) == 0);
        return false;
    }
    assert_true(fabs(distance_to(terrain, hit.wall, hit.at) - radius) < SLACK);
    assert_true(fabs(apart(hit.normal, AT(0, 0)) - 1) < 0.01);
    assert_true(hit.normal.x * (to.x - from.x) + hit.normal.y * (to.y - from.y) < 0);
    muster_vec off = AT(hit.at.x + hit.normal.x / 4, hit.at.y + hit.normal.y / 4);
    if (hit.wall.serial) assert_true(distance_to(terrain, hit.wall, off) > radius + 0.25 - ROUNDING);
    // From where it stopped, it cannot go on, and a body can go back. A ray may be on the tip of a corner.
    if (radius > 0) assert_true(cast(arena, radius, hit.at, from).distance > fmin(SLACK, hit.distance / 2.0));
    assert_true(
        cast(arena, radius, hit.at, AT(hit.at.x - 5 * hit.normal.x, hit.at.y - 5 * hit.normal.y)).distance <
        SLACK);
    return true;
}

static void casts_stop_at_the_first_wall(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(10);
    uint32_t hits = 0;
    for (uint32_t first = seeds.first; first <= seeds.last; first++) {
        uint32_t seed = first * 7919;
        Arena *arena = cluttered(&seed);
        for (int i = 0; i < 400; i++) {
            muster_vec from = random_point(&seed, &arena->terrain),
                       way = random_point(&seed, &arena->terrain);
            hits += check_cast(arena, i % 2 * 10, from, between(from, way, random_between(&seed, 0.05, 1.5)));
        }
        arena_close(arena);
    }
    assert_true(hits > 100);
}

static Arena *row_of_towers(void) {
    Arena *arena = arena_new(400, 400);
    for (int i = 0; i < 5; i++) add_rect(&arena->terrain, 40 + 40 * i, 200, 40, 40);
    return arena_open(arena);
}

static void nothing_slips_through_a_seam_and_a_body_slides_along_it(void **state) {
    (void)state;
    Arena *arena = row_of_towers();
    muster_hit hit = cast(arena, 0, AT(120, 100), AT(120, 300));
    assert_true(hit.hit && hit.wall.serial == 2 && hit.distance == 100 && hit.normal.y == -1);
    assert_false(cast(arena, 0, hit.at, AT(100, 100)).hit);
    assert_true(cast(arena, 0, hit.at, AT(120, 300)).hit && cast(arena, 0, hit.at, AT(150, 300)).hit);
    assert_true(cast(arena, 0, AT(100, 180), AT(140, 220)).hit);
    assert_false(cast(arena, 10, AT(20, 190.01), AT(380, 190.01)).hit);
    assert_false(cast(arena, 10, AT(100, 195), AT(100, 100)).hit);
    assert_true(cast(arena, 10, AT(100, 195), AT(100, 198)).hit);
    assert_false(cast(arena, 10, AT(100, 100), AT(100, 100)).hit);
    hit = cast(arena, 10, AT(100, 100), AT(100, -100));
    assert_true(hit.hit && hit.wall.serial == 0 && hit.at.y == 10 && hit.normal.y == 1);
    arena_close(arena);
}

static muster_overlap overlap_of(const Arena *arena, muster_shape shape) {
    muster_overlap overlap;
    assert_int_equal(muster_shape_overlap(arena->world, PLAIN, &shape, NULL, &overlap), MUSTER_OK);
    return overlap;
}

// The least, over all points, of the greater of two signed distances: below 0 if the shapes overlap. It
// changes no faster than the point does, so most squares need no closer look.
static bool come_within(const muster_shape *a, const muster_shape *b, double limit, muster_vec at,
                        double half) {
    double here = fmax(wall_distance(a, at), wall_distance(b, at));
    if (here < limit) return true;
    if (here - 1.5 * half > limit || half < SLACK / 4) return false;
    for (int corner = 0; corner < 4; corner++)
        if (come_within(a, b, limit,
                        AT(at.x + (corner % 2 - 0.5) * half, at.y + (corner > 1 ? 0.5 : -0.5) * half),
                        half / 2))
            return true;
    return false;
}

static void a_shape_overlaps_the_oldest_wall_under_it(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(10);
    uint32_t free_count = 0, taken_count = 0;
    for (uint32_t first = seeds.first; first <= seeds.last; first++) {
        uint32_t seed = first * 7919;
        Arena *arena = cluttered(&seed);
        const Terrain *terrain = &arena->terrain;
        for (int i = 0; i < 200; i++) {
            muster_vec corners[MOST_CORNERS], at = random_point(&seed, terrain);
            muster_shape shape = random_shape(&seed, at, i % 3 ? i % 3 * 20 : 400, corners);
            muster_overlap overlap = overlap_of(arena, shape);
            uint32_t oldest = overlap.wall.serial;
            for (uint32_t wall = 0; wall < (oldest ? oldest - 1 : terrain->count); wall++)
                assert_true(terrain->gone[wall] ||
                            !come_within(&shape, &terrain->walls[wall], -SLACK, at, 400));
            if (oldest)
                assert_true(!terrain->gone[oldest - 1] &&
                            come_within(&shape, &terrain->walls[oldest - 1], SLACK, at, 400));
            assert_int_equal(overlap.is_free, !oldest && !overlap.off_map);
            free_count += overlap.is_free;
            taken_count += oldest > 0;
        }
        arena_close(arena);
    }
    assert_true(free_count > 20 && taken_count > 20);
}

static void touching_is_no_overlap(void **state) {
    (void)state;
    Arena *arena = row_of_towers();
    spawn(arena, AT(300, 110), 1);
    assert_true(overlap_of(arena, RECT(0, 200, 40, 40)).is_free);
    assert_true(overlap_of(arena, RECT(60, 160, 80, 40)).is_free);
    assert_true(overlap_of(arena, CIRCLE(100, 180, 20)).is_free);
    assert_true(overlap_of(arena, RECT(280, 60, 40, 40)).is_free);
    assert_int_equal(overlap_of(arena, RECT(280, 61, 40, 40)).unit.serial, 1);
    assert_int_equal(overlap_of(arena, RECT(120, 200, 40, 40)).wall.serial, 3);
    assert_int_equal(overlap_of(arena, RECT(120, 160, 40, 80)).wall.serial, 3);
    assert_true(overlap_of(arena, RECT(-1, 0, 40, 40)).off_map);
    arena_close(arena);
}

static void a_shot_goes_over_the_kinds_of_wall_that_it_is_given(void **state) {
    (void)state;
    static const uint32_t KINDS[] = {3, 5, MUSTER_EVERY_KIND};
    static const float STOPS[] = {100, 200, 300, 900};
    Arena *arena = arena_new(1000, 800);
    muster_hit hit;
    arena_open(arena);
    for (uint32_t i = 0; i < 3; i++) {
        muster_command add = {MUSTER_DO_ADD_WALL, .shape = RECT(STOPS[i], 0, 20, 200),
                              .wall_kind = 3 + 2 * i};
        assert_int_equal(muster_apply(arena->world, &add, NULL, NULL), MUSTER_OK);
    }
    for (uint32_t count = 0; count <= LENGTH_OF(KINDS); count++) {
        assert_int_equal(muster_cast_ray_over(arena->world, KINDS, count, AT(10, 50), AT(900, 50), &hit),
                         MUSTER_OK);
        assert_true(fabsf(hit.at.x - STOPS[count]) < SLACK && hit.hit == (count < 3));
    }
    assert_int_equal(muster_cast_ray_over(arena->world, NULL, 1, AT(0, 0), AT(1, 1), &hit),
                     MUSTER_ERROR_INVALID);
    arena_close(arena);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    Arena *arena = row_of_towers();
    const muster_world *world = arena->world;
    muster_hit hit;
    muster_overlap overlap;
    assert_int_equal(muster_cast_ray(NULL, PLAIN, AT(0, 0), AT(1, 1), &hit), MUSTER_ERROR_INVALID);
    assert_int_equal(muster_cast_ray(world, PLAIN, AT(0, 0), AT(1, 1), NULL), MUSTER_ERROR_INVALID);
    assert_int_equal(muster_cast_body(world, PLAIN, AT(0, 0), AT(NAN, 1), &hit), MUSTER_ERROR_INVALID);
    assert_int_equal(muster_cast_body(world, (muster_type_id){7}, AT(0, 0), AT(1, 1), &hit),
                     MUSTER_ERROR_STALE_ID);
    assert_int_equal(muster_shape_overlap(world, PLAIN, NULL, NULL, &overlap), MUSTER_ERROR_INVALID);
    assert_int_equal(muster_shape_overlap(world, PLAIN, &RECT(0, 0, 0, 5), NULL, &overlap),
                     MUSTER_ERROR_INVALID);
    assert_int_equal(muster_shape_overlap(world, PLAIN, &CIRCLE(NAN, 0, 5), NULL, &overlap),
                     MUSTER_ERROR_INVALID);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_stop_at_the_first_wall),
        cmocka_unit_test(nothing_slips_through_a_seam_and_a_body_slides_along_it),
        cmocka_unit_test(a_shape_overlaps_the_oldest_wall_under_it),
        cmocka_unit_test(touching_is_no_overlap),
        cmocka_unit_test(a_shot_goes_over_the_kinds_of_wall_that_it_is_given),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
