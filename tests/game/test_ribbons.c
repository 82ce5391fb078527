// Ribbons and the field: the library's views of them, their overlays, and what the Why tab says of them.
#include "game/lab/why.h"
#include "game/reader.h"
#include "game/view/overlays.h"

#include <string.h>

// An army of 120 has two narrow doors to choose from.
#define TWO_DOORS                                                                                            \
    "{'map': {'size': [1800, 1000], 'walls': [{'rect': [900, 0, 30, 300]}, {'rect': [900, 360, 30, 280]},"   \
    " {'rect': [900, 700, 30, 300]}]}, 'units': [{'group': 'a', 'at': [250, 500], 'count': 120}],"           \
    " 'script': [{'do': 'move', 'group': 'a', 'to': [1500, 500]}]}"

// Units 1 to 30 have a camp of 100 in their way.
#define CAMP                                                                                                 \
    "{'map': {'size': [1800, 1000]}, 'units': [{'group': 'a', 'at': [200, 500], 'count': 30},"               \
    " {'group': 'camp', 'at': [900, 500], 'count': 100}],"                                                   \
    " 'script': [{'time': 0.5, 'do': 'move', 'group': 'a', 'to': [1600, 500]}]}"

#define HEAD_ON(count)                                                                                       \
    "{'map': {'size': [3600, 2400]}, 'units': [{'group': 'a', 'at': [1200, 1200], 'count': " #count "},"     \
    " {'group': 'b', 'at': [2400, 1200], 'count': " #count "}], 'script': ["                                 \
    "{'do': 'move', 'group': 'a', 'to': [3100, 1200]}, {'do': 'move', 'group': 'b', 'to': [500, 1200]}]}"

// Two streets cross, and a company comes down each.
#define CROSSROADS                                                                                           \
    "{'map': {'size': [1600, 1600], 'walls': [{'rect': [0, 0, 700, 700]}, {'rect': [900, 0, 700, 700]},"     \
    " {'rect': [0, 900, 700, 700]}, {'rect': [900, 900, 700, 700]}]},"                                       \
    " 'units': [{'group': 'a', 'at': [300, 800], 'count': 36}, {'group': 'b', 'at': [800, 300], 'count': "   \
    "36}],"                                                                                                  \
    " 'script': [{'do': 'move', 'group': 'a', 'to': [1450, 800]}, {'do': 'move', 'group': 'b', 'to': [800, " \
    "1450]}]}"

enum { MOST_LISTED = 8, MOST_POINTS = 256 };

static const vec LOW = {0, 0}, HIGH = {9000, 9000};

static app *start_fitted(const char *json, uint32_t ticks) {
    app *game = start_game(json);
    camera_fit(&game->viewport.lens);
    camera_settle(&game->viewport.lens);
    play_ticks(game, ticks);
    return game;
}

static const char *why_text(app *game, uint32_t serial) {
    app_act(game, (action_request){ACTION_WHY_UNIT, (int)serial});
    return screen_text(game);
}

static void a_split_crowd_has_a_ribbon_through_each_door(void **state) {
    (void)state;
    app *game = start_fitted(TWO_DOORS, 60);
    const muster_world *world = runs_world(&game->runs);
    muster_ribbon ribbons[MOST_LISTED];
    assert_int_equal(muster_inspect_ribbons(world, (vec){0, 0}, (vec){20, 20}, ribbons, MOST_LISTED), 0);
    assert_int_equal(muster_inspect_ribbons(world, LOW, HIGH, ribbons, 1), 1);
    assert_int_equal(muster_inspect_ribbons(world, LOW, HIGH, ribbons, MOST_LISTED), 2);
    assert_true(ribbons[0].crowd == ribbons[1].crowd && ribbons[0].branch + ribbons[1].branch == 1);
    assert_true(ribbons[0].branch_count == 2 && ribbons[0].rear > ribbons[0].front);
    assert_int_equal(ribbons[0].walkers + ribbons[1].walkers, 120);

    app_draw(game, 0);
    colour north = pixel_at(game, 915, 315), south = pixel_at(game, 915, 655),
           between = pixel_at(game, 870, 500);
    press_key(game, SDLK_q, 0);
    assert_true(pixel_at(game, 915, 315) != north && pixel_at(game, 915, 655) != south);
    assert_int_not_equal(pixel_at(game, 915, 315), pixel_at(game, 915, 655));
    assert_int_equal(pixel_at(game, 870, 500), between);
    assert_contains(screen_text(game), "branch 1 of 2");
    assert_contains(screen_text(game), "branch 2 of 2");
    assert_contains(why_text(game, ribbons[1].walker.serial),
                    format_text("It walks branch %u of 2", ribbons[1].branch + 1));
    assert_contains(screen_text(game), "bodies wide");

    play_until_rest(game);
    assert_int_equal(muster_inspect_ribbons(world, LOW, HIGH, ribbons, MOST_LISTED), 0);
    assert_null(strstr(screen_text(game), "ITS WAY"));
    app_destroy(game);
}

static void every_lane_leads_through_a_door_to_its_own_place(void **state) {
    (void)state;
    app *game = start_fitted(TWO_DOORS, 60);
    for (uint32_t serial = 1; serial <= 120; serial++) {
        vec points[MOST_POINTS];
        muster_unit_id id = {serial};
        uint32_t count = muster_route_read(runs_world(&game->runs), id, points, MOST_POINTS);
        assert_true(count >= 2 && vec_distance(points[0], unit_of(game, serial).position) == 0);
        assert_true(vec_distance(points[count - 1], unit_of(game, serial).goal) == 0);
        for (uint32_t i = 1; i < count; i++) {
            if (points[i - 1].x >= 915 || points[i].x < 915) continue;
            float share = (915 - points[i - 1].x) / (points[i].x - points[i - 1].x);
            float from_axis = fabsf(vec_between(points[i - 1], points[i], share).y - 500);
            assert_true(from_axis > 140 && from_axis < 200);
        }
        assert_int_equal(muster_route_read(runs_world(&game->runs), id, points, 2), 2);
    }
    app_destroy(game);
}

static void a_parked_crowd_is_tinted_and_named_as_the_cause_of_a_bend(void **state) {
    (void)state;
    app *game = start_fitted(CAMP, 90);
    app_draw(game, 0);
    colour camp = pixel_at(game, 900, 500), open = pixel_at(game, 900, 900);
    press_key(game, SDLK_x, 0);
    assert_true(pixel_at(game, 900, 500) != camp && pixel_at(game, 900, 900) == open);
    assert_contains(why_text(game, 15), "Its route goes round a parked crowd.");
    assert_contains(screen_text(game), "It moves in a stream of");
    app_destroy(game);

    game = start_fitted(TWO_DOORS, 60);
    assert_null(strstr(why_text(game, 15), "parked crowd"));
    app_destroy(game);
}

static void count_flow(void *context, const muster_flow *flow) {
    *(uint32_t *)context += flow->count;
}

static void flows_count_those_who_move_within_the_box(void **state) {
    (void)state;
    app *game = start_fitted(CAMP, 90);
    uint32_t all = 0, in_camp = 0;
    muster_inspect_flows(runs_world(&game->runs), LOW, HIGH, count_flow, &all);
    muster_inspect_flows(runs_world(&game->runs), (vec){700, 0}, HIGH, count_flow, &in_camp);
    assert_true(all == 30 && in_camp == 0);
    play_until_rest(game);
    play_ticks(game, 60);
    assert_true(muster_inspect_flow_cell(runs_world(&game->runs)) == 0);
    app_destroy(game);
}

// Plays until the test holds for some unit. Then the map must have the label, and its Why tab the sentence.
static void assert_told(const char *json, bool (*holds)(const muster_passing *), const char *sentence,
                        const char *label) {
    app *game = start_fitted(json, 0);
    press_key(game, SDLK_x, 0);
    for (int look = 0; look < 100; look++) {
        play_ticks(game, 8);
        for (uint32_t serial = 1; serial <= muster_unit_count(runs_world(&game->runs)); serial++) {
            muster_passing passing;
            if (!muster_inspect_passing(runs_world(&game->runs), (muster_unit_id){serial}, &passing) ||
                !holds(&passing))
                continue;
            assert_contains(screen_text(game), label);
            assert_contains(why_text(game, serial), sentence);
            app_destroy(game);
            return;
        }
    }
    fail_msg("no unit ever \"%s\"", sentence);
}

static bool veers_right(const muster_passing *passing) {
    return passing->veer > 0;
}

static bool is_in_band(const muster_passing *passing) {
    return passing->is_in_band;
}

static bool stops(const muster_passing *passing) {
    return passing->stops_for.serial != 0;
}

static void streams_say_how_they_pass(void **state) {
    (void)state;
    assert_told(HEAD_ON(64), veers_right, "and veers right", "stream of 64 veers right");
    assert_told(HEAD_ON(600), is_in_band, "keeps to a band", "passing in bands");
    assert_told(CROSSROADS, stops, "stops for the stream of unit", "stream of 36 stops");
}

static void a_unit_at_full_pace_waits_for_nobody(void **state) {
    (void)state;
    app *game = start_fitted(TWO_DOORS, 0);
    uint32_t brushing = 0;
    for (int tick = 0; tick < 200; tick++) {
        play_ticks(game, 1);
        for (muster_unit_id id = {1}; id.serial <= 120; id.serial++) {
            muster_mind mind;
            muster_unit_info unit = unit_of(game, id.serial);
            REQUIRE(muster_inspect_mind(runs_world(&game->runs), id, &mind) == MUSTER_OK);
            if (unit.state != MUSTER_MOVING ||
                vec_distance(unit.velocity, mind.wanted) >= vec_length(mind.wanted) / 10)
                continue;
            brushing += mind.waits_for.serial != 0;
            assert_int_equal(wait_chain_from(runs_world(&game->runs), id).count, 1);
        }
    }
    assert_true(brushing > 0);
    app_destroy(game);
}

static void looking_changes_nothing(void **state) {
    (void)state;
    app *game = start_fitted(TWO_DOORS, 400);
    uint64_t unwatched = muster_hash(runs_world(&game->runs));
    app_destroy(game);
    game = start_fitted(TWO_DOORS, 0);
    game->viewport.overlays |= 1U << OVERLAY_RIBBONS | 1U << OVERLAY_FIELD | 1U << OVERLAY_ROUTES;
    for (uint32_t look = 0; look < 20; look++) {
        play_ticks(game, 20);
        camera_zoom_at(&game->viewport.lens, on_screen(game, 900, 330), look < 10 ? 1.5F : 0.6F);
        camera_settle(&game->viewport.lens);
        why_text(game, 1 + 5 * look);
    }
    assert_int_equal(muster_hash(runs_world(&game->runs)), unwatched);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_split_crowd_has_a_ribbon_through_each_door),
        SCRATCH_TEST(every_lane_leads_through_a_door_to_its_own_place),
        SCRATCH_TEST(a_parked_crowd_is_tinted_and_named_as_the_cause_of_a_bend),
        SCRATCH_TEST(flows_count_those_who_move_within_the_box),
        SCRATCH_TEST(streams_say_how_they_pass),
        SCRATCH_TEST(a_unit_at_full_pace_waits_for_nobody),
        SCRATCH_TEST(looking_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
