// Sets a setting from its key and the text of its value.
#include <string.h>

#include "sim/base/error.h"

enum { LARGEST_EXPONENT = 400 }; // past what a double holds

// Appends digits to a number, and returns how many there were.
static int read_digits(const char **text, double *number) {
    int count = 0;
    for (; **text >= '0' && **text <= '9'; ++*text, count++) *number = 10 * *number + (**text - '0');
    return count;
}

static bool skip(const char **text, char wanted) {
    bool found = **text == wanted;
    *text += found;
    return found;
}

// A number as JSON spells it. The C library's own reading depends on the host's locale.
static bool read_decimal(const char *text, double *value) {
    double digits = 0, exponent = 0, power = 1, sign = skip(&text, '-') ? -1 : 1;
    int whole = read_digits(&text, &digits), places = skip(&text, '.') ? read_digits(&text, &digits) : 0;
    if (skip(&text, 'e') || skip(&text, 'E')) {
        bool is_negative = !skip(&text, '+') && skip(&text, '-');
        if (!read_digits(&text, &exponent) || exponent > LARGEST_EXPONENT) return false;
        if (is_negative) exponent = -exponent;
    }
    int shift = (int)exponent - places;
    for (int i = 0; i < shift || i < -shift; i++) power *= 10;
    *value = sign * (shift < 0 ? digits / power : digits * power);
    return whole + places > 0 && !*text;
}

static bool read_value(const muster_setting_info *info, const char *text, double *value) {
    static const char *const switches[] = {"false", "true", NULL};
    const char *const *words = info->kind == MUSTER_SETTING_SWITCH ? switches : info->choices;
    for (int i = 0; words && words[i]; i++) {
        *value = i;
        if (strcmp(words[i], text) == 0) return true;
    }
    return !words && read_decimal(text, value);
}

muster_status muster_set(muster_world *world, const char *key, const char *value, muster_error *error) {
    if (!key || !value) return refuse(error, MUSTER_ERROR_INVALID, "the key or the value is missing");
    muster_command command = muster_command_default(MUSTER_DO_SET);
    command.setting = muster_setting_find(key);
    if (command.setting < 0) return refuse(error, MUSTER_ERROR_INVALID, "there is no setting `%s`", key);
    if (!read_value(muster_setting_describe(command.setting), value, &command.value))
        return refuse(error, MUSTER_ERROR_INVALID, "`%s` is no value for %s", value, key);
    return muster_apply(world, &command, NULL, error);
}
