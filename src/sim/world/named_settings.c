// Sets a setting from its key and the text of its value.
#include "sim/base/error.h"
#include <ctype.h>

#include <string.h>

// The C library's own reading depends on the host's locale.
static bool read_decimal(const char *text, double *value) {
    double digits = 0, divisor = 1, sign = *text == '-' ? -1 : 1;
    bool any = false, after_point = false;
    for (text += *text == '-'; *text; text++) {
        if (*text == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (!isdigit((unsigned char)*text)) return false;
        digits = 10 * digits + (*text - '0');
        divisor *= after_point ? 10 : 1;
        any = true;
    }
    *value = sign * digits / divisor;
    return any;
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
