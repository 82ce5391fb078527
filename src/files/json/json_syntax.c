// One pass before cJSON, which knows no comments and gives no cause for an error. It checks the grammar, and
// in a copy of the text overwrites with spaces what cJSON would not take.
#include "files/json/json_syntax.h"

#include "files/text/utf8.h"
#include "platform/caseless.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 100, LONGEST_NUMBER = 63 /* cJSON's buffer */, LONGEST_QUOTE = 40 };

typedef struct scanner {
    const text_file *file;
    const char *at;
    char *clean; // the copy
    problem *error;
    bool has_comments;
} scanner;

#define SCAN_FAIL(scan, ...) TEXT_FAIL((scan)->file, (scan)->at, (scan)->error, __VA_ARGS__)

static char *in_copy(const scanner *scan, const char *at) {
    return scan->clean + (at - scan->file->text);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void blank(scanner *scan, size_t length) {
    memset(in_copy(scan, scan->at), ' ', length);
    scan->at += length;
}

static bool skip_space(scanner *scan) {
    for (;;) {
        while (isspace((unsigned char)*scan->at)) scan->at++;
        if (*scan->at == '#' || starts_with(scan->at, "//")) {
            scan->has_comments = true;
            blank(scan, strcspn(scan->at, "\n"));
        } else if (starts_with(scan->at, "/*")) {
            const char *end = strstr(scan->at + 2, "*/");
            if (!end) return SCAN_FAIL(scan, "this comment is never closed with */");
            scan->has_comments = true;
            blank(scan, (size_t)(end + 2 - scan->at));
        } else if (starts_with(scan->at, "\xC2\xA0")) { // a no-break space, pasted from a web page
            blank(scan, 2);
        } else {
            return true;
        }
    }
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_+-.", text[length]))) length++;
    return length;
}

static bool fail_expecting(const scanner *scan, const char *wanted) {
    if (!*scan->at) return SCAN_FAIL(scan, "the file ends where %s should come: is it cut short?", wanted);
    static const char *const other_quotes[] = {"'", "\u2018", "\u2019", "\u201C", "\u201D", "\u201E"};
    for (size_t i = 0; i < sizeof other_quotes / sizeof *other_quotes; i++) {
        if (starts_with(scan->at, other_quotes[i])) {
            return SCAN_FAIL(scan, "text goes in straight double quotes (\"), not in %s", other_quotes[i]);
        }
    }
    size_t length = word_length(scan->at);
    if (length == 0) length = utf8_sequence_length(scan->at, strlen(scan->at));
    if (length > LONGEST_QUOTE) length = LONGEST_QUOTE;
    return SCAN_FAIL(scan, "expected %s, and found '%.*s'", wanted, (int)length, scan->at);
}

static bool scan_escape(scanner *scan) {
    if (scan->at[1] && strchr("\"\\/bfnrt", scan->at[1])) {
        scan->at += 2;
        return true;
    }
    bool is_code = scan->at[1] == 'u';
    for (int i = 2; i < 6 && is_code; i++) is_code = isxdigit((unsigned char)scan->at[i]);
    if (!is_code) return SCAN_FAIL(scan, "a backslash in text is written twice; in a path, / will do");
    if (starts_with(scan->at, "\\u0000")) return SCAN_FAIL(scan, "text cannot hold the character zero");
    scan->at += 6;
    return true;
}

static bool scan_string(scanner *scan) {
    const char *start = scan->at++;
    for (;;) {
        scan->at += strcspn(scan->at, "\"\\\n");
        if (*scan->at != '\\') break;
        if (!scan_escape(scan)) return false;
    }
    if (*scan->at == '"') {
        scan->at++;
        return true;
    }
    const char *end = *scan->at ? "the end of its line" : "the end of the file";
    return TEXT_FAIL(scan->file, start, scan->error, "this text has no closing quote before %s", end);
}

static bool scan_number(scanner *scan, size_t length) {
    char *end;
    (void)strtod(scan->at, &end);
    if (length > LONGEST_NUMBER) return SCAN_FAIL(scan, "this number has too many digits");
    if (end != scan->at + length || strspn(scan->at, "0123456789+-.eE") != length) {
        return SCAN_FAIL(scan, "'%.*s' is not a number", (int)length, scan->at);
    }
    if (scan->at[*scan->at == '+'] == '.') return SCAN_FAIL(scan, "a number needs a digit before its point");
    if (*scan->at == '+') *in_copy(scan, scan->at) = ' ';
    scan->at = end;
    return true;
}

static bool scan_word(scanner *scan) {
    size_t length = word_length(scan->at);
    if (length == 0) return fail_expecting(scan, "a value");
    if (strchr("0123456789+-.", *scan->at)) return scan_number(scan, length);
    static const char *const literals[] = {"true", "false", "null"};
    for (size_t i = 0; i < sizeof literals / sizeof *literals; i++) {
        if (length == strlen(literals[i]) && strncasecmp(scan->at, literals[i], length) == 0) {
            memcpy(in_copy(scan, scan->at), literals[i], length);
            scan->at += length;
            return true;
        }
    }
    return fail_expecting(scan, "a JSON value (text goes in double quotes)");
}

static bool scan_key(scanner *scan) {
    if (*scan->at != '"') return fail_expecting(scan, "a key in double quotes");
    if (!scan_string(scan) || !skip_space(scan)) return false;
    if (*scan->at != ':') return fail_expecting(scan, "':' after the key");
    scan->at++;
    return skip_space(scan);
}

static bool scan_value(scanner *scan, int depth);

static bool scan_container(scanner *scan, int depth) {
    if (depth == MAX_DEPTH) return SCAN_FAIL(scan, "lists and objects nest more than %d deep", MAX_DEPTH);
    bool is_object = *scan->at++ == '{';
    char closer = is_object ? '}' : ']';
    if (!skip_space(scan)) return false;
    while (*scan->at != closer) {
        if (is_object && !scan_key(scan)) return false;
        if (!scan_value(scan, depth + 1) || !skip_space(scan)) return false;
        if (*scan->at == closer) break;
        if (*scan->at != ',') return fail_expecting(scan, is_object ? "',' or '}'" : "',' or ']'");
        const char *comma = scan->at++;
        if (!skip_space(scan)) return false;
        if (*scan->at == closer) *in_copy(scan, comma) = ' ';
    }
    scan->at++;
    return true;
}

static bool scan_value(scanner *scan, int depth) {
    if (*scan->at == '{' || *scan->at == '[') return scan_container(scan, depth);
    return *scan->at == '"' ? scan_string(scan) : scan_word(scan);
}

static bool scan_document(scanner *scan) {
    if (!skip_space(scan)) return false;
    if (!*scan->at) return FAIL(scan->error, "%s: the file is empty but for comments", scan->file->path);
    if (!scan_value(scan, 0) || !skip_space(scan)) return false;
    return !*scan->at || SCAN_FAIL(scan, "there is more text after the end of the JSON");
}

cJSON *json_parse(const text_file *file, bool *has_comments, problem *error) {
    scanner scan = {file, file->text, strdup(file->text), error, false};
    if (!scan.clean) {
        problem_set(error, "%s: out of memory", file->path);
        return NULL;
    }
    cJSON *root = NULL;
    if (scan_document(&scan)) {
        const char *stop = scan.clean;
        root = cJSON_ParseWithOpts(scan.clean, &stop, true);
        // The grammar is sound, which leaves cJSON two reasons.
        const char *cause = *stop == '\\' ? "this \\u code is half of a character" : "out of memory";
        if (!root) text_problem(file, file->text + (stop - scan.clean), error, "%s", cause);
    }
    *has_comments = scan.has_comments;
    free(scan.clean);
    return root;
}
