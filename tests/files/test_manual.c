// The manual against the program: docs/formats.md must describe every setting as the library does.
#include "files/text/words.h"
#include "muster.h"
#include "support/support.h"

#include <string.h>

static const char *settings_section(void) {
    char *start = strstr(read_file(MUSTER_SOURCE_FOLDER "/docs/formats.md"), "\n## Settings\n");
    REQUIRE(start);
    char *end = strstr(start + 1, "\n## ");
    if (end) *end = '\0';
    return start;
}

// The cells for the key, the default and the range, which ends with the unit.
static const char *row_start(const muster_setting_info *info) {
    if (info->kind == MUSTER_SETTING_SWITCH)
        return format_text("| `%s` | %s | true or false |", info->key, info->initial != 0 ? "true" : "false");
    if (info->kind == MUSTER_SETTING_CHOICE)
        return format_text("| `%s` | %s | %s |", info->key, info->choices[(int)info->initial],
                           words_join(words_until_null(info->choices)).text);
    return format_text("| `%s` | %.10g | %.10g to %.10g%s%s |", info->key, info->initial, info->least,
                       info->most, *info->unit ? " " : "", info->unit);
}

static void every_setting_has_its_default_range_and_unit(void **state) {
    (void)state;
    const char *section = settings_section();
    int missing = 0;
    for (int i = 0; i < muster_setting_count(); i++) {
        const muster_setting_info *info = muster_setting_describe(i);
        if (strstr(section, row_start(info))) continue;
        print_error("docs/formats.md needs this row:\n%s %s |\n", row_start(info), info->help);
        missing++;
    }
    assert_int_equal(missing, 0);
}

static void no_row_outlives_its_setting(void **state) {
    (void)state;
    int rows = 0;
    for (const char *row = settings_section(); (row = strstr(row, "\n| `")); rows++) {
        row += strlen("\n| `");
        const char *key = format_text("%.*s", (int)strcspn(row, "`"), row);
        if (muster_setting_find(key) < 0) fail_msg("there is no setting %s", key);
    }
    assert_int_equal(rows, muster_setting_count());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_setting_has_its_default_range_and_unit),
        SCRATCH_TEST(no_row_outlives_its_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
