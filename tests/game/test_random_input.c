// Seeded random clicks, drags and keys, for the seeds MUSTER_INPUT_FIRST (1) to MUSTER_INPUT_LAST (2).
#include "game/editor/state.h"
#include "game/player.h"
#include "game/session/split.h"

#include <stdlib.h>
#include <string.h>

enum { MOVES = 350, MOST_UNITS = 1500 };

#define PLAYGROUND                                                                                           \
    "{'map': {'size': [1200, 700], 'walls': [{'rect': [600, 0, 40, 300]}, {'circle': [900, 500, 50], "       \
    "'kind': 'water'},"                                                                                      \
    " {'id': 'gate', 'rect': [600, 300, 40, 100]}, {'id': 'hall', 'look': 'house', 'rect': [330, 200, 160, " \
    "160]}],"                                                                                                \
    " 'links': [{'from': [550, 100], 'to': [700, 100]}],"                                                    \
    " 'areas': [{'name': 'bog', 'cost': 4, 'rect': [100, 420, 300, 200]}]},"                                 \
    " 'types': {'cart': {'radius': 15, 'turn_rate': 90}}, 'units': [{'group': 'a', 'at': [200, 200], "       \
    "'count': 12},"                                                                                          \
    " {'at': [900, 200], 'count': 3, 'type': 'cart', 'team': 1}],"                                           \
    " 'script': [{'time': 1, 'do': 'move', 'group': 'a', 'to': [1000, 350], 'mode': 'formation'}]}"

static uint32_t below(uint64_t *luck, uint32_t bound) {
    *luck = *luck * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*luck >> 33) % bound;
}

// As often on a widget as anywhere, or few would ever be hit.
static vec random_point(const app *game, uint64_t *luck) {
    box area = box_grow(canvas_bounds(&game->screen.frame), 5);
    if (game->screen.widgets.region_count > 0 && below(luck, 2))
        area = game->screen.widgets.regions[below(luck, (uint32_t)game->screen.widgets.region_count)].area;
    return (vec){area.x + area.width * (float)below(luck, 1000) / 1000,
                 area.y + area.height * (float)below(luck, 1000) / 1000};
}

static void press_random_key(app *game, uint64_t *luck) {
    static const SDL_Keycode OTHERS[] = {SDLK_ESCAPE, SDLK_ESCAPE,    SDLK_TAB,   SDLK_SPACE,  SDLK_RETURN,
                                         SDLK_DELETE, SDLK_BACKSPACE, SDLK_COMMA, SDLK_PERIOD, SDLK_PLUS,
                                         SDLK_MINUS,  SDLK_HOME,      SDLK_DOWN,  SDLK_LEFT,   SDLK_1,
                                         SDLK_2,      SDLK_SLASH};
    static const Uint16 MODIFIERS[] = {0, 0, 0, 0, KMOD_LCTRL, KMOD_LSHIFT};
    uint32_t kind = below(luck, 8);
    SDL_Keycode key = SDLK_a + (SDL_Keycode)below(luck, 26);
    if (kind == 0) key = SDLK_F1 + (SDL_Keycode)below(luck, 12);
    if (kind > 4) key = OTHERS[below(luck, COUNT_OF(OTHERS))];
    press_key(game, key, MODIFIERS[below(luck, COUNT_OF(MODIFIERS))]);
}

static void make_random_move(app *game, uint64_t *luck) {
    static const Uint8 BUTTONS[] = {SDL_BUTTON_LEFT,  SDL_BUTTON_LEFT,  SDL_BUTTON_LEFT,
                                    SDL_BUTTON_RIGHT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    Uint8 button = BUTTONS[below(luck, COUNT_OF(BUTTONS))];
    vec point = random_point(game, luck);
    uint32_t kind = below(luck, 40);
    problem error;
    if (kind < 12)
        press_random_key(game, luck);
    else if (kind < 24)
        click(game, button, point, (Uint8)(1 + below(luck, 2)));
    else if (kind < 30)
        drag_mouse(game, button, point, random_point(game, luck));
    else if (kind < 32)
        set_button(game, button, point, below(luck, 2));
    else if (kind < 34)
        press_key(game, SDLK_a, KMOD_LCTRL);
    else if (kind < 36)
        move_mouse(game, point);
    else if (kind < 38)
        app_handle(game,
                   &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = (float)below(luck, 9) - 4}}, 1);
    else if (kind < 39)
        app_handle(game, &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "ж%s\""}}, 1);
    else if (below(luck, 4) == 0)
        REQUIRE(app_resize(game, 960 + (int)below(luck, 400), 600 + (int)below(luck, 200), 1, &error));
}

// The editor's file dialog could otherwise walk anywhere, and save over what it finds there.
static void stay_in_scratch_folder(app *game) {
    editor *ed = game->editing;
    if (!ed || !ed->files.folder) return;
    char *scratch = realpath(".", NULL);
    REQUIRE(scratch);
    if (strncmp(ed->files.folder, scratch, strlen(scratch)) != 0) {
        press_key(game, SDLK_ESCAPE, 0);
        REQUIRE(ed->asked != ASK_OPEN && ed->asked != ASK_SAVE_AS);
        picker_free(&ed->files);
    }
    free(scratch);
}

static void check_invariants(app *game) {
    assert_true(game->viewport.lens.now.zoom > 0 &&
                isfinite(game->viewport.lens.now.origin.x + game->viewport.lens.now.origin.y));
    if (game->runs.seek.is_on) return;
    for (uint32_t i = 0; i < game->commander.chosen.count; i++)
        assert_true(muster_unit_exists(runs_world(&game->runs), game->commander.chosen.units[i]));
    if (!runs_are_split(&game->runs)) return;
    assert_int_equal(stage_tick(runs_shown(&game->runs)), stage_tick(&game->runs.sides[!game->runs.chosen]));
    // The sides may differ in who has left by an exit, but not in how they number their units.
    assert_int_equal(session_created_count(runs_play(&game->runs)),
                     session_created_count(game->runs.sides[!game->runs.chosen].play));
}

static void random_input_breaks_nothing(void **state) {
    (void)state;
    const char *asked = getenv("MUSTER_INPUT_LAST");
    const char *first = getenv("MUSTER_INPUT_FIRST");
    for (long seed = first ? strtol(first, NULL, 10) : 1; seed <= (asked ? strtol(asked, NULL, 10) : 2);
         seed++) {
        print_message("seed %ld\n", seed);
        uint64_t luck = (uint64_t)seed;
        app *game = start_game(PLAYGROUND);
        if (seed % 2 == 0) press_key(game, SDLK_d, 0); // these begin in the editor
        for (int move = 0; move < MOVES; move++) {
            make_random_move(game, &luck);
            stay_in_scratch_folder(game);
            if (muster_unit_count(runs_world(&game->runs)) > MOST_UNITS)
                drop_file(game, write_json("small.json", PLAYGROUND));
            app_update(game, 0.05F);
            check_invariants(game);
        }
        app_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(random_input_breaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
