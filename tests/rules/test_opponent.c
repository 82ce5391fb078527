// The computer's habits, each on a small field of its own, with types that do not move with the roster.
#include "play/skirmish_setup.h"
#include "rules/base/plane.h"
#include "rules/opponent/opponent.h"
#include "support/playing.h"

#include <math.h>

enum { SECOND = MUSTER_TICKS_PER_SECOND, NO_RECRUITS = 1 };

static const char TYPES[] =
    "'foot': {'radius': 8, 'speed': 70, 'health': 100, 'cost': 10, 'sight': 400,"
    "         'weapon': {'reach': 6, 'damage': 10, 'cooldown': 1, 'flank': 0.5, 'layers': [0]}},"
    "'bow': {'radius': 8, 'speed': 70, 'health': 50, 'cost': 10, 'sight': 400,"
    "        'weapon': {'reach': 200, 'damage': 6, 'cooldown': 1.5, 'missile_speed': 500}},"
    "'horse': {'radius': 10, 'speed': 140, 'health': 160, 'cost': 20, 'sight': 400,"
    "          'weapon': {'reach': 6, 'damage': 14, 'cooldown': 1, 'flank': 0.5, 'layers': [0]}},"
    "'bird': {'radius': 8, 'speed': 70, 'health': 60, 'cost': 10, 'sight': 400, 'layer': 1,"
    "         'weapon': {'reach': 30, 'damage': 6, 'cooldown': 1}}";

// The player starts in the west of a field of 3,600 by 1,600, and the computer in the east.
typedef struct field {
    const char *strength, *walls, *points, *units, *recruits;
} field;

static session *must_open(field given) {
    return must_start(must_load_json(format_text(
        "{'map': {'size': [3600, 1600], 'walls': [%s]}, 'types': {%s}, 'units': [%s],"
        " 'skirmish': {'sides': [{'start': [200, 800]}, {'start': [3400, 800], 'computer': '%s'}],"
        "              'points': [%s], 'recruits': [%s], 'army_limit': %d}}",
        given.walls ? given.walls : "", TYPES, given.units, given.strength, given.points,
        given.recruits ? given.recruits : "'foot'", given.recruits ? 200 : NO_RECRUITS)));
}

static const char *block(const char *group, const char *type, int team, int count, int x, int y) {
    return format_text(
        "{'group': '%s', 'type': '%s', 'team': %d, 'count': %d, 'at': [%d, %d], 'heading': %d}", group, type,
        team, count, x, y, team * 180);
}

static const muster_unit_id *units_of(session *play, const char *name, uint32_t *count) {
    uint32_t group = 0;
    problem error;
    REQUIRE(session_group_add(play, name, &group, &error));
    return session_group_units(play, group, count);
}

static uint32_t count_of(session *play, const char *name) {
    uint32_t count = 0;
    units_of(play, name, &count);
    return count;
}

// A group is read by its youngest unit, since scouts are taken from the oldest.
static muster_unit_id youngest_of(session *play, const char *name) {
    uint32_t count = 0;
    const muster_unit_id *units = units_of(play, name, &count);
    REQUIRE(count > 0);
    return units[count - 1];
}

static muster_unit_info body_of(session *play, muster_unit_id unit) {
    muster_unit_info info;
    REQUIRE(muster_unit_read(session_world(play), unit, &info) == MUSTER_OK);
    return info;
}

static muster_vec place_of(session *play, const char *name) {
    return body_of(play, youngest_of(play, name)).position;
}

static computer_player *computer_of(const session *play) {
    return skirmish_terms(session_skirmish(play))->sides[1].computer;
}

static company_job job_of(const session *play, muster_unit_id unit) {
    company_intent intent = {0};
    opponent_intent(computer_of(play), unit, &intent);
    return intent.job;
}

static bool comes_to_job(session *play, const char *name, company_job job, uint32_t seconds) {
    for (uint32_t tick = 0; tick < seconds * SECOND && count_of(play, name) > 0; tick++) {
        if (job_of(play, youngest_of(play, name)) == job) return true;
        must_step(play, 1);
    }
    return false;
}

static void command_group(session *play, const char *name, muster_verb verb, muster_vec to) {
    muster_command command = muster_command_default(verb);
    command.units = units_of(play, name, &command.unit_count);
    command.to = to;
    command.purpose = verb == MUSTER_DO_MOVE ? PURPOSE_ATTACK : PURPOSE_NONE;
    problem error;
    if (!session_apply(play, &command, NULL, &error)) fail_msg("%s", error.text);
}

static void a_lone_scout_goes_ahead_of_the_army(void **state) {
    (void)state;
    session *play = must_open((field){"captain", NULL, "{'at': [3000, 300]}, {'at': [1200, 1300]}",
                                      format_text("%s, %s, %s", block("home", "foot", 0, 12, 200, 200),
                                                  block("foot", "foot", 1, 12, 3400, 800),
                                                  block("horse", "horse", 1, 6, 3400, 600)),
                                      NULL});
    uint32_t count = 0;
    muster_unit_id scout = units_of(play, "horse", &count)[0];
    float least = INFINITY;
    for (uint32_t second = 0; second < 60; second++) {
        must_step(play, SECOND);
        least = fminf(least, body_of(play, scout).position.x);
    }
    assert_int_equal(job_of(play, scout), JOB_SCOUT);
    assert_int_not_equal(job_of(play, youngest_of(play, "horse")), JOB_SCOUT);
    assert_true(least < 1400);
    end_session(play);
}

static void it_waits_for_enough_before_it_attacks(void **state) {
    (void)state;
    session *play = must_open(
        (field){"general", NULL, "{'at': [1500, 800]}",
                format_text("%s, %s, %s", block("home", "foot", 0, 20, 1500, 800),
                            block("near", "foot", 1, 15, 2200, 800), block("far", "foot", 1, 30, 3400, 800)),
                NULL});
    assert_true(comes_to_job(play, "near", JOB_MASS, 20));
    assert_true(comes_to_job(play, "near", JOB_ATTACK, 60));
    assert_true(vec_distance(place_of(play, "near"), place_of(play, "far")) < 600);
    must_step(play, 40 * SECOND);
    assert_int_equal(count_of(play, "home"), 0);
    end_session(play);
}

static void it_holds_the_door_to_its_point(void **state) {
    (void)state;
    session *play = must_open((field){
        "captain", "{'rect': [2500, 0, 60, 560]}, {'rect': [2500, 640, 60, 960]}", "{'at': [2850, 800]}",
        format_text("%s, %s, %s", block("home", "foot", 0, 28, 1500, 600),
                    block("guard", "foot", 1, 18, 3200, 800), block("bows", "bow", 1, 10, 3300, 800)),
        NULL});
    assert_true(comes_to_job(play, "guard", JOB_HOLD_DOOR, 40));
    must_step(play, 15 * SECOND);
    muster_vec post = place_of(play, "guard");
    assert_true(post.x > 2560 && vec_distance(post, (muster_vec){2560, 600}) < 130);
    assert_true(place_of(play, "bows").x > post.x);
    command_group(play, "home", MUSTER_DO_MOVE, (muster_vec){2850, 800});
    must_step(play, 80 * SECOND);
    assert_int_equal(count_of(play, "home"), 0);
    assert_true(count_of(play, "guard") + count_of(play, "bows") >= 10);
    end_session(play);
}

static void its_horse_go_round_to_the_shooters(void **state) {
    (void)state;
    session *play = must_open(
        (field){"general", NULL, "{'at': [2000, 800]}",
                format_text("%s, %s, %s, %s", block("wall", "foot", 0, 16, 2000, 800),
                            block("bows", "bow", 0, 12, 1880, 800), block("foot", "foot", 1, 30, 2700, 800),
                            block("horse", "horse", 1, 11, 2900, 800)),
                NULL});
    command_group(play, "wall", MUSTER_DO_HOLD, (muster_vec){0, 0});
    command_group(play, "bows", MUSTER_DO_HOLD, (muster_vec){0, 0});
    assert_true(comes_to_job(play, "horse", JOB_FLANK, 40));
    assert_true(comes_to_job(play, "horse", JOB_ATTACK, 10));
    assert_true(fabsf(place_of(play, "horse").y - 800) > 120);
    for (uint32_t tick = 0; tick < 30 * SECOND && count_of(play, "bows") > 6; tick++) must_step(play, 1);
    assert_true(count_of(play, "bows") <= 6 && count_of(play, "wall") > 8);
    end_session(play);
}

static uint32_t left_after_meeting_a_host(const char *strength, bool retreats) {
    session *play = must_open((field){strength, NULL, "{'at': [2000, 800]}",
                                      format_text("%s, %s", block("host", "foot", 0, 50, 1400, 800),
                                                  block("few", "foot", 1, 15, 2100, 800)),
                                      NULL});
    command_group(play, "host", MUSTER_DO_MOVE, (muster_vec){2000, 800});
    assert_int_equal(comes_to_job(play, "few", JOB_RETREAT, 20), retreats);
    must_step(play, 10 * SECOND);
    uint32_t left = count_of(play, "few");
    end_session(play);
    return left;
}

static void it_retreats_from_a_fight_that_the_rusher_dies_in(void **state) {
    (void)state;
    assert_true(left_after_meeting_a_host("general", true) >= 12);
    assert_int_equal(left_after_meeting_a_host("rusher", false), 0);
}

// Against birds, which foot and horse cannot hit here.
static void the_general_recruits_against_what_it_has_seen(void **state) {
    (void)state;
    session *play = must_open((field){"general", NULL, "{'at': [3000, 800]}",
                                      format_text("%s, %s", block("birds", "bird", 0, 30, 3150, 800),
                                                  block("own", "foot", 1, 24, 3400, 800)),
                                      "'foot', 'horse', 'bow'"});
    must_step(play, 2 * SECOND);
    assert_true(count_of(play, "Enemy bow") > 0);
    assert_int_equal(count_of(play, "Enemy foot") + count_of(play, "Enemy horse"), 0);
    end_session(play);
}

static bool fold_words(void *hash, uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) *(uint64_t *)hash = (*(uint64_t *)hash ^ words[i]) * 0x100000001B3U;
    return true;
}

static uint64_t hash_of_thoughts(const session *play) {
    uint64_t hash = 1;
    computer_of(play)->archive(computer_of(play),
                               &(archive){fold_words, &hash, ARCHIVE_VERSION, false, false});
    return hash;
}

static session *must_open_ambush(const char *type, int y) {
    return must_open((field){
        "general", NULL, "{'at': [3000, 400]}, {'at': [2800, 1200]}, {'at': [900, 800]}",
        format_text("%s, %s", block("own", "foot", 1, 30, 3400, 800), block("hidden", type, 0, 40, 700, y)),
        "'foot', 'bow', 'horse'"});
}

static void what_it_cannot_see_changes_nothing(void **state) {
    (void)state;
    session *games[] = {must_open_ambush("foot", 700), must_open_ambush("bow", 1300)};
    bool is_seen = false;
    uint32_t tick = 0;
    for (; !is_seen && tick < 90 * SECOND; tick++) {
        assert_true(hash_of_thoughts(games[0]) == hash_of_thoughts(games[1]));
        for (int i = 0; i < 2; i++) {
            must_step(games[i], 1);
            uint32_t count = 0;
            const muster_unit_id *hidden = units_of(games[i], "hidden", &count);
            for (uint32_t k = 0; k < count; k++)
                is_seen |= vision_sees(skirmish_vision(session_skirmish(games[i]), 1),
                                       body_of(games[i], hidden[k]).position);
        }
    }
    assert_true(is_seen && tick > 15 * SECOND);
    for (int i = 0; i < 2; i++) must_step(games[i], SECOND);
    assert_true(hash_of_thoughts(games[0]) != hash_of_thoughts(games[1]));
    for (int i = 0; i < 2; i++) end_session(games[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_lone_scout_goes_ahead_of_the_army),
        SCRATCH_TEST(it_waits_for_enough_before_it_attacks),
        SCRATCH_TEST(it_holds_the_door_to_its_point),
        SCRATCH_TEST(its_horse_go_round_to_the_shooters),
        SCRATCH_TEST(it_retreats_from_a_fight_that_the_rusher_dies_in),
        SCRATCH_TEST(the_general_recruits_against_what_it_has_seen),
        SCRATCH_TEST(what_it_cannot_see_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
