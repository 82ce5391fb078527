// `muster compare`, `muster sweep` and the score in `muster run`, as a user would run them.
#include "cli/results.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *yard(const char *rest) {
    return write_json(
        "yard.json",
        format_text("{'map': {'size': [800, 400]}, 'units': [{'group': 'a', 'at': [100, 200], 'count': 6}],"
                    " 'script': [{'do': 'move', 'group': 'a', 'to': [600, 200]}]%s}",
                    rest));
}

static double figure(const char *json, int line, const char *key) {
    return number_at(json, format_text("runs/%d/%s", line, key));
}

static void with_no_options_it_plays_every_mode_and_the_peer(void **state) {
    (void)state;
    const char *table = with_status(0, MUSTER("compare", yard(""), "--json", "out.json")).output,
               *json = read_file("out.json");
    assert_contains(table, "\nshared  ");
    assert_contains(table, "1 of 6");
    assert_string_equal(field(json, "runs/#"), "5");
    assert_contains(field(json, "runs/4/variant"), "DetourCrowd (peer)");
    assert_true(figure(json, 0, "stalled") == 5 && figure(json, 1, "arrived") == 6);
    assert_true(figure(json, 4, "walked") > 450 && figure(json, 4, "walked") != figure(json, 1, "walked"));
    assert_true(figure(json, 4, "tick_ms") > 0);
}

static void the_peer_names_its_settings_and_takes_others(void **state) {
    (void)state;
    const char *path = yard(""), *table = with_status(0, MUSTER("compare", path, "--peer")).output;
    const char *lead = "The peer's settings: ", *settings = strstr(table, lead);
    REQUIRE(settings);
    settings += strlen(lead);
    const char *same = format_text("--peer=%.*s", (int)strcspn(settings, "\n"), settings),
               *json =
                   with_status(0, MUSTER("compare", path, "--peer", same, "--peer=rate=60", "--json", "-"))
                       .output;
    assert_contains(field(json, "runs/3/variant"), "DetourCrowd rate=60");
    assert_true(figure(json, 1, "walked") == figure(json, 2, "walked"));
    assert_true(figure(json, 1, "walked") != figure(json, 3, "walked"));
}

static void a_battle_adds_its_losses_and_its_winner(void **state) {
    (void)state;
    const char *path = write_json(
        "duel.json",
        "{'map': {'size': [400, 200]}, 'types': {'foot': {'health': 20, 'weapon': {'damage': 10}}},"
        " 'units': [{'at': [50, 99], 'type': 'foot'}, {'at': [300, 99], 'type': 'foot', 'count': 4, 'team': "
        "2}],"
        " 'script': [{'do': 'attack_move', 'units': [0], 'to': [350, 99]}]}");
    program_result all = with_status(0, MUSTER("compare", path, "--csv", "out.csv"));
    assert_contains(all.errors, "cannot fight a battle; the peer is left out");
    assert_contains(all.output, "losses  enemy losses  winner\n");
    assert_contains(read_file("out.csv"), ",tick_ms,losses,enemy_losses,winner\n");
    const char *report = with_status(0, MUSTER("run", path, "--report", "-")).output;
    assert_true(number_at(report, "score/winner") == 2 && number_at(report, "score/losses") == 1);
    assert_true(number_at(report, "teams/0/lost") == 1 && number_at(report, "teams/1/team") == 2);
    assert_contains(field(report, "orders/0/do"), "attack_move");
    assert_contains(with_status(0, MUSTER("check", path)).output, "battle  1 of team 0, 4 of team 2");
}

static void the_peer_is_left_out_of_what_it_cannot_do(void **state) {
    (void)state;
    const char *path = write_json(
        "chase.json", "{'map': {'size': [400, 200]}, 'units': [{'at': [50, 99]}, {'at': [300, 99]}],"
                      " 'script': [{'do': 'approach', 'units': [0], 'target': 1}]}");
    program_result usual = with_status(0, MUSTER("compare", path, "--json", "-"));
    assert_contains(usual.errors, "cannot approach or shuttle; the peer is left out");
    assert_string_equal(field(usual.output, "runs/#"), "4");
    assert_contains(with_status(2, MUSTER("compare", path, "--peer")).errors,
                    "chase.json: script[0]: DetourCrowd");
}

static void a_variant_scores_what_the_same_run_reports(void **state) {
    (void)state;
    const char *json = with_status(0, MUSTER("compare", yard(""), "--mode", "shared,allocation", "--set",
                                             "margin=30,patience=1", "--json", "-"))
                           .output;
    const char *report = with_status(0, MUSTER("run", "yard.json", "--set", "margin=30", "--set",
                                               "patience=1", "--report", "-"))
                             .output;
    assert_contains(field(json, "runs/3/variant"), "allocation margin=30,patience=1");
    static const char *const keys[] = {"sent",   "arrived",   "stalled", "last_arrival",
                                       "walked", "reversals", "overlap"};
    for (size_t i = 0; i < LENGTH_OF(keys); i++)
        assert_true(figure(json, 3, keys[i]) == number_at(report, format_text("score/%s", keys[i])));
    assert_true(figure(json, 2, "walked") != figure(json, 3, "walked"));
    assert_true(figure(json, 1, "ticks") < figure(json, 0, "ticks"));
}

static void a_settings_file_is_a_variant(void **state) {
    (void)state;
    write_json("wide.json", "{'settings': {'margin': 30}}");
    const char *json = with_status(0, MUSTER("compare", yard(""), "--settings", "wide.json", "--set",
                                             "margin=30", "--json", "-"))
                           .output;
    assert_true(figure(json, 1, "walked") == figure(json, 2, "walked") &&
                figure(json, 1, "walked") != figure(json, 0, "walked"));
}

static void a_sweep_plays_the_whole_grid_alike_on_any_number_of_cores(void **state) {
    (void)state;
    const char *one = with_status(0, MUSTER("sweep", yard(""), "--vary", "mode=shared,allocation", "--vary",
                                            "margin=0:0.3:0.1,20", "--jobs", "1", "--json", "-"))
                          .output;
    const char *many = with_status(0, MUSTER("sweep", "yard.json", "--vary", "mode=shared,allocation",
                                             "--vary", "margin=0:0.3:0.1,20", "--jobs", "7", "--json", "-"))
                           .output;
    assert_string_equal(field(one, "runs/#"), "10");
    assert_contains(field(one, "runs/8/margin"), "0.3");
    for (int line = 0; line < 10; line++) {
        assert_true(figure(one, line, "arrived") == (line < 5 ? 1 : 6));
        assert_true(figure(one, line, "walked") == figure(many, line, "walked"));
    }
}

static void sorting_puts_arrivals_before_the_figure(void **state) {
    (void)state;
    const char *json = with_status(0, MUSTER("sweep", yard(""), "--vary", "mode=shared,allocation", "--vary",
                                             "margin=90,0", "--sort", "last_arrival", "--json", "-"))
                           .output;
    assert_true(figure(json, 0, "arrived") == 6 && figure(json, 1, "arrived") == 6);
    assert_true(figure(json, 0, "last_arrival") < figure(json, 1, "last_arrival"));
    assert_true(figure(json, 2, "last_arrival") < figure(json, 1, "last_arrival"));
}

static void csv_quotes_commas_and_leaves_a_missing_figure_empty(void **state) {
    (void)state;
    const char *csv = with_status(0, MUSTER("compare", yard(""), "--set", "margin=1,patience=2", "--ticks",
                                            "30", "--csv", "-"))
                          .output;
    assert_contains(csv, "scenario,variant,ticks,sent,arrived,stalled,last_arrival,walked,reversals,overlap,"
                         "tick_ms\nyard.json,as written,30,6,0,0,,");
    assert_contains(csv, "\nyard.json,\"margin=1,patience=2\",30,");
}

static void a_file_name_is_no_formula_in_the_csv(void **state) {
    (void)state;
    const char *file = write_file("=2+2.json", read_file(yard("")));
    assert_contains(with_status(0, MUSTER("compare", file, "--ticks", "1", "--csv", "-")).output,
                    "\n'=2+2.json,");
}

static void no_command_writes_two_things_to_one_place(void **state) {
    (void)state;
    const char *before = read_file(yard(""));
    REQUIRE(symlink("out", "link") == 0 && link("yard.json", "twin") == 0);
    static const char *const cases[][10] = {
        {"two outputs", "run", "yard.json", "--report", "out", "--trace", "./out"},
        {"two outputs", "run", "yard.json", "--report", "-", "--trace", "/dev/stdout"},
        {"two outputs", "compare", "yard.json", "--csv", "link", "--json", "out"},
        {"two outputs", "sweep", "yard.json", "--vary", "margin=1,2", "--csv", "out", "--json", ".//out"},
        {"is the input", "run", "yard.json", "--report", "twin"},
        {"is the input", "compare", "yard.json", "--csv", "./yard.json"},
        {"is the input", "convert", "yard.json", "twin"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(with_status(2, program_wait(program_start(cases[i] + 1))).errors, cases[i][0]);
    assert_string_equal(read_file("twin"), before);
    assert_int_equal(count_files("."), 3);
}

static void an_order_that_names_its_mode_is_warned_of(void **state) {
    (void)state;
    write_json("fixed.json", "{'map': {'size': [400, 400]}, 'units': [{'group': 'a', 'at': [100, 200]}], "
                             "'script': [{'do': 'move', 'group': 'a', 'to': [200, 200], 'mode': 'shared'}]}");
    assert_contains(with_status(0, MUSTER("compare", "fixed.json")).errors,
                    "the mode stays as it is written in 1 order");
    assert_string_equal(with_status(0, MUSTER("compare", "fixed.json", "--peer")).errors, "");
}

static void expect_limits_the_score(void **state) {
    (void)state;
    with_status(0, MUSTER("run", yard(", 'expect': {'last_arrival': 8, 'walked': 600, 'reversals': 1, "
                                      "'overlap': 0.1, 'tick_ms': 1e6}")));
    const char *errors =
        with_status(1, MUSTER("run", yard(", 'expect': {'last_arrival': 2, 'walked': 100}"))).errors;
    assert_contains(errors, "expect.last_arrival: expected 2 at most");
    assert_contains(errors, "expect.walked: expected 100 at most");
    assert_contains(with_status(1, MUSTER("run", "yard.json", "--ticks", "5")).errors, "nobody arrived");
}

static void a_refusal_changes_no_file(void **state) {
    (void)state;
    yard("");
    write_file("out.csv", "kept");
    write_json("crowd.json", "{'map': {'size': [1200, 1200]}, 'types': {'t': {'radius': 2}}, 'units': "
                             "[{'at': [600, 600], 'count': 16001, 'type': 't'}]}");
    static const char *const cases[][10] = {
        {"name a scenario", "compare"},
        {"absent.json", "compare", "absent.json", "--csv", "out.csv"},
        {"not \"swarm\"", "compare", "yard.json", "--mode", "shared,swarm"},
        {"the nearest is \"margin\"", "compare", "yard.json", "--set", "margn=1"},
        {"KEY=VALUE", "compare", "yard.json", "--set", "margin=1,"},
        {"absent.json", "compare", "yard.json", "--settings", "absent.json"},
        {"is the input", "compare", "yard.json", "--csv", "yard.json"},
        {"cannot both go to", "compare", "yard.json", "--csv", "-", "--json", "-"},
        {"--sort must be", "compare", "yard.json", "--sort", "speed"},
        {"limit of 16000 units", "compare", "crowd.json", "--peer", "--ticks", "1", "--csv", "out.csv"},
        {"the nearest is \"range\"", "compare", "yard.json", "--peer=rang=3"},
        {"the peer takes KEY=VALUE", "compare", "yard.json", "--peer=range=3,"},
        {"from 1 to 30, not \"nan\"", "compare", "yard.json", "--peer=range=nan"},
        {"a whole number", "compare", "yard.json", "--peer=rings=1.5"},
        {"must divide 60", "compare", "yard.json", "--peer=rate=25"},
        {"name a setting to vary", "sweep", "yard.json"},
        {"FROM:TO:STEP", "sweep", "yard.json", "--vary", "margin=4:0:1"},
        {"FROM:TO:STEP", "sweep", "yard.json", "--vary", "margin=0:4:0"},
        {"limit of 1000 values", "sweep", "yard.json", "--vary", "margin=0:4:1e-9"},
        {"limit of 100000 runs", "sweep", "yard.json", "--vary", "margin=0:99:0.1", "--vary",
         "patience=1:999:1"},
        {"varied twice", "sweep", "yard.json", "--vary", "margin=1", "--vary", "margin=2"},
        {"not 300", "sweep", "yard.json", "--vary", "margin=0:300:100", "--csv", "out.csv"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(with_status(2, program_wait(program_start(cases[i] + 1))).errors, cases[i][0]);
    assert_string_equal(read_file("out.csv"), "kept");
    assert_int_equal(count_files("."), 3);
}

static void an_interrupt_leaves_no_file(void **state) {
    (void)state;
    REQUIRE(mkfifo("pipe", 0600) == 0);
    int process = program_start((const char *[]){"sweep", yard(""), "--vary", "margin=0:99:0.1", "--ticks",
                                                 "5000000", "--csv", "out.csv", "--json", "pipe", NULL});
    FILE *json = fopen("pipe", "r"); // this waits until the outputs are open
    REQUIRE(json);
    kill(process, SIGINT);
    assert_int_equal(program_wait(process).status, -SIGINT);
    REQUIRE(fclose(json) == 0);
    assert_int_equal(count_files("."), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(with_no_options_it_plays_every_mode_and_the_peer),
        SCRATCH_TEST(the_peer_names_its_settings_and_takes_others),
        SCRATCH_TEST(the_peer_is_left_out_of_what_it_cannot_do),
        SCRATCH_TEST(a_battle_adds_its_losses_and_its_winner),
        SCRATCH_TEST(a_variant_scores_what_the_same_run_reports),
        SCRATCH_TEST(a_settings_file_is_a_variant),
        SCRATCH_TEST(a_sweep_plays_the_whole_grid_alike_on_any_number_of_cores),
        SCRATCH_TEST(sorting_puts_arrivals_before_the_figure),
        SCRATCH_TEST(csv_quotes_commas_and_leaves_a_missing_figure_empty),
        SCRATCH_TEST(an_order_that_names_its_mode_is_warned_of),
        SCRATCH_TEST(a_file_name_is_no_formula_in_the_csv),
        SCRATCH_TEST(no_command_writes_two_things_to_one_place),
        SCRATCH_TEST(expect_limits_the_score),
        SCRATCH_TEST(a_refusal_changes_no_file),
        SCRATCH_TEST(an_interrupt_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
