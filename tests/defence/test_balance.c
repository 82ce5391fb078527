// Scripted players on the bundled map. The maze stops after a few waves, unless MUSTER_WAVES asks for more.
#include "defence/defender.h"
#include "platform/clock.h"

#include <math.h>
#include <stdlib.h>

enum { QUICK_WAVES = 6, ALL_WAVES = 10 };

// It builds its rows in order, each as soon as it has the gold, and only between waves.
typedef struct player {
    const char *name;
    const row *rows;
    size_t row_count;
} player;

#define T(column, line)                                                                                      \
    { "tower", column, line, 0, 0 }
#define B(column, line)                                                                                      \
    { "bombard", column, line, 0, 0 }
#define L(column, line)                                                                                      \
    { "ballista", column, line, 0, 0 }

// Well placed, along the straight way.
static const row TOWERS[] = {T(49, 12), T(49, 15), T(47, 11), T(47, 16), T(50, 11), T(50, 16), B(45, 10),
                             B(45, 17), L(51, 11), B(47, 9),  B(47, 18), T(51, 16), T(52, 11), L(52, 16),
                             B(43, 9),  B(43, 18), T(48, 11), T(48, 16), B(41, 9),  B(41, 18), L(53, 11),
                             B(45, 8),  B(45, 19), T(53, 16), T(46, 11), T(46, 16), B(39, 8),  B(39, 19),
                             L(54, 16), B(49, 9),  B(49, 18), B(43, 7),  B(43, 20), B(41, 7),  B(41, 20),
                             B(37, 8),  B(37, 19), B(44, 9),  B(44, 18), B(42, 9)};

// One wall with a door in front of the keep, and the same towers round it.
static const row DOOR[] = {{NULL, 47, 4, 0, 9}, {NULL, 47, 15, 0, 8},
                           T(47, 13),           T(47, 15),
                           T(47, 12),           T(47, 16),
                           B(47, 10),           B(47, 18),
                           L(50, 11),           T(50, 16),
                           B(48, 10),           B(48, 18),
                           T(51, 11),           T(51, 16),
                           L(52, 16),           B(47, 9),
                           B(47, 19),           T(48, 12),
                           T(48, 16),           B(48, 9),
                           B(48, 19),           L(52, 11),
                           B(47, 11),           B(47, 17),
                           T(49, 12),           T(49, 16),
                           B(48, 11),           B(48, 17),
                           L(53, 11),           B(44, 9),
                           B(44, 19),           B(43, 9),
                           B(43, 19),           B(45, 9),
                           B(45, 19),           B(42, 9),
                           B(42, 19),           B(46, 9),
                           B(46, 19),           B(41, 9)};

// Five walls fold the way four times past towers in the middle.
static const row MAZE[] = {{NULL, 48, 7, 0, 16},
                           {NULL, 46, 4, 0, 15},
                           T(46, 13),
                           T(46, 14),
                           T(48, 13),
                           T(48, 14),
                           {NULL, 44, 8, 0, 15},
                           {NULL, 42, 4, 0, 15},
                           B(44, 13),
                           T(46, 12),
                           B(44, 14),
                           L(48, 12),
                           {NULL, 40, 8, 0, 15},
                           T(48, 15),
                           B(42, 13),
                           T(46, 15),
                           B(42, 14),
                           L(48, 11),
                           B(44, 12),
                           T(48, 16),
                           B(44, 15),
                           T(48, 10),
                           B(42, 10),
                           B(40, 10),
                           L(46, 11),
                           B(42, 9),
                           T(48, 17),
                           B(40, 9),
                           B(44, 10),
                           T(46, 16),
                           B(42, 11),
                           L(46, 10),
                           B(40, 11),
                           B(44, 11),
                           B(42, 12),
                           B(40, 12),
                           B(44, 16),
                           B(42, 15),
                           B(44, 9),
                           B(42, 16),
                           B(40, 13),
                           B(40, 14),
                           B(42, 8),
                           B(44, 17),
                           B(42, 17),
                           B(40, 15)};

static uint32_t waves_to_play(void) {
    const char *given = getenv("MUSTER_WAVES");
    return given ? (uint32_t)strtoul(given, NULL, 10) : QUICK_WAVES;
}

static void spend(session *play, const player *who, size_t *next) {
    for (; *next < who->row_count; ++*next) {
        muster_command command = building(play, who->rows[*next]);
        if (defence_quote(siege_of(play), &command).price > standing_of(play).funds) return;
        must_do(play, command);
    }
}

static void play_wave(session *play, const player *who, size_t built) {
    uint32_t start = muster_tick(session_world(play)), most = 0;
    double worst = 0;
    while (standing_of(play).pause_ticks > 0) must_step(play, 1);
    while (!session_match(play)->verdict.is_over && standing_of(play).pause_ticks == 0) {
        double before = clock_milliseconds(CLOCK_KIND_PROCESS);
        must_step(play, SECOND);
        worst = fmax(worst, clock_milliseconds(CLOCK_KIND_PROCESS) - before);
        if (standing_of(play).on_map > most) most = standing_of(play).on_map;
    }
    defence_standing now = standing_of(play);
    print_message("%-7s wave %2u: %3u s, %2zu rows built, %3u lives, %4u gold, %4u at once, %.1f ms a tick\n",
                  who->name, now.waves_begun, (muster_tick(session_world(play)) - start) / SECOND, built,
                  now.lives, now.funds, most, worst / SECOND);
}

static defence_standing play_as(player who, uint32_t waves) {
    session *play = must_start(must_load(MUSTER_SOURCE_FOLDER "/scenarios/hold_the_line.json"));
    size_t next = 0;
    while (!session_match(play)->verdict.is_over && standing_of(play).waves_held < waves) {
        spend(play, &who, &next);
        play_wave(play, &who, next);
    }
    defence_standing end = standing_of(play);
    end_session(play);
    return end;
}

static void doing_nothing_loses_early(void **state) {
    (void)state;
    defence_standing end = play_as((player){"nothing", NULL, 0}, ALL_WAVES);
    assert_int_equal(end.lives, 0);
    assert_in_range(end.waves_begun, 2, 4);
}

static void towers_alone_lose_later(void **state) {
    (void)state;
    defence_standing end = play_as((player){"towers", TOWERS, LENGTH_OF(TOWERS)}, ALL_WAVES);
    assert_int_equal(end.lives, 0);
    assert_in_range(end.waves_begun, 5, 7);
}

static void one_door_is_not_enough(void **state) {
    (void)state;
    defence_standing end = play_as((player){"door", DOOR, LENGTH_OF(DOOR)}, ALL_WAVES);
    assert_int_equal(end.lives, 0);
    assert_in_range(end.waves_begun, 7, 9);
}

static void a_good_maze_wins(void **state) {
    (void)state;
    defence_standing end = play_as((player){"maze", MAZE, LENGTH_OF(MAZE)}, waves_to_play());
    assert_int_equal(end.waves_held, waves_to_play());
    assert_true(end.lives >= 40);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doing_nothing_loses_early),
        cmocka_unit_test(towers_alone_lose_later),
        cmocka_unit_test(one_door_is_not_enough),
        cmocka_unit_test(a_good_maze_wins),
    };
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
