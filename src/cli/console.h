// What the subcommands say on the terminal.
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "files/text/problem.h"
#include "muster.h"

#include <stdio.h>

// Prints one line, with control characters from users' text made harmless.
void console_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

// Prints each of the list as "muster: LABEL: text" on standard error.
void console_problems(const char *label, const problem_list *list);

// These two print to standard error, and return the exit status. `command` is "muster" or "muster run".
int console_error(const problem *error);
int console_usage_error(const char *command, const char *format, ...) PRINTF_LIKE(2, 3);

// Explains why getopt_long returned '?' or ':'.
struct option;
int console_option_error(const char *command, int result, char **arguments, const struct option *options);

enum { CONSOLE_MOST_THREADS = 256 };

// These read an option's value. They return 0, or the exit status of a usage error that they have printed.
int console_parse_count(const char *command, const char *name, const char *text, uint32_t least,
                        uint32_t most, uint32_t *count);
int console_parse_path(const char *command, const char *text, const char **path);

// "s" unless the count is 1.
const char *plural(uint32_t count);

// A line on standard error that shows how far a slow job is. Silent unless that is a terminal.
typedef struct progress_line {
    double next_ms; // when it is drawn again
    bool on_terminal, drawn;
} progress_line;

progress_line progress_line_start(void);
void progress_line_show(progress_line *line, const char *job, double fraction);
void progress_line_clear(progress_line *line);

#endif
