// What wins a fight between the types of the roster: the right arm, a door, a flank, and ranks that are kept.
#include "rules/battlefield.h"

enum { BUDGET = 240 };

static const float ANGLES[] = {0, 65, 200};

static troop company(battlefield *field, const char *name, uint32_t budget, uint32_t team, float x, float y) {
    uint32_t cost = 0;
    muster_type_id type = field_stock_type(field, name, &cost);
    uint32_t count = budget / cost;
    assert_int_equal(count * cost, budget);
    return field_spawn(field, type, team, x, y, count, (uint32_t)ceilf(sqrtf(2 * (float)count)));
}

// The share of its health that team 0 has left, less that of team 1, once one of them is gone. It closes the
// field.
static int lead_after_fight(battlefield *field) {
    uint32_t count, winner;
    const team_tally *teams = battle_teams(field->fight, &count);
    float full[2] = {teams[0].health, teams[1].health};
    for (int second = 0; second < 120 && !battle_winner(field->fight, &winner); second++) field_run(field, 1);
    teams = battle_teams(field->fight, &count);
    int lead = (int)lroundf(100 * (teams[0].health / full[0] - teams[1].health / full[1]));
    field_close(field);
    return lead;
}

static int duel(const char *own, muster_mode own_mode, const char *other, muster_mode other_mode,
                float degrees) {
    battlefield *field = field_open(degrees);
    troop a = company(field, own, BUDGET, 0, -450, 0), b = company(field, other, BUDGET, 1, 450, 0);
    muster_command west = field_attack_move(field, -450, 0, other_mode),
                   east = field_attack_move(field, 450, 0, own_mode);
    west.stance.layout.serial = east.stance.layout.serial = MUSTER_LAYOUT_LINE;
    field_order(field, a, east);
    field_order(field, b, west);
    return lead_after_fight(field);
}

#define assert_lead(lead, least, ...)                                                                        \
    do {                                                                                                     \
        int figure = (lead);                                                                                 \
        if (figure < (least)) {                                                                              \
            print_error(__VA_ARGS__);                                                                        \
            fail_msg(": a lead of %d, and not of %d", figure, least);                                        \
        }                                                                                                    \
    } while (0)

static void each_type_beats_one_and_is_beaten_by_one_at_equal_cost(void **state) {
    (void)state;
    static const char *const BEATS[][2] = {
        {"spears", "riders"}, {"swords", "spears"},   {"riders", "archers"},  {"archers", "flyer"},
        {"flyer", "swords"},  {"riders", "catapult"}, {"catapult", "archers"}};
    for (size_t i = 0; i < LENGTH_OF(BEATS); i++)
        for (size_t turn = 0; turn < LENGTH_OF(ANGLES); turn++)
            assert_lead(
                duel(BEATS[i][0], MUSTER_MODE_ALLOCATION, BEATS[i][1], MUSTER_MODE_ALLOCATION, ANGLES[turn]),
                15, "%s against %s at %g", BEATS[i][0], BEATS[i][1], ANGLES[turn]);
}

static void a_kept_formation_beats_its_equals(void **state) {
    (void)state;
    for (size_t turn = 0; turn < LENGTH_OF(ANGLES); turn++) {
        const char *name = turn % 2 ? "spears" : "swords";
        assert_lead(duel(name, MUSTER_MODE_FORMATION, name, MUSTER_MODE_ALLOCATION, ANGLES[turn]), 15, "%s",
                    name);
    }
}

static int hold_against_more(bool has_wall, float degrees) {
    battlefield *field = field_open(degrees);
    if (has_wall) field_barrier(field, 0, 50);
    company(field, "swords", 144, 0, -70, 0);
    field_hold(field, company(field, "archers", 96, 0, -150, 0));
    field_order(field, company(field, "swords", 336, 1, 500, 0),
                field_attack_move(field, -500, 0, MUSTER_MODE_ALLOCATION));
    return lead_after_fight(field);
}

static void a_held_door_beats_numbers(void **state) {
    (void)state;
    for (size_t turn = 0; turn < LENGTH_OF(ANGLES); turn++) {
        assert_lead(hold_against_more(true, ANGLES[turn]), 15, "at the door");
        assert_lead(-hold_against_more(false, ANGLES[turn]), 15, "in the open");
    }
}

// Half of the swords pin a line of their like. The others join them, or first go round.
static int attack_a_line(bool turns_flank, float degrees) {
    battlefield *field = field_open(degrees);
    troop line = company(field, "swords", 288, 1, 200, 0);
    muster_command form = field_move(field, 0, 0, MUSTER_MODE_FORMATION);
    form.stance = (muster_stance){{MUSTER_LAYOUT_LINE}, .width = 450};
    field_order(field, line, form);
    troop anvil = company(field, "swords", 144, 0, -550, 0);
    troop hammer = company(field, "swords", 144, 0, -550, 250);
    if (turns_flank) {
        muster_command round = field_move(field, -400, 650, MUSTER_MODE_ALLOCATION);
        field_order(field, hammer, round);
        round = field_move(field, 500, 600, MUSTER_MODE_ALLOCATION);
        round.queue = true;
        field_order(field, hammer, round);
        round = field_move(field, 550, 0, MUSTER_MODE_ALLOCATION);
        round.queue = true;
        field_order(field, hammer, round);
    }
    field_settle(field, 40);
    field_order(field, anvil, field_attack_move(field, 0, 0, MUSTER_MODE_ALLOCATION));
    field_order(field, hammer, field_attack_move(field, 0, 0, MUSTER_MODE_ALLOCATION));
    return lead_after_fight(field);
}

static void a_turned_flank_beats_a_line_that_the_front_cannot(void **state) {
    (void)state;
    for (size_t turn = 0; turn < LENGTH_OF(ANGLES); turn++) {
        assert_lead(attack_a_line(true, ANGLES[turn]), 15, "round the flank");
        assert_lead(-attack_a_line(false, ANGLES[turn]), 1, "from the front");
    }
}

// Archers are sent to a spot, and then attacked. With one target for all, they are still shoving for it.
static int meet_at_a_spot(muster_mode mode, float degrees) {
    battlefield *field = field_open(degrees);
    troop own = company(field, "archers", 480, 0, -400, 0), enemy = company(field, "archers", 384, 1, 850, 0);
    field_order(field, own, field_move(field, 0, 0, mode));
    field_order(field, enemy, field_attack_move(field, 0, 0, MUSTER_MODE_ALLOCATION));
    return lead_after_fight(field);
}

static void a_shared_target_loses_a_fight_that_places_of_their_own_win(void **state) {
    (void)state;
    for (size_t turn = 0; turn < LENGTH_OF(ANGLES); turn++) {
        assert_lead(meet_at_a_spot(MUSTER_MODE_ALLOCATION, ANGLES[turn]), 10, "with places");
        assert_lead(-meet_at_a_spot(MUSTER_MODE_SHARED, ANGLES[turn]), 10, "with a shared target");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_beats_one_and_is_beaten_by_one_at_equal_cost),
        cmocka_unit_test(a_kept_formation_beats_its_equals),
        cmocka_unit_test(a_held_door_beats_numbers),
        cmocka_unit_test(a_turned_flank_beats_a_line_that_the_front_cannot),
        cmocka_unit_test(a_shared_target_loses_a_fight_that_places_of_their_own_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
