// Files, locks and tasks on the real system.
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/lock.h"
#include "platform/process.h"
#include "platform/replacement.h"
#include "platform/task.h"
#include "support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void replace(const char *path) {
    replacement *pending;
    FILE *stream = replacement_begin(path, &pending);
    REQUIRE(stream && fclose(stream) == 0 && replacement_commit(pending));
}

// Gives the id that it had.
static int kill_a_writer(const char *path) {
    int child = fork(), status;
    if (child == 0) {
        replacement *pending;
        if (replacement_begin(path, &pending)) (void)raise(SIGKILL);
        _exit(1);
    }
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    return child;
}

static void a_killed_writer_leaves_nothing_for_good(void **state) {
    (void)state;
    kill_a_writer(write_file("out", "old"));
    assert_string_equal(read_file("out"), "old");
    replace("out");
    assert_int_equal(count_files("."), 1);
}

static void only_our_own_abandoned_files_are_swept(void **state) {
    (void)state;
    int dead = kill_a_writer("out");
    const char *abandoned = write_file(format_text(".muster-%d-7.tmp", dead), "");
    const char *kept[] = {format_text(".muster-%d-1.tmp", dead),
                          format_text(".muster-%u-0.tmp", process_id()),
                          format_text(".muster-%d-0.tmp.txt", dead), format_text(".muster-0%d-0.tmp", dead),
                          ".muster-notes.tmp"};
    for (size_t i = 0; i < LENGTH_OF(kept); i++) write_file(kept[i], "");
    const char *link = format_text(".muster-%d-2.tmp", dead);
    int held = open(kept[0], O_WRONLY);
    REQUIRE(held >= 0 && flock(held, LOCK_EX) == 0 && symlink(".muster-notes.tmp", link) == 0);
    replace("out");
    close(held);
    assert_true(!disk_has(abandoned) && disk_has(link) && disk_has("out"));
    for (size_t i = 0; i < LENGTH_OF(kept); i++) assert_true(disk_has(kept[i]));
}

static void every_spelling_of_a_path_collides(void **state) {
    (void)state;
    REQUIRE(mkdir("a", 0777) == 0 && mkdir("a/b", 0777) == 0 && symlink("a/b", "deep") == 0 &&
            symlink("a/out", "link") == 0 && symlink("link", "chain") == 0);
    const char *spellings[] = {"./a/out",
                               "a//out",
                               "a/b/../out",
                               "deep/../out",
                               "link",
                               "chain",
                               format_text("%s/out", (char *)keep_until_teardown(disk_full_path("a")))};
    for (int exists = 0; exists < 2; exists++) {
        for (size_t i = 0; i < LENGTH_OF(spellings); i++) {
            assert_true(replacement_paths_collide("a/out", spellings[i]));
            assert_false(replacement_paths_collide("out", spellings[i]) ||
                         replacement_paths_collide("a/other", spellings[i]));
        }
        write_file("a/out", "");
    }
    REQUIRE(link("a/out", "hard") == 0);
    assert_true(replacement_paths_collide("hard", "chain") && replacement_paths_collide("-", "-"));
    assert_false(replacement_paths_collide("/dev/null", "/dev/null") ||
                 replacement_paths_collide("/dev/null", "/dev/./null"));
}

static void a_folder_is_made_listed_and_looked_at(void **state) {
    (void)state;
    REQUIRE(disk_make_folders("a/b/not this"));
    write_file("a/.hidden", "");
    disk_facts before = disk_look(write_file("a/Z", "four"));
    assert_true(before.kind == DISK_FILE && before.size == 4 && disk_look("a/b").kind == DISK_FOLDER &&
                disk_look("a/b/not this").kind == DISK_NOTHING);
    replace("a/Z");
    assert_true(disk_look("a/Z").stamp != before.stamp);
    disk_listing listing;
    REQUIRE(disk_list(&listing, "a") && listing.count == 2);
    assert_string_equal(listing.names[0], "Z");
    assert_string_equal(listing.names[1], "b");
    disk_listing_free(&listing);
    assert_true(!disk_list(&listing, "absent") && errno == ENOENT && listing.count == 0);
}

static void take_the_lock(void *was_taken) {
    folder_lock lock;
    atomic_store((atomic_bool *)was_taken, folder_lock_take(&lock, "."));
    folder_lock_release(&lock);
}

static void a_task_waits_for_a_lock_while_its_starter_goes_on(void **state) {
    (void)state;
    folder_lock lock;
    atomic_bool was_taken = false;
    REQUIRE(folder_lock_take(&lock, "."));
    task *waiting = task_start(take_the_lock, &was_taken);
    clock_sleep(20);
    assert_false(task_is_done(waiting));
    folder_lock_release(&lock);
    while (!task_is_done(waiting)) clock_sleep(1);
    assert_true(atomic_load(&was_taken));
    task_finish(waiting);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_killed_writer_leaves_nothing_for_good),
        SCRATCH_TEST(only_our_own_abandoned_files_are_swept),
        SCRATCH_TEST(every_spelling_of_a_path_collides),
        SCRATCH_TEST(a_folder_is_made_listed_and_looked_at),
        SCRATCH_TEST(a_task_waits_for_a_lock_while_its_starter_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
