// Shapes, walls, text and labels, judged by their pixels.
#include "game/shell/app.h"
#include "game/view/marks.h"
#include "support/support.h"

#include <string.h>

enum { SIDE = 200 };

static canvas blank(float scale) {
    canvas target = {0};
    REQUIRE(canvas_resize(&target, SIDE, SIDE, scale));
    draw_box(&target, canvas_bounds(&target), COLOUR_BLACK);
    return target;
}

// How many pixels' worth of white there is. Clears the canvas for the next shape.
static float take_ink(canvas *target) {
    float sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sum += (float)(target->pixels[i] & 0xFFU) / 255;
        target->pixels[i] = COLOUR_BLACK;
    }
    return sum;
}

static void assert_ink(canvas *target, float area) {
    float pixels = area * target->scale * target->scale;
    float ink = take_ink(target);
    assert_float_equal(ink, pixels, (0.03F * pixels));
}

static void shapes_cover_their_true_area_at_any_scale(void **state) {
    (void)state;
    const float pi = FULL_TURN / 2;
    for (int scale = 1; scale <= 2; scale++) {
        canvas target = blank((float)scale);
        draw_disc(&target, (vec){50.3F, 40.7F}, 9.5F, COLOUR_WHITE);
        assert_ink(&target, pi * 9.5F * 9.5F);
        draw_disc(&target, (vec){50.1F, 40.1F}, 0.55F / (float)scale, COLOUR_WHITE);
        assert_ink(&target, pi * 0.55F * 0.55F / (float)(scale * scale));
        draw_ring(&target, (vec){50, 50}, 30, 1.5F, COLOUR_WHITE);
        assert_ink(&target, 2 * pi * 30 * 1.5F);
        draw_arc(&target, (vec){50, 50}, 30, 2, (vec){0, 1}, 0.25F, COLOUR_WHITE);
        assert_ink(&target, pi * 30);
        draw_line(&target, (vec){10, 90}, (vec){40, 50}, 2, COLOUR_WHITE);
        assert_ink(&target, 100);
        draw_triangle(&target, (vec){10, 10}, (vec){10, 70}, (vec){90, 30}, COLOUR_WHITE);
        assert_ink(&target, 2400);
        draw_rounded(&target, (box){10, 10, 40, 20}, 10, COLOUR_WHITE);
        assert_ink(&target, 400 + pi * 100);
        canvas_free(&target);
    }
}

static float random_between(uint32_t *seed, float least, float most) {
    return least + (most - least) * (float)(next_random(seed) % 10000) / 10000;
}

static void nothing_is_painted_outside_the_clip(void **state) {
    (void)state;
    canvas target = blank(1);
    const box window = {60, 70, 50, 40};
    canvas_clip(&target, window);
    uint32_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        float reach = i % 2 ? 150 : 300000;
        vec a = {random_between(&seed, -reach, reach), random_between(&seed, -reach, reach)};
        vec b = {random_between(&seed, 0, SIDE), random_between(&seed, 0, SIDE)};
        float size = random_between(&seed, 0, 40);
        draw_disc(&target, b, size, COLOUR_WHITE);
        draw_ring(&target, a, size, 2, COLOUR_WHITE);
        draw_dashes(&target, a, b, 2, 5, COLOUR_WHITE);
        draw_arrow(&target, b, i % 5 ? a : b, 2, COLOUR_WHITE);
        draw_triangle(&target, a, b, vec_right(a), COLOUR_WHITE);
        draw_rounded_glow(&target, box_between(a, b), size, 6, COLOUR_WHITE);
    }
    assert_ink(&target, window.width * window.height);
    canvas_free(&target);
}

static void every_state_ring_has_a_shape_of_its_own(void **state) {
    (void)state;
    canvas rings[MUSTER_STATE_COUNT];
    for (muster_state shown = 0; shown < MUSTER_STATE_COUNT; shown++) {
        rings[shown] = blank(1);
        draw_state_ring(&rings[shown], (vec){100, 100}, 13, (vec){1, 0}, shown);
        for (muster_state other = 0; other < shown; other++) {
            int different = 0;
            for (int i = 0; i < SIDE * SIDE; i++)
                different +=
                    (rings[shown].pixels[i] == COLOUR_BLACK) != (rings[other].pixels[i] == COLOUR_BLACK);
            assert_true(different > 40);
            assert_int_not_equal(state_colour(shown), state_colour(other));
        }
    }
    for (int i = 0; i < MUSTER_STATE_COUNT; i++) canvas_free(&rings[i]);
}

static canvas painted(terrain *ground, muster_shape *walls, uint32_t count, vec origin) {
    map_data map = {.size = {400, 400}, .walls = walls, .wall_count = count};
    canvas target = blank(1);
    camera lens = {.view = canvas_bounds(&target), .now = {origin, 0.73F}};
    muster_world_def def = muster_world_def_default();
    def.size = map.size;
    def.walls = walls;
    def.wall_count = count;
    muster_world *world = muster_world_create(&def, NULL);
    REQUIRE(world && terrain_draw(ground, &target, &(scenario){.map = map}, world, &lens));
    muster_world_destroy(world);
    return target;
}

// Frees both.
static void assert_alike(canvas *a, canvas *b) {
    int wall_pixels = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_true(abs((int)(a->pixels[i] & 0xFFU) - (int)(b->pixels[i] & 0xFFU)) <= 3);
        wall_pixels += (a->pixels[i] & 0xFFU) > (COLOUR_GRID_MAJOR & 0xFFU);
    }
    assert_true(wall_pixels > 1000);
    canvas_free(a);
    canvas_free(b);
}

static void touching_walls_look_like_one(void **state) {
    (void)state;
    const vec corner[] = {{50, 50}, {50, 150}, {100, 150}, {100, 100}, {150, 100}, {150, 50}};
    muster_shape whole = {.kind = MUSTER_SHAPE_POLYGON, .points = corner, .point_count = LENGTH_OF(corner)};
    muster_shape tiles[100];
    uint32_t count = 0;
    for (int y = 50; y < 150; y += 10)
        for (int x = 50; x < (y < 100 ? 150 : 100); x += 10)
            tiles[count++] = (muster_shape){.at = {(float)x, (float)y}, .size = {10, 10}};
    terrain grounds[2] = {0};
    canvas of_tiles = painted(&grounds[0], tiles, count, (vec){0, 0});
    canvas of_whole = painted(&grounds[1], &whole, 1, (vec){0, 0});
    assert_alike(&of_tiles, &of_whole);
    terrain_free(&grounds[0]);
    terrain_free(&grounds[1]);
}

static void scrolled_ground_equals_fresh_ground(void **state) {
    (void)state;
    muster_shape walls[] = {{.kind = MUSTER_SHAPE_CIRCLE, .at = {150, 150}, .radius = 70},
                            {.at = {20, 200}, .size = {300, 35}}};
    terrain kept = {0};
    uint32_t seed = 2;
    for (int i = 0; i < 30; i++) {
        vec origin = {random_between(&seed, -100, 70), random_between(&seed, -100, 70)};
        terrain fresh = {0};
        canvas scrolled = painted(&kept, walls, 2, origin);
        canvas direct = painted(&fresh, walls, 2, origin);
        assert_alike(&scrolled, &direct);
        terrain_free(&fresh);
    }
    terrain_free(&kept);
}

static void any_text_stays_in_its_box(void **state) {
    (void)state;
    problem error;
    fonts *faces = open_bundled_fonts(1, &error);
    REQUIRE(faces);
    char unbroken[2001] = {0};
    for (int i = 0; i < 1000; i++) memcpy(&unbroken[2 * i], (char[]){'\xD0', '\x96'}, 2);
    const char *texts[] = {"Some 100%s words that need more room than there is, %n however they are wrapped",
                           unbroken, "a\n\tb\xFF\x80"};
    const box area = {40, 40, 90, 60};
    canvas target = blank(1);
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        assert_true(draw_text(&target, faces, area, TEXT_BOLD, ALIGN_RIGHT, COLOUR_WHITE, texts[i]) > 0);
        assert_true(draw_paragraph(&target, faces, area, TEXT_BODY, COLOUR_WHITE, texts[i]) > 0);
        draw_box(&target, box_grow(area, 1), COLOUR_BLACK);
        assert_true(take_ink(&target) == 0);
    }
    canvas_free(&target);
    fonts_close(faces);
}

static void labels_never_overlap_each_other_or_a_panel(void **state) {
    (void)state;
    problem error;
    fonts *faces = open_bundled_fonts(1, &error);
    REQUIRE(faces);
    ui widgets = {.regions = {{.area = {0, 0, 100, 300}}}, .region_count = 1};
    labels tags;
    labels_begin(&tags, &widgets, (box){0, 0, 300, 300});
    uint32_t seed = 3;
    for (int i = 0; i < 200; i++)
        labels_add(&tags, faces, (box){random_between(&seed, 0, 300), random_between(&seed, 0, 300), 9, 9},
                   COLOUR_WHITE, "Riders");
    assert_true(tags.count > 10);
    for (int i = 0; i < tags.count; i++) {
        assert_true(tags.placed[i].area.x >= 100);
        for (int j = 0; j < i; j++) assert_false(box_overlaps(tags.placed[i].area, tags.placed[j].area));
    }
    fonts_close(faces);
}

static void figures_read_as_people_write_them(void **state) {
    (void)state;
    assert_string_equal(phrase_count(999).text, "999");
    assert_string_equal(phrase_count(1002003).text, "1,002,003");
    assert_string_equal(phrase_seconds(59.99).text, "59.9 s");
    assert_string_equal(phrase_seconds(185).text, "3:05");
    assert_string_equal(phrase_seconds(3785).text, "1:03:05");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_their_true_area_at_any_scale),
        cmocka_unit_test(nothing_is_painted_outside_the_clip),
        cmocka_unit_test(every_state_ring_has_a_shape_of_its_own),
        cmocka_unit_test(touching_walls_look_like_one),
        cmocka_unit_test(scrolled_ground_equals_fresh_ground),
        cmocka_unit_test(any_text_stays_in_its_box),
        cmocka_unit_test(labels_never_overlap_each_other_or_a_panel),
        cmocka_unit_test(figures_read_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
