// Reading numbers, text, choices, points and names from parsed JSON.
#include "files/json/json.h"

#include <math.h>

void json_mismatch(const json_node *node, const char *wanted) {
    const cJSON *item = node->item;
    problem found;
    if (cJSON_IsString(item))
        problem_set(&found, "the text \"%.60s\"", item->valuestring);
    else if (cJSON_IsNumber(item))
        problem_set(&found, "%.10g", item->valuedouble);
    else if (cJSON_IsArray(item))
        problem_set(&found, "a list of %u", json_length(node));
    else if (cJSON_IsObject(item))
        problem_set(&found, "an object");
    else
        problem_set(&found, "%s", cJSON_IsTrue(item) ? "true" : cJSON_IsFalse(item) ? "false" : "null");
    json_problem(node, "must be %s, not %s", wanted, found.text);
}

static bool read_number(const json_node *node, bool whole, double least, double most, double *value) {
    if (!node->item) return true;
    double number = cJSON_IsNumber(node->item) ? node->item->valuedouble : NAN;
    if (isfinite(number) && number >= least && number <= most && (!whole || number == floor(number))) {
        *value = number;
        return true;
    }
    problem wanted;
    problem_set(&wanted, "a %snumber from %.10g to the limit of %.10g", whole ? "whole " : "", least, most);
    return JSON_FAIL_MISMATCH(node, wanted.text);
}

bool json_number(const json_node *node, double least, double most, double *value) {
    return read_number(node, false, least, most, value);
}

bool json_whole(const json_node *node, double least, double most, double *value) {
    return read_number(node, true, least, most, value);
}

bool json_float(const json_node *node, double least, double most, float *value) {
    double number = *value;
    if (!json_number(node, least, most, &number)) return false;
    *value = (float)number;
    return true;
}

bool json_count(const json_node *node, uint32_t least, uint32_t most, uint32_t *value) {
    double number = *value;
    if (!json_whole(node, least, most, &number)) return false;
    *value = (uint32_t)number;
    return true;
}

bool json_switch(const json_node *node, bool *value) {
    if (!node->item) return true;
    double number = cJSON_IsNumber(node->item) ? node->item->valuedouble : NAN;
    if (!cJSON_IsBool(node->item) && number != 0 && number != 1) {
        return JSON_FAIL_MISMATCH(node, "true or false");
    }
    *value = cJSON_IsTrue(node->item) || number == 1;
    return true;
}

bool json_text(const json_node *node, const char **value) {
    if (!node->item) return true;
    if (!cJSON_IsString(node->item)) return JSON_FAIL_MISMATCH(node, "text in double quotes");
    *value = node->item->valuestring;
    return true;
}

bool json_choice(const json_node *node, word_list choices, int *index) {
    if (!node->item) return true;
    if (!cJSON_IsString(node->item)) return JSON_FAIL_MISMATCH(node, words_join(choices).text);
    const char *word = node->item->valuestring;
    int found = words_find(choices, word);
    if (found >= 0) {
        *index = found;
        return true;
    }
    return JSON_FAIL(node, "must be %s, not \"%.60s\"", words_join(choices).text, word);
}

bool json_coordinates(const json_node *node, const char *form, uint32_t count, float *values) {
    if (!node->item) return true;
    if (!cJSON_IsArray(node->item) || json_length(node) != count) return JSON_FAIL_MISMATCH(node, form);
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!json_float(&entry, -JSON_MAX_COORDINATE, JSON_MAX_COORDINATE, &values[entry.index]))
            return false;
    }
    return true;
}

bool json_point(const json_node *node, muster_vec *point) {
    float values[2] = {point->x, point->y};
    if (!json_coordinates(node, "[x, y]", 2, values)) return false;
    *point = (muster_vec){values[0], values[1]};
    return true;
}

bool json_reference(const json_node *node, const name_table *table, const char *kind, uint32_t *index) {
    const char *name = NULL;
    if (!json_text(node, &name)) return false;
    if (!name || name_table_match(table, name, index)) return true;
    const char *nearest = words_nearest(name_table_words(table), name);
    if (!nearest || !*nearest) return JSON_FAIL(node, "there is no %s \"%.60s\"", kind, name);
    return JSON_FAIL(node, "there is no %s \"%.60s\"; the nearest is \"%.60s\"", kind, name, nearest);
}
