// Judging what a run of the built program left.
#include "cli/results.h"

#include <cJSON.h>
#include <string.h>

program_result with_status(int status, program_result result) {
    if (result.status != status) fail_msg("exit status %d, not %d: %s", result.status, status, result.errors);
    return result;
}

const char *field(const char *json, const char *path) {
    cJSON *root = cJSON_ParseWithOpts(json, NULL, true), *item = root;
    char *rest, *step = strtok_r(format_text("%s", path), "/", &rest);
    for (; step && *step != '#'; step = strtok_r(NULL, "/", &rest)) {
        item = cJSON_IsArray(item) ? cJSON_GetArrayItem(item, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItem(item, step);
    }
    if (!item) fail_msg("no %s in %s", path, json);
    char *text = step ? format_text("%d", cJSON_GetArraySize(item))
                      : keep_until_teardown(cJSON_PrintUnformatted(item));
    cJSON_Delete(root);
    return text;
}

double number_at(const char *json, const char *path) {
    char *end;
    double number = strtod(field(json, path), &end);
    assert_string_equal(end, "");
    return number;
}
