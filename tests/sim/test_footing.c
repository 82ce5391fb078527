// Bodies that are put on free ground never overlap, not even by rounding.
#include "support/arena.h"

// By the same arithmetic as the score's.
static void check_clear(const Arena *arena, Squad squad) {
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_unit_info one = unit_of(arena, squad, i);
        for (uint32_t k = 0; k < i; k++) {
            muster_unit_info other = unit_of(arena, squad, k);
            float x = one.position.x - other.position.x, y = one.position.y - other.position.y,
                  reach = one.radius + other.radius;
            if (x * x + y * y < reach * reach) fail_msg("%u and %u overlap, at radius %g", i, k, one.radius);
        }
    }
}

static void heaps_and_touching_ranks_are_clear_at_any_size_and_spot(void **state) {
    (void)state;
    static const double radii[] = {3, 7.3, 14, 41.7};
    uint32_t seed = 1;
    for (size_t i = 0; i < LENGTH_OF(radii); i++) {
        double radius = radii[i], side = 200 * radius;
        Arena *arena = arena_open(arena_new(side, side / 4));
        muster_type_id type = define_type(arena, radius, 100);
        for (int turn = 0; turn < 12; turn++) {
            muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
            bool touches = turn % 2;
            double x =
                touches ? random_between(&seed, 0.6, 0.9) * side : random_between(&seed, 0, 5) * radius;
            spawn.block = (muster_block){type, AT(x, random_between(&seed, touches ? 8 : 0, 12) * radius), 36,
                                         .spacing = touches ? (float)(2 * radius) : -1};
            muster_outcome outcome;
            REQUIRE(try_command(arena, &spawn, &outcome) == MUSTER_OK);
            Squad squad = {outcome.first_unit.serial, 36};
            check_clear(arena, squad);
            if (touches) assert_int_equal(outcome.displaced, 0);
            tell(arena, squad, MUSTER_DO_REMOVE);
        }
        arena_close(arena);
    }
}

static void a_body_that_overlaps_by_a_hair_keeps_its_spot(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(600, 600));
    Squad first = spawn(arena, AT(300, 300), 1), second = spawn(arena, AT(319.995, 300), 1);
    check_clear(arena, both(first, second));
    assert_true(apart(unit_of(arena, second, 0).position, AT(320, 300)) < 0.01);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heaps_and_touching_ranks_are_clear_at_any_size_and_spot),
        cmocka_unit_test(a_body_that_overlaps_by_a_hair_keeps_its_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
