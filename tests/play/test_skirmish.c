// The rules of a skirmish, played through a session.
#include "files/user/match_results.h"
#include "play/commanding.h"
#include "play/skirmish_setup.h"
#include "play/timeline.h"

#include <math.h>
#include <stdlib.h>

enum { SECOND = MUSTER_TICKS_PER_SECOND, NEVER = 30 /* seconds */ };

// Those with no weapon cannot disturb what is being measured. They cost 10, and see for 250.
#define PAWNS                                                                                                \
    "'types': {'pawn': {'health': 10, 'cost': 10}, 'bird': {'health': 10, 'cost': 40, 'layer': 1, "          \
    "'passes': '*'}}"
#define SIDES "'sides': [{'team': 0, 'start': [150, 400]}, {'team': 1, 'start': [1850, 400]}]"
#define TWO_POINTS "'points': [{'at': [600, 400], 'name': 'Mill'}, {'at': [1400, 400]}]"
#define PAWNS_AT(team, x, y, count)                                                                          \
    "{'type': 'pawn', 'team': " #team ", 'at': [" #x ", " #y "], 'count': " #count "}"
#define FAR_ENEMIES PAWNS_AT(1, 1850, 100, 6)

static session *start(const char *walls, const char *units, const char *terms) {
    scenario *plan = must_load_json(
        format_text("{'map': {'size': [2000, 800], 'walls': [%s]}, " PAWNS ", 'units': [%s],"
                    " 'skirmish': {'recruits': ['pawn', 'bird'], " SIDES ", " TWO_POINTS "%s}}",
                    walls, units, terms));
    assert_int_equal(plan->warnings.count, 0);
    return must_record(plan, NULL);
}

static point_info mill(const session *play) {
    return skirmish_point(session_skirmish(play), 0);
}

static side_info side(const session *play, uint32_t index) {
    return skirmish_side(session_skirmish(play), index);
}

static muster_type_id offered(const session *play, uint32_t offer) {
    uint32_t count;
    return skirmish_offers(session_skirmish(play), &count)[offer].type;
}

static muster_command own_command(command_purpose purpose, muster_type_id type, muster_vec to) {
    muster_command command = muster_command_default(MUSTER_DO_HOST);
    command.purpose = purpose;
    command.block.type = type;
    command.to = to;
    return command;
}

static void assert_refused(session *play, muster_command command, const char *words) {
    problem error;
    assert_false(session_apply(play, &command, NULL, &error));
    assert_contains(error.text, words);
}

static void assert_verdict(const session *play, uint32_t winner, const char *cause) {
    const match_verdict *verdict = &session_match(play)->verdict;
    assert_true(verdict->is_over && !verdict->is_draw);
    assert_int_equal(verdict->winner, winner);
    assert_contains(verdict->cause, cause);
}

static uint32_t ticks_until_owner(session *play, uint32_t owner) {
    uint32_t ticks = 0;
    for (; mill(play).owner != owner && ticks < NEVER * SECOND; ticks++) must_step(play, 1);
    return ticks;
}

static void a_crew_takes_a_point_faster_than_one_and_flyers_take_none(void **state) {
    (void)state;
    static const struct {
        const char *units;
        uint32_t seconds;
    } CASES[] = {{PAWNS_AT(0, 600, 400, 6), 8},
                 {PAWNS_AT(0, 600, 400, 20), 8},
                 {PAWNS_AT(0, 600, 400, 1), 24},
                 {"{'type': 'bird', 'at': [600, 400], 'count': 6}", NEVER},
                 {PAWNS_AT(0, 560, 400, 6) "," PAWNS_AT(1, 660, 400, 1), NEVER}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        session *play = start(
            "", format_text("%s, " PAWNS_AT(0, 150, 100, 6) "," PAWNS_AT(1, 1850, 100, 12), CASES[i].units),
            "");
        assert_int_equal(ticks_until_owner(play, 0), CASES[i].seconds * SECOND);
        end_session(play);
    }
}

static void an_enemy_flag_comes_down_before_ours_goes_up(void **state) {
    (void)state;
    scenario *plan = must_load_json(
        "{'map': {'size': [2000, 800]}, " PAWNS
        ", 'units': [{'type': 'pawn', 'group': 'us', 'at': [150, 400], 'count': 6},"
        " {'type': 'pawn', 'group': 'them', 'team': 1, 'at': [600, 400], 'count': 6}],"
        " 'script': [{'time': 10, 'do': 'teleport', 'group': 'them', 'to': [1850, 100]},"
        " {'time': 15, 'do': 'teleport', 'group': 'us', 'to': [600, 400]}], 'skirmish': {" SIDES
        ", " TWO_POINTS "}}");
    session *play = must_start(plan);
    must_step(play, 15 * SECOND);
    assert_int_equal(mill(play).owner, 1);
    assert_int_equal(side(play, 1).score, 2 * 7);
    assert_int_equal(2 * side(play, 1).income, 3 * side(play, 0).income);
    assert_int_equal(ticks_until_owner(play, SKIRMISH_NOBODY), 8 * SECOND);
    assert_int_equal(ticks_until_owner(play, 0), 8 * SECOND);
    end_session(play);
}

static void a_company_is_paid_for_and_marches_to_the_rally_point(void **state) {
    (void)state;
    session *play = start("", PAWNS_AT(0, 150, 100, 6) "," FAR_ENEMIES, ", 'army_limit': 20");
    const muster_vec rally = {400, 650};
    assert_int_equal(side(play, 0).funds, 120);
    must_give(play, own_command(PURPOSE_RALLY, (muster_type_id){0}, rally));
    must_give(play, own_command(PURPOSE_RECRUIT, offered(play, 0), rally));
    assert_int_equal(side(play, 0).funds, 0);
    assert_refused(play, own_command(PURPOSE_RECRUIT, offered(play, 1), rally), "funds are too low");
    assert_refused(play, own_command(PURPOSE_RECRUIT, (muster_type_id){0}, rally), "cannot be recruited");
    must_step(play, 30 * SECOND);
    assert_int_equal(muster_units_in_circle(session_world(play), rally, 80, NULL, NULL, 0), 12);
    assert_int_equal(side(play, 0).funds, 120);
    assert_refused(play, own_command(PURPOSE_RECRUIT, offered(play, 1), rally), "no room");
    end_session(play);
}

static void sides_that_never_buy_get_equal_armies(void **state) {
    (void)state;
    session *play = start("", "", ", 'seconds': 130, 'companies': 1");
    assert_int_equal(side(play, 0).units, 12);
    must_play_to_the_end(play);
    const match_verdict *verdict = &session_match(play)->verdict;
    assert_true(verdict->is_over && abs((int)side(play, 0).score - (int)side(play, 1).score) <= 2);
    assert_int_equal(verdict->tick, 130 * SECOND);
    assert_true(side(play, 0).levied >= 2 && side(play, 0).score > 0);
    assert_int_equal(side(play, 0).units, side(play, 1).units);
    end_session(play);
}

static void each_way_of_ending_gives_its_verdict(void **state) {
    (void)state;
    session *play = start("", PAWNS_AT(0, 600, 400, 6) "," FAR_ENEMIES, ", 'winning_score': 20");
    must_play_to_the_end(play);
    assert_verdict(play, 0, "race");
    assert_int_equal(session_match(play)->verdict.tick, 18 * SECOND);
    assert_null(session_fog(play));
    end_session(play);
    play = start("", PAWNS_AT(0, 150, 100, 6) "," PAWNS_AT(1, 1400, 400, 6), ", 'seconds': 30");
    must_play_to_the_end(play);
    assert_verdict(play, 1, "time ran out");
    end_session(play);
    play = start("", "", ", 'seconds': 5");
    must_play_to_the_end(play);
    assert_true(session_match(play)->verdict.is_draw);
    end_session(play);
    play = start("", PAWNS_AT(0, 150, 100, 1) "," FAR_ENEMIES, "");
    must_step(play, 5 * SECOND);
    assert_int_equal(side(play, 0).ticks_to_rout, 10 * SECOND);
    must_play_to_the_end(play);
    assert_verdict(play, 1, "routed");
    must_seek(play, 5 * SECOND);
    must_give(play, own_command(PURPOSE_RECRUIT, offered(play, 0), (muster_vec){0, 0}));
    must_step(play, 20 * SECOND);
    assert_false(session_match(play)->verdict.is_over);
    end_session(play);
}

static void a_side_with_nobody_left_loses_only_without_a_point(void **state) {
    (void)state;
    for (int second = 5; second <= 10; second += 5) {
        scenario *plan = must_load_json(
            format_text("{'map': {'size': [2000, 800]}, " PAWNS ", 'units': [" FAR_ENEMIES ","
                        " {'type': 'pawn', 'group': 'us', 'at': [600, 400], 'count': 6}],"
                        " 'script': [{'time': %d, 'do': 'remove', 'group': 'us'}], 'skirmish': {" SIDES
                        ", " TWO_POINTS "}}",
                        second));
        session *play = must_start(plan);
        must_step(play, 30 * SECOND);
        assert_int_equal(session_match(play)->verdict.is_over, mill(play).owner != 0);
        assert_int_equal(mill(play).owner == 0, second == 10);
        end_session(play);
    }
}

static void walls_hide_but_not_water_and_not_from_flyers(void **state) {
    (void)state;
    static const struct {
        const char *wall, *looker;
        bool is_hidden;
    } CASES[] = {{"", "pawn", false},
                 {"{'rect': [990, 0, 20, 300]}", "pawn", true},
                 {"{'rect': [990, 0, 20, 300], 'kind': 'water'}", "pawn", false},
                 {"{'rect': [990, 0, 20, 300], 'look': 'water'}", "pawn", false},
                 {"{'rect': [990, 0, 20, 70]}, {'rect': [990, 130, 20, 170]}", "pawn", false},
                 {"{'rect': [990, 0, 20, 300]}", "bird", false}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        session *play = start(
            CASES[i].wall,
            format_text("{'type': '%s', 'at': [900, 100]}, " PAWNS_AT(1, 1100, 100, 1), CASES[i].looker), "");
        assert_int_equal(!vision_sees(session_fog(play), (muster_vec){1100, 100}), CASES[i].is_hidden);
        assert_false(vision_sees(session_fog(play), (muster_vec){1250, 100}));
        end_session(play);
    }
}

static void ground_that_is_left_stays_explored(void **state) {
    (void)state;
    session *play =
        start("", "{'type': 'pawn', 'group': 'scouts', 'at': [1000, 100], 'count': 6}," FAR_ENEMIES, "");
    const muster_vec left = {1150, 100};
    assert_true(vision_sees(session_fog(play), left));
    must_give(play, order_for(play, 0, MUSTER_DO_MOVE, (muster_vec){500, 100}));
    must_step(play, 6 * SECOND);
    assert_true(!vision_sees(session_fog(play), left) && vision_has_explored(session_fog(play), left));
    assert_false(vision_has_explored(session_fog(play), (muster_vec){1500, 100}));
    end_session(play);
}

static void the_player_has_only_the_powers_of_a_side(void **state) {
    (void)state;
    session *play =
        start("", PAWNS_AT(0, 900, 100, 1) "," PAWNS_AT(1, 1000, 100, 1) "," PAWNS_AT(1, 1800, 700, 1), "");
    const muster_unit_id own = {1}, seen = {2}, unseen = {3};
    static const muster_verb POWERS[] = {MUSTER_DO_SPAWN,       MUSTER_DO_REMOVE,   MUSTER_DO_FREEZE,
                                         MUSTER_DO_TELEPORT,    MUSTER_DO_ADD_WALL, MUSTER_DO_REMOVE_WALL,
                                         MUSTER_DO_CHANGE_TYPE, MUSTER_DO_KNOCKBACK};
    for (size_t i = 0; i < sizeof POWERS / sizeof *POWERS; i++)
        assert_refused(play, muster_command_default(POWERS[i]), "powers are off");
    muster_command command = muster_command_default(MUSTER_DO_SET);
    command.setting = muster_setting_find("patience");
    assert_refused(play, command, "powers are off");
    must_set_mode(play, MUSTER_MODE_FORMATION);

    command = muster_command_default(MUSTER_DO_APPROACH);
    command.units = command.targets = &seen;
    command.unit_count = command.target_count = 1;
    assert_refused(play, command, "your own units");
    command.units = &own;
    must_give(play, command);
    command.targets = &unseen;
    assert_refused(play, command, "out of sight");
    command.target = MUSTER_TARGET_TEAM;
    command.team = 1;
    assert_refused(play, command, "whole team");
    command.verb = MUSTER_DO_FOLLOW;
    command.with = seen;
    assert_refused(play, command, "not yours");
    command = own_command(PURPOSE_RECRUIT, offered(play, 0), (muster_vec){0, 0});
    command.team = 1;
    assert_refused(play, command, "not yours");
    end_session(play);
}

static void assert_same_game(const session *a, const session *b) {
    assert_true(have_same_hash(a, b));
    for (uint32_t i = 0; i < SKIRMISH_SIDES; i++) {
        assert_int_equal(side(a, i).funds, side(b, i).funds);
        assert_int_equal(side(a, i).score, side(b, i).score);
        assert_memory_equal(skirmish_vision(session_skirmish(a), i), skirmish_vision(session_skirmish(b), i),
                            sizeof(vision));
    }
}

static void a_game_against_the_computer_rewinds_resumes_and_replays(void **state) {
    (void)state;
    scenario *plan = must_load_json(
        "{'map': {'size': [2000, 800], 'walls': [{'rect': [990, 0, 20, 300]}]}, 'skirmish': {"
        "'companies': 3, 'sides': [{'start': [200, 400]}, {'start': [1800, 400], 'computer': 'general'}],"
        " 'points': [{'at': [600, 400]}, {'at': [1000, 500]}, {'at': [1400, 400]}]}}");
    assert_int_equal(plan->warnings.count, 0);
    session *play = must_record(plan, NULL);
    must_give(play, own_command(PURPOSE_RALLY, (muster_type_id){0}, (muster_vec){1000, 500}));
    must_step(play, 7);
    must_give(play, own_command(PURPOSE_RECRUIT, offered(play, 1), (muster_vec){0, 0}));
    must_step(play, 11 * SECOND);
    session *resumed = must_save_and_resume(play), *twin = must_record(plan, play);
    must_step(play, 25 * SECOND);
    uint32_t end = muster_tick(session_world(play));
    must_step(resumed, 25 * SECOND);
    must_step(twin, end);
    assert_same_game(play, resumed);
    assert_same_game(play, twin);
    must_seek(play, 3);
    must_seek(play, end);
    assert_same_game(play, twin);
    session *replayed = must_verify_replay(play);
    assert_same_game(play, replayed);

    match_identity first, second;
    REQUIRE(match_identify(plan, "skirmish", &first) &&
            match_identify(session_scenario(resumed), "skirmish", &second));
    assert_string_equal(first.key, second.key);
    assert_string_equal(first.series, "skirmish against general");
    end_session(replayed);
    end_session(resumed);
    session_destroy(twin);
    end_session(play);
}

static void a_bad_section_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {SIDES, "skirmish.points"},
        {SIDES ", 'points': []", "from 1 to 16"},
        {"'sides': [{'start': [9, 9]}], " TWO_POINTS, "two sides"},
        {"'sides': [{'start': [9, 9]}, {'team': 0, 'start': [99, 9]}], " TWO_POINTS,
         "skirmish.sides[1].team"},
        {"'sides': [{'start': [9, 9]}, {'start': [99, 9], 'computer': 'king'}], " TWO_POINTS, "captain"},
        {SIDES ", 'points': [{'at': [2600, 400]}]", "off the map"},
        {SIDES ", 'points': [{'at': [600, 400], 'name': 'A name that goes on for much too long'}]",
         "31 bytes"},
        {SIDES ", " TWO_POINTS ", 'recruits': ['ox']", "needs a cost"},
        {SIDES ", " TWO_POINTS ", 'recruits': ['spears', 'spears']", "twice"},
        {SIDES ", " TWO_POINTS ", 'seconds': 0", "skirmish.seconds"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        write_json("bad.json",
                   format_text("{'map': {'size': [2000, 800]}, 'types': {'ox': {}}, 'skirmish': {%s}}",
                               CASES[i][0]));
        assert_contains(refusal_of("bad.json"), CASES[i][1]);
    }
}

static void two_windows_keep_the_best_result_and_count_every_game(void **state) {
    REQUIRE(setenv("MUSTER_USER", *state, 1) == 0);
    problem_list messages = {0};
    problem error;
    user_store *one = user_store_open(&messages), *other = user_store_open(&messages);
    const match_identity here = {"0000000000000001", "defence"}, there = {"0000000000000002", "defence"};
    bool is_best = false;
    REQUIRE(one && other &&
            user_store_offer_result(one, &here, "%s", (match_result){true, 1500, 9}, &is_best, &error));
    assert_true(is_best);
    REQUIRE(user_store_offer_result(other, &here, "%s", (match_result){false, 400, 9}, &is_best, &error));
    assert_false(is_best);
    REQUIRE(user_store_offer_result(one, &there, "", (match_result){false, 0, 9}, &is_best, &error));
    user_store_close(one);
    user_store_close(other);
    one = user_store_open(&messages);
    REQUIRE(one);
    match_record record = user_store_match_record(one, &here);
    assert_true(record.has_best && record.best.has_won && record.best.score == 1500);
    assert_true(record.played == 3 && record.won == 1 && messages.count == 0);
    user_store_close(one);
}

// The hares run out of sight, and on to x = 1900. An attack that is queued has not begun by then.
static void an_attack_ends_where_its_target_was_last_seen(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        bool is_queued = kind & 1;
        session *play = must_record(
            must_load_json(
                "{'map': {'size': [2000, 800]}, 'types': {'hare': {'health': 50, 'speed': 200, 'cost': 12}},"
                " 'units': [{'group': 'us', 'type': 'swords', 'at': [500, 100], 'count': 6},"
                " {'group': 'them', 'type': 'hare', 'team': 1, 'at': [700, 100], 'count': 6}],"
                " 'script': [{'time': 0.5, 'do': 'move', 'group': 'them', 'to': [1900, 100]}],"
                " 'skirmish': {" SIDES ", " TWO_POINTS "}}"),
            NULL);
        if (is_queued) must_give(play, order_for(play, 0, MUSTER_DO_MOVE, (muster_vec){500, 350}));
        muster_command attack = order_for(play, 0, MUSTER_DO_APPROACH, (muster_vec){0, 0});
        attack.purpose = PURPOSE_ATTACK;
        attack.mode = kind & 2 ? MUSTER_MODE_FORMATION : MUSTER_MODE_ALLOCATION;
        attack.targets = session_group_units(play, 1, &attack.target_count);
        attack.queue = is_queued;
        must_give(play, attack);
        muster_command onward = order_for(play, 0, MUSTER_DO_MOVE, (muster_vec){300, 600});
        onward.queue = true;
        must_give(play, onward);

        float farthest = 0;
        muster_unit_info unit;
        for (int second = 0; second < 25; second++) {
            must_step(play, SECOND);
            REQUIRE(muster_unit_read(session_world(play), (muster_unit_id){1}, &unit) == MUSTER_OK);
            farthest = fmaxf(farthest, unit.position.x);
        }
        assert_in_range(farthest, 700, 1200);
        assert_true(unit.state == MUSTER_ARRIVED && unit.position.y > 500);
        end_session(must_verify_replay(play));
        end_session(must_save_and_resume(play));
        end_session(play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_crew_takes_a_point_faster_than_one_and_flyers_take_none),
        SCRATCH_TEST(an_enemy_flag_comes_down_before_ours_goes_up),
        SCRATCH_TEST(a_company_is_paid_for_and_marches_to_the_rally_point),
        SCRATCH_TEST(sides_that_never_buy_get_equal_armies),
        SCRATCH_TEST(each_way_of_ending_gives_its_verdict),
        SCRATCH_TEST(a_side_with_nobody_left_loses_only_without_a_point),
        SCRATCH_TEST(walls_hide_but_not_water_and_not_from_flyers),
        SCRATCH_TEST(ground_that_is_left_stays_explored),
        SCRATCH_TEST(the_player_has_only_the_powers_of_a_side),
        SCRATCH_TEST(a_game_against_the_computer_rewinds_resumes_and_replays),
        SCRATCH_TEST(a_bad_section_is_refused_with_its_place),
        SCRATCH_TEST(two_windows_keep_the_best_result_and_count_every_game),
        SCRATCH_TEST(an_attack_ends_where_its_target_was_last_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
