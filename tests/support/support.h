// What tests share: cmocka, a scratch folder, files, and running the built program.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdlib.h>

// A cmocka assertion does not return when it fails. This one lets the static analyser see that.
#define REQUIRE(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            fail_msg("%s does not hold", #condition);                                                        \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

// A seeded sequence that is the same on every system. `seed` must not be 0.
uint32_t next_random(uint32_t *seed);

typedef struct Seeds {
    uint32_t first, last;
} Seeds;

Seeds seeds_to_try(uint32_t usual); // 1 to `usual`, or what MUSTER_SEEDS says

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

// A test whose working directory is a new, empty folder, which is removed afterwards.
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

// Frees the block when the scratch test ends, and returns it.
void *keep_until_teardown(void *block);

// These are for scratch tests. The writers return `path`.
const char *write_bytes(const char *path, const void *bytes, size_t size);
const char *write_file(const char *path, const char *text);
const char *write_json(const char *path, const char *text); // with ' for ", which keeps tests readable
char *read_file(const char *path);
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
int count_files(const char *folder); // hidden ones included

typedef struct program_result {
    int status; // the exit status, or minus the signal that ended it
    char *output, *errors;
} program_result;

// Runs the program that $MUSTER names, or else build/muster, with no display.
#define MUSTER(...) program_wait(program_start((const char *[]){__VA_ARGS__, NULL}))
int program_start(const char *const *arguments); // returns its process id
program_result program_wait(int process);

#endif
