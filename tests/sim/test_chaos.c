// Random commands on random maps keep every promise on every tick, and come to rest in the end.
// MUSTER_SEEDS=FIRST-LAST tries others.
#include "support/contact.h"

enum {
    CHANGES = 1,  // areas, links, and walls that come and go
    ARMIES = 2,   // teams, weights, vehicles, ranges, lines and following
    KINDS = 4,    // walls of three kinds, and types that pass some
    CONTACT = 16, // approaches, shuttles, moves to within a distance, and speed factors
    LAYERS = 32,  // layers, ghosts, and settings for a type
};

typedef struct Scale {
    double side, least_radius, largest_radius, top_speed;
    unsigned extras;
    uint32_t telling_seeds[2]; // that have found faults; 0 is none
} Scale;

static Arena *random_arena(Scale scale, uint32_t *seed, uint32_t label) {
    Arena *arena = arena_new(scale.side, scale.side * 0.75);
    arena->label = label;
    add_clutter(&arena->terrain, seed, next_random(seed) % 20, scale.side / 6);
    if (scale.extras & CHANGES) add_random_terrain(&arena->terrain, seed);
    if (scale.extras & KINDS) give_walls_kinds(&arena->terrain, seed);
    define_random_types(arena_open(arena)->world, seed, scale.least_radius, scale.largest_radius,
                        scale.top_speed);
    if (scale.extras & ARMIES) define_army_types(arena->world, seed);
    if (scale.extras & LAYERS) layer_types(arena->world, seed);
    if (scale.extras & KINDS) define_passing_types(arena, seed);
    return arena;
}

static void give_random_commands(Arena *arena, uint32_t *seed, unsigned extras) {
    muster_unit_id ids[MOST_SERIALS];
    for (int i = 0; i < 80; i++) {
        muster_command command = random_command(seed, &arena->terrain, arena->world, ids);
        muster_vec line[3];
        if (extras & ARMIES) arm_command(seed, &arena->terrain, &command, line);
        muster_wall_id walls[2];
        if (extras & CONTACT) contact_command(seed, &arena->terrain, arena->world, &command, walls);
        if (extras & CHANGES && i % 3 == 2)
            command = random_wall_command(seed, &arena->terrain, arena->world);
        if (extras & LAYERS && i % 10 == 4) command = random_type_command(seed, arena->world);
        if (extras & KINDS) give_command_kinds(arena, seed, &command);
        bool stale = command.verb == MUSTER_DO_REMOVE_WALL && !muster_wall_exists(arena->world, command.wall);
        muster_status status = try_command(arena, &command, NULL);
        assert_true(stale ? status == MUSTER_ERROR_STALE_ID
                          : status == MUSTER_OK || status == MUSTER_ERROR_NO_ROOM);
        run(arena, next_random(seed) % 3 ? next_random(seed) % 40 : 0);
        check_places_apart(arena);
    }
}

// Two units that follow each other never end either.
static void end_patrols(Arena *arena) {
    muster_unit_info unit;
    for (uint32_t serial = 1; serial < MOST_SERIALS; serial++)
        if (muster_unit_read(arena->world, (muster_unit_id){serial}, &unit) == MUSTER_OK &&
            unit.order.serial && order_of(arena, unit.order).verb != MUSTER_DO_MOVE &&
            order_of(arena, unit.order).verb != MUSTER_DO_APPROACH)
            tell(arena, (Squad){serial, 1}, MUSTER_DO_STOP);
}

// No request is lost: once the commands end, nobody is left planning.
static void check_planning_ends(Arena *arena) {
    set(arena, "planning_budget", 40000);
    set(arena, "target_budget", 0);
    end_patrols(arena);
    for (uint32_t tick = 0; muster_state_count(arena->world, MUSTER_PLANNING); tick++) {
        if (tick == 10 * SECOND) fail_msg("run %u: some unit plans for ever", arena->label);
        run(arena, 1);
    }
    check_places_apart(arena);
}

// A patrol that was queued begins late, so patrols are ended again and again.
static void check_rest_comes(Arena *arena) {
    for (int second = 0, quiet = 0; second < 180 && quiet < 2; second++) {
        end_patrols(arena);
        run(arena, SECOND);
        quiet = count_active(arena->world) ? 0 : quiet + 1;
    }
    run_until_rest(arena, 30);
}

// A formation at rest has come to an end: it arrives, or gives up on whoever is stuck.
static void check_formations_end(Arena *arena) {
    run(arena, 11 * SECOND);
    check_rest_comes(arena);
    muster_order_id orders[MOST_SERIALS];
    muster_formation_info formation;
    for (uint32_t i = muster_order_list(arena->world, orders, MOST_SERIALS); i-- > 0;)
        if (order_of(arena, orders[i]).result == MUSTER_RESULT_ACTIVE &&
            muster_formation_read(arena->world, orders[i], &formation) == MUSTER_OK &&
            order_of(arena, orders[i]).in_state[MUSTER_ARRIVED] &&
            formation.state != MUSTER_FORMATION_ARRIVED)
            fail_msg("run %u: order %u rests, and is %s", arena->label, orders[i].serial,
                     muster_formation_state_name(formation.state));
}

static void run_seed(Scale scale, uint32_t label) {
    uint32_t seed = label * 2654435761u | 1;
    Arena *arena = random_arena(scale, &seed, label);
    give_random_commands(arena, &seed, scale.extras);
    check_planning_ends(arena);
    check_rest_comes(arena);
    check_formations_end(arena);
    arena_close(arena);
}

static void run_seeds(Scale scale) {
    Seeds seeds = seeds_to_try(scale.extras ? 5 : 8);
    for (uint32_t label = seeds.first; label <= seeds.last; label++) run_seed(scale, label);
    for (size_t i = 0; i < LENGTH_OF(scale.telling_seeds) && !getenv("MUSTER_SEEDS"); i++)
        if (scale.telling_seeds[i]) run_seed(scale, scale.telling_seeds[i]);
}

static void ordinary_units(void **state) {
    (void)state;
    run_seeds((Scale){1000, 7, 20, 200, 0, {57}});
}

static void tiny_units_at_top_speed(void **state) {
    (void)state;
    run_seeds((Scale){400, MUSTER_MIN_RADIUS, 6, MUSTER_MAX_SPEED, 0, {0}});
}

static void huge_units_on_a_large_map(void **state) {
    (void)state;
    run_seeds((Scale){9000, 40, MUSTER_MAX_RADIUS, MUSTER_MAX_SPEED, 0, {113}});
}

static void the_least_among_the_largest(void **state) {
    (void)state;
    run_seeds((Scale){1000, MUSTER_MIN_RADIUS, MUSTER_MAX_RADIUS, 800, 0, {31}});
}

static void walls_come_and_go_among_areas_and_links(void **state) {
    (void)state;
    run_seeds((Scale){1000, 7, 20, 300, CHANGES, {84, 125}});
}

static void walls_come_and_go_at_top_speed(void **state) {
    (void)state;
    run_seeds((Scale){400, 3, 8, MUSTER_MAX_SPEED, CHANGES, {10, 25}});
}

static void armies(void **state) {
    (void)state;
    run_seeds((Scale){1000, 7, 20, 300, ARMIES, {16, 72}});
}

static void armies_on_a_map_that_changes(void **state) {
    (void)state;
    run_seeds((Scale){600, 4, 10, 600, ARMIES | CHANGES, {108, 115}});
}

static void layers_and_ghosts(void **state) {
    (void)state;
    run_seeds((Scale){1000, 7, 20, 300, ARMIES | LAYERS, {26, 32}});
}

static void layers_and_ghosts_on_a_map_that_changes(void **state) {
    (void)state;
    run_seeds((Scale){600, 4, 10, 600, ARMIES | CHANGES | LAYERS, {0}});
}

static void contact(void **state) {
    (void)state;
    run_seeds((Scale){1000, 7, 20, 300, ARMIES | CONTACT, {0}});
}

static void contact_with_all_else(void **state) {
    (void)state;
    run_seeds((Scale){600, 4, 10, 600, ARMIES | CHANGES | LAYERS | CONTACT, {207, 230}});
}

static void kinds_of_wall(void **state) {
    (void)state;
    run_seeds((Scale){1000, 7, 20, 300, KINDS | CHANGES, {0}});
}

static void kinds_with_all_else(void **state) {
    (void)state;
    run_seeds((Scale){600, 4, 10, 600, ARMIES | CHANGES | LAYERS | CONTACT | KINDS, {36}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_units),
        cmocka_unit_test(tiny_units_at_top_speed),
        cmocka_unit_test(huge_units_on_a_large_map),
        cmocka_unit_test(the_least_among_the_largest),
        cmocka_unit_test(walls_come_and_go_among_areas_and_links),
        cmocka_unit_test(walls_come_and_go_at_top_speed),
        cmocka_unit_test(armies),
        cmocka_unit_test(armies_on_a_map_that_changes),
        cmocka_unit_test(layers_and_ghosts),
        cmocka_unit_test(layers_and_ghosts_on_a_map_that_changes),
        cmocka_unit_test(contact),
        cmocka_unit_test(contact_with_all_else),
        cmocka_unit_test(kinds_of_wall),
        cmocka_unit_test(kinds_with_all_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
