// The scenario for each way to play, on generated, bundled and awkward maps.
#include "files/scenario/bundle.h"
#include "files/scenario/roster.h"
#include "play/commanding.h"
#include "play/match_setup.h"

#include <string.h>

static scenario *must_make(const match_setup *setup, match_sites *sites) {
    problem error;
    scenario *plan = match_setup_make(setup, sites, &error);
    if (!plan) fail_msg("%s", error.text);
    REQUIRE(plan);
    if (plan->warnings.count) fail_msg("%s", plan->warnings.items[0].text);
    return plan;
}

static void every_way_starts_on_a_generated_map_with_its_match(void **state) {
    (void)state;
    for (way_to_play way = 0; way < WAY_COUNT; way++) {
        match_sites sites;
        scenario *plan = must_make(&(match_setup){way, .seed = 2}, &sites);
        assert_true(match_setup_has_made(plan));
        assert_string_equal(match_setup_map_name(plan), sites.map_name);
        assert_null(strstr(plan->text, "generate"));
        problem error;
        session *play = session_create(plan, &(session_options){0}, &error);
        REQUIRE(play && session_match(play));
        assert_string_equal(session_match(play)->kind->name, WAYS[way].word);
        must_step(play, 2);
        assert_true(muster_unit_count(session_world(play)) > 10);
        session_destroy(play);
        scenario_free(plan);
    }
}

static void every_bundled_map_suits_every_way_as_it_is(void **state) {
    (void)state;
    problem error;
    bundle_list maps;
    REQUIRE(bundle_list_maps(&maps, &error) && maps.count > 0);
    for (size_t i = 0; i < maps.count; i++) {
        scenario *ground = scenario_load(maps.entries[i].path, &error);
        REQUIRE(ground && !match_setup_has_made(ground));
        for (way_to_play way = 0; way < WAY_COUNT; way++) {
            match_sites sites;
            scenario *plan = must_make(&(match_setup){way, .ground = ground}, &sites);
            assert_true(plan->map.size.x == ground->map.size.x);
            assert_int_equal(plan->map.wall_count, ground->map.wall_count);
            assert_int_equal(sites.start_count, way == WAY_DEFENCE ? 1 : 2);
            scenario_free(plan);
        }
        scenario_free(ground);
    }
    bundle_list_free(&maps);
}

static scenario *ground_of(const char *json) {
    problem error;
    scenario *ground = scenario_load(write_json("ground.json", json), &error);
    REQUIRE(ground);
    return ground;
}

static void a_tight_map_is_enlarged_and_a_hopeless_one_refused(void **state) {
    (void)state;
    scenario *tight =
        ground_of("{'size': [400, 300], 'walls': [{'polygon': [[190, 0], [210, 0], [200, 90]]}]}");
    match_sites sites;
    scenario *plan = must_make(&(match_setup){WAY_SKIRMISH, .ground = tight}, &sites);
    assert_true(plan->map.size.x == 1600 && plan->map.walls[0].points[2].y == 360);
    assert_true(tight->map.size.x == 400);
    assert_contains(sites.description, "Enlarged");
    scenario_free(plan);
    scenario_free(tight);

    problem error;
    scenario *tiny = ground_of("{'name': 'Box %s', 'size': [90, 90]}");
    assert_null(match_setup_make(&(match_setup){WAY_SKIRMISH, .ground = tiny}, NULL, &error));
    assert_contains(error.text, "Box %s is too small for a skirmish");
    assert_null(match_setup_make(&(match_setup){WAY_DEFENCE, .ground = tiny}, NULL, &error));
    assert_contains(error.text, "too small to hold a line on");
    plan = must_make(&(match_setup){WAY_SANDBOX, .ground = tiny}, NULL);
    assert_int_equal(plan->block_count, 0);
    scenario_free(plan);
    scenario_free(tiny);
}

static void a_long_name_is_cut_between_letters(void **state) {
    (void)state;
    scenario *ground = ground_of("{'name': 'ÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄÄ', 'size': [1500, 900]}");
    scenario *plan = must_make(&(match_setup){WAY_SKIRMISH, .ground = ground}, NULL);
    assert_null(strchr(plan->name, '?'));
    assert_int_equal(strlen(match_setup_map_name(plan)), 62);
    scenario_free(plan);
    scenario_free(ground);
}

static void sites_are_found_for_the_largest_stock_walker(void **state) {
    (void)state;
    static const char *const FILES[] = {BUNDLE_ROSTER, "assets/defence.json"};
    float largest = 0;
    for (size_t i = 0; i < LENGTH_OF(FILES); i++) {
        stock_roster stock;
        problem error;
        REQUIRE(stock_roster_load(&stock, FILES[i], &(map_data){0}, &error));
        for (const muster_type_def *type = stock.types; type < stock.types + stock.names.count; type++)
            if (type->layer == 0 && type->radius > largest) largest = type->radius;
        stock_roster_free(&stock);
    }
    assert_true(largest == SETUP_BODY_RADIUS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_way_starts_on_a_generated_map_with_its_match),
        cmocka_unit_test(every_bundled_map_suits_every_way_as_it_is),
        SCRATCH_TEST(a_tight_map_is_enlarged_and_a_hopeless_one_refused),
        SCRATCH_TEST(a_long_name_is_cut_between_letters),
        SCRATCH_TEST(sites_are_found_for_the_largest_stock_walker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
