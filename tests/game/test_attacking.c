// The controls of a fight: attack-move, attack, and commanding one team.
#include "game/hud/panels.h"
#include "game/reader.h"

// Units 1 to 8 are the player's swords, and 9 its cart. 10 to 17 are the enemy's spears, beyond their sight.
#define FIGHT(size)                                                                                          \
    "{'map': {'size': " size "}, 'types': {'swords': {'like': 'swords'}, 'spears': {'like': 'spears'},"      \
    " 'cart': {'health': 50}}, 'units': [{'group': 'ours', 'type': 'swords', 'at': [200, 300], 'count': 8}," \
    " {'group': 'cart', 'type': 'cart', 'at': [100, 550]},"                                                  \
    " {'group': 'theirs', 'type': 'spears', 'team': 1, 'at': [800, 300], 'count': 8}]}"
#define SMALL_FIGHT FIGHT("[1200, 700]")

enum { OURS = 8, CART = 9, FIRST_ENEMY = 10 };

static order_terms last_terms(const app *game) {
    const session *play = runs_play(&game->runs);
    return session_order_terms(play, session_order_count(play) - 1);
}

static muster_order_info last_order(const app *game) {
    const session *play = runs_play(&game->runs);
    return session_order(play, session_order_count(play) - 1);
}

static app *start_with_swords(const char *json) {
    app *game = start_game(json);
    app_act(game, (action_request){ACTION_SELECT_ALL, 0});
    app_act(game, (action_request){ACTION_SELECT_TYPE, (int)unit_of(game, 1).type.serial});
    settle(game);
    return game;
}

static void attack_at(app *game, vec point) {
    press_key(game, SDLK_a, KMOD_NONE);
    click(game, SDL_BUTTON_LEFT, point, 1);
}

static uint32_t losses_of(const app *game, uint32_t team) {
    uint32_t count = 0;
    return battle_teams(session_battle(runs_play(&game->runs)), &count)[team].lost;
}

static void an_attack_move_fights_on_its_way_in_every_mode(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++) {
        app *game = start_with_swords(SMALL_FIGHT);
        app_act(game, (action_request){ACTION_SET_MODE, (int)mode});
        attack_at(game, on_screen(game, 1100, 300));
        assert_true(last_terms(game).purpose == PURPOSE_ATTACK && last_order(game).mode == mode);
        assert_true(game->tools.active == &SELECT_TOOL &&
                    game->feedback.clicks.items[0].paint == COLOUR_ATTACK);
        for (int second = 0; second < 40 && losses_of(game, 1) == 0; second++)
            play_ticks(game, MUSTER_TICKS_PER_SECOND);
        assert_true(losses_of(game, 1) > 0);
        app_destroy(game);
    }
}

static void a_click_on_an_enemy_attacks_it_and_the_unarmed_approach(void **state) {
    (void)state;
    app *game = start_with_swords(SMALL_FIGHT);
    move_mouse(game, point_of(game, FIRST_ENEMY));
    assert_contains(screen_text(game), "Right-click to attack");
    click(game, SDL_BUTTON_RIGHT, point_of(game, FIRST_ENEMY), 1);
    order_terms terms = last_terms(game);
    assert_true(last_order(game).verb == MUSTER_DO_APPROACH && terms.purpose == PURPOSE_ATTACK);
    assert_true(terms.first_target.serial == FIRST_ENEMY && terms.target_count == 2);
    attack_at(game, point_of(game, FIRST_ENEMY + 1));
    assert_int_equal(last_terms(game).first_target.serial, FIRST_ENEMY + 1);
    app_act(game, (action_request){ACTION_TAB, TAB_ORDERS});
    settle(game);
    assert_contains(screen_text(game), "#2 Attack");
    camera_settle(&game->viewport.lens);

    click(game, SDL_BUTTON_LEFT, point_of(game, CART), 1);
    click(game, SDL_BUTTON_RIGHT, point_of(game, FIRST_ENEMY), 1);
    assert_true(last_order(game).verb == MUSTER_DO_APPROACH && last_terms(game).purpose == PURPOSE_NONE);
    app_destroy(game);
}

static void attack_moves_queue_and_are_repeated_as_such(void **state) {
    (void)state;
    app *game = start_with_swords(SMALL_FIGHT);
    hold_shift(game, true);
    app_act(game, (action_request){ACTION_ATTACK, 0});
    click(game, SDL_BUTTON_LEFT, on_screen(game, 400, 100), 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 400, 600), 1);
    hold_shift(game, false);
    press_key(game, SDLK_ESCAPE, KMOD_NONE);
    const session *play = runs_play(&game->runs);
    assert_int_equal(session_order_count(play), 2);
    press_key(game, SDLK_TAB, KMOD_NONE);
    assert_int_equal(session_order_count(play), 4);
    for (uint32_t i = 0; i < 4; i++) assert_int_equal(session_order_terms(play, i).purpose, PURPOSE_ATTACK);
    app_act(game, (action_request){ACTION_SET_MODE, MUSTER_MODE_SHARED});
    press_key(game, SDLK_l, KMOD_NONE);
    assert_true(last_terms(game).purpose == PURPOSE_ATTACK && last_order(game).mode == MUSTER_MODE_FORMATION);
    app_destroy(game);
}

static void tab_in_mid_fight_repeats_the_attack_move(void **state) {
    (void)state;
    app *game = start_with_swords(SMALL_FIGHT);
    attack_at(game, on_screen(game, 1100, 300));
    vec to = last_order(game).to;
    fighter_info fighter = {0};
    for (int i = 0; i < 200 && fighter.task != TASK_STRIKING; i++) {
        play_ticks(game, 6);
        battle_unit_read(session_battle(runs_play(&game->runs)), (muster_unit_id){3}, &fighter);
    }
    assert_int_equal(fighter.task, TASK_STRIKING);
    press_key(game, SDLK_TAB, KMOD_NONE);
    assert_true(last_order(game).mode == MUSTER_MODE_FORMATION && last_terms(game).purpose == PURPOSE_ATTACK);
    assert_true(last_order(game).members == game->commander.chosen.count &&
                vec_distance(last_order(game).to, to) == 0);
    app_destroy(game);
}

static void a_drag_draws_a_front_and_the_minimap_takes_the_click(void **state) {
    (void)state;
    app *game = start_with_swords(FIGHT("[9000, 6000]"));
    app_act(game, (action_request){ACTION_SET_MODE, MUSTER_MODE_FORMATION});
    press_key(game, SDLK_a, KMOD_NONE);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 450, 200), on_screen(game, 450, 400));
    const order_story *story = order_log_find(&runs_chosen(&game->runs)->past->orders, last_order(game).id);
    assert_true(story && story->stance.has_facing && story->terms.purpose == PURPOSE_ATTACK);
    camera_pose before = game->viewport.lens.goal;
    attack_at(game, box_centre(ui_area_of(&game->screen.widgets, (action_request){ACTION_MINIMAP, 0})));
    assert_true(last_terms(game).purpose == PURPOSE_ATTACK &&
                vec_distance(last_order(game).to, (vec){4500, 3000}) < 100);
    assert_true(vec_distance(before.origin, game->viewport.lens.goal.origin) == 0);
    app_destroy(game);
}

static void the_player_commands_one_team_and_inspects_the_rest(void **state) {
    (void)state;
    app *game = start_game(SMALL_FIGHT);
    const selection *chosen = &game->commander.chosen;
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 700, 200), on_screen(game, 900, 400));
    assert_int_equal(chosen->count, 0);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 20, 500), on_screen(game, 900, 600));
    assert_int_equal(chosen->count, 1);
    click(game, SDL_BUTTON_LEFT, point_of(game, FIRST_ENEMY), 2);
    assert_true(chosen->count == 1 && chosen->units[0].serial == FIRST_ENEMY);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 500, 100), 1);
    assert_contains(last_notice(game), "not yours");
    press_key(game, SDLK_h, KMOD_NONE);
    assert_true(session_order_count(runs_play(&game->runs)) == 0 &&
                unit_of(game, FIRST_ENEMY).state == MUSTER_IDLE);
    press_key(game, SDLK_a, KMOD_LCTRL);
    assert_int_equal(chosen->count, OURS + 1);
    viewport_show_instruments(&game->viewport, false);
    assert_contains(screen_text(game), "Attack Stop Hold");
    assert_true(ui_area_of(&game->screen.widgets, (action_request){ACTION_SHUTTLE, 0}).width == 0);
    press_key(game, SDLK_F1, KMOD_NONE);
    assert_contains(screen_text(game), "fight on the way");
    click_widget(game, ACTION_HELP_PAGE, HELP_BASICS);
    assert_contains(screen_text(game), "STATE RINGS");
    app_destroy(game);
}

static void the_dead_leave_groups_and_a_rewind_brings_them_back(void **state) {
    (void)state;
    app *game = start_game(SMALL_FIGHT);
    click(game, SDL_BUTTON_LEFT, point_of(game, CART), 1);
    press_key(game, SDLK_1, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 380), 1);
    for (int second = 0; second < 40 && losses_of(game, 0) == 0; second++)
        play_ticks(game, MUSTER_TICKS_PER_SECOND);
    assert_int_equal(game->commander.chosen.count, 0);
    press_key(game, SDLK_1, KMOD_NONE);
    assert_contains(last_notice(game), "empty");
    seek_begin(&game->runs, 1);
    settle(game);
    press_key(game, SDLK_1, KMOD_NONE);
    assert_int_equal(game->commander.chosen.count, 1);
    app_destroy(game);
}

static void the_why_tab_says_why_a_fighter_does_not_strike(void **state) {
    (void)state;
    app *game = start_with_swords(SMALL_FIGHT);
    play_ticks(game, 2);
    app_act(game, (action_request){ACTION_WHY_UNIT, 3});
    settle(game);
    static const char *const ROWS[] = {
        "No enemy is within its sight", "Health", "Task", "Target none", "Leash", "Shield"};
    for (int i = 0; i < COUNT_OF(ROWS); i++) assert_contains(screen_text(game), ROWS[i]);
    camera_settle(&game->viewport.lens);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 600, 600), 1);
    play_ticks(game, 10);
    assert_contains(screen_text(game), "plain order");
    click(game, SDL_BUTTON_RIGHT, point_of(game, FIRST_ENEMY), 1);
    play_ticks(game, 30);
    assert_contains(screen_text(game), "beyond its reach");
    app_act(game, (action_request){ACTION_WHY_UNIT, CART});
    assert_contains(screen_text(game), "It has no weapon");
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_attack_move_fights_on_its_way_in_every_mode),
        SCRATCH_TEST(a_click_on_an_enemy_attacks_it_and_the_unarmed_approach),
        SCRATCH_TEST(attack_moves_queue_and_are_repeated_as_such),
        SCRATCH_TEST(tab_in_mid_fight_repeats_the_attack_move),
        SCRATCH_TEST(a_drag_draws_a_front_and_the_minimap_takes_the_click),
        SCRATCH_TEST(the_player_commands_one_team_and_inspects_the_rest),
        SCRATCH_TEST(the_dead_leave_groups_and_a_rewind_brings_them_back),
        SCRATCH_TEST(the_why_tab_says_why_a_fighter_does_not_strike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
