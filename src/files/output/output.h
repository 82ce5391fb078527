// Writing a file so that it appears whole or not at all.
#ifndef FILES_OUTPUT_OUTPUT_H
#define FILES_OUTPUT_OUTPUT_H

#include "files/text/problem.h"
#include "platform/replacement.h"

#include <stddef.h>
#include <stdio.h>

// Write to `stream`, then commit or discard. A failed write need not be checked: the commit reports it.
// A symbolic link is followed. "-" (standard output), devices and pipes are written directly.
typedef struct output_file {
    FILE *stream;
    char *path;           // as the user gave it
    replacement *pending; // NULL when writing directly
} output_file;

bool output_open(output_file *output, const char *path, problem *error);

// For a long job, which should stop at the first failure and not at the commit.
bool output_write(output_file *output, const void *bytes, size_t size, problem *error);

// Ends the writing and reports any failure, but replaces nothing yet. With several outputs, finish them all
// before committing the first.
bool output_finish(output_file *output, problem *error);

// Finishes if need be, and puts the file in place. Whatever the result, `output` is released.
bool output_commit(output_file *output, problem *error);

// Leaves the old file as it was. Harmless on a zeroed or committed output.
void output_discard(output_file *output);

// Opens, writes and commits.
bool output_write_all(const char *path, const void *bytes, size_t size, problem *error);

#endif
