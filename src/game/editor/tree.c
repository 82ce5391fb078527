// What cJSON lacks for editing.
#include "game/editor/tree.h"

#include "game/draw/text.h"
#include "platform/caseless.h"

#include <string.h>

void tree_set(cJSON *object, const char *key, cJSON *value) {
    if (!value)
        cJSON_DeleteItemFromObject(object, key);
    else if (!(cJSON_HasObjectItem(object, key) ? cJSON_ReplaceItemInObject
                                                : cJSON_AddItemToObject)(object, key, value))
        cJSON_Delete(value);
}

cJSON *tree_list(cJSON *object, const char *key) {
    if (!cJSON_IsArray(cJSON_GetObjectItem(object, key))) tree_set(object, key, cJSON_CreateArray());
    return cJSON_GetObjectItem(object, key);
}

cJSON *tree_object(cJSON *object, const char *key) {
    if (!cJSON_IsObject(cJSON_GetObjectItem(object, key))) tree_set(object, key, cJSON_CreateObject());
    return cJSON_GetObjectItem(object, key);
}

// cJSON_InsertItemInArray refuses the middle of a list in some builds.
bool tree_insert(cJSON *list, int index, cJSON *value) {
    cJSON *later = cJSON_GetArrayItem(list, index);
    if (!cJSON_AddItemToArray(list, value)) return false;
    for (cJSON *next = NULL; later && later != value; later = next) {
        next = later->next;
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(list, later));
    }
    return true;
}

cJSON *tree_unwrap(cJSON *list) {
    if (cJSON_GetArraySize(list) != 1) return list;
    cJSON *only = cJSON_DetachItemFromArray(list, 0);
    cJSON_Delete(list);
    return only;
}

const char *tree_string(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

static bool is_name(const cJSON *entry, const char *name) {
    const char *text = cJSON_GetStringValue(entry);
    return text && strcasecmp(text, name) == 0;
}

bool tree_has_name(const cJSON *names, const char *name) {
    for (const cJSON *entry = names ? names->child : NULL; entry; entry = entry->next)
        if (is_name(entry, name)) return true;
    return is_name(names, name);
}

void tree_name_anew(cJSON *object, const char *key, const cJSON *list, const char *stem, int number) {
    for (;; number++) {
        phrase name = phrase_of("%s%d", stem, number);
        const cJSON *other = list ? list->child : NULL;
        while (other && strcmp(tree_string(other, key), name.text) != 0) other = other->next;
        if (other) continue;
        tree_set(object, key, cJSON_CreateString(name.text));
        return;
    }
}
