// What units do of their own accord, and how they go back to their orders.
#include "rules/battlefield.h"

static const muster_mode MODES[] = {MUSTER_MODE_ALLOCATION, MUSTER_MODE_FORMATION, MUSTER_MODE_CORRIDOR,
                                    MUSTER_MODE_SHARED};

static muster_command queued(muster_command command) {
    command.queue = true;
    return command;
}

static void guards_fight_and_come_back(void **state) {
    (void)state;
    battlefield *field = field_open(25);
    troop guards = field_spawn(field, field_type(field, FIELD_FOOT), 0, 0, 0, 25, 5);
    muster_vec spots[25];
    for (uint32_t i = 0; i < guards.count; i++) spots[i] = troop_body(field, guards, i).position;
    muster_type_id dummy = field_type(field, FIELD_DUMMY);
    troop near = field_spawn(field, dummy, 1, 200, 0, 6, 3), far = field_spawn(field, dummy, 1, 400, 0, 1, 1);
    field_settle(field, 30);
    assert_int_equal(troop_alive(field, near), 0);
    assert_true(troop_health(field, far) == 100);
    for (uint32_t i = 0; i < guards.count; i++) {
        assert_true(vec_distance(troop_body(field, guards, i).position, spots[i]) < 4);
        assert_int_equal(troop_fighter(field, guards, i).task, TASK_GUARDING);
    }
    assert_in_range(field->reversals, 0, 3 * guards.count); // one each is the turn for home
    field_close(field);
}

static void guards_go_no_farther_than_their_sight_after_bait(void **state) {
    (void)state;
    for (int formed = 0; formed < 2; formed++) {
        battlefield *field = field_open(160);
        troop guards = field_spawn(field, field_type(field, FIELD_FOOT), 0, -200, 0, 9, 3);
        field_order(field, guards, field_move(field, 0, 0, MODES[formed]));
        field_settle(field, 10);
        muster_vec spots[9];
        for (uint32_t i = 0; i < guards.count; i++) spots[i] = troop_body(field, guards, i).position;
        muster_type_def slow = muster_type_def_default();
        slow.speed = 60;
        troop bait =
            field_spawn(field, field_type_on(field, slow, (combat_def){.health = 1e5F}), 1, 120, 0, 1, 1);
        field_order(field, bait, field_move(field, 900, 0, MUSTER_MODE_ALLOCATION));
        float farthest = 0;
        for (int tick = 0; tick < 15 * MUSTER_TICKS_PER_SECOND; tick++) {
            field_step(field);
            for (uint32_t i = 0; i < guards.count; i++)
                farthest = fmaxf(farthest, vec_distance(troop_body(field, guards, i).position, spots[i]));
        }
        assert_true(farthest <= 250 && (formed || farthest > 100));
        assert_int_equal(troop_count_in(field, guards, MUSTER_ARRIVED), 9);
        assert_true(troop_farthest_from(field, guards, 0, 0) < 80);
        field_close(field);
    }
}

static void an_attack_move_is_not_led_away_by_bait(void **state) {
    (void)state;
    for (int formed = 0; formed < 2; formed++) {
        battlefield *field = field_open(300);
        troop army = field_spawn(field, field_type(field, FIELD_FOOT), 0, -500, 0, 9, 3);
        troop bait = field_spawn(field, field_type(field, FIELD_DUMMY), 1, -450, 170, 1, 1);
        field_order(field, bait, field_move(field, -450, 1300, MUSTER_MODE_ALLOCATION));
        field_order(field, army, field_attack_move(field, 500, 0, MODES[formed]));
        assert_true(field_settle(field, 30) < 19);
        assert_true(troop_farthest_from(field, army, 500, 0) < 80);
        field_close(field);
    }
}

static void holders_strike_what_is_in_reach_and_plain_movers_nothing(void **state) {
    (void)state;
    battlefield *field = field_open(80);
    muster_type_id bow = field_type(field, FIELD_BOW), dummy = field_type(field, (combat_def){.health = 12});
    troop holder = field_spawn(field, bow, 0, 0, 0, 1, 1),
          mover = field_spawn(field, bow, 0, -400, 800, 1, 1);
    troop in_reach = field_spawn(field, dummy, 1, 190, 0, 1, 1),
          beyond = field_spawn(field, dummy, 1, 0, 220, 1, 1);
    troop passed = field_spawn(field, dummy, 1, 0, 850, 1, 1);
    field_hold(field, holder);
    field_order(field, mover, field_move(field, 400, 800, MUSTER_MODE_ALLOCATION));
    field_settle(field, 10);
    assert_int_equal(troop_alive(field, in_reach), 0);
    assert_true(troop_health(field, troops_joined(beyond, passed)) == 24);
    assert_int_equal(troop_count_in(field, holder, MUSTER_HOLDING), 1);
    field_close(field);
}

static void nobody_walks_round_a_lake_to_an_enemy_in_sight(void **state) {
    (void)state;
    static const uint32_t WATER = FIELD_WATER;
    battlefield *field = field_open(130);
    combat_def slinger = {100, .sight = 900,
                          .weapon = {60, .damage = 10, .cooldown = 1, .over = &WATER, .over_count = 1}};
    field_wall(field, -80, -300, 80, 300, FIELD_WATER);
    field_wall(field, -260, -20, -220, 20, FIELD_WATER);
    troop guard = field_spawn(field, field_type(field, slinger), 0, -120, 0, 1, 1);
    muster_type_id dummy = field_type(field, FIELD_DUMMY);
    troop across = field_spawn(field, dummy, 1, 120, 0, 1, 1),
          past_pond = field_spawn(field, dummy, 1, -420, 0, 1, 1);
    field_settle(field, 20);
    assert_true(troop_health(field, across) == 100);
    assert_int_equal(troop_alive(field, past_pond), 0);
    assert_true(troop_farthest_from(field, guard, -120, 0) < 4);
    field_close(field);
}

// What the host hears of one order.
typedef struct account {
    muster_order_info info;
    uint32_t endings[MUSTER_ENDING_COUNT], resumptions, closings;
    uint32_t done_tick; // on which it first read as anything but active
} account;

static void follow_orders(battlefield *field, account *orders, uint32_t order_count, float seconds) {
    for (long tick = 0; tick < lroundf(seconds * MUSTER_TICKS_PER_SECOND); tick++) {
        uint32_t count;
        field_step(field);
        const muster_event *events = battle_events(field->fight, &count);
        for (account *order = orders; order < orders + order_count; order++) {
            for (const muster_event *event = events; event < events + count; event++) {
                if (event->order.serial != order->info.id.serial) continue;
                order->endings[event->ending] += event->kind == MUSTER_EVENT_JOURNEY_ENDED;
                order->resumptions += event->kind == MUSTER_EVENT_JOURNEY_RESUMED;
                order->closings += event->kind == MUSTER_EVENT_ORDER_CLOSED;
            }
            if (!order->info.closed) (void)muster_order_read(field->world, order->info.id, &order->info);
            battle_order_amend(field->fight, &order->info);
            if (!order->done_tick && order->info.result != MUSTER_RESULT_ACTIVE)
                order->done_tick = muster_tick(field->world);
        }
    }
}

static uint32_t last_death(const battlefield *field) {
    uint32_t count;
    const fallen_unit *fallen = battle_fallen(field->fight, &count);
    return count ? fallen[count - 1].tick : 0;
}

static void an_attack_move_fights_and_goes_on_as_one_order_in_every_mode(void **state) {
    (void)state;
    for (size_t mode = 0; mode < LENGTH_OF(MODES); mode++) {
        battlefield *field = field_open(65.0F * (float)mode);
        muster_type_id foot = field_type(field, FIELD_FOOT);
        troop army = field_spawn(field, foot, 0, -600, 0, 30, 6),
              enemy = field_spawn(field, foot, 1, 0, 120, 12, 4);
        account order = {.info.id = field_order(field, army, field_attack_move(field, 600, 0, MODES[mode]))};
        follow_orders(field, &order, 1, 50);
        uint32_t alive = troop_alive(field, army);
        assert_int_equal(troop_alive(field, enemy), 0);
        assert_in_range(troop_farthest_from(field, army, 600, 0), 0,
                        MODES[mode] == MUSTER_MODE_SHARED ? 250 : 160);
        assert_true(order.done_tick > last_death(field));
        assert_int_equal(order.endings[MUSTER_ENDING_CANCELLED] + order.closings, 0);
        if (MODES[mode] != MUSTER_MODE_SHARED) {
            assert_int_equal(order.info.result, MUSTER_RESULT_ARRIVED);
            assert_int_equal(order.info.in_state[MUSTER_ARRIVED], alive);
            assert_int_equal(order.endings[MUSTER_ENDING_ARRIVED] - order.resumptions, alive);
            assert_int_equal(order.endings[MUSTER_ENDING_FAILED], army.count - alive);
            assert_in_range(field->reversals, 0, 2 * (army.count + enemy.count));
        }
        field_order(field, army, muster_command_default(MUSTER_DO_STOP));
        follow_orders(field, &order, 1, 1);
        assert_true(order.info.closed && order.closings == 1);
        field_close(field);
    }
}

static void a_queue_of_attacks_and_moves_is_kept_in_every_mode(void **state) {
    (void)state;
    for (size_t turn = 0; turn < 6; turn++) {
        muster_mode mode = MODES[turn % 3];
        battlefield *field = field_open(50.0F * (float)turn);
        muster_type_id dummy = field_type(field, (combat_def){.health = 60});
        troop army = field_spawn(field, field_type(field, FIELD_FOOT), 0, -700, -500, 9, 3);
        troop first = field_spawn(field, dummy, 1, -300, -450, 2, 2),
              spared = field_spawn(field, dummy, 1, 650, -50, 2, 2);
        troop named = field_spawn(field, dummy, 1, 0, 500, 2, 2),
              last = field_spawn(field, dummy, 1, -400, 400, 2, 2);
        account orders[4] = {
            {.info.id = field_order(field, army, field_attack_move(field, 500, -500, mode))}};
        if (turn >= 3) follow_orders(field, orders, 1, 4); // the rest is queued in the midst of a fight
        orders[1].info.id = field_order(field, army, queued(field_move(field, 500, 500, mode)));
        orders[2].info.id = field_attack(field, army, named, mode, true);
        orders[3].info.id = field_order(field, army, queued(field_attack_move(field, -800, 500, mode)));
        follow_orders(field, orders, 4, 70);
        assert_int_equal(troop_alive(field, first) + troop_alive(field, troops_joined(named, last)), 0);
        assert_true(troop_health(field, spared) == 120);
        assert_true(troop_farthest_from(field, army, -800, 500) < 90);
        for (int i = 0; i < 4; i++) {
            assert_int_equal(orders[i].info.result, MUSTER_RESULT_ARRIVED);
            assert_int_equal(orders[i].endings[MUSTER_ENDING_ARRIVED] - orders[i].resumptions, army.count);
            assert_int_equal(orders[i].closings, i < 3);
            assert_true(i == 0 || orders[i].done_tick > orders[i - 1].done_tick);
        }
        field_close(field);
    }
}

static void a_new_order_ends_a_fight_and_a_refused_one_does_not(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    troop army = field_spawn(field, field_type(field, FIELD_FOOT), 0, -100, 0, 4, 2);
    troop enemy = field_spawn(field, field_type(field, (combat_def){.health = 1000}), 1, 0, 0, 1, 1);
    account order = {.info.id =
                         field_order(field, army, field_attack_move(field, 600, 0, MUSTER_MODE_ALLOCATION))};
    muster_command bad = {
        .verb = MUSTER_DO_MOVE, .units = &(muster_unit_id){army.first}, .unit_count = 1, .to.x = NAN};
    follow_orders(field, &order, 1, 3);
    assert_int_equal(battle_apply(field->fight, &bad, NULL, NULL), MUSTER_ERROR_INVALID);
    assert_int_equal(troop_fighter(field, army, 0).task, TASK_STRIKING);
    assert_int_equal(troop_fighter(field, army, 0).order.serial, order.info.id.serial);
    float health = troop_health(field, enemy);
    field_order(field, army, field_move(field, -600, 0, MUSTER_MODE_ALLOCATION));
    follow_orders(field, &order, 1, 10);
    assert_true(troop_health(field, enemy) == health && troop_farthest_from(field, army, -600, 0) < 50);
    assert_int_equal(order.info.result, MUSTER_RESULT_CANCELLED);
    assert_int_equal(order.endings[MUSTER_ENDING_CANCELLED], 4);
    field_close(field);
}

static void an_attack_passes_others_by_and_goes_round_a_wall_that_stops_its_shots(void **state) {
    (void)state;
    for (size_t mode = 0; mode < 2; mode++) {
        battlefield *field = field_open(203);
        field_wall(field, -15, -200, 15, 200, 0);
        muster_type_id dummy = field_type(field, FIELD_DUMMY);
        troop bows = field_spawn(field, field_type(field, FIELD_BOW), 0, -700, 0, 9, 3);
        troop named = field_spawn(field, dummy, 1, 60, 0, 2, 2),
              other = field_spawn(field, dummy, 1, -500, 260, 1, 1);
        field_attack(field, bows, named, MODES[mode], false);
        field_settle(field, 40);
        assert_int_equal(troop_alive(field, named), 0);
        assert_int_equal(troop_alive(field, other), 1);
        field_close(field);
    }
}

static void an_attack_cuts_through_those_who_bar_its_way(void **state) {
    (void)state;
    battlefield *field = field_open(15);
    field_barrier(field, 0, 30);
    muster_type_id dummy = field_type(field, FIELD_DUMMY);
    troop army = field_spawn(field, field_type(field, FIELD_FOOT), 0, -400, 100, 6, 3);
    troop plug = field_spawn(field, dummy, 1, 0, 0, 1, 1), named = field_spawn(field, dummy, 1, 500, 0, 1, 1);
    field_hold(field, plug);
    field_attack(field, army, named, MUSTER_MODE_ALLOCATION, false);
    field_settle(field, 50);
    assert_int_equal(troop_alive(field, troops_joined(plug, named)), 0);
    field_close(field);
}

static void archers_in_a_door_let_the_foot_through(void **state) {
    (void)state;
    for (int turn = 0; turn < 3; turn++) {
        battlefield *field = field_open(77.0F * (float)turn);
        field_barrier(field, 0, 50);
        troop bows = field_spawn(field, field_type(field, FIELD_BOW), 0, -150, 0, 12, 4);
        troop foot = field_spawn(field, field_type(field, FIELD_FOOT), 0, -300, 0, 12, 4);
        troop enemy = field_spawn(field, field_type(field, (combat_def){.health = 1e4F}), 1, 215, 0, 12, 6);
        field_order(field, troops_joined(bows, foot),
                    field_attack_move(field, 600, 0, MUSTER_MODE_ALLOCATION));
        field_run(field, 20);
        uint32_t striking = 0;
        for (uint32_t i = bows.first; i < enemy.first; i++)
            striking += troop_fighter(field, (troop){i, 1}, 0).task == TASK_STRIKING;
        assert_in_range(striking, 18, 24);
        assert_true(troop_farthest_from(field, foot, 215, 0) < 160);
        field_close(field);
    }
}

static void a_formation_marches_formed_fights_behind_its_shields_and_forms_again(void **state) {
    (void)state;
    for (int turn = 0; turn < 3; turn++) {
        battlefield *field = field_open(100.0F * (float)turn);
        combat_def shielded = FIELD_FOOT;
        shielded.shield = 0.5F;
        troop army = field_spawn(field, field_type(field, shielded), 0, -700, 0, 24, 12);
        troop enemy = field_spawn(field, field_type(field, FIELD_FOOT), 1, 0, 60.0F * (float)turn, 16, 8);
        muster_command march = field_attack_move(field, 600, 0, MUSTER_MODE_FORMATION);
        march.stance = (muster_stance){{MUSTER_LAYOUT_LINE}, .width = 400};
        muster_order_id order = field_order(field, army, march);
        uint32_t taken = 0, stopped = 0, count;
        for (int tick = 0; tick < 45 * MUSTER_TICKS_PER_SECOND; tick++) {
            field_step(field);
            const blow *blows = battle_blows(field->fight, &count);
            for (uint32_t i = 0; i < count; i++) {
                taken += blows[i].to.serial < enemy.first;
                stopped += (blows[i].bonuses & BLOW_SHIELDED) != 0;
            }
        }
        muster_formation_info formation;
        assert_int_equal(troop_alive(field, enemy), 0);
        assert_in_range(100 * stopped / taken, 70, 100);
        assert_int_equal(
            muster_formation_read(field->world, battle_world_order(field->fight, order), &formation),
            MUSTER_OK);
        assert_int_equal(formation.state, MUSTER_FORMATION_ARRIVED);
        assert_int_equal(formation.layout.serial, MUSTER_LAYOUT_LINE);
        assert_int_equal(formation.in_slot, troop_alive(field, army));
        assert_true(vec_distance(formation.anchor, march.to) < 5);
        field_close(field);
    }
}

static void the_rear_of_a_deep_army_joins_its_fight_and_seeks_no_way_round(void **state) {
    (void)state;
    battlefield *field = field_open(35);
    troop army = field_spawn(field, field_type(field, FIELD_FOOT), 0, -450, 0, 150, 6);
    field_spawn(field, field_type(field, (combat_def){.health = 1e4F}), 1, 50, 0, 30, 30);
    field_order(field, army, field_attack_move(field, 900, 0, MUSTER_MODE_ALLOCATION));
    field_run(field, 2.5F);
    for (uint32_t i = 0; i < army.count; i++) assert_true(troop_fighter(field, army, i).target.serial);
    field_close(field);
}

static void a_patrol_fights_and_takes_up_its_beat_again(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    troop watch = field_spawn(field, field_type(field, FIELD_FOOT), 0, -400, 0, 1, 1);
    troop enemy = field_spawn(field, field_type(field, (combat_def){.health = 20}), 1, 0, 150, 1, 1);
    field_order(field, watch, (muster_command){.verb = MUSTER_DO_PATROL, .to = field_at(field, 400, 0)});
    field_run(field, 8);
    assert_int_equal(troop_alive(field, enemy), 0);
    float west = INFINITY, east = INFINITY;
    for (int tick = 0; tick < 20 * MUSTER_TICKS_PER_SECOND; tick++) {
        field_step(field);
        west = fminf(west, troop_farthest_from(field, watch, -400, 0));
        east = fminf(east, troop_farthest_from(field, watch, 400, 0));
    }
    assert_true(west < 100 && east < 100);
    field_close(field);
}

static void three_teams_fight_until_one_is_left(void **state) {
    (void)state;
    battlefield *field = field_open(0);
    muster_type_id foot = field_type(field, FIELD_FOOT);
    troop teams[] = {field_spawn(field, foot, 0, -500, 0, 16, 4),
                     field_spawn(field, foot, 4, 250, 430, 40, 6),
                     field_spawn(field, foot, 9, 250, -430, 16, 4)};
    for (size_t i = 0; i < LENGTH_OF(teams); i++)
        field_order(field, teams[i], field_attack_move(field, 0, 0, MODES[i]));
    field_settle(field, 70);
    uint32_t winner = 0;
    assert_true(battle_winner(field->fight, &winner));
    assert_int_equal(winner, 4);
    assert_int_equal(troop_count_in(field, teams[1], MUSTER_ARRIVED), troop_alive(field, teams[1]));
    field_close(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guards_fight_and_come_back),
        cmocka_unit_test(guards_go_no_farther_than_their_sight_after_bait),
        cmocka_unit_test(an_attack_move_is_not_led_away_by_bait),
        cmocka_unit_test(holders_strike_what_is_in_reach_and_plain_movers_nothing),
        cmocka_unit_test(nobody_walks_round_a_lake_to_an_enemy_in_sight),
        cmocka_unit_test(an_attack_move_fights_and_goes_on_as_one_order_in_every_mode),
        cmocka_unit_test(a_queue_of_attacks_and_moves_is_kept_in_every_mode),
        cmocka_unit_test(a_new_order_ends_a_fight_and_a_refused_one_does_not),
        cmocka_unit_test(an_attack_passes_others_by_and_goes_round_a_wall_that_stops_its_shots),
        cmocka_unit_test(an_attack_cuts_through_those_who_bar_its_way),
        cmocka_unit_test(archers_in_a_door_let_the_foot_through),
        cmocka_unit_test(a_formation_marches_formed_fights_behind_its_shields_and_forms_again),
        cmocka_unit_test(the_rear_of_a_deep_army_joins_its_fight_and_seeks_no_way_round),
        cmocka_unit_test(a_patrol_fights_and_takes_up_its_beat_again),
        cmocka_unit_test(three_teams_fight_until_one_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
