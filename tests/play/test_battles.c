// A battle in a session: its orders and its dead, and that every way of playing it again gives the same run.
#include "commanding.h"
#include "files/scenario/combat_keys.h"
#include "files/scenario/roster.h"
#include "play/expect.h"
#include "play/saved_session.h"
#include "play/timeline.h"

#define FIXTURE MUSTER_SOURCE_FOLDER "/tests/play/battle_1.save"

enum { SECOND = MUSTER_TICKS_PER_SECOND, SEEDS = 8, ROUNDS = 12, GROUPS = 6 };

static const char *const RAID =
    "{'map': {'size': [1400, 500]}, 'types': {'foot': {'health': 40, 'weapon': {'damage': 10, 'reach': 6}}},"
    " 'units': [{'group': 'a', 'at': [200, 250], 'count': 9, 'type': 'foot'},"
    "  {'group': 'b', 'at': [600, 250], 'count': 3, 'type': 'foot', 'team': 3}],"
    " 'script': [{'do': 'attack_move', 'group': 'a', 'to': [1200, 250]}],"
    " 'expect': {'winner': 0, 'losses': 3, 'enemy_losses': 3}}";

static const char *const MELEE =
    "{'map': {'size': [900, 600], 'walls': [{'rect': [430, 0, 40, 200]}, {'rect': [430, 450, 40, 150], "
    "'kind': 'water'}]},"
    " 'units': [{'group': 'a', 'at': [300, 300], 'count': 8, 'type': 'spears'},"
    "  {'group': 'b', 'at': [150, 400], 'count': 5, 'type': 'archers'},"
    "  {'group': 'c', 'at': [100, 100], 'count': 1, 'type': 'catapult'},"
    "  {'group': 'd', 'at': [600, 300], 'count': 8, 'type': 'swords', 'team': 1},"
    "  {'group': 'e', 'at': [780, 450], 'count': 4, 'type': 'riders', 'team': 1},"
    "  {'group': 'f', 'at': [780, 100], 'count': 2, 'type': 'archers', 'team': 1}]}";

static void an_attack_move_is_one_order_through_its_fight(void **state) {
    (void)state;
    session *play = must_start(must_load_json(RAID));
    must_play_to_the_end(play);
    uint32_t winners, losers;
    session_group_units(play, 0, &winners);
    session_group_units(play, 1, &losers);
    battle_score fought = session_battle_score(play);
    assert_true(losers == 0 && fought.is_won && fought.enemy_losses == 3 && fought.losses == 9 - winners);
    assert_int_equal(session_departed_count(play), 0);
    assert_int_equal(session_order_count(play), 1);
    assert_int_equal(session_order_terms(play, 0).purpose, PURPOSE_ATTACK);
    muster_order_info order = session_order(play, 0);
    assert_true(order.result == MUSTER_RESULT_ARRIVED && order.searches > 0);
    ending_counts endings = session_endings(play, 0);
    assert_int_equal(endings.of_kind[ENDING_KIND_ARRIVED], winners);
    assert_int_equal(endings.of_kind[ENDING_KIND_CANCELLED + MUSTER_FAILURE_GONE], fought.losses);
    problem_list unmet = {0};
    assert_true(expect_judge(play, &unmet));
    end_session(play);
}

static void a_run_goes_on_while_those_who_hold_still_shoot(void **state) {
    (void)state;
    session *play = must_start(must_load_json(
        "{'map': {'size': [400, 400]}, 'types': {'bow': {'weapon': {'damage': 1, 'reach': 200}}, 'butt': "
        "{'health': 9}},"
        " 'units': [{'at': [100, 200], 'type': 'bow'}, {'at': [200, 200], 'type': 'butt', 'team': 1}],"
        " 'script': [{'do': 'hold', 'units': [[0, 1]]}], 'expect': {'winner': 1, 'enemy_losses': 2}}"));
    must_play_to_the_end(play);
    assert_int_equal(muster_unit_count(session_world(play)), 1);
    assert_in_range(muster_tick(session_world(play)), 9 * SECOND, 13 * SECOND);
    problem_list unmet = {0};
    assert_true(!expect_judge(play, &unmet) && unmet.count == 2);
    assert_contains(unmet.items[1].text, "expect.enemy_losses: expected 2 at least, and found 1");
    end_session(play);
}

static void a_verb_of_a_match_needs_one(void **state) {
    (void)state;
    session *play =
        must_start(must_load_json("{'map': {'size': [99, 99]}, 'script': [{'do': 'call_wave'}]}"));
    problem error;
    assert_false(session_step(play, &error));
    assert_contains(error.text, "script[0]: \"call_wave\" belongs to a match");
    end_session(play);
}

static muster_vec any_place(uint32_t *seed) {
    float x = (float)(next_random(seed) % 800);
    return (muster_vec){50 + x, 50 + (float)(next_random(seed) % 500)};
}

static void add_flyers(session *play, uint32_t *seed) {
    stock_roster stock;
    problem error;
    uint32_t flyer = 0;
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    REQUIRE(
        stock_roster_load(&stock, BUNDLE_ROSTER, &session_scenario(play)->map, &error) &&
        name_table_find(&stock.names, "flyer", &flyer) &&
        session_type_add(play, "hawk", &stock.types[flyer], &stock.traits[flyer], &spawn.block.type, &error));
    stock_roster_free(&stock);
    spawn.block.at = any_place(seed);
    spawn.block.count = 3;
    must_give(play, spawn);
}

static void give_any_order(session *play, uint32_t *seed) {
    static const muster_verb verbs[] = {MUSTER_DO_MOVE, MUSTER_DO_MOVE, MUSTER_DO_APPROACH, MUSTER_DO_PATROL,
                                        MUSTER_DO_HOLD};
    uint32_t group = next_random(seed) % GROUPS;
    muster_verb verb = verbs[next_random(seed) % LENGTH_OF(verbs)];
    muster_command order = order_for(play, group, verb, any_place(seed));
    order.mode = next_random(seed) % MUSTER_MODE_COUNT;
    order.queue = verb != MUSTER_DO_HOLD && next_random(seed) % 4 == 0;
    if (verb == MUSTER_DO_APPROACH)
        order.targets = session_group_units(play, (group + GROUPS / 2) % GROUPS, &order.target_count);
    if (verb == MUSTER_DO_APPROACH || (verb == MUSTER_DO_MOVE && next_random(seed) % 4))
        order.purpose = PURPOSE_ATTACK;
    if (order.unit_count && (verb != MUSTER_DO_APPROACH || order.target_count)) must_give(play, order);
}

static void fight_round(session *play, uint32_t round, uint32_t seed) {
    if (round == 1 || round == ROUNDS - 3) {
        if (session_type_count(play) == session_scenario(play)->first_types + 1 && (round > 1 || seed % 2))
            add_flyers(play, &seed);
    }
    give_any_order(play, &seed);
    give_any_order(play, &seed);
    must_step(play, 20 + next_random(&seed) % (2 * SECOND));
}

static void check_same_reports(const session *a, const session *b) {
    assert_true(have_same_hash(a, b));
    assert_int_equal(session_order_count(a), session_order_count(b));
    for (uint32_t i = 0; i < session_order_count(a); i++) {
        ending_counts endings[] = {session_endings(a, i), session_endings(b, i)};
        assert_memory_equal(&endings[0], &endings[1], sizeof *endings);
        assert_int_equal(session_order(a, i).result, session_order(b, i).result);
        assert_int_equal(session_order_terms(a, i).purpose, session_order_terms(b, i).purpose);
    }
    for (uint32_t group = 0, counts[2]; group < GROUPS; group++) {
        session_group_units(a, group, &counts[0]);
        session_group_units(b, group, &counts[1]);
        assert_int_equal(counts[0], counts[1]);
    }
}

static void check_repeat(const session *play) {
    session *repeat = must_record(session_scenario(play), play);
    must_step(repeat, muster_tick(session_world(play)));
    check_same_reports(play, repeat);
    session_destroy(repeat);
}

static uint32_t check_random_battle(uint32_t seed) {
    session *play = must_record(must_load_json(MELEE), NULL), *resumed = NULL;
    uint32_t ticks[ROUNDS], saved_round = 2 + seed % (ROUNDS - 4);
    uint64_t hashes[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        uint32_t own_seed = next_random(&seed) | 1U << 20;
        if (round == saved_round) resumed = must_save_and_resume(play);
        fight_round(play, round, own_seed);
        if (resumed) fight_round(resumed, round, own_seed);
        ticks[round] = muster_tick(session_world(play));
        hashes[round] = session_hash(play);
    }
    REQUIRE(resumed);
    check_same_reports(play, resumed);
    for (uint32_t i = 0; i < ROUNDS; i++) {
        uint32_t round = (5 * i + 4) % ROUNDS; // back and forth, and to the last round at the end
        must_seek(play, ticks[round]);
        assert_true(session_hash(play) == hashes[round]);
    }
    session *replay = must_verify_replay(play);
    check_same_reports(play, replay);
    check_repeat(play);
    check_repeat(resumed);
    battle_score fought = session_battle_score(play);
    end_session(replay);
    end_session(resumed);
    end_session(play);
    return fought.losses + fought.enemy_losses;
}

static void rewinding_resuming_repeating_and_replaying_give_the_same_battle(void **state) {
    (void)state;
    uint32_t deaths = 0;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) deaths += check_random_battle(seed);
    assert_true(deaths > SEEDS);
}

static void a_replay_holds_every_figure_and_notices_another(void **state) {
    (void)state;
    session *play = must_record(must_load_json(MELEE), NULL);
    must_step(play, 6 * SECOND);
    scenario *written = must_export(play, session_write_replay);
    for (uint32_t i = 0; i < written->type_names.count; i++) {
        const type_traits *original = &session_scenario(play)->traits[i];
        assert_string_equal(written->traits[i].look, original->look);
        for (combat_key key = 0; key < COMBAT_KEY_COUNT; key++)
            assert_true(combat_key_get(&written->traits[i], key) == combat_key_get(original, key));
    }
    written->traits[0].combat.armour++;
    session *replay = must_start(written);
    assert_true(muster_hash(session_world(replay)) != session_hash(replay) &&
                session_divergence_is_a_fault(replay));
    end_session(replay);
    end_session(play);
}

// Never write the fixture again: it stands for the files that players have, from another build.
static void a_game_that_was_saved_in_a_fight_still_resumes(void **state) {
    (void)state;
    problem error;
    saved_game saved;
    session *play = saved_game_open(&saved, FIXTURE, &error) ? session_resume(&saved, NULL, NULL) : NULL;
    if (!play) fail_msg("%s", error.text);
    assert_in_range(session_battle_score(play).enemy_losses, 1, 2);
    must_play_to_the_end(play);
    assert_true(session_battle_score(play).is_won && session_order(play, 0).result == MUSTER_RESULT_ARRIVED);
    session_destroy(play);
    saved_game_close(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_attack_move_is_one_order_through_its_fight),
        SCRATCH_TEST(a_run_goes_on_while_those_who_hold_still_shoot),
        SCRATCH_TEST(a_verb_of_a_match_needs_one),
        SCRATCH_TEST(rewinding_resuming_repeating_and_replaying_give_the_same_battle),
        SCRATCH_TEST(a_replay_holds_every_figure_and_notices_another),
        SCRATCH_TEST(a_game_that_was_saved_in_a_fight_still_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
