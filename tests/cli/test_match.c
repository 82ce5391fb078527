// `muster match`, run as a user would.
#include "cli/results.h"

static void what_it_writes_is_a_sound_scenario(void **state) {
    (void)state;
    assert_contains(
        with_status(0, MUSTER("match", "skirmish", "a.json", "--seed", "3", "--strength", "General")).output,
        "a.json: Skirmish: ");
    assert_contains(read_file("a.json"), "\"computer\": \"general\"");
    write_json("plain.json", "{'name': 'Plain', 'size': [2000, 1500]}");
    assert_string_equal(with_status(0, MUSTER("match", "defence", "b.json", "--map", "plain.json")).output,
                        "b.json: Hold the line: Plain\n");
    write_file("c.json", with_status(0, MUSTER("match", "sandbox", "-")).output);
    with_status(0, MUSTER("check", "--strict", "a.json", "b.json", "c.json"));
}

static void a_refusal_changes_no_file(void **state) {
    (void)state;
    write_json("box.json", "{'size': [90, 90]}");
    write_file("out.json", "kept");
    static const char *const cases[][8] = {
        {"name the way to play", "match", "skirmish"},
        {"sandbox, skirmish or defence", "match", "chess", "out.json"},
        {"easy, normal or hard", "match", "defence", "out.json", "--strength", "general"},
        {"has no --strength", "match", "sandbox", "out.json", "--strength", "easy"},
        {"--seed", "match", "skirmish", "out.json", "--seed", "-1"},
        {"need a --map", "match", "skirmish", "out.json", "--cell", "9"},
        {"absent: cannot be opened", "match", "skirmish", "out.json", "--map", "absent"},
        {"box is too small", "match", "skirmish", "out.json", "--map", "box.json"},
        {"is the input", "match", "sandbox", "box.json", "--map", "box.json"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(with_status(2, program_wait(program_start(cases[i] + 1))).errors, cases[i][0]);
    assert_string_equal(read_file("out.json"), "kept");
    assert_int_equal(count_files("."), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_it_writes_is_a_sound_scenario),
        SCRATCH_TEST(a_refusal_changes_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
