// What a host relies on: journeys and their events, bodies of its own, settings by name, and drawing.
#include "support/arena.h"

#include <stdio.h>

enum { MOST_EVENTS = 256 };

typedef struct Host {
    muster_world *world;
    muster_event log[MOST_EVENTS];
    uint32_t count;
} Host;

static const muster_unit_id IDS[] = {{1}, {2}, {3}, {4}};

// A wall across the middle, with a door at the top.
static void open_host(Host *host, uint32_t units, bool hosted, const muster_link *link) {
    const muster_shape wall = RECT(290, 40, 20, 360);
    muster_world_def def = {AT(600, 400), &wall, 1, .links = link, .link_count = link != NULL};
    *host = (Host){.world = muster_world_create(&def, NULL)};
    muster_command spawn = {MUSTER_DO_SPAWN,
                            .block = {.at = AT(200, 200), .count = units, .spacing = -1, .hosted = hosted}};
    assert_int_equal(muster_apply(host->world, &spawn, NULL, NULL), MUSTER_OK);
}

static void give(const Host *host, muster_command command) {
    assert_int_equal(muster_apply(host->world, &command, NULL, NULL), MUSTER_OK);
}

static void step(Host *host, int ticks) {
    while (ticks-- > 0) {
        muster_step(host->world);
        uint32_t count;
        const muster_event *events = muster_events(host->world, &count);
        for (uint32_t i = 0; i < count; i++) {
            REQUIRE(host->count < MOST_EVENTS);
            if (events[i].kind >= MUSTER_EVENT_JOURNEY_ENDED) host->log[host->count++] = events[i];
        }
    }
}

static void assert_story(const Host *host, uint32_t serial, const char *wanted) {
    char story[256] = "";
    for (const muster_event *event = host->log; event < host->log + host->count; event++) {
        if (event->unit.serial != serial) continue;
        const char *word = event->kind != MUSTER_EVENT_JOURNEY_ENDED ? muster_event_name(event->kind)
                           : event->failure                          ? muster_failure_name(event->failure)
                           : event->is_short                         ? "short"
                                                                     : muster_ending_name(event->ending);
        assert_int_equal(event->failure != MUSTER_FAILURE_NONE, event->ending == MUSTER_ENDING_FAILED);
        (void)snprintf(story + strlen(story), sizeof story - strlen(story), "%s%s", *story ? " " : "", word);
    }
    assert_string_equal(story, wanted);
}

static void each_journey_ends_once_and_says_how(void **state) {
    (void)state;
    Host host;
    open_host(&host, 4, false, NULL);
    give(&host, (muster_command){MUSTER_DO_ADD_WALL, .shape = RECT(290, 0, 20, 40)});
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS, 4, .to = AT(80, 80)});
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS, 2, .to = AT(80, 330), .queue = true});
    step(&host, 5);
    give(&host, (muster_command){MUSTER_DO_STOP, IDS + 1, .unit_count = 1});
    give(&host, (muster_command){MUSTER_DO_REMOVE, IDS + 2, .unit_count = 1});
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS + 3, 1, .to = AT(500, 300)});
    step(&host, 8 * SECOND);
    assert_int_equal(muster_set(host.world, "unreachable", "refuse", NULL), MUSTER_OK);
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS + 3, 1, .to = AT(500, 300)});
    assert_int_equal(muster_set(host.world, "max_rings", "0", NULL), MUSTER_OK);
    muster_unit_info first;
    assert_int_equal(muster_unit_read(host.world, IDS[0], &first), MUSTER_OK);
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS + 1, 1, .to = first.goal});
    step(&host, 5);
    assert_story(&host, 2, "cancelled cancelled no_place");
    assert_story(&host, 1, "arrived arrived");
    assert_story(&host, 3, "gone");
    assert_story(&host, 4, "cancelled short unreachable");
    muster_world_destroy(host.world);
}

static void a_stuck_unit_resumes_and_ends_again(void **state) {
    (void)state;
    Host host;
    open_host(&host, 1, false, NULL);
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS, 1, .to = AT(80, 80)});
    give(&host, (muster_command){MUSTER_DO_FREEZE, IDS, 1, .seconds = 4});
    step(&host, 8 * SECOND);
    give(&host, (muster_command){MUSTER_DO_KNOCKBACK, IDS, 1, .by = AT(40, 0)});
    step(&host, 3 * SECOND);
    assert_story(&host, 1, "stuck journey_resumed arrived");
    muster_world_destroy(host.world);
}

static void a_route_past_the_limit_fails_in_every_mode(void **state) {
    (void)state;
    for (int mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++) {
        Host host;
        open_host(&host, 1, false, NULL);
        give(&host,
             (muster_command){MUSTER_DO_MOVE, IDS, 1, .to = AT(400, 200), .mode = mode, .route_limit = 300});
        step(&host, SECOND);
        give(&host,
             (muster_command){MUSTER_DO_MOVE, IDS, 1, .to = AT(400, 200), .mode = mode, .route_limit = 600});
        step(&host, 12 * SECOND);
        assert_story(&host, 1, "too_far arrived");
        muster_world_destroy(host.world);
    }
}

static void a_jump_has_its_events(void **state) {
    (void)state;
    Host host;
    open_host(&host, 1, false, &(muster_link){AT(260, 200), AT(340, 200), .both_ways = true});
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS, 1, .to = AT(400, 200)});
    step(&host, 5 * SECOND);
    assert_story(&host, 1, "took_off landed arrived");
    muster_world_destroy(host.world);
}

// Moves the first `count` bodies as they want to, and lets the others lie.
static void drive(Host *host, uint32_t count, int ticks) {
    while (ticks-- > 0) {
        muster_vec positions[4];
        for (uint32_t i = 0; i < count; i++) {
            muster_unit_info unit;
            assert_int_equal(muster_unit_read(host->world, IDS[i], &unit), MUSTER_OK);
            positions[i] = AT(unit.position.x + unit.wanted_velocity.x / SECOND,
                              unit.position.y + unit.wanted_velocity.y / SECOND);
        }
        give(host, (muster_command){MUSTER_DO_REPORT, IDS, count, .positions = positions});
        step(host, 1);
    }
}

static void a_host_moves_its_bodies_through_a_door(void **state) {
    (void)state;
    Host host;
    open_host(&host, 4, true, NULL);
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS, 4, .to = AT(450, 200)});
    drive(&host, 3, 14 * SECOND);
    for (uint32_t serial = 1; serial <= 3; serial++) assert_story(&host, serial, "arrived");
    assert_story(&host, 4, "stuck");
    give(&host, (muster_command){MUSTER_DO_REPORT, IDS, 1, .positions = &AT(500, 350)});
    assert_int_equal(muster_state_count(host.world, MUSTER_ARRIVED), 2);
    muster_world_destroy(host.world);
}

static void a_bad_report_fails_that_unit_alone(void **state) {
    (void)state;
    Host host;
    open_host(&host, 4, true, NULL);
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS, 4, .to = AT(80, 200)});
    muster_command report = {MUSTER_DO_REPORT, (muster_unit_id[]){{2}, {3}, {4}, {9}}, 4,
                             .positions = (muster_vec[]){AT(NAN, 0), AT(300, 200), AT(-5, 9), AT(9, 9)}};
    muster_outcome outcome;
    assert_int_equal(muster_apply(host.world, &report, &outcome, NULL), MUSTER_OK);
    assert_int_equal(outcome.displaced, 4);
    drive(&host, 1, 4 * SECOND);
    assert_story(&host, 1, "arrived");
    for (uint32_t serial = 2; serial <= 4; serial++) assert_story(&host, serial, "bad_report");
    muster_world_destroy(host.world);
}

static void settings_are_set_by_name(void **state) {
    (void)state;
    Host host;
    open_host(&host, 1, false, NULL);
    const char *const spellings[] = {"4.5", "45e-1", "0.045E+2", "0.45e1"};
    for (size_t i = 0; i < LENGTH_OF(spellings); i++) {
        assert_int_equal(muster_set(host.world, "margin", spellings[i], NULL), MUSTER_OK);
        assert_true(muster_setting_value(host.world, muster_setting_find("margin")) == 4.5);
    }
    assert_int_equal(muster_set(host.world, "give_way", "false", NULL), MUSTER_OK);
    const char *const bad[][2] = {{"margin", "4,5"}, {"margin", "-1"},    {"margin", ""}, {"margin", "1e"},
                                  {"margin", "e1"},  {"margin", "1e999"}, {"mode", "2"},  {"marign", "1"}};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++)
        assert_int_equal(muster_set(host.world, bad[i][0], bad[i][1], NULL), MUSTER_ERROR_INVALID);
    assert_true(muster_setting_value(host.world, muster_setting_find("margin")) == 4.5);
    assert_true(muster_setting_value(host.world, muster_setting_find("give_way")) == 0);
    muster_world_destroy(host.world);
}

static void note_line(void *seen, muster_layer layer, muster_vec from, muster_vec to) {
    if (apart(from, to) > 0) *(uint32_t *)seen |= layer;
}

static void note_circle(void *seen, muster_layer layer, muster_vec at, float radius) {
    if (at.x > 0 && radius == 10) *(uint32_t *)seen |= layer;
}

static void drawing_gives_each_layer(void **state) {
    (void)state;
    Host host;
    open_host(&host, 1, false, NULL);
    give(&host, (muster_command){MUSTER_DO_MOVE, IDS, 1, .to = AT(400, 200)});
    step(&host, 5);
    uint32_t seen = 0;
    muster_painter painter = {note_line, note_circle, .context = &seen};
    assert_int_equal(muster_draw(host.world, &painter), MUSTER_OK);
    assert_int_equal(seen, 2 * MUSTER_LAYER_VELOCITIES - 1);
    seen = 0;
    painter.layers = MUSTER_LAYER_BODIES | MUSTER_LAYER_PLACES;
    painter.high = AT(280, 400);
    assert_int_equal(muster_draw(host.world, &painter), MUSTER_OK);
    assert_int_equal(seen, MUSTER_LAYER_BODIES);
    muster_planner_stats stats;
    assert_int_equal(muster_planner_read(host.world, &stats), MUSTER_OK);
    assert_int_equal(stats.searches, 1);
    muster_vec route[16];
    assert_in_range(muster_route_read(host.world, IDS[0], route, 16), 3, 15);
    muster_world_destroy(host.world);
}

static void missing_arguments_are_refused(void **state) {
    (void)state;
    Host host;
    open_host(&host, 1, true, NULL);
    assert_null(muster_world_create(NULL, NULL));
    const muster_status results[] = {
        muster_step(NULL),
        muster_apply(host.world, NULL, NULL, NULL),
        muster_unit_read(host.world, IDS[0], NULL),
        muster_set(NULL, "margin", "1", NULL),
        muster_draw(host.world, NULL),
        muster_shape_check(NULL, NULL),
        muster_apply(host.world, &(muster_command){MUSTER_DO_REPORT, IDS, .unit_count = 1}, NULL, NULL)};
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++)
        assert_int_equal(results[i], MUSTER_ERROR_INVALID);
    muster_world_destroy(host.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_journey_ends_once_and_says_how),
        cmocka_unit_test(a_stuck_unit_resumes_and_ends_again),
        cmocka_unit_test(a_route_past_the_limit_fails_in_every_mode),
        cmocka_unit_test(a_jump_has_its_events),
        cmocka_unit_test(a_host_moves_its_bodies_through_a_door),
        cmocka_unit_test(a_bad_report_fails_that_unit_alone),
        cmocka_unit_test(settings_are_set_by_name),
        cmocka_unit_test(drawing_gives_each_layer),
        cmocka_unit_test(missing_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
