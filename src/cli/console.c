// What the subcommands say on the terminal. A failed write to standard output is caught once, in main.
#include "cli/console.h"

#include "cli/commands.h"
#include "files/text/words.h"
#include "platform/arguments.h"
#include "platform/clock.h"
#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>

static const double PROGRESS_DELAY_MS = 500, PROGRESS_PERIOD_MS = 100;

void console_line(FILE *stream, const char *format, ...) {
    problem line;
    va_list values;
    va_start(values, format);
    problem_set_list(&line, format, values);
    va_end(values);
    (void)fprintf(stream, "%s\n", line.text);
    (void)fflush(stream); // keeps the two streams in order when they share a pipe
}

void console_problems(const char *label, const problem_list *list) {
    for (uint32_t i = 0; i < list->count; i++)
        console_line(stderr, "muster: %s: %s", label, list->items[i].text);
    if (list->omitted) console_line(stderr, "muster: %s: and %u more", label, list->omitted);
}

int console_error(const problem *error) {
    console_line(stderr, "muster: %s", error->text);
    return EXIT_BAD_INPUT;
}

int console_usage_error(const char *command, const char *format, ...) {
    problem error;
    va_list values;
    va_start(values, format);
    problem_set_list(&error, format, values);
    va_end(values);
    console_line(stderr, "%s: %s", command, error.text);
    console_line(stderr, "Try '%s --help'.", command);
    return EXIT_BAD_INPUT;
}

int console_option_error(const char *command, int result, char **arguments, const struct option *options) {
    // For a value that is not wanted, glibc gives '?' and other C libraries ':'.
    for (const struct option *known = options; known->name; known++) {
        if (known->val == optopt && known->has_arg == no_argument)
            return console_usage_error(command, "--%s takes no value", known->name);
    }
    // getopt_long does not step past a short option that has others after it, as in -report.
    if (result == '?' && optopt != 0) {
        return console_usage_error(command, "there is no option -%c; long options have two dashes", optopt);
    }
    problem name;
    problem_set(&name, "%.*s", (int)strcspn(arguments[optind - 1], "="), arguments[optind - 1]);
    if (result == ':') return console_usage_error(command, "%s needs a value", name.text);
    const char *names[32];
    size_t count = 0;
    for (; count < sizeof names / sizeof *names && options[count].name; count++) {
        names[count] = options[count].name;
    }
    const char *word = name.text + strspn(name.text, "-");
    const char *nearest = words_nearest((word_list){names, count}, word);
    return console_usage_error(command, "there is no option %s; the nearest is --%s", name.text, nearest);
}

int console_parse_count(const char *command, const char *name, const char *text, uint32_t least,
                        uint32_t most, uint32_t *count) {
    char *end;
    double value = strtod(text, &end);
    if (end != text && !*end && value >= least && value <= most && value == (uint32_t)value) {
        *count = (uint32_t)value;
        return 0;
    }
    return console_usage_error(command, "%s must be a whole number from %u to the limit of %u, not \"%s\"",
                               name, least, most, text);
}

// "--report --quiet" has lost its file, and must not write one called "--quiet".
int console_parse_path(const char *command, const char *text, const char **path) {
    if (!*text || strncmp(text, "--", 2) == 0)
        return console_usage_error(command, "an output needs a file name, not \"%s\"", text);
    *path = text;
    return 0;
}

const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

progress_line progress_line_start(void) {
    return (progress_line){clock_milliseconds(CLOCK_KIND_WALL) + PROGRESS_DELAY_MS, terminal_shows_errors(),
                           false};
}

void progress_line_show(progress_line *line, const char *job, double fraction) {
    if (!line->on_terminal || clock_milliseconds(CLOCK_KIND_WALL) < line->next_ms) return;
    line->next_ms = clock_milliseconds(CLOCK_KIND_WALL) + PROGRESS_PERIOD_MS;
    line->drawn = true;
    (void)fprintf(stderr, "\r%s: %.0f%%\033[K", job, fraction * 100);
    (void)fflush(stderr);
}

void progress_line_clear(progress_line *line) {
    if (line->drawn) (void)fputs("\r\033[K", stderr);
    (void)fflush(stderr);
    line->drawn = false;
}
