// Crowds too large to draw in full.
#include "game/draw/shapes.h"
#include "game/reader.h"

#define HORDE "{'map': {'size': [7000, 4000]}, 'units': [{'at': [1500, 2000], 'count': 6000}]}"

static uint32_t brightness(colour paint) {
    return (paint >> 16 & 0xFFU) + (paint >> 8 & 0xFFU) + (paint & 0xFFU);
}

// Of the frame, around a place on the map.
static uint32_t light_around(const app *game, vec place) {
    vec middle = on_screen(game, place.x, place.y);
    uint32_t sum = 0;
    for (int y = -15; y < 15; y++)
        for (int x = -15; x < 15; x++)
            sum +=
                brightness(canvas_row(&game->screen.frame, round_int(middle.y) + y)[round_int(middle.x) + x]);
    return sum;
}

static void a_horde_shows_at_every_zoom_and_brighter_when_selected(void **state) {
    (void)state;
    app *game = start_game(HORDE);
    const vec middle = {1500, 2000};
    const float zooms[] = {0.07F, 0.15F, 0.3F, 0.5F, 1};
    for (int i = 0; i < COUNT_OF(zooms); i++) {
        camera_frame(&game->viewport.lens, box_around(middle, 1), zooms[i]);
        camera_settle(&game->viewport.lens);
        press_key(game, SDLK_ESCAPE, 0);
        uint32_t plain = light_around(game, middle);
        assert_true(plain > 30 * 30 * brightness(COLOUR_GROUND) * 3 / 2);
        press_key(game, SDLK_a, KMOD_LCTRL);
        assert_true(light_around(game, middle) > plain);
    }
    app_destroy(game);
}

static void a_card_with_no_room_for_both_numbers_shows_the_first(void **state) {
    (void)state;
    app *game = start_game("{'map': {'size': [4000, 6000], 'walls': [{'rect': [3400, 0, 20, 6000]}]},"
                           " 'units': [{'group': 'a', 'at': [1800, 3000], 'count': 10000}],"
                           " 'script': [{'do': 'move', 'group': 'a', 'to': [3700, 3000]}]}");
    play_ticks(game, 1);
    play_until_rest(game);
    assert_contains(screen_text(game), "10,000 of 10,000 Movement arrived short 10,000 10,000 arrived");
    app_destroy(game);
}

static void a_dot_keeps_its_weight_between_pixels(void **state) {
    (void)state;
    for (int step = 0; step < 10; step++) {
        canvas target = {0};
        REQUIRE(canvas_resize(&target, 8, 8, 1));
        draw_disc(&target, (vec){3 + 0.1F * (float)step, 4 - 0.07F * (float)step}, 0.5F, COLOUR_WHITE);
        uint32_t sum = 0;
        for (int i = 0; i < 64; i++) sum += target.pixels[i] & 0xFFU;
        assert_in_range(sum, 195, 204); // 255 times its area
        canvas_free(&target);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_horde_shows_at_every_zoom_and_brighter_when_selected),
        SCRATCH_TEST(a_card_with_no_room_for_both_numbers_shows_the_first),
        cmocka_unit_test(a_dot_keeps_its_weight_between_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
