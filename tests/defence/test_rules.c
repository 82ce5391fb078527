// The rules of Hold the line, on a small field of 25 by 10 cells with the keep in the east.
#include "defence/defender.h"
#include "play/saved_session.h"
#include "play/timeline.h"

#include <string.h>

#define ONE_WAVE(units) "'waves': [{'units': {" units "}, 'seconds': 4, 'reward': 7, 'bounty': 1}]"
#define TWO_WAVES                                                                                            \
    "'waves': [{'units': {'grunt': 60, 'brute': 1}, 'seconds': 4, 'reward': 7},"                             \
    " {'units': {'grunt': 40, 'bat': 5}, 'seconds': 4}]"
#define GUARDS "'units': [{'group': 'guards', 'type': 'spearmen', 'at': [540, 180], 'count': 3}],"

static const row NORTH_WALL = {NULL, 12, 0, 0, 3}, SOUTH_WALL = {NULL, 12, 5, 0, 4},
                 GAP = {NULL, 12, 4, 0, 0};

static const char *field(const char *walls, const char *keys, const char *section) {
    return format_text(
        "{'map': {'size': [1000, 400], 'walls': [%s]}, %s"
        " 'defence': {'keep': [900, 200], 'entrances': [[80, 200]], 'gold': 500, 'lives': 1000,"
        " 'wall_price': 2, 'first_pause': 20, 'pause': 5, %s}}",
        walls, *keys ? keys : "'units': [],", section);
}

static session *start(const char *walls, const char *keys, const char *section) {
    problem error;
    session *play = session_create(must_load_json(field(walls, keys, section)),
                                   &(session_options){.rewind_bytes = 16 << 20}, &error);
    if (!play) fail_msg("%s", error.text);
    REQUIRE(play);
    return play;
}

static void assert_refused(session *play, muster_command command, const char *reason) {
    uint64_t hash = muster_hash(session_world(play));
    uint32_t funds = standing_of(play).funds;
    const char *refusal = refusal_for(play, command);
    REQUIRE(refusal);
    assert_contains(refusal, reason);
    if (command.purpose == PURPOSE_BUILD)
        assert_contains(defence_quote(siege_of(play), &command).refusal, reason);
    assert_true(hash == muster_hash(session_world(play)) && funds == standing_of(play).funds);
}

static void play_out_wave(session *play, uint32_t most_seconds) {
    uint32_t wave = standing_of(play).waves_begun;
    for (uint32_t tick = 0; tick < most_seconds * SECOND && standing_of(play).waves_held < wave; tick++)
        must_step(play, 1);
    assert_int_equal(standing_of(play).waves_held, wave);
}

static void build_door(session *play) {
    must_do(play, building(play, NORTH_WALL));
    must_do(play, building(play, SOUTH_WALL));
}

static void works_are_paid_for_and_refunded(void **state) {
    (void)state;
    session *play = start("", "", TWO_WAVES);
    uint32_t tower = defence_rules(siege_of(play))->towers[0].price;
    must_do(play, building(play, NORTH_WALL));
    must_do(play, building(play, (row){NULL, 10, 1, 3, 1})); // straightened, and across the first
    assert_int_equal(standing_of(play).funds, 500 - 7 * 2);
    must_do(play, building(play, (row){"tower", 12, 0, 0, 0}));
    assert_int_equal(standing_of(play).funds, 500 - 6 * 2 - tower);
    assert_int_equal(muster_unit_count(session_world(play)), 1);
    must_do(play, demolition((row){NULL, 14, 5, -6, -5}));
    assert_int_equal(standing_of(play).funds, 500);
    assert_int_equal(muster_unit_count(session_world(play)), 0);

    must_do(play, building(play, NORTH_WALL));
    must_do(play, wave_call());
    uint32_t funds = standing_of(play).funds;
    must_do(play, demolition(NORTH_WALL));
    assert_int_equal(standing_of(play).funds, funds + 4);
    end_session(play);
}

static void each_refusal_gives_its_reason(void **state) {
    (void)state;
    session *play = start("{'rect': [240, 0, 120, 80]}", "", TWO_WAVES);
    build_door(play);
    assert_refused(play, building(play, GAP), "shut the way");
    assert_refused(play, building(play, (row){"tower", 12, 4, 0, 0}), "shut the way");
    assert_refused(play, building(play, (row){NULL, 13, 3, 0, 2}), "shut the way");
    assert_refused(play, building(play, (row){NULL, 21, 4, 0, 0}), "near the keep");
    assert_refused(play, building(play, (row){NULL, 2, 4, 0, 0}), "near an entrance");
    assert_refused(play, building(play, (row){NULL, 7, 0, 0, 0}), "no free ground");
    assert_refused(play, building(play, (row){NULL, 40, 0, 0, 0}), "off the map");
    assert_refused(play, building(play, (row){"bombard", 13, 0, 10, 0}), "not enough gold");
    assert_refused(play, building(play, (row){"grunt", 15, 0, 0, 0}), "no tower");
    assert_refused(play, demolition(GAP), "nothing of yours");
    muster_command cheat = muster_command_default(MUSTER_DO_REMOVE_WALL);
    cheat.wall.serial = 1;
    assert_refused(play, cheat, "sandbox");
    end_session(play);
}

static void the_way_stays_open_for_the_largest(void **state) {
    (void)state;
    session *play = start("{'rect': [480, 0, 40, 184]}", "", TWO_WAVES);
    assert_refused(play, building(play, SOUTH_WALL), "largest");
    end_session(play);
}

static void enemies_cannot_be_trapped_or_commanded(void **state) {
    (void)state;
    session *play = start("", "", ONE_WAVE("'grunt': 1"));
    must_do(play, building(play, (row){NULL, 8, 3, 6, 0}));
    must_do(play, building(play, (row){NULL, 8, 6, 6, 0}));
    must_do(play, wave_call());
    muster_unit_id grunt = {1};
    muster_unit_info unit = {0};
    while (muster_unit_read(session_world(play), grunt, &unit) != MUSTER_OK || unit.position.x < 460)
        must_step(play, 1);
    assert_refused(play, building(play, (row){NULL, 11, 4, 0, 1}), "standing there");
    must_do(play, building(play, (row){NULL, 14, 4, 0, 1}));
    assert_refused(play, building(play, (row){NULL, 8, 4, 0, 1}), "trap");
    muster_command stop = muster_command_default(MUSTER_DO_STOP);
    stop.units = &grunt;
    stop.unit_count = 1;
    assert_refused(play, stop, "no orders");
    play_out_wave(play, 30);
    assert_int_equal(standing_of(play).lives, 999);
    end_session(play);
}

static void the_preview_shows_the_way_that_will_be(void **state) {
    (void)state;
    session *play = start("", "", TWO_WAVES);
    muster_command wall = building(play, (row){NULL, 12, 0, 0, 8});
    assert_float_equal(defence_ways(siege_of(play), NULL)->length, 820, 1);
    float previewed = defence_ways(siege_of(play), &wall)->length;
    must_do(play, wall);
    must_step(play, 1);
    muster_walk walk;
    assert_int_equal(muster_measure_walk(session_world(play), defence_rules(siege_of(play))->kinds[0].type,
                                         (muster_vec){80, 200}, (muster_vec){900, 200}, &walk),
                     MUSTER_OK);
    assert_float_equal(previewed, walk.length, 30);
    assert_float_equal(previewed, defence_ways(siege_of(play), NULL)->length, 1);
    muster_command breach = demolition((row){NULL, 12, 4, 0, 1});
    assert_float_equal(defence_ways(siege_of(play), &breach)->length, 820, 5);
    end_session(play);
}

// They hold, so nobody can shove them aside.
static void a_company_in_the_only_gap_makes_a_fight_and_is_made_good(void **state) {
    (void)state;
    session *play =
        start("", GUARDS, "'waves': [{'units': {'grunt': 300}, 'seconds': 6}, {'units': {'grunt': 1}}]");
    build_door(play);
    muster_command order = muster_command_default(MUSTER_DO_MOVE);
    order.units = session_group_units(play, 0, &order.unit_count);
    order.to = (muster_vec){510, 180};
    must_do(play, order);
    must_step(play, 3 * SECOND);
    order.verb = MUSTER_DO_HOLD;
    order.units = session_group_units(play, 0, &order.unit_count);
    must_do(play, order);
    must_do(play, wave_call());
    play_out_wave(play, 150);
    defence_standing end = standing_of(play);
    assert_true(end.kills > 0 && end.lives < 1000);
    assert_int_equal(end.kills + 1000 - end.lives, 300); // so none gave up
    const muster_unit_id *guards = session_group_units(play, 0, &order.unit_count);
    assert_int_equal(order.unit_count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        fighter_info guard;
        assert_true(battle_unit_read(session_battle(play), guards[i], &guard) &&
                    guard.health == guard.full_health);
    }
    end_session(play);
}

static void a_wave_with_no_way_ends_too(void **state) {
    (void)state;
    session *play = start("{'rect': [480, 0, 40, 400]}", "", ONE_WAVE("'grunt': 10"));
    must_do(play, wave_call());
    play_out_wave(play, 70);
    assert_true(session_match(play)->verdict.is_over);
    end_session(play);
}

static void towers_earn_gold_and_a_win(void **state) {
    (void)state;
    session *play = start("", "", ONE_WAVE("'grunt': 6, 'bat': 2"));
    must_do(play, building(play, (row){"tower", 12, 3, 3, 0}));
    defence_standing before = standing_of(play);
    must_do(play, wave_call());
    assert_int_equal(before.call_bonus, 40);
    assert_refused(play, wave_call(), "last wave");
    play_out_wave(play, 30);
    const match_verdict *verdict = &session_match(play)->verdict;
    assert_true(verdict->is_over && verdict->winner == DEFENDERS);
    assert_int_equal(verdict->score, 8 + 500 + 1000 * 100 + 20 * 20);
    assert_int_equal(standing_of(play).funds, before.funds + before.call_bonus + 8 + 7);
    assert_refused(play, demolition((row){NULL, 12, 3, 0, 0}), "over");
    end_session(play);
}

static void a_wave_may_be_called_once_the_last_is_in(void **state) {
    (void)state;
    session *play = start("", "", TWO_WAVES);
    must_do(play, wave_call());
    must_step(play, SECOND);
    assert_refused(play, wave_call(), "still coming in");
    must_step(play, 4 * SECOND);
    must_do(play, wave_call());
    assert_true(standing_of(play).on_map == 61 && standing_of(play).to_enter == 45);
    play_out_wave(play, 60);
    end_session(play);
}

static const char *portrait(const session *play) {
    defence_standing now = standing_of(play);
    uint32_t works = 0;
    (void)defence_works(siege_of(play), &works);
    return format_text("%llx, %u gold, %u lives, %u kills, %u works",
                       (unsigned long long)muster_hash(session_world(play)), now.funds, now.lives, now.kills,
                       works);
}

static void rewinding_saves_and_replays_give_the_same_game(void **state) {
    (void)state;
    problem error;
    session *play = start("", GUARDS, TWO_WAVES);
    build_door(play);
    must_step(play, 10);
    must_do(play, wave_call());
    must_step(play, 5 * SECOND);
    must_do(play, building(play, (row){"bombard", 16, 1, 0, 0}));
    must_step(play, SECOND);
    REQUIRE(session_save(play, "game.save", NULL, NULL, &error));
    must_step(play, 30 * SECOND);
    const char *end = portrait(play);
    uint32_t last = muster_tick(session_world(play));
    assert_true(standing_of(play).kills > 0);

    REQUIRE(timeline_seek(play, 2 * SECOND, &error) && timeline_seek(play, last - 20 * SECOND, &error));
    must_step(play, 20 * SECOND);
    assert_string_equal(portrait(play), end);

    FILE *stream = fopen("game.replay", "w");
    REQUIRE(stream && session_write_replay(play, stream, &error) && fclose(stream) == 0);
    session *again = must_start(must_load("game.replay"));
    must_step(again, last);
    assert_null(session_divergence(again));
    assert_string_equal(portrait(again), end);
    end_session(again);

    saved_game saved;
    REQUIRE(saved_game_open(&saved, "game.save", &error));
    again = session_resume(&saved, &(session_options){0}, NULL);
    REQUIRE(again);
    must_step(again, 30 * SECOND);
    assert_string_equal(portrait(again), end);
    session_destroy(again);
    saved_game_close(&saved);
    end_session(play);
}

static void a_script_plays_it_from_the_command_line(void **state) {
    (void)state;
    write_json("test.json", field("",
                                  "'units': [], 'expect': {'winner': 0}, 'script': ["
                                  "{'time': 0, 'do': 'build', 'to': [500, 20], 'by': [0, 320]},"
                                  "{'time': 0, 'do': 'demolish', 'to': [500, 180]},"
                                  "{'time': 0, 'do': 'build', 'to': [500, 140], 'type': 'tower'},"
                                  "{'time': 1, 'do': 'call_wave'}],",
                                  ONE_WAVE("'grunt': 3")));
    program_result result = MUSTER("run", "test.json");
    assert_string_equal(result.errors, "");
    assert_int_equal(result.status, 0);
}

static void bad_sections_are_refused_with_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'waves': []", "defence.waves: must have from 1 to 50"},
        {ONE_WAVE("'tower': 1"), "defence.waves[0].units.tower: is no type of the \"horde\""},
        {"'towers': [{'type': 'grunt', 'price': 9}]", "defence.towers[0].type: stands on a wall"},
        {"'cell': 3", "defence.cell"},
        {"'horde': [{'type': 'grunts'}]", "defence.horde[0].type"}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(refusal_of(write_json("bad.json", field("", "", cases[i][0]))), cases[i][1]);
    write_json("bad.json",
               "{'map': {'size': [500, 500]}, 'defence': {'keep': [900, 9], 'entrances': [[9, 9]]}}");
    assert_contains(refusal_of("bad.json"), "defence.keep: is outside the map");
    write_json("bad.json", "{'map': {'size': [500, 500]}, 'defence': {'keep': [9, 9]}}");
    assert_contains(refusal_of("bad.json"), "entrances");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(works_are_paid_for_and_refunded),
        SCRATCH_TEST(each_refusal_gives_its_reason),
        SCRATCH_TEST(the_way_stays_open_for_the_largest),
        SCRATCH_TEST(enemies_cannot_be_trapped_or_commanded),
        SCRATCH_TEST(the_preview_shows_the_way_that_will_be),
        SCRATCH_TEST(a_company_in_the_only_gap_makes_a_fight_and_is_made_good),
        SCRATCH_TEST(a_wave_with_no_way_ends_too),
        SCRATCH_TEST(towers_earn_gold_and_a_win),
        SCRATCH_TEST(a_wave_may_be_called_once_the_last_is_in),
        SCRATCH_TEST(rewinding_saves_and_replays_give_the_same_game),
        SCRATCH_TEST(a_script_plays_it_from_the_command_line),
        SCRATCH_TEST(bad_sections_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
