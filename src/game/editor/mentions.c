// Walks the tree for names. They match in any letter case, as they do when a file is read.
#include "game/editor/mentions.h"

#include "platform/caseless.h"

#include <string.h>

// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deep a file nests
static void rename_within(cJSON *node, const char *key, const char *keys, const char *old, const char *name) {
    if (cJSON_IsString(node) && strcmp(node->valuestring, old) == 0 &&
        strstr(keys, phrase_of(" %s ", key).text))
        cJSON_SetValuestring(node, name);
    for (cJSON *inner = node ? node->child : NULL; inner; inner = inner->next)
        rename_within(inner, inner->string ? inner->string : key, keys, old, name);
}

void mentions_rename(cJSON *root, const char *keys, const char *old, const char *name) {
    static const char *const PARTS[] = {"script", "goals", "types", "units", "skirmish", "defence"};
    for (int i = 0; i < COUNT_OF(PARTS); i++)
        rename_within(cJSON_GetObjectItem(root, PARTS[i]), "", keys, old, name);
}

static const cJSON *first_of(const cJSON *holder, const char *key) {
    return cJSON_GetArrayItem(cJSON_GetObjectItem(holder, key), 0);
}

static bool does(const cJSON *entry, const char *verb) {
    return strcasecmp(tree_string(entry, "do"), verb) == 0;
}

static bool has(const cJSON *object, const char *key, const char *name) {
    return strcasecmp(tree_string(object, key), name) == 0;
}

bool mentions_group_exists(const cJSON *root, const char *name) {
    for (const cJSON *block = first_of(root, "units"); block; block = block->next)
        if (has(block, "group", name)) return true;
    for (const cJSON *entry = first_of(root, "script"); entry; entry = entry->next)
        if (does(entry, "spawn") && has(entry, "group", name)) return true;
    return false;
}

static bool builds_wall(const cJSON *entry) {
    return does(entry, "add_wall") &&
           (cJSON_HasObjectItem(entry, "rect") || cJSON_HasObjectItem(entry, "circle") ||
            cJSON_HasObjectItem(entry, "polygon"));
}

bool mentions_door_exists(const cJSON *root, const char *name) {
    for (const cJSON *wall = first_of(cJSON_GetObjectItem(root, "map"), "walls"); wall; wall = wall->next)
        if (has(wall, "id", name)) return true;
    for (const cJSON *entry = first_of(root, "script"); entry; entry = entry->next)
        if (has(entry, "id", name) && builds_wall(entry)) return true;
    return false;
}

static bool type_exists(const cJSON *root, const char *name) {
    for (const cJSON *entry = first_of(root, "script"); entry; entry = entry->next)
        if (does(entry, "define_type") && has(entry, "name", name)) return true;
    return cJSON_HasObjectItem(cJSON_GetObjectItem(root, "types"), name);
}

// The tree on either side of it. What neither has, such as a type of the roster, it has not removed.
typedef struct deletion {
    const cJSON *before, *after;
} deletion;

static bool is_gone(deletion edit, const char *name, name_test *exists) {
    return !exists(edit.after, name) && exists(edit.before, name);
}

// Strikes out the names that are gone. False if that leaves none.
static bool keep_existing(deletion edit, cJSON *names, name_test *exists) {
    if (cJSON_IsString(names)) return !is_gone(edit, names->valuestring, exists);
    if (!cJSON_IsArray(names)) return true;
    for (cJSON *name = names->child, *next = NULL; name; name = next) {
        next = name->next;
        if (cJSON_IsString(name) && is_gone(edit, name->valuestring, exists))
            cJSON_Delete(cJSON_DetachItemViaPointer(names, name));
    }
    return names->child != NULL;
}

static bool keeps_its_subjects(deletion edit, cJSON *entry) {
    static const struct {
        const char *key;
        name_test *exists;
    } REFERENCES[] = {{"group", mentions_group_exists},
                      {"target", mentions_group_exists},
                      {"with", mentions_group_exists},
                      {"id", mentions_door_exists},
                      {"wall", mentions_door_exists},
                      {"walls", mentions_door_exists},
                      {"type", type_exists}};
    for (int i = 0; i < COUNT_OF(REFERENCES); i++)
        if (!keep_existing(edit, cJSON_GetObjectItem(entry, REFERENCES[i].key), REFERENCES[i].exists))
            return false;
    return true;
}

bool mentions_commit_deletion(editor *ed, const char *what) {
    cJSON *script = cJSON_GetObjectItem(ed->work.root, "script");
    cJSON *before = script ? cJSON_Parse(ed->work.text) : NULL;
    uint32_t dropped = 0;
    for (cJSON *entry = script ? script->child : NULL, *next = NULL; entry; entry = next) {
        next = entry->next;
        if (keeps_its_subjects((deletion){before, ed->work.root}, entry)) continue;
        cJSON_Delete(cJSON_DetachItemViaPointer(script, entry));
        dropped++;
    }
    cJSON_Delete(before);
    if (!editor_commit(ed, what)) return false;
    if (dropped > 0)
        feedback_tell(ed->feedback, NOTICE_NEWS, "%u %s of the script went with it. Undo brings all back.",
                      dropped, dropped == 1 ? "entry" : "entries");
    return true;
}
