// Reading a text file in whatever encoding and line ends an editor gave it.
#ifndef FILES_TEXT_TEXT_H
#define FILES_TEXT_TEXT_H

#include "files/text/problem.h"

#include <stddef.h>

enum { TEXT_MAX_MEBIBYTES = 64 };

// Valid UTF-8 with "\n" line ends, no byte-order mark and no NUL but the one at `length`.
typedef struct text_file {
    const char *path; // borrowed
    char *text;
    size_t length;
} text_file;

// An empty file is an error. `warnings` may be NULL.
bool text_read(text_file *file, const char *path, problem_list *warnings, problem *error);
void text_free(text_file *file);

// Sets "PATH: line L, column C: ..." for the character at `at`.
void text_problem(const text_file *file, const char *at, problem *error, const char *format, ...)
    PRINTF_LIKE(4, 5);

#define TEXT_FAIL(...) (text_problem(__VA_ARGS__), false)

#endif
