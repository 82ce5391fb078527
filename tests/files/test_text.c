// Encodings, line ends and JSON syntax as people save them.
#include "files/json/json_syntax.h"
#include "support/support.h"

#include <string.h>
#include <unistd.h>

typedef struct sample {
    const char *bytes;
    size_t size;
    const char *expected;
} sample;

#define BYTES(literal) literal, sizeof(literal) - 1

static void every_encoding_gives_the_same_text(void **state) {
    (void)state;
    static const sample samples[] = {
        {BYTES("a\n\xC3\xBC"), "a\n\u00FC"},
        {BYTES("\xEF\xBB\xBFg\r\n\xC3\xBC"), "g\n\u00FC"},
        {BYTES("a\rb\r\n\x1A"), "a\nb\n"},
        {BYTES("\xFF\xFEg\0\r\0\n\0\xFC\0"), "g\n\u00FC"},
        {BYTES("\xFE\xFF\0g\xD8\x3D\xDE\x00"), "g\U0001F600"},
        {BYTES("g\0h\0"), "gh"},
        {BYTES("\0g\0h"), "gh"},
        {BYTES("\xFF\xFE\0\0g\0\0\0"), "g"},
        {BYTES("\0\0\xFE\xFF\0\0\0g"), "g"},
        {BYTES("\xED\xA0\x80"), "\u00ED\u00A0\u20AC"}, // half of a pair is no UTF-8
        {BYTES("g\xC3"), "g\u00C3"},
        {BYTES("g\xFC\x80"), "g\u00FC\u20AC"},
    };
    for (size_t i = 0; i < LENGTH_OF(samples); i++) {
        text_file file;
        problem error;
        REQUIRE(text_read(&file, write_bytes("in", samples[i].bytes, samples[i].size), NULL, &error));
        assert_string_equal(file.text, samples[i].expected);
        assert_int_equal(file.length, strlen(samples[i].expected));
        text_free(&file);
    }
}

static void a_guessed_encoding_is_a_warning(void **state) {
    (void)state;
    text_file file;
    problem error;
    problem_list warnings = {0};
    REQUIRE(text_read(&file, write_file("in", "\xDC"), &warnings, &error));
    assert_contains(warnings.items[0].text, "Windows-1252");
    text_free(&file);
}

static const char *read_refusal(const char *path) {
    text_file file;
    problem error;
    REQUIRE(!text_read(&file, path, NULL, &error));
    return format_text("%s", error.text);
}

static void what_is_no_text_is_named(void **state) {
    (void)state;
    static const sample samples[] = {
        {BYTES(""), "in: the file is empty"},
        {BYTES("\xEF\xBB\xBF \r\n"), "empty"},
        {BYTES("abc\nde\0f"), "line 2, column 3: holds a zero byte"},
        {BYTES("a\xFC\x81"), "column 3: is not valid UTF-8"},
        {BYTES("\x1F\x8B\x08\0"), "gzip"},
        {BYTES("\xFF\xFEg\0h"), "UTF-16LE"},
    };
    for (size_t i = 0; i < LENGTH_OF(samples); i++) {
        assert_contains(read_refusal(write_bytes("in", samples[i].bytes, samples[i].size)),
                        samples[i].expected);
    }
    assert_contains(read_refusal("absent"), "absent: cannot be opened: No such file");
    assert_contains(read_refusal("."), "directory");
    REQUIRE(truncate("in", (TEXT_MAX_MEBIBYTES << 20) + 1) == 0);
    assert_contains(read_refusal("in"), "limit of 64 MiB");
}

// The JSON printed plainly, or the error.
static const char *parsed(const char *text) {
    text_file file = {"in", format_text("%s", text), strlen(text)};
    problem error;
    cJSON *root = json_parse(&file, &(bool){false}, &error);
    if (!root) return format_text("%s", error.text);
    char *printed = keep_until_teardown(cJSON_PrintUnformatted(root));
    cJSON_Delete(root);
    return printed;
}

static void typed_json_is_read(void **state) {
    (void)state;
    assert_string_equal(parsed("// a\n[1, /* \" */ 2, # ü\n] // end"), "[1,2]");
    assert_string_equal(parsed("{\"a\": [True, NULL,], /**/}"), "{\"a\":[true,null]}");
    assert_string_equal(parsed("[+5,\u00A0-1.5e1]"), "[5,-15]");
    assert_string_equal(parsed("[\"a//b /*,]*/ #\\\"\", \"\\\\\"]"), "[\"a//b /*,]*/ #\\\"\",\"\\\\\"]");
}

static void a_syntax_error_has_a_place_and_a_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"a\": 1\n \"b\": 2}", "in: line 2, column 2: expected ',' or '}'"},
        {"[\"üü\" 2]", "line 1, column 7: expected ',' or ']', and found '2'"},
        {"{\"a\": [1, 2", "cut short"},
        {"{\"a\": \"b\n}", "line 1, column 7: this text has no closing quote"},
        {"{a: 1}", "a key in double quotes"},
        {"{\"a\" 1}", "':'"},
        {"{'a': 1}", "straight double quotes"},
        {"[\u201Ca\u201D]", "straight double quotes"},
        {"[1,,2]", "column 4: expected a value"},
        {"[,]", "expected a value"},
        {"[NaN]", "found 'NaN'"},
        {"[1.2.3]", "'1.2.3' is not a number"},
        {"[0x10]", "'0x10' is not a number"},
        {"[.5]", "digit before its point"},
        {"[\"maps\\arena\"]", "backslash"},
        {"[\"a\\u0000b\"]", "character zero"},
        {"[\"\\uD83D\"]", "half of a character"},
        {"[] /* ", "never closed"},
        {"{}\n}", "line 2, column 1: there is more text"},
        {"// nothing", "empty"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) assert_contains(parsed(cases[i][0]), cases[i][1]);
    char deep[5000] = "";
    memset(deep, '[', sizeof deep - 1);
    assert_contains(parsed(deep), "nest");
}

static void messages_are_printable(void **state) {
    (void)state;
    problem error;
    problem_set(&error, "%s", "a\033[2J\n\xFF\u00FC%s");
    assert_string_equal(error.text, "a?[2J??\u00FC%s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_encoding_gives_the_same_text),
        SCRATCH_TEST(a_guessed_encoding_is_a_warning),
        SCRATCH_TEST(what_is_no_text_is_named),
        SCRATCH_TEST(typed_json_is_read),
        SCRATCH_TEST(a_syntax_error_has_a_place_and_a_cause),
        SCRATCH_TEST(messages_are_printable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
