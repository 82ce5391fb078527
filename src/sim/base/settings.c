// Describes, checks and stores settings.
#include "sim/base/settings.h"

#include <math.h>
#include <string.h>

#include "sim/base/error.h"

static const char *const MODES[] = {"shared", "allocation", "formation", "corridor", NULL};
static const char *const POLICIES[] = {"fail", "leave", NULL};
static const char *const UNREACHABLE[] = {"nearest", "refuse", NULL};
static const char *const AVOID[] = {"resting", "all", NULL};

static const muster_setting_info TABLE[] = {
#define X(field, kind, ...) {#field, MUSTER_SETTING_##kind, __VA_ARGS__},
    SETTINGS(X)
#undef X
};

int muster_setting_count(void) {
    return (int)COUNT_OF(TABLE);
}

const muster_setting_info *muster_setting_describe(int setting) {
    return setting >= 0 && setting < muster_setting_count() ? &TABLE[setting] : NULL;
}

int muster_setting_find(const char *key) {
    for (int setting = 0; key && setting < muster_setting_count(); setting++)
        if (strcmp(TABLE[setting].key, key) == 0) return setting;
    return -1;
}

const char *muster_mode_name(muster_mode mode) {
    if (mode == MUSTER_MODE_DEFAULT) return "default";
    return (unsigned)mode < MUSTER_MODE_COUNT ? MODES[mode - MUSTER_MODE_SHARED] : NULL;
}

Settings settings_default(void) {
#define X(field, kind, initial, ...) .field = (float)(initial),
    return (Settings){SETTINGS(X)};
#undef X
}

muster_status settings_set(Settings *settings, int setting, double value, muster_error *error) {
    const muster_setting_info *info = muster_setting_describe(setting);
    if (!info) return refuse(error, MUSTER_ERROR_INVALID, "there is no setting number %d", setting);
    if (!(value >= info->least && value <= info->most))
        return refuse(error, MUSTER_ERROR_INVALID, "%s must be from %g to %g", info->key, info->least,
                      info->most);
    if (info->kind != MUSTER_SETTING_NUMBER && value != floor(value))
        return refuse(error, MUSTER_ERROR_INVALID, "%s must be a whole number", info->key);
    float stored = (float)value;
    memcpy((char *)settings + (size_t)setting * sizeof stored, &stored, sizeof stored);
    return MUSTER_OK;
}

double settings_get(const Settings *settings, int setting) {
    float stored = NAN;
    if (muster_setting_describe(setting))
        memcpy(&stored, (const char *)settings + (size_t)setting * sizeof stored, sizeof stored);
    return stored;
}
