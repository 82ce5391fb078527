// Reading settings, from a file or the command line, by the library's table of them.
#include "files/scenario/scenario_reader.h"

#include <stdlib.h>
#include <string.h>

// Indexed by setting. The caller frees `words`, which is NULL for want of memory.
static word_list setting_keys(void) {
    size_t count = (size_t)muster_setting_count();
    const char **keys = malloc(count * sizeof *keys);
    for (size_t i = 0; keys && i < count; i++) keys[i] = muster_setting_describe((int)i)->key;
    return (word_list){keys, count};
}

static bool read_value(const json_node *node, const muster_setting_info *info, double *value) {
    switch (info->kind) {
    case MUSTER_SETTING_NUMBER: return json_number(node, info->least, info->most, value);
    case MUSTER_SETTING_WHOLE: return json_whole(node, info->least, info->most, value);
    case MUSTER_SETTING_SWITCH: {
        bool on = false;
        bool read = json_switch(node, &on);
        *value = on;
        return read;
    }
    case MUSTER_SETTING_CHOICE: break;
    }
    int choice = 0;
    bool read = json_choice(node, words_until_null(info->choices), &choice);
    *value = choice;
    return read;
}

bool scenario_put_setting(scenario_setting set, scenario_setting **settings, uint32_t *count) {
    if (!*settings) *settings = calloc((size_t)muster_setting_count(), sizeof **settings);
    if (!*settings) return false;
    uint32_t at = 0;
    while (at < *count && (*settings)[at].setting != set.setting) at++;
    if (at == *count) ++*count;
    (*settings)[at] = set;
    return true;
}

static bool read_setting(const json_node *node, int setting, scenario_setting **settings, uint32_t *count) {
    scenario_setting set = {setting, 0};
    return read_value(node, muster_setting_describe(setting), &set.value) &&
           (scenario_put_setting(set, settings, count) || JSON_FAIL_NO_MEMORY(node));
}

bool scenario_read_settings(const json_node *node, scenario_setting **settings, uint32_t *count) {
    word_list keys = setting_keys();
    if (!keys.words) return JSON_FAIL_NO_MEMORY(node);
    bool read = json_object(node, keys);
    for (size_t i = 0; read && i < keys.count; i++) {
        json_node member = json_member(node, keys.words[i]);
        if (member.item) read = read_setting(&member, (int)i, settings, count);
    }
    free((void *)keys.words);
    return read;
}

// What a file would hold for this text, so that one reader and one wording serve both.
static cJSON *as_json(const char *text, muster_setting_kind kind) {
    static const char *const switch_words[] = {"false", "true", "off", "on", "no", "yes"};
    int word = words_find(WORDS(switch_words), text);
    if (kind == MUSTER_SETTING_SWITCH && word >= 0) return cJSON_CreateBool(word % 2);
    char *end;
    double number = strtod(text, &end);
    bool is_number = end != text && !*end && strpbrk(text, "0123456789"); // which "nan" is not
    return is_number ? cJSON_CreateNumber(number) : cJSON_CreateString(text);
}

static bool find_setting(const char *key, int *setting, problem *error) {
    word_list keys = setting_keys();
    if (!keys.words) return FAIL_NO_MEMORY(error);
    *setting = words_find(keys, key);
    const char *nearest = words_nearest(keys, key);
    free((void *)keys.words);
    if (*setting >= 0) return true;
    return FAIL(error, "there is no setting \"%.60s\"; the nearest is \"%s\"", key, nearest);
}

bool scenario_read_set(scenario_reader *reader, const json_node *node, scenario_event *event) {
    (void)reader;
    json_node key = json_member(node, "key"), value = json_member(node, "value");
    const char *name = "";
    problem refusal;
    muster_command *command = &event->command;
    return json_required(&key) && json_text(&key, &name) &&
           (find_setting(name, &command->setting, &refusal) || JSON_FAIL(&key, "%s", refusal.text)) &&
           json_required(&value) &&
           read_value(&value, muster_setting_describe(command->setting), &command->value);
}

bool scenario_read_own_settings(const json_node *node, type_traits *traits) {
    for (int i = 0; i < OWN_SETTING_COUNT; i++) {
        json_node value = json_member(node, OWN_SETTINGS[i]);
        if (!value.item) continue;
        int setting = muster_setting_find(OWN_SETTINGS[i]);
        scenario_setting *own = traits->settings, *end = own + traits->setting_count;
        while (own < end && own->setting != setting) own++;
        traits->setting_count += own == end;
        own->setting = setting;
        if (!read_value(&value, muster_setting_describe(own->setting), &own->value)) return false;
    }
    return true;
}

// With no value, the type has the world's again.
bool scenario_read_set_for_type(scenario_reader *reader, const json_node *node, scenario_event *event) {
    json_node key = json_member(node, "key"), type = json_member(node, "type"),
              value = json_member(node, "value");
    muster_command *command = &event->command;
    uint32_t index = 0;
    int own = 0;
    if (!json_reference(&type, &reader->plan->type_names, "type", &index) || !json_required(&key) ||
        !json_choice(&key, WORDS(OWN_SETTINGS), &own))
        return false;
    command->block.type.serial = type.item ? index + 1 : 0;
    command->setting = muster_setting_find(OWN_SETTINGS[own]);
    command->value = -1;
    return read_value(&value, muster_setting_describe(command->setting), &command->value);
}

bool scenario_set(scenario *plan, const char *key, const char *value, problem *error) {
    int setting;
    if (!find_setting(key, &setting, error)) return false;
    cJSON *item = as_json(value, muster_setting_describe(setting)->kind);
    if (!item) return FAIL_NO_MEMORY(error);
    json_source source = {key, error, &plan->warnings};
    json_node node = json_root(&source, item);
    bool read = read_setting(&node, setting, &plan->settings, &plan->setting_count);
    cJSON_Delete(item);
    return read;
}
