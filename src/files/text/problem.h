// Errors and warnings as values, worded for the person who wrote the file.
#ifndef FILES_TEXT_PROBLEM_H
#define FILES_TEXT_PROBLEM_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

// To MinGW's GCC "printf" is Microsoft's, which the program does not use, and which knows no %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index, first_value) __attribute__((format(gnu_printf, format_index, first_value)))
#else
#define PRINTF_LIKE(format_index, first_value) __attribute__((format(printf, format_index, first_value)))
#endif

// One line of valid UTF-8, such as "yard.json: units[2].count: must be 0 to 1000000, not -1".
typedef struct problem {
    char text[1024];
} problem;

// Control characters and broken UTF-8 in the values become '?'.
void problem_set(problem *error, const char *format, ...) PRINTF_LIKE(2, 3);
void problem_set_list(problem *error, const char *format, va_list values) PRINTF_LIKE(2, 0);

// Sets the problem and is false, for `return FAIL(error, ...)`.
#define FAIL(error, ...) (problem_set(error, __VA_ARGS__), false)
#define FAIL_NO_MEMORY(error) FAIL(error, "out of memory")

// Puts "CONTEXT: " before the text.
void problem_prefix(problem *error, const char *context);

// The text after "CONTEXT: ", or all of it if it does not begin so.
const char *problem_without_prefix(const problem *error, const char *context);

enum { PROBLEM_LIST_CAPACITY = 20 };

// The first few problems of a kind. Zeroed, it is empty.
typedef struct problem_list {
    problem items[PROBLEM_LIST_CAPACITY];
    uint32_t count;
    uint32_t omitted; // how many more there were
} problem_list;

void problem_list_add(problem_list *list, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
