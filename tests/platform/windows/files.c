// Paths, files, replacing them and locking their folder.
#include "platform/windows/checks.h"

#include "platform/cause.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/lock.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "platform/replacement.h"
#include "platform/task.h"
#include "platform/windows/wide.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { KILLED = 9, LONGEST_TEXT = 64 };

static bool replace(const char *path, const char *text) {
    replacement *pending;
    FILE *stream = replacement_begin(path, &pending);
    if (!stream) return false;
    REQUIRE(fputs(text, stream) >= 0 && fclose(stream) == 0);
    return replacement_commit(pending);
}

static bool holds(const char *path, const char *expected) {
    FILE *stream = disk_open_to_read(path);
    char text[LONGEST_TEXT] = "";
    REQUIRE(stream && fread(text, 1, sizeof text - 1, stream) < sizeof text - 1 && fclose(stream) == 0);
    return strcmp(text, expected) == 0;
}

static bool failed_for(const char *words) {
    return strcmp(cause_words(errno), words) == 0;
}

// With those that a listing leaves out.
static int count_files(void) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(L"*", &entry);
    int count = 0;
    do count += !(entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    while (FindNextFileW(search, &entry));
    FindClose(search);
    return count;
}

static void paths_have_drives_and_both_slashes(void) {
    REQUIRE(path_is_absolute("C:\\a") && path_is_absolute("c:/a") && path_is_absolute("\\\\server\\share"));
    REQUIRE(!path_is_absolute("a\\b") && !path_is_absolute("") && !path_is_absolute("ab:c"));
    REQUIRE(is_text(path_stem("C:\\a.b/c\\level.json"), "level") &&
            is_text(path_stem("C:level.json"), "level"));
    REQUIRE(is_text(path_beside("C:\\a\\b.json", "../m.json"), "C:\\a\\../m.json"));
    REQUIRE(is_text(path_beside("C:b.json", "m.json"), "C:m.json"));
    REQUIRE(is_text(path_beside("C:\\a\\b.json", "D:\\m.json"), "D:\\m.json"));
    REQUIRE(is_text(path_join("C:\\", "a"), "C:\\a") && is_text(path_join("C:\\a", "b"), "C:\\a/b"));
    wchar_t *wide = wide_from_path("//server/share/a/../b");
    REQUIRE(wide && wcscmp(wide, L"\\\\?\\UNC\\server\\share\\b") == 0);
    REQUIRE(is_text(wide_to_path(wide), "//server/share/b"));
    free(wide);
    REQUIRE(disk_look("//./C:/windows").kind == DISK_FOLDER && disk_look("//./NUL").kind == DISK_OTHER);
    REQUIRE(is_text(disk_full_path("C:\\windows\\..\\.."), "C:/"));
}

static void a_long_path_in_any_script_is_made_listed_and_read(void) {
    char *folder = disk_full_path(".");
    for (int i = 0; i < 20; i++) {
        char *inner = path_join(folder, "地図 χάρτης خريطة 🗺");
        free(folder);
        REQUIRE(folder = inner);
    }
    char *file = path_join(folder, "уровень.json"), *first = path_join(folder, "Z"),
         *dotted = path_join(folder, ".a");
    REQUIRE(disk_make_folders(file) && replace(file, "a\r\n\x1A\n") && replace(first, "") &&
            replace(dotted, ""));
    REQUIRE(holds(file, "a\r\n\x1A\n") && is_text(disk_full_path(file), file));
    disk_facts facts = disk_look(file);
    REQUIRE(facts.kind == DISK_FILE && facts.size == 5 && llabs(facts.written - time(NULL)) < 600);
    REQUIRE(replace(file, "12345") && disk_look(file).stamp != facts.stamp);
    disk_listing listing;
    REQUIRE(disk_list(&listing, folder) && listing.count == 2);
    REQUIRE(strcmp(listing.names[0], "Z") == 0 && strcmp(listing.names[1], "уровень.json") == 0);
    disk_listing_free(&listing);
    REQUIRE(!disk_list(&listing, file) && errno == ENOTDIR && !disk_list(&listing, "absent") &&
            errno == ENOENT);
    REQUIRE(!disk_open_to_read(folder) && errno == EISDIR && !replace(folder, "") && errno == EISDIR);
    REQUIRE(disk_remove(file) && !disk_has(file) && !disk_has(""));
    free(dotted);
    free(first);
    free(file);
    free(folder);
}

static void every_spelling_of_a_path_collides(void) {
    REQUIRE(disk_make_folders("a\\b/"));
    char *folder = disk_full_path("a"), *full = path_join(folder, "выход");
    const char *spellings[] = {"A/ВЫХОД", "a\\выход", ".\\a//выход", "a/b/../выход", "a/выход. ", full};
    for (int exists = 0; exists < 2; exists++) {
        for (size_t i = 0; i < ARRAYSIZE(spellings); i++) {
            REQUIRE(replacement_paths_collide("a/выход", spellings[i]));
            REQUIRE(path_is_same_file("a/выход", spellings[i]) == exists);
            REQUIRE(!replacement_paths_collide("выход", spellings[i]) &&
                    !replacement_paths_collide("a/other", spellings[i]));
        }
        REQUIRE(replace("a/выход", "") && replace("a/other", ""));
    }
    REQUIRE(!replacement_paths_collide("NUL", "NUL") && !replacement_paths_collide("nul", "NUL"));
    free(full);
    free(folder);
}

static void names_that_windows_would_misread_are_refused(void) {
    const char *names[] = {"nul.json", "Con.json", ".\\aux", "level: one.json", "what?.json", "a|b"};
    for (size_t i = 0; i < ARRAYSIZE(names); i++)
        REQUIRE(!disk_has(names[i]) && !replace(names[i], "lost") &&
                failed_for("Windows does not allow that name"));
    REQUIRE(replace("NUL", "dropped") && count_files() == 0);
}

static void die_while_writing(void) {
    replacement *pending;
    folder_lock lock;
    FILE *stream = replacement_begin("out", &pending);
    REQUIRE(stream && fputs("half", stream) >= 0 && fflush(stream) == 0 && folder_lock_take(&lock, "."));
    TerminateProcess(GetCurrentProcess(), KILLED);
}

static void a_killed_writer_leaves_nothing_for_good(void) {
    REQUIRE(replace("out", "old"));
    char *self = process_program_path();
    PROCESS_INFORMATION writer = start_program(self, "die_while_writing", false);
    free(self);
    REQUIRE(await_status(writer) == KILLED && holds("out", "old") && count_files() == 2);
    REQUIRE(process_has_ended(writer.dwProcessId) && !process_has_ended(process_id()));
    folder_lock lock;
    REQUIRE(folder_lock_take(&lock, "."));
    folder_lock_release(&lock);
    replacement *unfinished;
    FILE *stream = replacement_begin("other", &unfinished);
    REQUIRE(stream && fclose(stream) == 0 && replace("out", "new") && holds("out", "new") &&
            count_files() == 2);
    replacement_discard(unfinished);
    REQUIRE(count_files() == 1);
}

static void close_soon(void *file) {
    clock_sleep(200);
    CloseHandle(file);
}

static void a_save_outwaits_a_brief_reader_and_loses_nothing_to_a_long_one(void) {
    REQUIRE(replace("out", "old"));
    HANDLE reader = CreateFileW(L"out", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    REQUIRE(!replace("out", "new") && failed_for("Another program has it open"));
    REQUIRE(holds("out", "old") && count_files() == 1);
    task *closing = task_start(close_soon, reader);
    REQUIRE(replace("out", "new") && holds("out", "new") && count_files() == 1);
    task_finish(closing);
    REQUIRE(SetFileAttributesW(L"out", FILE_ATTRIBUTE_READONLY) && !replace("out", "newer") &&
            errno == EACCES);
    REQUIRE(holds("out", "new") && !replace("absent/out", "") && errno == ENOENT);
}

static void take_the_lock(void *cause) {
    folder_lock lock;
    *(int *)cause = folder_lock_take(&lock, "FOLDER\\.") ? 0 : errno;
    folder_lock_release(&lock);
}

static void a_folder_has_one_holder_at_a_time(void) {
    folder_lock lock;
    int cause;
    REQUIRE(!folder_lock_take(&lock, "folder") && errno == ENOENT);
    REQUIRE(disk_make_folders("folder/") && folder_lock_take(&lock, "."));
    task_finish(task_start(take_the_lock, &cause));
    folder_lock_release(&lock);
    REQUIRE(cause == 0 && folder_lock_take(&lock, "folder"));
    task_finish(task_start(take_the_lock, &cause));
    REQUIRE(cause == EBUSY);
    task *waiting = task_start(take_the_lock, &cause);
    REQUIRE(!task_wait(waiting, 0.05));
    folder_lock_release(&lock);
    task_finish(waiting);
    REQUIRE(cause == 0);
}

const named_check FILE_CHECKS[] = {NAMED(paths_have_drives_and_both_slashes),
                                   NAMED(a_long_path_in_any_script_is_made_listed_and_read),
                                   NAMED(every_spelling_of_a_path_collides),
                                   NAMED(names_that_windows_would_misread_are_refused),
                                   NAMED(a_killed_writer_leaves_nothing_for_good),
                                   NAMED(a_save_outwaits_a_brief_reader_and_loses_nothing_to_a_long_one),
                                   NAMED(a_folder_has_one_holder_at_a_time),
                                   {0}};
const named_check FILE_PARTS[] = {NAMED(die_while_writing), {0}};
