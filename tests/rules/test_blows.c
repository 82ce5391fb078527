// What a blow does: its damage and bonuses, missiles and splash, and whom it can hit.
#include "rules/battlefield.h"

#include <math.h>

#define assert_near(value, wanted) assert_true(fabsf((value) - (wanted)) < 0.01F)

// The first blow that the victim takes.
static blow first_blow_on(battlefield *field, troop victim) {
    for (int tick = 0; tick < 20 * MUSTER_TICKS_PER_SECOND; tick++) {
        uint32_t count;
        field_step(field);
        const blow *blows = battle_blows(field->fight, &count);
        for (uint32_t i = 0; i < count; i++)
            if (blows[i].to.serial - victim.first < victim.count) return blows[i];
    }
    fail_msg("nobody strikes it");
    return (blow){0};
}

static void equals_in_a_duel_both_fall(void **state) {
    (void)state;
    for (int holders = 0; holders < 3; holders++) {
        battlefield *field = field_open(50.0F * (float)holders);
        muster_type_id foot = field_type(field, FIELD_FOOT);
        troop a = field_spawn(field, foot, 0, 0, 0, 1, 1);
        field_spawn(field, field_type(field, (combat_def){0}), 0, -900, 0, 200, 15); // so they think apart
        troop b = field_spawn(field, foot, 1, holders == 2 ? 24 : 200, 0, 1, 1);
        if (holders > 0) field_hold(field, a);
        if (holders > 1) field_hold(field, b);
        field_settle(field, 15);
        uint32_t count, winner;
        const fallen_unit *fallen = battle_fallen(field->fight, &count);
        assert_int_equal(count, 2);
        assert_int_equal(fallen[0].tick, fallen[1].tick);
        assert_false(battle_winner(field->fight, &winner));
        field_close(field);
    }
}

static void blows_keep_their_cooldown_and_armour_comes_off_each(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    muster_type_id foot = field_type(field, FIELD_FOOT);
    troop light = field_spawn(field, field_type(field, (combat_def){100, .armour = 4}), 1, 24, 0, 1, 1);
    troop heavy = field_spawn(field, field_type(field, (combat_def){100, .armour = 50}), 1, 24, 900, 1, 1);
    field_spawn(field, foot, 0, 0, 0, 1, 1);
    field_spawn(field, foot, 0, 0, 900, 1, 1);
    field_run(field, 4.5F);
    assert_near(troop_health(field, light), 100 - 5 * 6);
    assert_near(troop_health(field, heavy), 100 - 5 * 1);
    field_order(field, light, (muster_command){.verb = MUSTER_DO_HOST, .purpose = PURPOSE_HEAL});
    assert_near(troop_health(field, light), 100);
    field_close(field);
}

static void blows_keep_their_rate_in_a_battle_that_is_paced(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    combat_def quick = FIELD_FOOT;
    quick.weapon.cooldown = 7 / 60.0F;
    field_spawn(field, field_type(field, quick), 0, 0, 0, 1, 1);
    troop victim = field_spawn(field, field_type(field, (combat_def){.health = 1000}), 1, 24, 0, 1, 1);
    field_apply(field,
                (muster_command){MUSTER_DO_SPAWN, .block = {.at = {700, 700}, .count = 2100, .spacing = 25}});
    for (int tick = 0; tick < 30 * 7; tick++) assert_int_equal(battle_step(field->fight), MUSTER_OK);
    assert_near(troop_health(field, victim), 700);
    field_close(field);
}

static void a_blow_in_the_flank_or_the_rear_is_harder(void **state) {
    (void)state;
    static const struct {
        float x, y, damage;
        uint32_t bonuses;
    } CASES[] = {{-24, 0, 10, 0}, {0, 24, 15, BLOW_FLANK}, {24, 0, 20, BLOW_REAR}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        battlefield *field = field_open(70);
        combat_def def = FIELD_FOOT;
        def.weapon.flank = 0.5F;
        troop victim = field_spawn(field, field_type(field, FIELD_DUMMY), 1, 0, 0, 1, 1);
        field_spawn(field, field_type(field, def), 0, CASES[i].x, CASES[i].y, 1, 1);
        blow struck = first_blow_on(field, victim);
        assert_near(struck.damage, CASES[i].damage);
        assert_int_equal(struck.bonuses, CASES[i].bonuses);
        field_close(field);
    }
}

static void a_charge_needs_a_run_and_a_brace_turns_it_back(void **state) {
    (void)state;
    for (int way = 0; way < 3; way++) {
        bool has_run = way > 0, braces = way == 2;
        battlefield *field = field_open(200);
        combat_def horse = FIELD_FOOT, pike = FIELD_FOOT;
        horse.weapon.charge = 2;
        pike.weapon.brace = braces ? 3 : 0;
        troop rider = field_spawn(field, field_type(field, horse), 0, has_run ? -200 : -40, 0, 1, 1);
        troop victim = field_spawn(field, field_type(field, pike), 1, 0, 0, 1, 1);
        field_hold(field, victim);
        assert_near(first_blow_on(field, victim).damage, has_run && !braces ? 30 : 10);
        assert_near(troop_health(field, rider), braces ? 60 : 90);
        assert_near(first_blow_on(field, victim).damage, 10);
        field_close(field);
    }
}

static void a_shield_covers_the_front_of_those_in_their_slots(void **state) {
    (void)state;
    for (int way = 0; way < 4; way++) {
        bool is_formed = way > 0, holds = way == 2, is_behind = way == 3;
        battlefield *field = field_open(115);
        troop ranks =
            field_spawn(field, field_type(field, (combat_def){100, .shield = 0.5F}), 0, -300, 0, 9, 3);
        field_order(field, ranks,
                    field_move(field, 0, 0, is_formed ? MUSTER_MODE_FORMATION : MUSTER_MODE_ALLOCATION));
        field_settle(field, 10);
        if (holds) field_hold(field, ranks);
        assert_int_equal(troop_fighter(field, ranks, 0).is_shielded, is_formed);
        field_spawn(field, field_type(field, FIELD_BOW), 1, is_behind ? -200 : 200, 0, 1, 1);
        assert_near(first_blow_on(field, ranks).damage, is_formed && !is_behind ? 3 : 6);
        field_close(field);
    }
}

static void a_missile_takes_its_time_and_outlives_its_shooter(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    combat_def bow = FIELD_BOW;
    bow.weapon.missile_speed = 150;
    troop archer = field_spawn(field, field_type(field, bow), 0, 0, 0, 1, 1);
    troop victim = field_spawn(field, field_type(field, FIELD_DUMMY), 1, 150, 0, 1, 1);
    field_run(field, 0.5F);
    field_order(field, archer, muster_command_default(MUSTER_DO_REMOVE));
    assert_true(battle_is_on(field->fight));
    assert_true(first_blow_on(field, victim).is_missile);
    assert_int_equal(muster_tick(field->world), 61);
    assert_false(battle_is_on(field->fight));
    field_close(field);
}

static void a_splash_hurts_everybody_but_is_not_aimed_at_friends_unbidden(void **state) {
    (void)state;
    battlefield *field = field_open(40);
    combat_def engine = {
        100, .weapon = {400, 100, .damage = 20, .cooldown = 5, .missile_speed = 400, .splash = 40}};
    muster_type_id dummy = field_type(field, FIELD_DUMMY);
    troop catapult = field_spawn(field, field_type(field, engine), 0, 0, 0, 1, 1);
    troop too_near = field_spawn(field, dummy, 1, 60, 0, 1, 1),
          friend = field_spawn(field, dummy, 0, 300, 30, 1, 1);
    troop target = field_spawn(field, dummy, 1, 300, 0, 1, 1),
          beside = field_spawn(field, dummy, 1, 330, 0, 1, 1);
    field_run(field, 3);
    assert_near(troop_health(field, (troop){too_near.first, 4}), 400);
    field_attack(field, catapult, target, MUSTER_MODE_ALLOCATION, false);
    field_run(field, 1.2F);
    assert_near(troop_health(field, target), 80);
    assert_near(troop_health(field, friend), 85);
    assert_near(troop_health(field, beside), 85);
    assert_near(troop_health(field, too_near), 100);
    uint32_t impacts;
    battle_impacts(field->fight, &impacts);
    assert_int_equal(impacts, 1);
    field_close(field);
}

static void a_volley_is_spread_over_as_many_as_it_can_kill(void **state) {
    (void)state;
    for (int flies = 0; flies < 2; flies++) {
        battlefield *field = field_open(10);
        combat_def bow = FIELD_BOW;
        bow.weapon.missile_speed = flies ? 300 : 0;
        field_hold(field, field_spawn(field, field_type(field, bow), 0, 0, 0, 12, 4));
        troop victims = field_spawn(field, field_type(field, (combat_def){.health = 12}), 1, 130, 0, 8, 4);
        field_run(field, 1);

        assert_near(troop_health(field, victims), 24);
        field_close(field);
    }
}

static void walls_hide_enemies_unless_the_shot_goes_over(void **state) {
    (void)state;
    static const uint32_t OVER[] = {7, FIELD_WATER, MUSTER_EVERY_KIND};
    for (size_t i = 0; i < LENGTH_OF(OVER); i++) {
        battlefield *field = field_open(48);
        combat_def bow = FIELD_BOW;
        bow.weapon.over = &OVER[i];
        bow.weapon.over_count = 1;
        field_wall(field, -20, -200, 20, 200, FIELD_WATER);
        troop archer = field_spawn(field, field_type(field, bow), 0, -60, 0, 1, 1);
        troop victim = field_spawn(field, field_type(field, FIELD_DUMMY), 1, 60, 0, 1, 1);
        field_settle(field, 30);
        assert_int_equal(troop_alive(field, victim), i == 0);
        assert_true(troop_farthest_from(field, archer, -60, 0) < 1);
        field_close(field);
    }
}

static void a_flyer_is_hit_only_by_what_can_reach_its_layer_even_above_a_wall(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    field_wall(field, 0, -50, 100, 50, 0);
    troop flyer = field_spawn(field, field_stock_type(field, "flyer", NULL), 1, 50, 0, 1, 1);
    field_hold(field, flyer);
    troop swords = field_spawn(field, field_stock_type(field, "swords", NULL), 0, -150, 0, 1, 1);
    field_run(field, 2);
    assert_true(troop_farthest_from(field, swords, -150, 0) < 1);
    assert_false(battle_is_on(field->fight));
    field_spawn(field, field_stock_type(field, "archers", NULL), 0, -150, 100, 1, 1);
    field_settle(field, 20);
    assert_int_equal(troop_alive(field, flyer), 0);
    field_close(field);
}

static void one_with_no_health_is_no_target_but_may_fight(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    combat_def tower = FIELD_BOW;
    tower.health = 0;
    troop foot = field_spawn(field, field_type(field, FIELD_FOOT), 0, 0, 0, 1, 1);
    field_hold(field, field_spawn(field, field_type(field, tower), 1, 100, 0, 1, 1));
    field_run(field, 3);
    assert_true(troop_farthest_from(field, foot, 0, 0) == 0);
    troop dummy = field_spawn(field, field_type(field, (combat_def){.health = 20}), 1, 220, 0, 1, 1);
    field_settle(field, 30);
    assert_int_equal(troop_alive(field, dummy) + troop_alive(field, foot), 0);
    uint32_t count;
    const team_tally *teams = battle_teams(field->fight, &count);
    assert_int_equal(count, 2);
    assert_true(teams[0].alive == 0 && teams[0].lost == 1 && teams[1].alive == 1 && teams[1].lost == 1);
    field_close(field);
}

static void figures_are_checked_and_may_change(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    muster_type_id type = field_type(field, FIELD_BOW);
    troop unit = field_spawn(field, type, 0, 0, 0, 1, 1);
    const combat_def bad[] = {{.health = NAN},
                              {.armour = -1},
                              {.shield = 2},
                              {.weapon.over_count = 1},
                              {.weapon.least_reach = 5},
                              {.weapon.reach = INFINITY}};
    for (size_t i = 0; i < LENGTH_OF(bad); i++)
        assert_int_equal(battle_define(field->fight, type, &bad[i], NULL), MUSTER_ERROR_INVALID);
    assert_int_equal(battle_define(field->fight, (muster_type_id){9}, &FIELD_BOW, NULL),
                     MUSTER_ERROR_STALE_ID);
    assert_near(battle_type(field->fight, type)->sight, 250);
    assert_int_equal(
        battle_define(field->fight, type, &(combat_def){80, .weapon = {.reach = 300, .damage = 1}}, NULL),
        MUSTER_OK);
    assert_near(battle_type(field->fight, type)->sight, 350);
    assert_near(troop_health(field, unit), 80);
    field_close(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_in_a_duel_both_fall),
        cmocka_unit_test(blows_keep_their_cooldown_and_armour_comes_off_each),
        cmocka_unit_test(blows_keep_their_rate_in_a_battle_that_is_paced),
        cmocka_unit_test(a_blow_in_the_flank_or_the_rear_is_harder),
        cmocka_unit_test(a_charge_needs_a_run_and_a_brace_turns_it_back),
        cmocka_unit_test(a_shield_covers_the_front_of_those_in_their_slots),
        cmocka_unit_test(a_missile_takes_its_time_and_outlives_its_shooter),
        cmocka_unit_test(a_splash_hurts_everybody_but_is_not_aimed_at_friends_unbidden),
        cmocka_unit_test(a_volley_is_spread_over_as_many_as_it_can_kill),
        cmocka_unit_test(walls_hide_enemies_unless_the_shot_goes_over),
        cmocka_unit_test(a_flyer_is_hit_only_by_what_can_reach_its_layer_even_above_a_wall),
        cmocka_unit_test(one_with_no_health_is_no_target_but_may_fight),
        cmocka_unit_test(figures_are_checked_and_may_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
