// Walking parsed JSON, checking its keys, and naming places in it.
#include "files/json/json.h"

#include <stdlib.h>

json_node json_root(const json_source *source, const cJSON *item) {
    return (json_node){.item = item, .source = source};
}

json_node json_member(const json_node *object, const char *key) {
    const cJSON *item = cJSON_IsObject(object->item) ? cJSON_GetObjectItem(object->item, key) : NULL;
    return (json_node){cJSON_IsNull(item) ? NULL : item, object->source, object, key, 0};
}

bool json_has(const json_node *object, const char *key) {
    return json_member(object, key).item != NULL;
}

json_node json_first(const json_node *container) {
    const cJSON *item = container->item ? container->item->child : NULL;
    return (json_node){item, container->source, container, item ? item->string : NULL, 0};
}

void json_next(json_node *entry) {
    entry->item = entry->item->next;
    entry->key = entry->item ? entry->item->string : NULL;
    entry->index++;
}

uint32_t json_length(const json_node *container) {
    return (uint32_t)cJSON_GetArraySize(container->item);
}

// Turns "cause" into "FILE: units[2].count: cause".
static void prefix_place(const json_node *node, problem *text) {
    const char *separator = ": ";
    for (; node->parent; node = node->parent) {
        if (node->key)
            problem_set(text, "%.60s%s%s", node->key, separator, text->text);
        else
            problem_set(text, "[%u]%s%s", node->index, separator, text->text);
        separator = node->key ? "." : "";
    }
    problem_prefix(text, node->source->name);
}

void json_problem(const json_node *node, const char *format, ...) {
    va_list values;
    va_start(values, format);
    problem_set_list(node->source->error, format, values);
    va_end(values);
    prefix_place(node, node->source->error);
}

void json_warn(const json_node *node, const char *format, ...) {
    problem warning = {""};
    if (node->source->warnings->count < PROBLEM_LIST_CAPACITY) { // past that it is only counted
        va_list values;
        va_start(values, format);
        problem_set_list(&warning, format, values);
        va_end(values);
        prefix_place(node, &warning);
    }
    problem_list_add(node->source->warnings, "%s", warning.text);
}

bool json_required(const json_node *node) {
    if (node->item) return true;
    for (json_node other = json_first(node->parent); other.item; json_next(&other)) {
        // Two-letter keys are all one slip apart.
        bool is_short = !node->key[1] || !node->key[2];
        if (!is_short && other.key && !cJSON_IsNull(other.item) && words_are_alike(node->key, other.key)) {
            return JSON_FAIL(node, "is missing; is \"%.60s\" meant for it?", other.key);
        }
    }
    return JSON_FAIL(node, "is missing");
}

bool json_object(const json_node *node, word_list known) {
    if (!json_dictionary(node)) return false;
    for (json_node member = json_first(node); member.item; json_next(&member)) {
        if (words_find(known, member.key) < 0) {
            json_warn(node, "unknown key \"%.60s\" is ignored; the nearest known key is \"%s\"", member.key,
                      words_nearest(known, member.key));
        } else if (cJSON_GetObjectItem(node->item, member.key) != member.item) {
            return JSON_FAIL(&member, "is given twice");
        }
    }
    return true;
}

bool json_dictionary(const json_node *node) {
    return !node->item || cJSON_IsObject(node->item) || JSON_FAIL_MISMATCH(node, "an object in { }");
}

bool json_list(const json_node *node) {
    return !node->item || cJSON_IsArray(node->item) || JSON_FAIL_MISMATCH(node, "a list in [ ]");
}

void *json_allocate_entries(const json_node *container, size_t item_size) {
    void *items = calloc((size_t)json_length(container) + 1, item_size); // never of size zero
    if (!items) json_problem(container, "out of memory");
    return items;
}
