// Outputs appear whole or not at all, whatever the path leads to.
#include "files/output/csv.h"
#include "files/output/output.h"
#include "platform/memory_stream.h"
#include "support/support.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static output_file begin(const char *path) {
    output_file output;
    problem error;
    REQUIRE(output_open(&output, path, &error) && output_write(&output, "new", 3, &error));
    return output;
}

static void the_old_file_stands_until_the_commit(void **state) {
    (void)state;
    REQUIRE(chmod(write_file("out", "old"), 0640) == 0);
    output_file output = begin("out");
    problem error;
    assert_true(output_finish(&output, &error));
    assert_string_equal(read_file("out"), "old");
    assert_true(output_commit(&output, &error));
    assert_string_equal(read_file("out"), "new");
    struct stat status;
    REQUIRE(stat("out", &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(count_files("."), 1);
}

static void a_discard_leaves_nothing_behind(void **state) {
    (void)state;
    output_file replacing = begin(write_file("out", "old")), creating = begin("other");
    output_discard(&replacing);
    output_discard(&creating);
    assert_string_equal(read_file("out"), "old");
    assert_int_equal(count_files("."), 1);
}

static void a_failed_write_keeps_the_old_file(void **state) {
    (void)state;
    write_file("out", "old");
    struct rlimit usual;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}) == 0);
    problem error;
    bool written = output_write_all("out", "too long", 8, &error);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    assert_false(written);
    assert_contains(error.text, "out: cannot be written: File too large");
    assert_string_equal(read_file("out"), "old");
    assert_int_equal(count_files("."), 1);
}

static void a_link_is_followed_even_to_a_new_file(void **state) {
    (void)state;
    REQUIRE(mkdir("folder", 0777) == 0 && symlink("real", "folder/link") == 0);
    problem error;
    assert_true(output_write_all("folder/link", "one", 3, &error));
    assert_string_equal(read_file("folder/real"), "one");
    assert_true(output_write_all("folder/link", "two", 3, &error));
    assert_string_equal(read_file("folder/real"), "two");
}

static void a_pipe_is_written_directly(void **state) {
    (void)state;
    REQUIRE(mkfifo("pipe", 0600) == 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    problem error;
    REQUIRE(reader >= 0 && output_write_all("pipe", "new", 3, &error));
    char received[8] = "";
    assert_int_equal(read(reader, received, sizeof received - 1), 3);
    assert_string_equal(received, "new");
    close(reader);
}

static void a_bad_path_is_named(void **state) {
    (void)state;
    write_file("file", "");
    REQUIRE(symlink("loop", "loop") == 0 && mkdir("folder", 0777) == 0);
    static const char *const paths[] = {"no/folder/out", "file/out", "loop", "folder", "absent/"};
    for (size_t i = 0; i < LENGTH_OF(paths); i++) {
        output_file output;
        problem error;
        assert_false(output_open(&output, paths[i], &error));
        assert_contains(error.text, format_text("%s: cannot be written", paths[i]));
    }
    assert_int_equal(count_files("."), 3);
}

static void no_cell_is_a_formula_and_numbers_stay_numbers(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"=2+2", "'=2+2"},
                                           {"+a", "'+a"},
                                           {"-2+3", "'-2+3"},
                                           {"@a", "'@a"},
                                           {" =a", "' =a"},
                                           {"-inf", "'-inf"},
                                           {"\t=a", "\"'\t=a\""},
                                           {"\ra", "\"'\ra\""},
                                           {"=\"a\",b", "\"'=\"\"a\"\",b\""},
                                           {"a;=b", "\"a;=b\""},
                                           {"-1.5", "-1.5"},
                                           {"+2e-3", "+2e-3"},
                                           {"a=-1", "a=-1"},
                                           {"", ""}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        memory_stream cell;
        REQUIRE(memory_stream_open(&cell));
        csv_put_text(cell.stream, cases[i][0]);
        REQUIRE(memory_stream_close(&cell));
        assert_string_equal(keep_until_teardown(cell.bytes), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_old_file_stands_until_the_commit),
        SCRATCH_TEST(a_discard_leaves_nothing_behind),
        SCRATCH_TEST(a_failed_write_keeps_the_old_file),
        SCRATCH_TEST(a_link_is_followed_even_to_a_new_file),
        SCRATCH_TEST(a_pipe_is_written_directly),
        SCRATCH_TEST(a_bad_path_is_named),
        SCRATCH_TEST(no_cell_is_a_formula_and_numbers_stay_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
