// Silhouettes, sprites, the teams' colours and the noises of a battle, each by itself.
#include "game/draw/sprites.h"
#include "game/player.h"
#include "game/shell/mixer.h"
#include "game/view/fighters.h"

#include <stdlib.h>

enum { SIDE = 200 };
static const vec MIDDLE = {SIDE / 2.0F, SIDE / 2.0F};

static canvas blank(void) {
    canvas sheet = {0};
    REQUIRE(canvas_resize(&sheet, SIDE, SIDE, 1));
    draw_box(&sheet, canvas_bounds(&sheet), COLOUR_GROUND);
    return sheet;
}

static canvas sheet_of(look_id look, float radius, pose stance) {
    canvas sheet = blank();
    draw_posed_look(&sheet, look, MIDDLE, radius, (vec){1, 0}, team_colour(0, 0), stance);
    return sheet;
}

// How many pixels differ by more than `tolerance` in some channel. It frees both.
static int count_differences(canvas a, canvas b, int tolerance) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool differs = false;
        for (int shift = 0; shift < 32; shift += 8)
            differs |= abs((int)(a.pixels[i] >> shift & 255) - (int)(b.pixels[i] >> shift & 255)) > tolerance;
        count += differs;
    }
    canvas_free(&a);
    canvas_free(&b);
    return count;
}

static void every_look_differs_from_the_others_at_twelve_pixels(void **state) {
    (void)state;
    for (look_id look = 1; look < SILHOUETTE_COUNT; look++) {
        assert_int_equal(look_named(look_name(look)), look);
        for (look_id other = 0; other < look; other++)
            if (count_differences(sheet_of(look, 6, (pose){0}), sheet_of(other, 6, (pose){0}), 40) < 30)
                fail_msg("%s is too like %s", look_name(look), look_name(other));
    }
}

static void a_look_fills_its_body_and_keeps_within_reach(void **state) {
    (void)state;
    const float radius = 28;
    for (look_id look = 0; look < SILHOUETTE_COUNT; look++) {
        for (int travel = -1; travel <= 1; travel++) {
            canvas sheet = sheet_of(
                look, radius, (pose){greater((float)travel, -0.4F), (float)travel, travel > 0, false, true});
            float inside = 0;
            for (int y = 0; y < SIDE; y++)
                for (int x = 0; x < SIDE; x++) {
                    if (canvas_row(&sheet, y)[x] == COLOUR_GROUND) continue;
                    float distance = vec_distance(MIDDLE, (vec){(float)x, (float)y});
                    assert_true(distance < LOOK_REACH * radius);
                    inside += distance < radius ? 1 : 0;
                }
            if (inside < 0.5F * FULL_TURN / 2 * radius * radius) fail_msg("%s is too thin", look_name(look));
            canvas_free(&sheet);
        }
    }
}

static void each_pose_shows(void **state) {
    (void)state;
    const pose poses[] = {
        {.strike = 1}, {.stride = 1}, {.is_shielded = true}, {.is_flashing = true}, {.is_chosen = true}};
    for (look_id look = LOOK_SPEARS; look <= LOOK_SWORDS; look++)
        for (int i = 0; i < COUNT_OF(poses); i++)
            assert_true(count_differences(sheet_of(look, 30, (pose){0}), sheet_of(look, 30, poses[i]), 20) >
                        15);
}

static void an_armed_type_with_no_look_gets_one_that_suits_it(void **state) {
    (void)state;
    muster_type_def walker = muster_type_def_default(), flyer = walker;
    flyer.layer = 1;
    const combat_def blade = {.weapon = {.reach = 4, .damage = 1}},
                     bow = {.weapon = {.reach = 200, .damage = 1}};
    assert_int_equal(look_of_type(NULL, &walker, &blade), LOOK_SWORDS);
    assert_int_equal(look_of_type("no such", &walker, &bow), LOOK_ARCHERS);
    assert_int_equal(look_of_type("riders", &walker, &bow), LOOK_RIDERS);
    assert_int_equal(look_of_type(NULL, &flyer, &bow), LOOK_FLYER);
    assert_int_equal(look_of_type(NULL, &walker, &(combat_def){.health = 5}), LOOK_NONE);
}

static void paint_look(canvas *easel, vec middle, const void *look) {
    draw_look(easel, *(const look_id *)look, middle, 20, (vec){0.6F, 0.8F}, team_colour(1, 0));
}

// There are enough keys to fill the cache, and the clip cuts each sprite on all sides.
static void a_sprite_is_as_if_painted_in_place(void **state) {
    (void)state;
    sprite_cache cache = {0};
    canvas scrap = blank();
    for (uint32_t key = 1; key < 6000; key++) {
        look_id look = key % SILHOUETTE_COUNT;
        sprite_recipe recipe = {key, 62, paint_look, &look};
        REQUIRE(sprite_draw(&cache, &scrap, &recipe, (int)key % 300 - 50, (int)key % 280 - 40));
        if (key % 197) continue;
        canvas stamped = blank(), painted = blank();
        if (key % 2) stamped.clip = painted.clip = (pixel_box){91, 93, 110, 111};
        REQUIRE(sprite_draw(&cache, &stamped, &recipe, SIDE / 2, SIDE / 2));
        paint_look(&painted, MIDDLE, &look);
        assert_int_equal(count_differences(stamped, painted, 6), 0);
    }
    assert_in_range(cache.count, 1, 5000);
    canvas_free(&scrap);
    sprite_cache_free(&cache);
}

// `sight` mixes linear red, green and blue.
static float distance_seen(colour a, colour b, const float sight[3][3]) {
    float squared = 0;
    for (int row = 0; row < 3; row++) {
        float seen[2] = {0};
        for (int i = 0; i < 6; i++)
            seen[i / 3] +=
                sight[row][i % 3] * powf((float)((i < 3 ? a : b) >> (16 - i % 3 * 8) & 255) / 255, 2.2F);
        squared += powf(powf(saturate(seen[0]), 1 / 2.2F) - powf(saturate(seen[1]), 1 / 2.2F), 2);
    }
    return sqrtf(squared);
}

static void four_teams_stay_apart_for_the_colour_blind(void **state) {
    (void)state;
    // Rough models: two of the three channels become one.
    static const float SIGHTS[][3][3] = {{{0.11F, 0.89F, 0}, {0.11F, 0.89F, 0}, {0, 0, 1}},
                                         {{0.29F, 0.71F, 0}, {0.29F, 0.71F, 0}, {0, 0, 1}},
                                         {{1, 0, 0}, {0, 0.86F, 0.14F}, {0, 0.86F, 0.14F}}};
    for (int sight = 0; sight < COUNT_OF(SIGHTS); sight++)
        for (uint32_t team = 1; team < 4; team++)
            for (uint32_t other = 0; other < team; other++)
                assert_true(distance_seen(team_colour(team, 0), team_colour(other, 0), SIGHTS[sight]) > 0.3F);
}

static float peak_of(mixer *desk, int count) {
    float peak = 0;
    for (int i = 0; i < count; i++) {
        float sample = 0;
        mixer_take(desk, &sample, 1);
        peak = greater(peak, fabsf(sample));
    }
    return peak;
}

static void the_greatest_din_is_quiet_and_dies_away(void **state) {
    (void)state;
    mixer desk = {0};
    din all = {.nearness = 1};
    for (noise kind = 0; kind < NOISE_COUNT; kind++) {
        din one = {.nearness = 1};
        one.counts[kind] = 1;
        mixer_add_din(&desk, &one);
        assert_in_range(1000 * peak_of(&desk, SOUND_RATE), 8, 80);
        all.counts[kind] = 5000;
    }
    for (int frame = 0; frame < 300; frame++) {
        mixer_add_din(&desk, &all);
        assert_true(peak_of(&desk, SOUND_RATE / 60) < 0.2F);
    }
    peak_of(&desk, SOUND_RATE / 2);
    assert_true(peak_of(&desk, SOUND_RATE) == 0);
}

static void sounds_are_mixed_and_a_noise_rests(void **state) {
    (void)state;
    mixer once = {0}, twice = {0};
    const din clash = {{[NOISE_BLOW] = 1}, 1};
    mixer_add_din(&once, &clash);
    mixer_add_din(&twice, &clash);
    mixer_add_din(&twice, &clash);
    mixer_add(&twice, (const float[]){0, 0.25F}, 2);
    for (int i = 0; i < 1000; i++) assert_true(twice.ring[i] == once.ring[i] + (i == 1 ? 0.25F : 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_look_differs_from_the_others_at_twelve_pixels),
        cmocka_unit_test(a_look_fills_its_body_and_keeps_within_reach),
        cmocka_unit_test(each_pose_shows),
        cmocka_unit_test(an_armed_type_with_no_look_gets_one_that_suits_it),
        cmocka_unit_test(a_sprite_is_as_if_painted_in_place),
        cmocka_unit_test(four_teams_stay_apart_for_the_colour_blind),
        cmocka_unit_test(the_greatest_din_is_quiet_and_dies_away),
        cmocka_unit_test(sounds_are_mixed_and_a_noise_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
