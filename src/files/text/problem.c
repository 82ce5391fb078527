// Errors and warnings as values.
#include "files/text/problem.h"

#include "files/text/utf8.h"

#include <stdio.h>
#include <string.h>

// Values come from files, and the text goes to a terminal or a font renderer.
static void make_printable(char *text) {
    for (size_t left = strlen(text); left > 0;) {
        size_t length = utf8_sequence_length(text, left);
        if (length == 0 || (unsigned char)*text < ' ' || *text == '\x7f') {
            *text = '?';
            length = 1;
        }
        text += length;
        left -= length;
    }
}

void problem_set_list(problem *error, const char *format, va_list values) {
    problem next; // a value may be the old text
    if (vsnprintf(next.text, sizeof next.text, format, values) < 0) next = (problem){"unknown error"};
    make_printable(next.text);
    *error = next;
}

void problem_set(problem *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    problem_set_list(error, format, values);
    va_end(values);
}

void problem_prefix(problem *error, const char *context) {
    problem_set(error, "%s: %s", context, error->text);
}

const char *problem_without_prefix(const problem *error, const char *context) {
    size_t length = strlen(context);
    bool has_it = strncmp(error->text, context, length) == 0 && strncmp(error->text + length, ": ", 2) == 0;
    return has_it ? error->text + length + 2 : error->text;
}

void problem_list_add(problem_list *list, const char *format, ...) {
    if (list->count == PROBLEM_LIST_CAPACITY) {
        list->omitted++;
        return;
    }
    va_list values;
    va_start(values, format);
    problem_set_list(&list->items[list->count++], format, values);
    va_end(values);
}
